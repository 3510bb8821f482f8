#include "label/abbreviate.h"

#include <glib.h>
#include <string.h>

enum { LONG_ADJECTIVE = 8, BROKEN_ADJECTIVE = 12, LEAST_PART = 4 }; /* in letters */

/* A word's place in the name keeps the languages apart: "Avenue Foch" is French, and "Park Avenue"
 * is English. */
typedef enum { AT_START, AT_END, AS_ENDING, ANYWHERE } word_place;

typedef struct {
    const char *word;
    const char *short_form;
    word_place place;
} abbreviation;

static const abbreviation WORDS[] = {
    /* clang-format off */
    {"Street", "St", AT_END}, {"Road", "Rd", AT_END}, {"Avenue", "Ave", AT_END},
    {"Boulevard", "Blvd", AT_END}, {"Drive", "Dr", AT_END}, {"Lane", "Ln", AT_END},
    {"Place", "Pl", AT_END}, {"Square", "Sq", AT_END}, {"Court", "Ct", AT_END},
    {"Terrace", "Ter", AT_END}, {"Crescent", "Cres", AT_END}, {"Gardens", "Gdns", AT_END},
    {"Highway", "Hwy", AT_END}, {"Parkway", "Pkwy", AT_END},

    {"Straße", "Str.", ANYWHERE}, {"Strasse", "Str.", ANYWHERE}, {"straße", "str.", AS_ENDING},
    {"strasse", "str.", AS_ENDING}, {"-Straße", "-Str.", AS_ENDING},
    {"-Strasse", "-Str.", AS_ENDING}, {"straat", "str.", AS_ENDING}, {"stræde", "str.", AS_ENDING},

    {"Avenue", "Av.", AT_START}, {"Boulevard", "Bd", AT_START}, {"Chemin", "Ch.", AT_START},
    {"Impasse", "Imp.", AT_START}, {"Place", "Pl.", AT_START}, {"Route", "Rte", AT_START},
    {"Avenida", "Av.", AT_START}, {"Avinguda", "Av.", AT_START}, {"Calle", "C.", AT_START},
    {"Carrer", "C.", AT_START}, {"Carretera", "Ctra.", AT_START}, {"Plaza", "Pl.", AT_START},
    {"Rua", "R.", AT_START}, {"Travessa", "Tv.", AT_START}, {"Estrada", "Estr.", AT_START},
    {"Viale", "V.le", AT_START}, {"Piazza", "P.za", AT_START}, {"Corso", "C.so", AT_START},
    {"Strada", "Str.", AT_START}, {"Bulevardul", "Bd.", AT_START}, {"Aleja", "Al.", AT_START},
    {"utca", "u.", AT_END}, {"ulica", "ul.", ANYWHERE}, {"Ulica", "Ul.", AT_START},
    {"Caddesi", "Cd.", AT_END}, {"Sokağı", "Sk.", AT_END}, {"Jalan", "Jl.", AT_START},

    {"улица", "ул.", ANYWHERE}, {"переулок", "пер.", ANYWHERE}, {"проспект", "просп.", ANYWHERE},
    {"бульвар", "бул.", ANYWHERE}, {"площадь", "пл.", ANYWHERE}, {"набережная", "наб.", ANYWHERE},
    {"шоссе", "ш.", ANYWHERE}, {"Большой", "Б.", AT_START}, {"Большая", "Б.", AT_START},
    {"Малый", "М.", AT_START}, {"Малая", "М.", AT_START}, {"вулиця", "вул.", ANYWHERE},
    {"провулок", "пров.", ANYWHERE}, {"Λεωφόρος", "Λεωφ.", AT_START}, {"Αγίου", "Αγ.", AT_START},
    /* clang-format on */
};

static const abbreviation *abbreviation_of(const char *word, bool is_first, bool is_last)
{
    for (const abbreviation *row = WORDS; row < WORDS + G_N_ELEMENTS(WORDS); row++) {
        const bool is_whole = g_str_equal(word, row->word);
        const bool is_in_place =
            row->place == AT_START ? is_first : row->place != AT_END || is_last;
        if (row->place == AS_ENDING ? !is_whole && g_str_has_suffix(word, row->word)
                                    : is_whole && is_in_place)
            return row;
    }
    return NULL;
}

static bool is_among(const char *character, const char *letters)
{
    return *character && g_utf8_strchr(letters, -1, g_utf8_get_char(character));
}

static bool starts_syllable(const char *at)
{
    static const char vowels[] = "аеёиоуыэюяієї";
    const char *next = g_utf8_next_char(at);
    if (is_among(at, "бвгдкптф") && is_among(next, "лр"))
        next = g_utf8_next_char(next);
    return is_among(at, "бвгджзклмнпрстфхцчшщ") && is_among(next, vowels);
}

/* Breaks the word at the last syllable that starts in its first half. */
static char *hyphenate(const char *word)
{
    for (glong letters = (g_utf8_strlen(word, -1) + 1) / 2; letters >= LEAST_PART; letters--) {
        const char *at = g_utf8_offset_to_pointer(word, letters);
        const char *before = g_utf8_prev_char(at);
        if (starts_syllable(at))
            return g_strdup_printf("%.*s-%s", (int)((starts_syllable(before) ? before : at) - word),
                                   word, starts_syllable(before) ? before : at);
    }
    return g_strdup(word);
}

static void narrow_adjective(GStrv words)
{
    const size_t count = g_strv_length(words);
    if (count < 2 || !abbreviation_of(words[count - 1], false, true) ||
        g_unichar_get_script(g_utf8_get_char(words[count - 1])) != G_UNICODE_SCRIPT_CYRILLIC)
        return;
    char **adjective = &words[count - 2];
    const glong letters = g_utf8_strlen(*adjective, -1);
    if (letters >= LONG_ADJECTIVE)
        g_clear_pointer(&words[count - 1], g_free);
    if (letters >= BROKEN_ADJECTIVE && !strchr(*adjective, '-')) {
        g_autofree char *whole = *adjective;
        *adjective = hyphenate(whole);
    }
}

char *abbreviate_street(const char *name, bool is_narrow)
{
    g_auto(GStrv) words = g_strsplit(name, " ", 0);
    if (is_narrow)
        narrow_adjective(words);
    GString *out = g_string_new(NULL);
    size_t whole_count = g_strv_length(words);
    for (size_t i = whole_count; i-- > 0;) {
        const abbreviation *row = abbreviation_of(words[i], i == 0, !words[i + 1]);
        const bool is_shortened = row && (row->place == AS_ENDING || whole_count-- > 1);
        g_string_prepend(out, is_shortened ? row->short_form : "");
        g_string_prepend_len(out, words[i],
                             (gssize)(strlen(words[i]) - (is_shortened ? strlen(row->word) : 0)));
        g_string_prepend(out, i > 0 ? " " : "");
    }
    return g_string_free(out, false);
}
