/* The classifier's short cuts, each against the long way. */
#include "host/style/load.h"
#include "style/class_memo.h"
#include "style/classify.h"
#include "style/text.h"
#include "support/harness.h"

#define random_of(array) (array)[random_in(0, G_N_ELEMENTS(array) - 1)]

enum { MOST_TAGS = 5, BLOCK_OBJECTS = 500 };

static const tag TAGS[] = {
    {"highway", "residential"},
    {"highway", "path"},
    {"highway", "track"},
    {"building", "yes"},
    {"natural", "water"},
    {"natural", "peak"},
    {"amenity", "fuel"},
    {"bridge", "yes"},
    {"layer", "2"},
    {"oneway", "yes"},
    {"bicycle", "no"},
    {"smoothness", "horrible"},
    {"sac_scale", "hiking"},
    {"tracktype", "grade1"},
    {"area", "yes"},
    {"route", "bicycle"},
    {"network", "rcn"},
    {"name", "One"},
    {"name", "Two"},
    {"ref", "7"},
    {"addr:street", "One"},
};

static void require_same_captions(const caption *a, const caption *b)
{
    for (; a && b && a->text && b->text; a++, b++)
        require(a->layer == b->layer && g_str_equal(a->text, b->text), "%s, %s", a->text, b->text);
    require(!(a && a->text) && !(b && b->text), "a caption is missing");
}

TEST(a_memo_changes_no_class_and_no_caption)
{
    static const source_geometry geometries[] = {SOURCE_POINT, SOURCE_WAY, SOURCE_AREA_RELATION,
                                                 SOURCE_OTHER_RELATION};
    map_style style = {0};
    ck_assert(style_load(&style, "default", &(GError *){NULL}));
    tag_classifier *classifier = classifier_new(&style, NULL);
    class_memo *memo = keep(g_new0(class_memo, 1), g_free);
    const tag too_long = {"surface", keep(g_strnfill(SIGNATURE_BYTES, 'x'), g_free)};
    /* As in a PBF, each block has other keys at the same addresses. */
    char keys[G_N_ELEMENTS(TAGS)][16];
    for (size_t block = 0; block < 40; block++) {
        memo_forget_keys(memo);
        for (size_t i = 0; i < G_N_ELEMENTS(TAGS); i++)
            g_strlcpy(keys[i], TAGS[(i + block) % G_N_ELEMENTS(TAGS)].key, sizeof *keys);
        for (size_t object = 0; object < BLOCK_OBJECTS; object++) {
            tag tags[MOST_TAGS] = {too_long};
            const size_t count = (size_t)random_in(0, MOST_TAGS);
            for (size_t i = object % 10 == 0; i < count; i++) {
                const size_t at = (size_t)random_in(0, G_N_ELEMENTS(TAGS) - 1);
                tags[i] = (tag){keys[at], TAGS[(at + block) % G_N_ELEMENTS(TAGS)].value};
            }
            const source_geometry geometry = random_of(geometries);
            const caption *quick = NULL;
            const caption *plain = NULL;
            require(classify_with_memo(classifier, memo, tags, count, geometry, &quick) ==
                        classify(classifier, tags, count, geometry, &plain),
                    "object %zu of block %zu", object, block);
            require_same_captions(quick, plain);
        }
    }
    classifier_free(classifier);
    style_clear(&style);
}

/* A leading space changes nothing, except that the text is no longer plainly tidy. */
TEST(a_plain_name_is_tidied_like_any_other)
{
    static const char *const parts[] = {"a", "Z", "7", "-", " ",    " ",    "\t",       "\x7F",
                                        "ß", "é", "×", "ő", "\xC3", "\xA9", "\xCC\x81", "\xC2\xAD"};
    for (int32_t round = 0; round < 20000; round++) {
        g_autoptr(GString) text = g_string_new(" ");
        for (int32_t i = round % 100 == 0 ? random_in(0, 300) : 0; i > 0; i--)
            g_string_append_c(text, 'a');
        for (int32_t i = random_in(0, 5); i > 0; i--)
            g_string_append(text, random_of(parts));
        g_autofree char *quick = text_tidy(text->str + 1);
        g_autofree char *plain = text_tidy(text->str);
        require(g_strcmp0(quick, plain) == 0, "\"%s\" is not \"%s\"", quick, plain);
    }
}
