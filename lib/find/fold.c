#include "find/fold.h"

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { IGNORED = 0, BREAK = ' ', APOSTROPHE = '\'' };

/* These give each character's plain small letter, or a space for one that is no letter. */
/* clang-format off */
static const uint16_t LATIN[] =
    u"aaaaaaæceeeeiiiidnooooo ouuuuyþß" /* 00C0 */
    u"aaaaaaæceeeeiiiidnooooo ouuuuyþy" /* 00E0 */
    u"aaaaaaccccccccddddeeeeeeeeeegggg" /* 0100 */
    u"gggghhhhiiiiiiiiiiĳĳjjkkklllllll" /* 0120 */
    u"lllnnnnnnnnnooooooœœrrrrrrssssss" /* 0140 */
    u"ssttttttuuuuuuuuuuuuwwyyyzzzzzzs" /* 0160 */
    u"bbƃƃƅƅoƈƈɖdƌƌƍeeeffɠɣƕɩikklƛɯɲƞɵ" /* 0180 */
    u"ooƣƣƥƥʀƨƨʃƪƫƭƭʈuuʊʋyyzzʒƹƹƺƻƽƽƾƿ" /* 01A0 */
    u"ǀǁǂǃǆǆǆǉǉǉǌǌǌaaiioouuuuuuuuuueaa" /* 01C0 */
    u"aaææggggkkooooʒʒjǳǳǳggƕƿnnaaææoo" /* 01E0 */
    u"aaaaeeeeiiiioooorrrruuuussttȝȝhh" /* 0200 */
    u"ƞȡȣȣȥȥaaeeooooooooyyȴȵȶȷȸȹⱥcclⱦȿ" /* 0220 */
    u"ɀɂɂbuʌeejjɋɋrryyɐɑɒboɕɖdɘeɚeɜɝɞɟ" /* 0240 */
    u"ɠɡɢɣɤɥɦɧiɩɪɫɬɭɮɯɰɱɲɳɴɵɶɷɸɹɺɻɼɽɾɿ" /* 0260 */
    u"ʀʁʂʃʄʅʆʇʈuʊʋʌʍʎʏʐʑʒʓʔʕʖʗʘʙʚʛʜʝʞʟ" /* 0280 */
    u"ʠʡʢʣʤʥʦʧʨʩʪʫʬʭʮʯ"; /* 02A0 */
static const uint16_t GREEK_AND_CYRILLIC[] =
    u"ͱͱͳͳ  ͷͷ   ͻͼͽ ϳ      α εηι ο υω" /* 0370 */
    u"ιαβγδεζηθικλμνξοπρ στυφχψωιυαεηι" /* 0390 */
    u"υαβγδεζηθικλμνξοπρσστυφχψωιυουωϗ" /* 03B0 */
    u"βθυυυφπϗϙϙϛϛϝϝϟϟϡϡϣϣϥϥϧϧϩϩϫϫϭϭϯϯ" /* 03D0 */
    u"κρσϳθε ϸϸσϻϻϼͻͼͽееђгєѕііјљњћкиуџ" /* 03F0 */
    u"абвгдежзииклмнопрстуфхцчшщъыьэюя" /* 0410 */
    u"абвгдежзииклмнопрстуфхцчшщъыьэюя" /* 0430 */
    u"ееђгєѕііјљњћкиуџѡѡѣѣѥѥѧѧѩѩѫѫѭѭѯѯ" /* 0450 */
    u"ѱѱѳѳѵѵѵѵѹѹѻѻѽѽѿѿҁҁ        ҋҋҍҍҏҏ" /* 0470 */
    u"ггғғҕҕҗҗҙҙққҝҝҟҟҡҡңңҥҥҧҧҩҩҫҫҭҭүү" /* 0490 */
    u"ұұҳҳҵҵҷҷҹҹһһҽҽҿҿӏжжӄӄӆӆӈӈӊӊӌӌӎӎӏ" /* 04B0 */
    u"ааааӕӕееәәәәжжззӡӡииииооөөөөээуу" /* 04D0 */
    u"ууууччӷӷыыӻӻӽӽӿӿԁԁԃԃԅԅԇԇԉԉԋԋԍԍԏԏ" /* 04F0 */
    u"ԑԑԓԓԕԕԗԗԙԙԛԛԝԝԟԟԡԡԣԣԥԥԧԧԩԩԫԫԭԭԯԯ"; /* 0510 */
static const uint16_t MORE_LATIN_AND_GREEK[] =
    u"aabbbbbbccddddddddddeeeeeeeeeeff" /* 1E00 */
    u"gghhhhhhhhhhiiiikkkkkkllllllllmm" /* 1E20 */
    u"mmmmnnnnnnnnoooooooopppprrrrrrrr" /* 1E40 */
    u"ssssssssssttttttttuuuuuuuuuuvvvv" /* 1E60 */
    u"wwwwwwwwwwxxxxyyzzzzzzhtwyasẜẝßẟ" /* 1E80 */
    u"aaaaaaaaaaaaaaaaaaaaaaaaeeeeeeee" /* 1EA0 */
    u"eeeeeeeeiiiioooooooooooooooooooo" /* 1EC0 */
    u"oooouuuuuuuuuuuuuuyyyyyyyyỻỻỽỽỿỿ" /* 1EE0 */
    u"ααααααααααααααααεεεεεε  εεεεεε  " /* 1F00 */
    u"ηηηηηηηηηηηηηηηηιιιιιιιιιιιιιιιι" /* 1F20 */
    u"οοοοοο  οοοοοο  υυυυυυυυ υ υ υ υ" /* 1F40 */
    u"ωωωωωωωωωωωωωωωωααεεηηιιοουυωω  " /* 1F60 */
    u"ααααααααααααααααηηηηηηηηηηηηηηηη" /* 1F80 */
    u"ωωωωωωωωωωωωωωωωααααα ααααααα ι " /* 1FA0 */
    u"  ηηη ηηεεηηη   ιιιι  ιιιιιι    " /* 1FC0 */
    u"υυυυρρυυυυυυρ     ωωω ωωοοωωω   "; /* 1FE0 */
/* clang-format on */

typedef enum { BY_TABLE, BY_SHIFT, TO_ONE } range_rule;

typedef struct {
    uint16_t first;
    uint16_t last;
    uint16_t target; /* what the first becomes */
    uint8_t rule;
    const uint16_t *table;
} range;

/* The first range that holds a character decides. One that is in none stays as it is. */
static const range RANGES[] = {
    {'a', 'z', 'a', BY_SHIFT, NULL},
    {'A', 'Z', 'a', BY_SHIFT, NULL},
    {'0', '9', '0', BY_SHIFT, NULL},
    {'\'', '\'', APOSTROPHE, TO_ONE, NULL},
    {'`', '`', APOSTROPHE, TO_ONE, NULL},
    {0x00AA, 0x00AA, 'a', TO_ONE, NULL},
    {0x00AD, 0x00AD, IGNORED, TO_ONE, NULL}, /* the soft hyphen */
    {0x00B2, 0x00B3, '2', BY_SHIFT, NULL},
    {0x00B4, 0x00B4, APOSTROPHE, TO_ONE, NULL},
    {0x00B5, 0x00B5, u'μ', TO_ONE, NULL},
    {0x00B7, 0x00B7, IGNORED, TO_ONE, NULL}, /* the dot in Catalan's l·l */
    {0x00B9, 0x00B9, '1', TO_ONE, NULL},
    {0x00BA, 0x00BA, 'o', TO_ONE, NULL},
    {0x0000, 0x00BF, BREAK, TO_ONE, NULL},
    {0x00C0, 0x02AF, 0, BY_TABLE, LATIN},
    {0x02B0, 0x02FF, APOSTROPHE, TO_ONE, NULL},
    {0x0300, 0x036F, IGNORED, TO_ONE, NULL}, /* accents that are typed apart */
    {0x0483, 0x0489, IGNORED, TO_ONE, NULL},
    {0x0370, 0x052F, 0, BY_TABLE, GREEK_AND_CYRILLIC},
    {0x0531, 0x0556, 0x0561, BY_SHIFT, NULL}, /* Armenian capitals */
    {0x05BE, 0x05BE, BREAK, TO_ONE, NULL},    /* Hebrew's hyphen, points and apostrophes */
    {0x0591, 0x05C7, IGNORED, TO_ONE, NULL},
    {0x05F3, 0x05F4, APOSTROPHE, TO_ONE, NULL},
    {0x060C, 0x061F, BREAK, TO_ONE, NULL}, /* Arabic's punctuation, hamzas, vowels and digits */
    {0x0624, 0x0624, 0x0648, TO_ONE, NULL},
    {0x0622, 0x0625, 0x0627, TO_ONE, NULL},
    {0x0626, 0x0626, 0x064A, TO_ONE, NULL},
    {0x0640, 0x0640, IGNORED, TO_ONE, NULL},
    {0x064B, 0x065F, IGNORED, TO_ONE, NULL},
    {0x0660, 0x0669, '0', BY_SHIFT, NULL},
    {0x06F0, 0x06F9, '0', BY_SHIFT, NULL},
    {0x1C90, 0x1CBF, 0x10D0, BY_SHIFT, NULL}, /* Georgian capitals */
    {0x1E00, 0x1FFF, 0, BY_TABLE, MORE_LATIN_AND_GREEK},
    {0x200C, 0x200F, IGNORED, TO_ONE, NULL}, /* joiners, and marks of direction */
    {0x2018, 0x2019, APOSTROPHE, TO_ONE, NULL},
    {0x2000, 0x2BFF, BREAK, TO_ONE, NULL}, /* punctuation and symbols */
    {0x3000, 0x3004, BREAK, TO_ONE, NULL},
    {0x3008, 0x3020, BREAK, TO_ONE, NULL},
    {0x3099, 0x309A, IGNORED, TO_ONE, NULL}, /* the marks of voiced kana */
    {0x30FB, 0x30FB, BREAK, TO_ONE, NULL},
    {0x30A1, 0x30F6, 0x3041, BY_SHIFT, NULL}, /* katakana as hiragana */
    {u'臺', u'臺', u'台', TO_ONE, NULL},      /* Taiwan's names are written with either */
    {0xFE00, 0xFE2F, IGNORED, TO_ONE, NULL},
    {0xFEFF, 0xFEFF, IGNORED, TO_ONE, NULL},
    {0xFF10, 0xFF19, '0', BY_SHIFT, NULL}, /* full-width forms */
    {0xFF21, 0xFF3A, 'a', BY_SHIFT, NULL},
    {0xFF41, 0xFF5A, 'a', BY_SHIFT, NULL},
    {0xFF00, 0xFF65, BREAK, TO_ONE, NULL},
    {0xFFF0, 0xFFFF, BREAK, TO_ONE, NULL},
};

/* Each of these letters is spelt as the two after it. */
static const uint16_t PAIRS[] = u"ßssæaeœoeþthĳijǆdzǳdzǉljǌnjﬀffﬁfiﬂfl";

/* The hiragana from U+304B on, without their marks. */
enum { FIRST_VOICED = 0x304B };
static const uint16_t UNVOICED[] = u"かかききくくけけここささししすすせせそそたたちちっつつててとと"
                                   u"なにぬねのはははひひひふふふへへへほほほ";

static uint32_t plain_letter(uint32_t character)
{
    /* Beyond the basic plane, only the rare Chinese characters are kept. They share the numbers
     * that Unicode reserves for surrogates. */
    if (character > 0xFFFF)
        return character >> 17 == 1 ? 0xD800 + character % 0x800 : BREAK;
    for (const range *in = RANGES; in < RANGES + COUNT_OF(RANGES); in++) {
        if (character < in->first || character > in->last)
            continue;
        const uint32_t index = character - in->first;
        character = in->rule == BY_TABLE ? in->table[index]
                                         : in->target + (in->rule == BY_SHIFT ? index : 0);
        break;
    }
    if (character - FIRST_VOICED < COUNT_OF(UNVOICED) - 1)
        return UNVOICED[character - FIRST_VOICED];
    return character == u'ゔ' ? u'う' : character;
}

static uint32_t next_character(const char *text, uint32_t size, uint32_t *at)
{
    const uint32_t lead = (uint8_t)text[(*at)++];
    if (lead < 0xC2 || lead > 0xF4)
        return lead < 0x80 ? lead : BREAK;
    uint32_t more = 1U + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t character = lead & 0x3FU >> more;
    for (; more > 0; more--) {
        if (*at == size || ((uint8_t)text[*at] & 0xC0U) != 0x80)
            return BREAK;
        character = character << 6 | ((uint8_t)text[(*at)++] & 0x3FU);
    }
    return character;
}

static void add_letter(obc_folded *folded, uint32_t letter)
{
    if (folded->count < OBC_MAX_FOLDED_LETTERS) {
        folded->word_letters[folded->count] = 0;
        folded->letters[folded->count++] = (uint16_t)letter;
    }
}

/* A Korean syllable is spelt out, so that one which is half typed already matches. */
static void spell(obc_folded *folded, uint32_t letter)
{
    enum { FIRST_SYLLABLE = 0xAC00, VOWELS = 21, ENDINGS = 28, SYLLABLES = 19 * VOWELS * ENDINGS };
    const uint32_t syllable = letter - FIRST_SYLLABLE;
    if (syllable < SYLLABLES) {
        add_letter(folded, 0x1100 + syllable / (VOWELS * ENDINGS));
        add_letter(folded, 0x1161 + syllable / ENDINGS % VOWELS);
        if (syllable % ENDINGS > 0)
            add_letter(folded, 0x11A7 + syllable % ENDINGS);
        return;
    }
    for (uint32_t i = 0; letter > 'z' && PAIRS[i]; i += 3) {
        if (PAIRS[i] == letter) {
            add_letter(folded, PAIRS[i + 1]);
            letter = PAIRS[i + 2];
        }
    }
    add_letter(folded, letter);
}

static bool is_spaceless(uint32_t letter)
{
    return (letter >= 0x3040 && letter < 0xA000) || (letter >= 0xD800 && letter < 0xE000);
}

static void end_word(obc_folded *folded, uint32_t start, obc_fold_mode mode)
{
    const uint16_t *letters = folded->letters;
    for (uint32_t i = start; i < folded->count; i++) {
        if (i == start ||
            (mode == OBC_FOLD_NAME && (is_spaceless(letters[i]) || is_spaceless(letters[i - 1]))))
            folded->word_letters[i] = (uint8_t)(folded->count - i);
    }
}

void obc_fold(const char *text, uint32_t size, obc_fold_mode mode, obc_folded *folded)
{
    uint32_t start = 0;
    uint32_t start_before = 0;
    bool follows_apostrophe = false;
    folded->count = 0;
    for (uint32_t at = 0, is_over = false; !is_over;) {
        is_over = at == size || text[at] == '\0';
        const uint32_t letter = is_over ? BREAK : plain_letter(next_character(text, size, &at));
        if (letter != BREAK && letter != APOSTROPHE) {
            if (letter != IGNORED)
                spell(folded, letter);
            continue;
        }
        /* An apostrophe parts the words of l'Église, but the s of St John's is no word. */
        if (follows_apostrophe && folded->count == start + 1 && folded->letters[start] == 's')
            start = start_before;
        end_word(folded, start, mode);
        follows_apostrophe = letter == APOSTROPHE && folded->count > start;
        start_before = start;
        start = folded->count;
    }
}
