#include "chart/typeset.h"

#include <glib.h>

/* These are in units of OBC_EM. */
enum {
    SPACE_UNITS = 33,
    SUBSCRIPT_DROP = 30,
    LINE_UNITS = 140,
    WRAP_UNITS = 11 * OBC_EM,
    MOST_UNITS = 28 * OBC_EM
};

static int32_t shrunk(int32_t units)
{
    return (units * 13 + 8) >> 4;
}

void obc_chart_font_init(obc_chart_font *font, const obc_outline *glyphs)
{
    memcpy(font->glyphs, glyphs, OBC_CHART_GLYPHS * sizeof *glyphs);
    font->glyphs[' '] = (obc_outline){.advance = SPACE_UNITS};
    for (size_t digit = 0; digit < OBC_SUBSCRIPTS; digit++) {
        obc_outline small = glyphs['0' + digit];
        uint8_t *points = font->subscript_points[digit] =
            g_memdup2(small.points, (size_t)2 * small.point_count);
        for (size_t i = 0; i < (size_t)2 * small.point_count; i++)
            points[i] = (uint8_t)((points[i] & ~OBC_OUTLINE_POSITION) |
                                  shrunk(points[i] & OBC_OUTLINE_POSITION));
        small.points = points;
        small.box = (obc_box){
            {small.box.min.x, small.box.min.y - SUBSCRIPT_DROP},
            {small.box.min.x + shrunk(small.box.max.x - small.box.min.x) + (1 << small.shift),
             small.box.min.y - SUBSCRIPT_DROP + shrunk(small.box.max.y - small.box.min.y) +
                 (1 << small.shift)}};
        small.advance = shrunk(small.advance);
        font->glyphs[OBC_CHART_GLYPHS + digit] = small;
    }
}

void obc_chart_font_clear(obc_chart_font *font)
{
    for (size_t digit = 0; digit < OBC_SUBSCRIPTS; digit++)
        g_free(font->subscript_points[digit]);
}

/* A survey in feet is stored in metres, cut off after the tenths. So that tenth is given
 * back, or 18 ft, which is stored as 5.4 m, would come out as 17. */
obc_written_depth obc_write_depth(int32_t depth_cm, obc_depth_unit units)
{
    const uint32_t size_cm = obc_magnitude(depth_cm);
    const bool is_drying = depth_cm < 0;
    if (units == OBC_DEPTHS_IN_METRES) {
        const uint32_t tenths = (size_cm + (is_drying ? 9 : 0)) / 10;
        return (obc_written_depth){tenths / 10, tenths < 310 ? tenths % 10 : 0, is_drying};
    }
    const uint32_t feet = (uint32_t)(size_cm / 30.48 + (is_drying ? 0.67 : 0.33));
    if (units == OBC_DEPTHS_IN_FEET || is_drying)
        return (obc_written_depth){feet, 0, is_drying};
    return (obc_written_depth){feet / 6, feet < 11 * 6 ? feet % 6 : 0, false};
}

static int32_t add_glyph(const obc_chart_font *font, obc_label *label, uint32_t code)
{
    label->glyphs[label->glyph_count++] = (obc_glyph_step){code, 0, 0};
    return font->glyphs[code].advance;
}

static void measure(const obc_chart_font *font, obc_label *label, int32_t width)
{
    int32_t pen_y = -OBC_BASELINE_DROP;
    int32_t reach = 0;
    for (uint32_t i = 0; i < label->glyph_count; i++) {
        const obc_outline *glyph = &font->glyphs[label->glyphs[i].symbol];
        pen_y += label->glyphs[i].shift_y;
        if (glyph->point_count > 0)
            reach = obc_max(reach, obc_max(pen_y + glyph->box.max.y, -pen_y - glyph->box.min.y));
    }
    label->half_width = (uint16_t)((width + 1) / 2);
    label->half_height = (uint16_t)obc_min(reach, MOST_UNITS / 2);
}

/* A long name is broken at the space nearest to its middle, and both lines are centred. */
static int32_t wrap(const obc_chart_font *font, obc_label *label, int32_t width)
{
    uint32_t best = 0;
    int32_t first_width = 0;
    int32_t before = 0;
    for (uint32_t i = 0; i + 1 < label->glyph_count;
         before += font->glyphs[label->glyphs[i++].symbol].advance) {
        if (label->glyphs[i].symbol == ' ' &&
            abs(2 * before - width) < abs(2 * first_width - width)) {
            best = i;
            first_width = before;
        }
    }
    if (width <= WRAP_UNITS || best == 0)
        return width;
    const int32_t second_width = width - first_width - SPACE_UNITS;
    const int32_t wider = obc_max(first_width, second_width);
    label->glyphs[0].shift_x = (int16_t)((wider - first_width) / 2);
    label->glyphs[0].shift_y = LINE_UNITS / 2;
    label->glyphs[best + 1].shift_x = (int16_t)(-(first_width + second_width) / 2 - SPACE_UNITS);
    label->glyphs[best + 1].shift_y = -LINE_UNITS;
    return wider;
}

void obc_typeset_words(const obc_chart_font *font, const char *words, obc_label *label)
{
    int32_t width = 0;
    label->glyph_count = 0;
    for (; *words && label->glyph_count < OBC_MAX_LABEL_GLYPHS && width < MOST_UNITS - 2 * OBC_EM;
         words = g_utf8_next_char(words)) {
        const gunichar code = g_utf8_get_char(words);
        width += add_glyph(font, label,
                           code < OBC_CHART_GLYPHS && font->glyphs[code].advance > 0
                               ? code
                               : (g_unichar_isspace(code) ? ' ' : '?'));
    }
    measure(font, label, wrap(font, label, obc_min(width, MOST_UNITS)));
}

void obc_typeset_depth(const obc_chart_font *font, obc_written_depth depth, obc_label *label)
{
    char digits[16];
    int32_t width = 0;
    label->glyph_count = 0;
    g_snprintf(digits, sizeof digits, "%u", depth.whole);
    for (const char *digit = digits; *digit; digit++) {
        width += add_glyph(font, label, (uint8_t)*digit);
        if (!depth.is_drying)
            continue;
        /* The bar is set back under the digit. */
        const int32_t bar = add_glyph(font, label, '_');
        label->glyphs[label->glyph_count - 1].shift_x = (int16_t)-bar;
    }
    if (depth.subscript > 0)
        width += add_glyph(font, label, OBC_CHART_GLYPHS + depth.subscript);
    measure(font, label, obc_min(width, MOST_UNITS));
}
