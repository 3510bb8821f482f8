#include "raster/lettering.h"

enum {
    SCAN_BITS = 6, /* a scan line is 2^6 / 256 px high, so a row has four */
    SCAN_Q8 = 1 << SCAN_BITS,
    SCANS_PER_ROW = 256 / SCAN_Q8,
    SHADES = 8,
    /* Three quarters of a pixel count as all of it, since stems are hardly wider than one. */
    COVER_PER_SHADE = 256 * SCANS_PER_ROW * 3 / 4 / SHADES,
    SHADE_WITH_HALO = 2,
    SHADE_IN_MONO = 4, /* in mono, this shade and darker ones count as ink */
};

static obc_point place_point(obc_glyph_place place, int32_t x, int32_t y)
{
    const obc_point unit = place.unit_q16;
    return (obc_point){place.pen_q8.x + ((x * unit.x + y * unit.y) >> 8),
                       place.pen_q8.y + ((x * unit.y - y * unit.x) >> 8)};
}

obc_box obc_glyph_box_px(const obc_outline *glyph, obc_glyph_place place)
{
    const obc_box own = glyph->box;
    obc_box box = obc_box_empty();
    for (uint32_t corner = 0; corner < 4; corner++)
        box = obc_box_add(box, place_point(place, corner & 1U ? own.max.x : own.min.x,
                                           corner & 2U ? own.max.y : own.min.y));
    return (obc_box){{box.min.x >> 8, box.min.y >> 8},
                     {(box.max.x >> 8) + 1, (box.max.y >> 8) + 1}};
}

void obc_lettering_start(obc_lettering *lettering, const obc_canvas *canvas, obc_box ink_px,
                         obc_lettering_colors colors)
{
    const obc_box mask = {{canvas->left_px, canvas->top_px}, {canvas->right_px, canvas->bottom_px}};
    lettering->area_px = obc_box_intersection(obc_box_grow(ink_px, colors.halo_px), mask);
    lettering->window_px = (obc_box){lettering->area_px.min, lettering->area_px.min};
    lettering->ink = colors.ink;
    lettering->halo = colors.halo;
    lettering->halo_px = colors.halo_px;
}

bool obc_lettering_next(obc_lettering *lettering, const obc_box *glyph_boxes_px, uint32_t count)
{
    _Static_assert((OBC_LETTERING_COLUMNS + 2 * OBC_MAX_HALO_PX + 2) * (2 * OBC_MAX_HALO_PX + 1) <=
                       OBC_LETTERING_CELLS,
                   "a window has at least one row");
    /* The windows go down the area, and then down its next columns. */
    obc_box area_px = lettering->area_px;
    if (lettering->window_px.max.y < area_px.max.y)
        area_px.min = (obc_point){lettering->window_px.min.x, lettering->window_px.max.y};
    else
        area_px.min.x = lettering->window_px.max.x;
    if (area_px.min.x >= area_px.max.x || area_px.min.y >= area_px.max.y)
        return false;
    const int32_t halo_px = lettering->halo_px;
    area_px.max.x = obc_min(area_px.max.x, area_px.min.x + lettering->most_columns);
    area_px.max.y = obc_min(area_px.max.y, area_px.min.y + lettering->most_rows - 2 * halo_px);
    const obc_box reach = obc_box_grow(area_px, halo_px);
    obc_lettering_row *rows = lettering->rows;
    for (int32_t row = 0; row < reach.max.y - reach.min.y; row++)
        rows[row] = (obc_lettering_row){(int16_t)reach.max.x, (int16_t)reach.min.x, 0};
    for (uint32_t i = 0; i < count; i++) {
        const obc_box box = obc_box_intersection(glyph_boxes_px[i], reach);
        for (int32_t row = box.min.y - reach.min.y;
             box.min.x < box.max.x && row < box.max.y - reach.min.y; row++) {
            rows[row].from_px = (int16_t)obc_min(rows[row].from_px, box.min.x);
            rows[row].to_px = (int16_t)obc_max(rows[row].to_px, box.max.x);
        }
    }

    int32_t used = 0;
    int32_t row = 0;
    for (; row < reach.max.y - reach.min.y; row++) {
        rows[row].to_px = (int16_t)obc_max(rows[row].to_px, rows[row].from_px);
        const int32_t cells = rows[row].to_px - rows[row].from_px + 2;
        if (used + cells > lettering->most_cells)
            break;
        rows[row].first_cell = (uint16_t)used;
        used += cells;
    }
    __builtin_memset(lettering->cells, 0, (size_t)used * sizeof *lettering->cells);
    area_px.max.y = reach.min.y + row - halo_px;
    lettering->window_px = area_px;
    lettering->top_px = reach.min.y;
    lettering->row_count = row;
    return true;
}

/* An edge to the left of a row's cells is moved onto the first cell, since it still decides what is
 * inside. */
static void add_edge(obc_lettering *lettering, obc_point from, obc_point to)
{
    const int32_t sign = from.y < to.y ? 1 : -1;
    const obc_point top = sign > 0 ? from : to;
    const obc_point bottom = sign > 0 ? to : from;
    const int32_t first_scan = lettering->top_px * SCANS_PER_ROW;
    int32_t scan = obc_max((top.y + SCAN_Q8 / 2 - 1) >> SCAN_BITS, first_scan);
    const int32_t end_scan = obc_min((bottom.y + SCAN_Q8 / 2 - 1) >> SCAN_BITS,
                                     first_scan + lettering->row_count * SCANS_PER_ROW);
    if (scan >= end_scan || bottom.y == top.y)
        return;

    const int32_t step_q12 = (bottom.x - top.x) * (SCAN_Q8 << 4) / (bottom.y - top.y);
    int32_t x_q12 = top.x * 16 + (step_q12 * (scan * SCAN_Q8 + SCAN_Q8 / 2 - top.y) >> SCAN_BITS);
    for (; scan < end_scan; scan++, x_q12 += step_q12) {
        const obc_lettering_row row =
            lettering->rows[(uint32_t)(scan - first_scan) / SCANS_PER_ROW];
        const int32_t x_q8 =
            obc_clamp((x_q12 >> 4) - row.from_px * 256, 0, (row.to_px - row.from_px) * 256);
        int16_t *cell = &lettering->cells[row.first_cell + (x_q8 >> 8)];
        const int32_t beyond = sign * (x_q8 & 255);
        cell[0] = (int16_t)(cell[0] + sign * 256 - beyond);
        cell[1] = (int16_t)(cell[1] + beyond);
    }
}

/* Drawn as n straight pieces, a curve is off by a quarter of its bend divided by n squared. */
static void add_curve(obc_lettering *lettering, obc_point from, obc_point control, obc_point to)
{
    const obc_point bend = {from.x - 2 * control.x + to.x, from.y - 2 * control.y + to.y};
    const int32_t shift =
        obc_clamp((obc_bit_length(obc_magnitude(bend.x) | obc_magnitude(bend.y)) - 6) / 2, 0, 3);
    obc_point before = from;
    for (int32_t i = 1; i < 1 << shift; i++) {
        const obc_point at = {
            from.x + ((2 * (control.x - from.x) + (bend.x * i >> shift)) * i >> shift),
            from.y + ((2 * (control.y - from.y) + (bend.y * i >> shift)) * i >> shift)};
        add_edge(lettering, before, at);
        before = at;
    }
    add_edge(lettering, before, to);
}

typedef struct {
    obc_point at;
    obc_point control;
    bool has_control;
} pen;

static inline void draw_to(obc_lettering *lettering, pen *state, obc_point point, bool is_control)
{
    if (state->has_control) {
        const obc_point end = is_control ? (obc_point){(state->control.x + point.x) >> 1,
                                                       (state->control.y + point.y) >> 1}
                                         : point;
        add_curve(lettering, state->at, state->control, end);
        state->at = end;
    } else if (!is_control) {
        add_edge(lettering, state->at, point);
        state->at = point;
    }
    state->control = point;
    state->has_control = is_control;
}

void obc_lettering_add(obc_lettering *lettering, const obc_outline *glyph, obc_glyph_place place)
{
    if (glyph->point_count == 0)
        return;
    const obc_glyph_place steps = {
        place_point(place, glyph->box.min.x, glyph->box.min.y),
        {place.unit_q16.x * (1 << glyph->shift), place.unit_q16.y * (1 << glyph->shift)}};
    const uint8_t *const end = glyph->points + (size_t)2 * glyph->point_count;
    for (const uint8_t *at = glyph->points; at < end; at += 2) {
        const obc_point start =
            place_point(steps, at[0] & OBC_OUTLINE_POSITION, at[1] & OBC_OUTLINE_POSITION);
        pen state = {start, start, false};
        while (!(at[1] & OBC_OUTLINE_ENDS_CONTOUR) && at + 2 < end) {
            at += 2;
            draw_to(lettering, &state,
                    place_point(steps, at[0] & OBC_OUTLINE_POSITION, at[1] & OBC_OUTLINE_POSITION),
                    at[0] & OBC_OUTLINE_IS_CONTROL);
        }
        draw_to(lettering, &state, start, false);
    }
}

static void paint_halo(const obc_lettering *lettering, const obc_canvas *canvas, int32_t y_px,
                       int32_t from_px, int32_t to_px)
{
    const obc_box window = lettering->window_px;
    const int32_t radius = lettering->halo_px;
    const int32_t end_px = obc_min(y_px + radius + 1, window.max.y);
    for (int32_t row = obc_max(y_px - radius, window.min.y); row < end_px; row++) {
        /* A halo of more than one pixel gets round corners, as square ones would show. */
        const int32_t reach =
            radius - obc_max((int32_t)obc_separation(row, y_px) - (radius + 1) / 2, 0);
        obc_canvas_span(canvas, row, obc_max(from_px - reach, window.min.x),
                        obc_min(to_px + reach, window.max.x));
    }
}

/* Turns the row's cells into shades, and paints the halo round its ink. */
static void shade_row(obc_lettering *lettering, const obc_canvas *canvas, int32_t index)
{
    const obc_lettering_row row = lettering->rows[index];
    int16_t *cells = lettering->cells + row.first_cell;
    const int32_t count = row.to_px - row.from_px;
    int32_t cover = 0;
    int32_t run_start = 0;
    int32_t run_end = 0;
    for (int32_t x = 0; x < count; x++) {
        cover += cells[x];
        const uint32_t shade = (obc_magnitude(cover) + COVER_PER_SHADE / 2) / COVER_PER_SHADE;
        cells[x] = (int16_t)(shade < SHADE_WITH_HALO ? 0 : obc_min((int32_t)shade, SHADES));
        if (shade < SHADE_WITH_HALO)
            continue;
        /* Runs whose halos touch on every row are painted as one. */
        if (run_end == 0 || x - run_end > (lettering->halo_px + 1) / 2 * 2) {
            if (run_end > 0)
                paint_halo(lettering, canvas, lettering->top_px + index, row.from_px + run_start,
                           row.from_px + run_end);
            run_start = x;
        }
        run_end = x + 1;
    }
    if (run_end > 0)
        paint_halo(lettering, canvas, lettering->top_px + index, row.from_px + run_start,
                   row.from_px + run_end);
}

void obc_lettering_paint(obc_lettering *lettering, obc_canvas *canvas)
{
    const obc_rgb565 ink = lettering->ink;
    const obc_rgb565 halo = lettering->halo;
    obc_canvas_set_color(canvas, halo);
    for (int32_t index = 0; index < lettering->row_count; index++)
        shade_row(lettering, canvas, index);

    uint32_t patterns[SHADES + 1];
    obc_rgb565 colors[SHADES + 1];
    for (uint32_t shade = SHADE_WITH_HALO; shade <= SHADES; shade++) {
        colors[shade] = obc_rgb565_mix(halo, ink, shade * 32 / SHADES);
        if (obc_is_mono(canvas->surface->format))
            colors[shade] = shade >= SHADE_IN_MONO ? ink : halo;
        obc_canvas_set_color(canvas, colors[shade]);
        patterns[shade] = canvas->pattern;
    }
    obc_canvas target = *canvas;
    const obc_box window = lettering->window_px;
    for (int32_t y = window.min.y; y < window.max.y; y++) {
        const obc_lettering_row row = lettering->rows[y - lettering->top_px];
        const int32_t end_px = obc_min(row.to_px, window.max.x);
        for (int32_t x = obc_max(row.from_px, window.min.x); x < end_px; x++) {
            const int16_t shade = lettering->cells[row.first_cell + x - row.from_px];
            if (shade == 0)
                continue;
            target.pattern = patterns[shade];
            target.color = colors[shade];
            obc_canvas_span(&target, y, x, x + 1);
        }
    }
}

void obc_lettering_draw(obc_lettering *lettering, obc_canvas *canvas, const obc_outline *glyph,
                        obc_glyph_place place, obc_lettering_colors colors)
{
    const obc_box box = obc_glyph_box_px(glyph, place);
    for (obc_lettering_start(lettering, canvas, box, colors);
         obc_lettering_next(lettering, &box, 1);) {
        obc_lettering_add(lettering, glyph, place);
        obc_lettering_paint(lettering, canvas);
    }
}
