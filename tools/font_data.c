/* font-data FONT >lib/raster/font_data.c
 * Writes the tables of the library's built-in font. It traces glyphs as a map's are traced. */
#include <stdio.h>

#include "base/outline.h"
#include "label/glyphs.h"
#include "obcm/format.h"
#include "raster/font_data.h"

static const gunichar RANGES[][2] = {
    /* Latin: Europe's languages, Azeri, Pinyin and Hawaiian. */
    {0x20, 0x7E},
    {0xA0, 0x17E},
    {0x18F, 0x18F},
    {0x1A0, 0x1A1},
    {0x1AF, 0x1B0},
    {0x1CD, 0x1DC},
    {0x218, 0x21B},
    {0x259, 0x259},
    {0x2BB, 0x2BC},
    /* Accents, for the pairs that have no character of their own. */
    {0x300, 0x304},
    {0x306, 0x30C},
    {0x323, 0x323},
    {0x326, 0x328},
    /* Greek. */
    {0x384, 0x3CE},
    /* Cyrillic, with the further letters of Ukraine and Central Asia. */
    {0x400, 0x45F},
    {0x490, 0x493},
    {0x496, 0x497},
    {0x49A, 0x49B},
    {0x4A2, 0x4A3},
    {0x4AE, 0x4B3},
    {0x4B6, 0x4B7},
    {0x4BA, 0x4BB},
    {0x4D8, 0x4D9},
    {0x4E2, 0x4E3},
    {0x4E8, 0x4E9},
    {0x4EE, 0x4EF},
    /* Transliterations, Welsh and Vietnamese. */
    {0x1E0C, 0x1E0D},
    {0x1E24, 0x1E25},
    {0x1E62, 0x1E63},
    {0x1E6C, 0x1E6D},
    {0x1E80, 0x1E85},
    {0x1E92, 0x1E93},
    {0x1E9E, 0x1E9E},
    {0x1EA0, 0x1EF9},
    /* Punctuation and signs. */
    {0x2010, 0x2014},
    {0x2018, 0x201E},
    {0x2022, 0x2022},
    {0x2026, 0x2026},
    {0x202F, 0x202F},
    {0x2039, 0x203A},
    {0x20AC, 0x20AC},
    {0x2116, 0x2116},
    {0xFFFD, 0xFFFD},
};

/* Whole contours of a traced glyph. */
typedef struct {
    const uint8_t *points;
    size_t count;
    uint8_t shift;
} contours;

typedef struct {
    VEC(obc_font_character) characters;
    byte_list outlines;
} tables;

static obc_point point_of(const uint8_t *points, size_t index)
{
    return (obc_point){points[2 * index] & OBC_OUTLINE_POSITION,
                       points[2 * index + 1] & OBC_OUTLINE_POSITION};
}

static obc_box box_of(contours shape)
{
    obc_box box = obc_box_empty();
    for (size_t i = 0; i < shape.count; i++)
        box = obc_box_add(box, point_of(shape.points, i));
    return box;
}

/* The same shape in another place may have been rounded the other way, so one step is allowed. */
static bool is_alike(const uint8_t *stored, contours shape)
{
    if (stored[OBC_FONT_POINT_COUNT] != shape.count || stored[OBC_FONT_SHIFT] != shape.shift)
        return false;
    const uint8_t *points = stored + OBC_FONT_HEADER_BYTES;
    const obc_point corner = box_of(shape).min;
    for (size_t i = 0; i < 2 * shape.count; i++) {
        const int32_t moved = shape.points[i] - (i % 2 ? corner.y : corner.x);
        if (obc_separation(points[i], moved) > 1 ||
            (points[i] ^ shape.points[i]) > OBC_OUTLINE_POSITION)
            return false;
    }
    return true;
}

static size_t size_of(const uint8_t *stored)
{
    return OBC_FONT_HEADER_BYTES + (size_t)2 * stored[OBC_FONT_POINT_COUNT];
}

/* Returns the size of the table if it has no such outline. */
static size_t find(const tables *font, contours shape)
{
    size_t at = 0;
    while (shape.count > 0 && at < font->outlines.count &&
           !is_alike(font->outlines.items + at, shape))
        at += size_of(font->outlines.items + at);
    return at;
}

static obc_font_part store(tables *font, contours shape, obc_point origin)
{
    if (shape.count == 0)
        return (obc_font_part){0, 0, 0};
    const obc_box box = box_of(shape);
    const size_t at = find(font, shape);
    if (at == font->outlines.count) {
        put_uint(&font->outlines, shape.count, 1);
        put_uint(&font->outlines, shape.shift, 1);
        put_uint(&font->outlines, obc_separation(box.min.x, box.max.x), 1);
        put_uint(&font->outlines, obc_separation(box.min.y, box.max.y), 1);
        for (size_t i = 0; i < 2 * shape.count; i++)
            vec_push(&font->outlines, (uint8_t)(shape.points[i] - (i % 2 ? box.min.y : box.min.x)));
    }
    const obc_point corner = {origin.x + (box.min.x << shape.shift),
                              origin.y + (box.min.y << shape.shift)};
    g_assert(at <= UINT16_MAX && shape.count <= UINT8_MAX &&
             (obc_magnitude(corner.x) | obc_magnitude(corner.y)) <= INT8_MAX);
    return (obc_font_part){(uint16_t)at, (int8_t)corner.x, (int8_t)corner.y};
}

static size_t cost_bytes(const tables *font, contours shape)
{
    return find(font, shape) < font->outlines.count ? 0 : OBC_FONT_HEADER_BYTES + 2 * shape.count;
}

static contours head_of(contours shape, size_t count)
{
    return (contours){shape.points, count, shape.shift};
}

static contours tail_of(contours shape, size_t first)
{
    return (contours){shape.points + 2 * first, shape.count - first, shape.shift};
}

/* The glyph is split between the two contours where that adds least to the table. */
static void add_character(tables *font, obc_font_character character, const glyph *traced)
{
    const contours whole = {traced->bytes.items + OBCM_GLYPH_HEADER_BYTES,
                            (traced->bytes.count - OBCM_GLYPH_HEADER_BYTES) / 2,
                            traced->bytes.items[0]};
    size_t split = whole.count;
    size_t least_bytes = cost_bytes(font, whole);
    for (size_t i = 1; i < whole.count; i++) {
        if (!(whole.points[2 * i - 1] & OBC_OUTLINE_ENDS_CONTOUR))
            continue;
        const size_t bytes =
            cost_bytes(font, head_of(whole, i)) + cost_bytes(font, tail_of(whole, i));
        if (bytes < least_bytes) {
            least_bytes = bytes;
            split = i;
        }
    }
    g_assert(traced->advance <= UINT8_MAX);
    character.advance = (uint8_t)traced->advance;
    character.parts[0] = store(font, head_of(whole, split), traced->box.min);
    character.parts[1] = store(font, tail_of(whole, split), traced->box.min);
    vec_push(&font->characters, character);
}

static obc_font_character spelling_of(gunichar code)
{
    gunichar plain = 0;
    gunichar accent = 0;
    if (!g_unichar_decompose(code, &plain, &accent) || accent - OBC_FIRST_ACCENT > UINT8_MAX)
        return (obc_font_character){.code = (uint16_t)code};
    return (obc_font_character){.code = (uint16_t)code,
                                .plain = (uint16_t)plain,
                                .accent = (uint8_t)(accent - OBC_FIRST_ACCENT)};
}

static void add_characters(tables *font, glyph_store *glyphs, hb_font_t *face, bool are_accented)
{
    for (size_t range = 0; range < G_N_ELEMENTS(RANGES); range++) {
        for (gunichar code = RANGES[range][0]; code <= RANGES[range][1]; code++) {
            const obc_font_character character = spelling_of(code);
            hb_codepoint_t index = 0;
            if ((character.plain != 0) == are_accented &&
                hb_font_get_nominal_glyph(face, code, &index))
                add_character(font, character, glyph_store_get(glyphs, face, index, FONT_REGULAR));
        }
    }
}

static int compare_codes(const void *a, const void *b)
{
    return COMPARE(((const obc_font_character *)a)->code, ((const obc_font_character *)b)->code);
}

static void print_tables(const tables *font)
{
    puts("/* Written by `make font`; do not edit it. The outlines are from Noto Sans, which is\n"
         " * copyright 2010-2020 Google Inc. and Google LLC, under the SIL Open Font License 1.1\n"
         " * (https://openfontlicense.org). */\n"
         "#include \"raster/font_data.h\"\n\n"
         "/* clang-format off */\n"
         "const obc_font_character OBC_FONT_CHARACTERS[] = {");
    for (size_t i = 0; i < font->characters.count; i++) {
        const obc_font_character *at = &font->characters.items[i];
        printf("{0x%04X, 0x%04X, %d, %d, {{%d, %d, %d}, {%d, %d, %d}}},\n", at->code, at->plain,
               at->accent, at->advance, at->parts[0].outline, at->parts[0].x, at->parts[0].y,
               at->parts[1].outline, at->parts[1].x, at->parts[1].y);
    }
    printf("};\n\nconst uint32_t OBC_FONT_CHARACTER_COUNT = %zu;\n\n"
           "const uint8_t OBC_FONT_OUTLINES[] = {\n",
           font->characters.count);
    for (size_t i = 0; i < font->outlines.count; i++)
        printf("%d,%s", font->outlines.items[i],
               i % 24 == 23 || i + 1 == font->outlines.count ? "\n" : "");
    puts("};");
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    font_library *library = argc == 2 ? fonts_open(argv + 1, &error) : NULL;
    hb_font_t *face = library ? fonts_find(library, FONT_REGULAR, 'a') : NULL;
    if (!face) {
        fprintf(stderr, "%s\n", error ? error->message : "Usage: font-data LATIN-FONT");
        return 1;
    }
    glyph_store glyphs;
    glyph_store_init(&glyphs);
    tables font = {0};
    put_uint(&font.outlines, 0, OBC_FONT_HEADER_BYTES);
    /* Plain letters come first, so that the accented ones find their outlines. */
    add_characters(&font, &glyphs, face, false);
    add_characters(&font, &glyphs, face, true);
    vec_sort(&font.characters, compare_codes);
    print_tables(&font);
    vec_free(&font.characters);
    vec_free(&font.outlines);
    glyph_store_clear(&glyphs);
    fonts_free(library);
    return fflush(stdout) != 0;
}
