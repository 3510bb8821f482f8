/* Folding and matching names. */
#include "find/match.h"
#include "support/harness.h"

/* Returns the folded letters, with a space before each word but the first. */
static char *folded_words(const char *text, obc_fold_mode mode)
{
    obc_folded folded;
    obc_fold(text, UINT32_MAX, mode, &folded);
    GString *words = g_string_new(NULL);
    for (uint32_t i = 0; i < folded.count; i++) {
        if (i > 0 && folded.word_letters[i] > 0)
            g_string_append_c(words, ' ');
        g_string_append_unichar(words, folded.letters[i]);
    }
    return g_string_free(words, false);
}

static const char *const FOLDINGS[][2] = {
    {"Pontstraße", "pontstrasse"},
    {"GROẞE  Straße", "grosse strasse"},
    {"Nørrebro Ærø Łódź", "norrebro aero lodz"},
    {"Ħal Għaxaq Żebbuġ", "hal ghaxaq zebbug"},
    {"İstanbul ılıca Þingvellir Đà Nẵng", "istanbul ilica thingvellir da nang"},
    {"ΒΌΛΟΣ Βόλος Ἀθῆναι", "βολοσ βολοσ αθηναι"},
    {"Ёлочная Королёв", "елочная королев"},
    {"Ju\xCC\x88licher", "julicher"},
    {"l’Église Saint-Jean", "l eglise saint jean"},
    {"St. John's (Ta' Xbiex) d'Sà", "st johns ta xbiex d sa"},
    {"'s-Hertogenbosch", "s hertogenbosch"},
    {"Ａ１２ 臺北", "a12 台北"},
    {"a\xFF\xE2\x82z\xC3", "a z"},
    {" -- 🚲 ", ""},
};

TEST_EACH(find_folds, FOLDINGS)
{
    ck_assert_str_eq(keep(folded_words(FOLDINGS[_i][0], OBC_FOLD_TYPED), g_free), FOLDINGS[_i][1]);
}

static char *folded_by_glib(const char *text)
{
    g_autofree char *apart = g_utf8_normalize(text, -1, G_NORMALIZE_NFKD);
    GString *letters = g_string_new(NULL);
    for (const char *at = apart; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (g_unichar_isalnum(character) && g_unichar_type(character) != G_UNICODE_MODIFIER_LETTER)
            g_string_append_unichar(letters, character);
    }
    g_autofree char *plain = g_string_free(letters, false);
    return g_utf8_casefold(plain, -1);
}

/* Ours goes further than Unicode for these, which have no accent that can be taken off. */
#define BEYOND_UNICODE "æœþøłħđðıŧƀɨƶǥɇɉɍɏȼƚʉŋəǝɛɔƒɓɗƙƴĸґ"

TEST(find_folds_as_glib_does)
{
    static const gunichar ranges[][2] = {
        {0x30, 0x2AF},    {0x370, 0x556},   {0x561, 0x586},   {0x620, 0x63F},   {0x1C90, 0x1CBF},
        {0x1E00, 0x1FFF}, {0x3041, 0x3096}, {0xAC00, 0xD7A3}, {0xFB00, 0xFB02}, {0xFF10, 0xFF5A}};
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++) {
        for (gunichar character = ranges[i][0]; character <= ranges[i][1]; character++) {
            char text[8] = "";
            g_unichar_to_utf8(character, text);
            if (!g_unichar_isalpha(character) && !g_unichar_isdigit(character))
                continue;
            g_autofree char *theirs = folded_by_glib(text);
            g_autofree char *ours = folded_words(text, OBC_FOLD_TYPED);
            g_autofree char *again = folded_words(theirs, OBC_FOLD_TYPED);
            require(g_str_equal(ours, again) &&
                        (g_str_equal(ours, theirs) || strstr(BEYOND_UNICODE, theirs)),
                    "U+%04X folds to %s, not %s", character, ours, theirs);
        }
    }
}

static const struct {
    const char *typed;
    const char *name;
    find_match match;
} MATCHES[] = {
    {"Pontstr.", "Pontstraße", MATCH_START},
    {"pont straße", "Pontstraße", MATCH_WHOLE_NAME},
    {"pont str", "Pontstraße", MATCH_START},
    {"jülicherstr", "Jülicher Straße", MATCH_START},
    {"strasse", "Pontstraße", MATCH_NONE},
    {"ont", "Pontstraße", MATCH_NONE},
    {"dom aachener", "Aachener Dom", MATCH_WHOLE_NAME},
    {"dom", "Aachener Dom", MATCH_WHOLE_WORDS},
    {"dom köln", "Aachener Dom", MATCH_NONE},
    {"triq t", "Triq il-Kbira", MATCH_NONE},
    {"t triq", "Triq Tal-Barrani", MATCH_START},
    {"mcdonalds", "McDonald's", MATCH_WHOLE_NAME},
    {"oconn", "O'Connell Street", MATCH_START},
    {"a", "Halle A", MATCH_START},
    {"au", "Au", MATCH_WHOLE_NAME},
    {"車站", "臺北車站", MATCH_WHOLE_WORDS},
    {"北台", "臺北車站", MATCH_NONE},
    {"しんじゆ", "シンジユク", MATCH_START},
    {"서우", "서울", MATCH_START},
    {"กรุง", "กรุงเทพ", MATCH_START},
};

TEST_EACH(find_matches, MATCHES)
{
    find_query query;
    obc_folded name;
    find_query_init(&query, MATCHES[_i].typed);
    obc_fold(MATCHES[_i].name, UINT32_MAX, OBC_FOLD_NAME, &name);
    ck_assert_int_eq(find_match_name(&query, &name), MATCHES[_i].match);
}

static const char *const RESPELLINGS[][2] = {
    {"Markt", "markt;"},
    {"Juelich", "juelich;julich;"},
    {"Neuenhoefer 3a", "neuenhoefer3a;neunhoefer3a;neuenhofer3a;neunhofer3a;neuenhoefer;neunhoefer;"
                       "neuenhofer;neunhofer;"},
    {"12 3rd St", "123rdst;3rdst;"},
    {"da elio", "daelio;"},
    {"24 7", "247;"},
};

TEST_EACH(find_respells, RESPELLINGS)
{
    find_query query;
    g_autoptr(GString) readings = g_string_new(NULL);
    find_query_init(&query, RESPELLINGS[_i][0]);
    do {
        for (uint32_t i = 0; i < query.text.count; i++)
            g_string_append_unichar(readings, query.text.letters[i]);
        g_string_append_c(readings, ';');
    } while (find_query_respell(&query, RESPELLINGS[_i][0]));
    ck_assert_str_eq(readings->str, RESPELLINGS[_i][1]);
}
