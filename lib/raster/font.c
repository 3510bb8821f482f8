#include "raster/font.h"

#include "raster/font_data.h"

enum {
    ELLIPSIS = 0x2026,
    REPLACEMENT = 0xFFFD,
    ACCENT_COUNT = 0x70,
    LONGEST_UNITS = 1 << 19, /* no frame is wide enough for more, and positions stay small */

    OVERHANG_UNITS = 80, /* a lone accent reaches furthest beyond its advance */

    /* A character that the font lacks is a box with its code in two rows of half-size digits. */
    DIGIT_UNITS = 44,
    BOX_MARGIN_UNITS = 18,
    UPPER_ROW_UNITS = 46,
    LOWER_ROW_UNITS = -10,
};

static const obc_font_character *find(uint32_t code)
{
    if (code - ' ' <= '~' - ' ')
        return &OBC_FONT_CHARACTERS[code - ' '];
    uint32_t low = 0;
    for (uint32_t high = OBC_FONT_CHARACTER_COUNT; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        *(OBC_FONT_CHARACTERS[middle].code <= code ? &low : &high) = middle;
    }
    return OBC_FONT_CHARACTERS[low].code == code ? &OBC_FONT_CHARACTERS[low] : NULL;
}

/* The text must not be at its end. A broken sequence gives the replacement character. */
static uint32_t take_code(const char **text)
{
    const uint32_t lead = (uint8_t) * (*text)++;
    if (lead < 0x80)
        return lead;
    if (lead < 0xC2 || lead > 0xF4)
        return REPLACEMENT;
    uint32_t rest = 1U + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t code = lead & 0x3FU >> rest;
    for (; rest > 0 && ((uint8_t) * *text & 0xC0U) == 0x80; rest--)
        code = code << 6 | ((uint8_t) * (*text)++ & 0x3FU);
    return rest == 0 ? code : REPLACEMENT;
}

/* Returns the one character for a letter and an accent, or 0 if the font has none. */
static uint32_t composed(uint32_t plain, uint32_t accent)
{
    for (uint32_t i = 0; accent - OBC_FIRST_ACCENT < ACCENT_COUNT && i < OBC_FONT_CHARACTER_COUNT;
         i++) {
        const obc_font_character *character = &OBC_FONT_CHARACTERS[i];
        if (character->plain == plain && character->accent == accent - OBC_FIRST_ACCENT)
            return character->code;
    }
    return 0;
}

/* These are the soft hyphen, joiners, marks of direction, variation selectors and the BOM. */
static bool is_invisible(uint32_t code)
{
    return code == 0 || code == 0xAD || code - 0x200B < 5 || code - 0x202A < 5 ||
           code - 0xFE00 < 16 || code == 0xFEFF;
}

/* Returns the next character with the accents that follow it, or 0 at the end. */
static uint32_t take_character(const char **text)
{
    uint32_t code = 0;
    while (**text && is_invisible(code))
        code = take_code(text);
    if (is_invisible(code))
        return 0;
    for (const char *after = *text; *after; *text = after) {
        const uint32_t both = composed(code, take_code(&after));
        if (both == 0)
            break;
        code = both;
    }
    return code < ' ' ? ' ' : code;
}

static int32_t box_columns(uint32_t code)
{
    return code > UINT16_MAX ? 3 : 2;
}

static int32_t advance_of(uint32_t code)
{
    const obc_font_character *character = find(code);
    return character ? character->advance : box_columns(code) * DIGIT_UNITS + 2 * BOX_MARGIN_UNITS;
}

static int32_t to_q8(obc_text_line line, int32_t units)
{
    return (int32_t)((int64_t)units * line.size_q8 / OBC_EM);
}

static int32_t to_whole_px(obc_text_line line, int32_t units)
{
    return (to_q8(line, units) + 255) >> 8;
}

/* The part of a line that is shown. */
typedef struct {
    const char *end;
    int32_t units; /* with the ellipsis, if there is one */
    bool is_cut;
} extent;

static extent measure(obc_text_line line)
{
    const int32_t ellipsis_units = line.room_px > 0 ? advance_of(ELLIPSIS) : 0;
    const bool fits_ellipsis = to_whole_px(line, ellipsis_units) <= line.room_px;
    extent whole = {line.text, 0, false};
    extent cut = {line.text, fits_ellipsis ? ellipsis_units : 0, fits_ellipsis};
    for (uint32_t code; whole.units < LONGEST_UNITS && (code = take_character(&whole.end)) != 0;) {
        whole.units += advance_of(code);
        if (line.room_px <= 0)
            continue;
        if (to_whole_px(line, whole.units) > line.room_px)
            return cut;
        if (code != ' ' && to_whole_px(line, whole.units + ellipsis_units) <= line.room_px)
            cut = (extent){whole.end, whole.units + ellipsis_units, true};
    }
    return whole;
}

int32_t obc_font_width_px(obc_text_line line)
{
    return to_whole_px(line, measure(line).units);
}

bool obc_font_can_start(const char *text)
{
    return find(take_character(&text)) != NULL;
}

static void add_parts(obc_lettering *sheet, const obc_font_character *character,
                      obc_glyph_place place)
{
    for (uint32_t i = 0; i < OBC_FONT_PARTS; i++) {
        const obc_font_part part = character->parts[i];
        const uint8_t *stored = &OBC_FONT_OUTLINES[part.outline];
        const uint32_t shift = stored[OBC_FONT_SHIFT];
        const obc_outline outline = {
            .points = stored + OBC_FONT_HEADER_BYTES,
            .point_count = stored[OBC_FONT_POINT_COUNT],
            .box = {{part.x, part.y},
                    {part.x + (stored[OBC_FONT_WIDTH] << shift),
                     part.y + (stored[OBC_FONT_HEIGHT] << shift)}},
            .shift = shift,
        };
        if (outline.point_count > 0 &&
            obc_box_touches(obc_glyph_box_px(&outline, place),
                            obc_box_grow(sheet->window_px, sheet->halo_px)))
            obc_lettering_add(sheet, &outline, place);
    }
}

static void add_code_box(obc_lettering *sheet, obc_text_line line, uint32_t code,
                         obc_glyph_place place)
{
    enum { TOP = 63, THICK = 2, END = OBC_OUTLINE_ENDS_CONTOUR };
    const uint8_t right = (uint8_t)(advance_of(code) / 2 - 6);
    const uint8_t inner = (uint8_t)(right - THICK);
    const uint8_t frame[][2] = {
        {0, 0},         {0, TOP},       {right, TOP},         {right, END},
        {THICK, THICK}, {inner, THICK}, {inner, TOP - THICK}, {THICK, END | (TOP - THICK)}};
    obc_lettering_add(sheet,
                      &(obc_outline){.points = (const uint8_t *)frame,
                                     .point_count = sizeof frame / sizeof *frame,
                                     .box.min = {6, -22},
                                     .shift = 1},
                      place);
    const int32_t columns = box_columns(code);
    for (int32_t i = 0; i < 2 * columns; i++) {
        const obc_font_character *digit =
            find((uint8_t) "0123456789ABCDEF"[code >> 4 * (2 * columns - 1 - i) & 15U]);
        const int32_t left =
            BOX_MARGIN_UNITS + i % columns * DIGIT_UNITS + (2 * DIGIT_UNITS - digit->advance) / 4;
        const int32_t rise_q8 = to_q8(line, i < columns ? UPPER_ROW_UNITS : LOWER_ROW_UNITS);
        add_parts(sheet, digit,
                  (obc_glyph_place){
                      {place.pen_q8.x + to_q8(line, left), (place.pen_q8.y - rise_q8 + 128) & ~255},
                      {place.unit_q16.x / 2, 0}});
    }
}

typedef struct {
    obc_text_line line;
    extent shown;
    obc_point pen_px;
} setting;

static void add_line(obc_lettering *sheet, const setting *set)
{
    const obc_text_line line = set->line;
    const int32_t margin_px = to_whole_px(line, OVERHANG_UNITS) + sheet->halo_px;
    const int32_t from_q8 = (sheet->window_px.min.x - margin_px - set->pen_px.x) * 256;
    const int32_t to_end_q8 = (sheet->window_px.max.x + margin_px - set->pen_px.x) * 256;
    const char *text = line.text;
    bool lacks_ellipsis = set->shown.is_cut;
    for (int32_t units = 0; to_q8(line, units) < to_end_q8;) {
        uint32_t code = text < set->shown.end ? take_character(&text) : 0;
        if (code == 0 && !lacks_ellipsis)
            return;
        lacks_ellipsis &= code != 0;
        code = code != 0 ? code : ELLIPSIS;
        const obc_glyph_place place = {
            {set->pen_px.x * 256 + to_q8(line, units), set->pen_px.y * 256},
            {line.size_q8 * 256 / OBC_EM, 0}};
        units += advance_of(code);
        if (to_q8(line, units) < from_q8)
            continue;
        const obc_font_character *character = find(code);
        if (character)
            add_parts(sheet, character, place);
        else
            add_code_box(sheet, line, code, place);
    }
}

void obc_font_draw(obc_lettering *sheet, obc_canvas *canvas, obc_text_line line, obc_point pen_px,
                   obc_lettering_colors colors)
{
    const setting set = {line, measure(line), pen_px};
    const int32_t side_px = to_whole_px(line, OBC_EM / 4);
    const obc_box ink = {{pen_px.x - side_px, pen_px.y - to_whole_px(line, OBC_FONT_HIGHEST)},
                         {pen_px.x + to_whole_px(line, set.shown.units) + side_px,
                          pen_px.y + to_whole_px(line, OBC_FONT_LOWEST)}};
    for (obc_lettering_start(sheet, canvas, ink, colors); obc_lettering_next(sheet, &ink, 1);) {
        add_line(sheet, &set);
        obc_lettering_paint(sheet, canvas);
    }
}
