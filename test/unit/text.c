/* The built-in font, through obc/text.h. */
#include "obc/text.h"

#include <hb.h>

#include "base/checksum.h"
#include "raster/font.h"
#include "raster/font_data.h"
#include "support/drawing.h"

enum { WHITE = 0xFFFF };

static frame written(const char *text, int32_t size_px, int32_t max_width_px)
{
    frame seen = frame_new(12 * size_px, 2 * size_px);
    require(obc_text_draw(&seen.surface, &(obc_text_style){size_px, WHITE, 0, max_width_px}, text,
                          (obc_point){size_px, size_px / 2}) == OBC_OK,
            "refused");
    return seen;
}

static bool look_alike(frame a, frame b)
{
    return count_differences(&a, &b) == 0;
}

static obc_box ink_of(const frame *seen)
{
    obc_box box = obc_box_empty();
    for (int32_t i = 0; i < seen->width * seen->height; i++) {
        if (seen->pixels[i] != 0)
            box = obc_box_add(box, (obc_point){i % seen->width, i / seen->width});
    }
    return box;
}

static const char *text_of(gunichar code)
{
    char bytes[8] = "";
    g_unichar_to_utf8(code, bytes);
    return format("%s", bytes);
}

TEST(every_character_has_the_advance_and_the_box_that_harfbuzz_gives)
{
    hb_blob_t *blob = hb_blob_create_from_file("/usr/share/fonts/truetype/noto/NotoSans-Bold.ttf");
    hb_face_t *face = hb_face_create(blob, 0);
    hb_font_t *font = hb_font_create(face);
    hb_font_set_scale(font, 6400, 6400);
    const obc_text_style style = {64, WHITE, 0, 0};
    frame seen = frame_new(160, 110);
    for (uint32_t i = 0; i < OBC_FONT_CHARACTER_COUNT; i++) {
        const gunichar code = OBC_FONT_CHARACTERS[i].code;
        hb_codepoint_t glyph = 0;
        hb_glyph_extents_t own;
        ck_assert(hb_font_get_nominal_glyph(font, code, &glyph) &&
                  hb_font_get_glyph_extents(font, glyph, &own));
        if (own.width == 0 || code == 0xAD || g_unichar_ismark(code))
            continue;
        memset(seen.pixels, 0, sizeof *seen.pixels * 160 * 110);
        obc_text_draw(&seen.surface, &style, text_of(code), (obc_point){40, 32});
        const obc_box ink = ink_of(&seen);
        const double errors[] = {obc_text_width_px(&style, text_of(code)) -
                                     hb_font_get_glyph_h_advance(font, glyph) / 100.0,
                                 ink.min.x - 40 - own.x_bearing / 100.0,
                                 ink.max.x - 39 - (own.x_bearing + own.width) / 100.0,
                                 80 - ink.min.y - own.y_bearing / 100.0,
                                 79 - ink.max.y - (own.y_bearing + own.height) / 100.0};
        for (size_t side = 0; side < G_N_ELEMENTS(errors); side++)
            require(fabs(errors[side]) < 1.6, "U+%04X: measure %zu is off by %g", code, side,
                    errors[side]);
    }
    hb_font_destroy(font);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
}

TEST(a_decomposed_accent_gives_the_same_pixels)
{
    for (uint32_t i = 0; i < OBC_FONT_CHARACTER_COUNT; i++) {
        g_autofree char *whole = g_utf8_normalize(
            format("%sx", text_of(OBC_FONT_CHARACTERS[i].code)), -1, G_NORMALIZE_NFC);
        g_autofree char *parts = g_utf8_normalize(whole, -1, G_NORMALIZE_NFD);
        require(look_alike(written(whole, 13, 0), written(parts, 13, 0)), "%s", whole);
    }
    ck_assert(!look_alike(written("Việt", 13, 0), written("Viêt", 13, 0)));
    ck_assert(look_alike(written("a\xEF\xB8\x8F\tb\xC2\xAD", 13, 0), written("a b", 13, 0)));
}

TEST(characters_that_the_font_lacks_still_differ_in_a_menu)
{
    g_autoptr(GHashTable) hashes = g_hash_table_new(NULL, NULL);
    for (gunichar code = 0x4E00; code < 0x20000; code += code < 0x9F00 ? 37 : 0x1111) {
        const frame seen = written(text_of(code), 18, 0);
        require(g_hash_table_add(hashes, GUINT_TO_POINTER(obc_checksum(
                                             seen.surface.pixels,
                                             (size_t)seen.width * (size_t)seen.height * 2, 0))),
                "U+%04X", code);
    }
}

TEST(long_text_is_cut_after_the_last_character_that_fits)
{
    const char *const name = "Cô\xCC\x81 Ελλάδα 東京 Путь";
    const obc_text_style free_style = {18, WHITE, 0, 0};
    g_autofree char *composed = g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
    for (int32_t room_px = 1; room_px < 195; room_px++) {
        const char *expected = "";
        for (const char *end = composed; *end; end = g_utf8_next_char(end)) {
            const char *cut = format("%.*s…", (int)(end - composed), composed);
            if (!strstr(cut, " …") && obc_text_width_px(&free_style, cut) <= room_px)
                expected = cut;
        }
        expected = obc_text_width_px(&free_style, name) <= room_px ? name : expected;
        require(look_alike(written(name, 18, room_px), written(expected, 18, 0)), "%d px", room_px);
        ck_assert_int_eq(obc_text_width_px(&(obc_text_style){18, WHITE, 0, room_px}, name),
                         obc_text_width_px(&free_style, expected));
    }
}

TEST(text_is_the_same_in_tiles_and_on_a_large_sheet)
{
    static obc_lettering_memory memory;
    const char *const text = "Ặjq\xCC\x81東ї7";
    for (int32_t size_px = OBC_MIN_TEXT_PX; size_px <= OBC_MAX_TEXT_PX; size_px += size_px / 2) {
        const frame whole = written(text, size_px, 0);
        frame tiled = frame_new(whole.width, whole.height);
        obc_surface tile = tiled.surface;
        tile.width_px = 3 * size_px / 2;
        tile.height_px = size_px / 3;
        for (tile.top_px = 0; tile.top_px < 5 * size_px / 3; tile.top_px += tile.height_px) {
            for (tile.left_px = 0; tile.left_px < 9 * size_px; tile.left_px += tile.width_px) {
                tile.pixels = (uint8_t *)&tiled.pixels[tile.top_px * tiled.width + tile.left_px];
                obc_canvas canvas;
                obc_canvas_init(&canvas, &tile, tiled.width, tiled.height);
                obc_lettering sheet = obc_lettering_in(&memory);
                obc_font_draw(&sheet, &canvas, (obc_text_line){text, size_px * 256, 0},
                              (obc_point){size_px, size_px / 2 + (3 * size_px + 2) / 4},
                              (obc_lettering_colors){WHITE, 0, 0});
            }
        }
        require(count_color(&whole, WHITE) > 0 && look_alike(whole, tiled), "%d px", size_px);
    }
}

TEST(mono_text_is_the_same_dark_on_light_as_light_on_dark)
{
    uint8_t bits[2][8 * 16];
    for (size_t i = 0; i < 2; i++) {
        obc_surface surface;
        obc_surface_init(&surface, OBC_PIXELS_MONO_MSB_FIRST, bits[i], 64, 16);
        memset(bits[i], i ? 0xFF : 0, sizeof bits[i]);
        obc_text_draw(&surface, &(obc_text_style){13, i ? 0 : WHITE, i ? WHITE : 0, 0}, "Åre 12",
                      (obc_point){1, 3});
    }
    int inked = 0;
    for (size_t i = 0; i < sizeof bits[0]; i++) {
        require((bits[0][i] ^ bits[1][i]) == 0xFF, "byte %zu", i);
        inked += __builtin_popcount(bits[0][i]);
    }
    ck_assert(inked > 120 && inked < 260);
}

TEST(any_bytes_at_any_place_are_safe_as_text)
{
    frame seen = frame_new(40, 40);
    for (int round = 0; round < 2000; round++) {
        char text[9] = "";
        for (size_t i = 0; i + 1 < sizeof text; i++)
            text[i] = (char)random_in(1, 255);
        const int32_t far = round % 2 ? 1 << random_in(10, 29) : 150;
        const obc_text_style style = {random_in(8, 256), WHITE, 0, random_in(-200, 200)};
        require(obc_text_draw(&seen.surface, &style, text,
                              (obc_point){2 * random_in(-far, far), 2 * random_in(-far, far)}) ==
                    OBC_OK,
                "refused");
    }
    ck_assert_int_eq(
        obc_text_draw(&seen.surface, &(obc_text_style){.size_px = 7}, "a", (obc_point){0, 0}),
        OBC_ERR_ARGUMENT);
}
