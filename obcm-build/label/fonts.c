#include "label/fonts.h"

#include <errno.h>
#include <fontconfig/fontconfig.h>

#include "base/outline.h"
#include "host/os/output.h"

enum { BOLD_WEIGHT = 600, FIRST_IDEOGRAPH = 0x4E00 };

typedef struct {
    hb_font_t *font; /* for one of the system's, NULL until it is needed */
    FcPattern *pattern;
    FcCharSet *characters;
} font_entry;

typedef VEC(font_entry) font_list;

struct font_library {
    font_list given;
    FcConfig *system;
    FcFontSet *sorted[FONT_STYLE_COUNT];
    font_list by_style[FONT_STYLE_COUNT];
};

static hb_font_t *load_font(const char *path, uint32_t index)
{
    obc_input_protect(path);
    hb_blob_t *blob = hb_blob_create_from_file(path);
    hb_face_t *face = hb_face_create(blob, index);
    hb_font_t *font = hb_font_create(face);
    /* Chinese characters need more pixels than letters do. */
    hb_codepoint_t unused = 0;
    const int scale = OBC_EM * FONT_PARTS *
                      (hb_font_get_nominal_glyph(font, FIRST_IDEOGRAPH, &unused) ? 6 : 5) / 5;
    hb_font_set_scale(font, scale, scale);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return font;
}

/* Colour emoji are pictures, and have none. */
static bool has_outlines(hb_font_t *font)
{
    static const hb_tag_t tags[] = {HB_TAG('g', 'l', 'y', 'f'), HB_TAG('C', 'F', 'F', ' '),
                                    HB_TAG('C', 'F', 'F', '2')};
    size_t bytes = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++) {
        hb_blob_t *table = hb_face_reference_table(hb_font_get_face(font), tags[i]);
        bytes += hb_blob_get_length(table);
        hb_blob_destroy(table);
    }
    return bytes > 0 && hb_face_get_glyph_count(hb_font_get_face(font)) > 0;
}

static font_style style_of(hb_font_t *font)
{
    if (hb_style_get_value(font, HB_STYLE_TAG_WEIGHT) >= BOLD_WEIGHT)
        return FONT_BOLD;
    return hb_style_get_value(font, HB_STYLE_TAG_ITALIC) > 0 ? FONT_ITALIC : FONT_REGULAR;
}

font_library *fonts_open(char *const *paths, GError **error)
{
    font_library *library = g_new0(font_library, 1);
    for (; *paths && !*error; paths++) {
        vec_push(&library->given, (font_entry){.font = load_font(*paths, 0)});
        if (!g_file_test(*paths, G_FILE_TEST_EXISTS))
            obc_fail(error, "%s: no such file; --font takes a font's file, not its name", *paths);
        else if (!has_outlines(vec_last(&library->given).font))
            obc_fail(error, "%s: not a TrueType or OpenType font with outlines", *paths);
    }
    if (*error)
        g_clear_pointer(&library, fonts_free);
    return library;
}

void fonts_free(font_library *library)
{
    for (size_t i = 0; i < library->given.count; i++)
        hb_font_destroy(library->given.items[i].font);
    vec_free(&library->given);
    for (font_style style = FONT_REGULAR; style < FONT_STYLE_COUNT; style++) {
        for (size_t i = 0; i < library->by_style[style].count; i++)
            hb_font_destroy(library->by_style[style].items[i].font);
        vec_free(&library->by_style[style]);
        g_clear_pointer(&library->sorted[style], FcFontSetDestroy);
    }
    g_clear_pointer(&library->system, FcConfigDestroy);
    g_free(library);
}

/* Noto Sans has a family for each script, which all go together; fontconfig does not know that. */
static bool is_noto_sans(const FcPattern *pattern)
{
    FcChar8 *family = NULL;
    return FcPatternGetString(pattern, FC_FAMILY, 0, &family) == FcResultMatch &&
           g_str_has_prefix((const char *)family, "Noto Sans") &&
           !strstr((const char *)family, "Mono") && !strstr((const char *)family, "Math");
}

static void list_system_fonts(font_library *library, font_style style)
{
    if (!library->system)
        library->system = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcPatternCreate();
    FcPatternAddString(wanted, FC_FAMILY, (const FcChar8 *)"Noto Sans");
    FcPatternAddString(wanted, FC_LANG, (const FcChar8 *)"en"); /* rather than the user's locale */
    FcPatternAddInteger(wanted, FC_WEIGHT, style == FONT_BOLD ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    FcPatternAddInteger(wanted, FC_SLANT, style == FONT_ITALIC ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
    FcResult result = FcResultMatch;
    FcFontSet *sorted = FcFontSort(library->system, wanted, FcFalse, NULL, &result);
    FcPatternDestroy(wanted);

    library->sorted[style] = sorted = sorted ? sorted : FcFontSetCreate();
    for (int i = 0; i < 2 * sorted->nfont; i++) {
        FcPattern *pattern = sorted->fonts[i % sorted->nfont];
        FcCharSet *characters = NULL;
        if (is_noto_sans(pattern) == (i < sorted->nfont) &&
            FcPatternGetCharSet(pattern, FC_CHARSET, 0, &characters) == FcResultMatch)
            vec_push(&library->by_style[style],
                     (font_entry){.pattern = pattern, .characters = characters});
    }
}

static hb_font_t *find_in_system(font_library *library, font_style style, gunichar character)
{
    for (size_t i = 0; i < library->by_style[style].count; i++) {
        font_entry *entry = &library->by_style[style].items[i];
        FcChar8 *path = NULL;
        int index = 0;
        if (!entry->characters || !FcCharSetHasChar(entry->characters, character))
            continue;
        if (!entry->font &&
            FcPatternGetString(entry->pattern, FC_FILE, 0, &path) == FcResultMatch) {
            FcPatternGetInteger(entry->pattern, FC_INDEX, 0, &index);
            entry->font = load_font((const char *)path, (uint32_t)index);
            entry->characters = has_outlines(entry->font) ? entry->characters : NULL;
        }
        if (entry->font && entry->characters)
            return entry->font;
    }
    return NULL;
}

hb_font_t *fonts_find(font_library *library, font_style style, gunichar character)
{
    if (library->given.count == 0 && !library->sorted[style])
        list_system_fonts(library, style);
    if (library->given.count == 0)
        return find_in_system(library, style, character);
    hb_font_t *best = NULL;
    int32_t best_merit = 0;
    for (size_t i = 0; i < library->given.count; i++) {
        hb_font_t *font = library->given.items[i].font;
        const int32_t merit = 1 + (style_of(font) == FONT_REGULAR) + 2 * (style_of(font) == style);
        hb_codepoint_t glyph = 0;
        if (merit > best_merit && hb_font_get_nominal_glyph(font, character, &glyph)) {
            best = font;
            best_merit = merit;
        }
    }
    return best;
}

const char *fonts_advice(const font_library *library, gunichar character)
{
    if (g_unichar_iswide(character))
        return library->given.count > 0 ? "add a --font from the package fonts-noto-cjk"
                                        : "install the package fonts-noto-cjk";
    return library->given.count > 0 ? "add a --font from the package fonts-noto-core"
                                    : "install the package fonts-noto-core";
}
