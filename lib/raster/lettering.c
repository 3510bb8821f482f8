#include "raster/lettering.h"

enum {
    SCAN_BITS = 6, /* a scan line is 2^6 / 256 px high, so a row has four */
    SCAN_Q8 = 1 << SCAN_BITS,
    SCANS_PER_ROW = 256 / SCAN_Q8,
    SHADES = 8,
    /* Three quarters of a pixel count as all of it, since stems are hardly wider than one. */
    COVER_PER_SHADE = 256 * SCANS_PER_ROW * 3 / 4 / SHADES,
    SHADE_WITH_HALO = 2,
    LEAST_COVER = SHADE_WITH_HALO * COVER_PER_SHADE - COVER_PER_SHADE / 2,
    SHADE_IN_MONO = 4, /* in mono, this shade and darker ones count as ink */
    MOST_CURVE_HALVINGS = 3,
    MOST_CURVE_PIECES = 1 << MOST_CURVE_HALVINGS,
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
        rows[row] =
            (obc_lettering_row){.from_px = (int16_t)reach.max.x, .to_px = (int16_t)reach.min.x};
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
        rows[row].width_px = (uint16_t)obc_max(rows[row].to_px - rows[row].from_px, 0);
        const int32_t cells = rows[row].width_px + 2;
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

/* Shares a whole crossing of 256 between a cell and the next. */
OBC_INLINE void add_to_cells(int16_t *cell, int32_t beyond, int32_t sign)
{
#if defined __ARM_FEATURE_SIMD32 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    const int32_t shares = beyond * 65535 + 256;
    int32_t pair = 0;
    __builtin_memcpy(&pair, cell, sizeof pair);
    pair = sign > 0 ? __builtin_arm_sadd16(pair, shares) : __builtin_arm_ssub16(pair, shares);
    __builtin_memcpy(cell, &pair, sizeof pair);
#else
    cell[0] = (int16_t)(cell[0] + sign * (256 - beyond));
    cell[1] = (int16_t)(cell[1] + sign * beyond);
#endif
}

/* An edge to the left of a row's cells is moved onto the first cell, since it still decides what is
 * inside. Scans are counted from the first of `rows`. */
OBC_INLINE void add_edge(const obc_lettering *lettering, obc_point top, obc_point bottom,
                         int32_t sign)
{
    int32_t scan = obc_max((top.y + SCAN_Q8 / 2 - 1) >> SCAN_BITS, 0);
    const int32_t end_scan =
        obc_min((bottom.y + SCAN_Q8 / 2 - 1) >> SCAN_BITS, lettering->row_count * SCANS_PER_ROW);
    if (scan >= end_scan)
        return;

    const obc_lettering_row *const rows = lettering->rows;
    int16_t *const cells = lettering->cells;
    const int32_t step_q12 = (bottom.x - top.x) * (SCAN_Q8 << 4) / (bottom.y - top.y);
    int32_t x_q12 = top.x * 16 + (step_q12 * (scan * SCAN_Q8 + SCAN_Q8 / 2 - top.y) >> SCAN_BITS);
    do {
        const obc_lettering_row *row = &rows[(uint32_t)scan / SCANS_PER_ROW];
        int32_t column = (x_q12 >> 12) - row->from_px;
        int32_t beyond = x_q12 >> 4 & 255;
        if (__builtin_expect((uint32_t)column >= row->width_px, 0)) {
            column = column < 0 ? 0 : row->width_px;
            beyond = 0;
        }
        add_to_cells(&cells[row->first_cell + column], beyond, sign);
        x_q12 += step_q12;
    } while (++scan < end_scan);
}

/* A part of a contour, as straight edges. Its y is counted from the top of the lettering's rows. */
typedef struct {
    obc_point points[2 * MOST_CURVE_PIECES + 1];
    uint32_t last;
} polyline;

/* Only the last point stays. */
static void add_polyline(const obc_lettering *lettering, polyline *line)
{
    for (const obc_point *at = line->points; at < line->points + line->last; at++) {
        if (at[0].y < at[1].y)
            add_edge(lettering, at[0], at[1], 1);
        else if (at[1].y < at[0].y)
            add_edge(lettering, at[1], at[0], -1);
    }
    line->points[0] = line->points[line->last];
    line->last = 0;
}

/* Drawn as n straight pieces, a curve is off by a quarter of its bend divided by n squared. */
OBC_INLINE void curve_to(polyline *line, obc_point control, obc_point to)
{
    const obc_point from = line->points[line->last];
    const obc_point bend = {from.x - 2 * control.x + to.x, from.y - 2 * control.y + to.y};
    const uint32_t extent = obc_magnitude(bend.x) | obc_magnitude(bend.y);
    if (extent >= 128) {
        const int32_t shift = obc_min((obc_bit_length(extent) - 6) / 2, MOST_CURVE_HALVINGS);
        for (int32_t i = 1; i < 1 << shift; i++)
            line->points[++line->last] = (obc_point){
                from.x + ((2 * (control.x - from.x) + (bend.x * i >> shift)) * i >> shift),
                from.y + ((2 * (control.y - from.y) + (bend.y * i >> shift)) * i >> shift)};
    }
    line->points[++line->last] = to;
}

OBC_INLINE obc_point point_at(obc_glyph_place steps, const uint8_t *at)
{
    return place_point(steps, at[0] & OBC_OUTLINE_POSITION, at[1] & OBC_OUTLINE_POSITION);
}

/* Returns where the next contour starts. Between two control points, a point is implied. */
static const uint8_t *add_contour(const obc_lettering *lettering, obc_glyph_place steps,
                                  const uint8_t *at, const uint8_t *end)
{
    const obc_point start = point_at(steps, at);
    polyline line;
    line.points[line.last = 0] = start;
    obc_point control = start;
    bool has_control = false;
    for (bool is_closing = false; !is_closing;) {
        is_closing = at[1] & OBC_OUTLINE_ENDS_CONTOUR || at + 2 == end;
        at += 2;
        const obc_point point = is_closing ? start : point_at(steps, at);
        const bool is_control = !is_closing && at[0] & OBC_OUTLINE_IS_CONTROL;
        if (has_control)
            curve_to(&line, control,
                     is_control
                         ? (obc_point){(control.x + point.x) >> 1, (control.y + point.y) >> 1}
                         : point);
        else if (!is_control)
            line.points[++line.last] = point;
        control = point;
        has_control = is_control;
        if (is_closing || line.last > MOST_CURVE_PIECES)
            add_polyline(lettering, &line);
    }
    return at;
}

void obc_lettering_add(obc_lettering *lettering, const obc_outline *glyph, obc_glyph_place place)
{
    if (glyph->point_count == 0)
        return;
    obc_glyph_place steps = {
        place_point(place, glyph->box.min.x, glyph->box.min.y),
        {place.unit_q16.x * (1 << glyph->shift), place.unit_q16.y * (1 << glyph->shift)}};
    steps.pen_q8.y -= lettering->top_px * 256;
    const uint8_t *const end = glyph->points + (size_t)2 * glyph->point_count;
    for (const uint8_t *at = glyph->points; at < end;)
        at = add_contour(lettering, steps, at, end);
}

/* A halo of more than one pixel gets round corners, as square ones would show. */
OBC_INLINE int32_t halo_reach_px(int32_t radius, int32_t down)
{
    return radius - obc_max((int32_t)obc_magnitude(down) - (radius + 1) / 2, 0);
}

static void paint_halo(const obc_lettering *lettering, const obc_canvas *canvas, int32_t y_px,
                       int32_t from_px, int32_t to_px)
{
    const obc_box window = lettering->window_px;
    const int32_t radius = lettering->halo_px;
    /* The device's halo is nearly always this rectangle. */
    if (radius == 1 && canvas->pixel_bytes == 1 && y_px > window.min.y && y_px + 1 < window.max.y &&
        from_px > window.min.x && to_px < window.max.x) {
        uint8_t *const at = obc_canvas_address(canvas, from_px - 1, y_px);
        const uint32_t size = (uint32_t)(to_px - from_px + 2);
        const size_t stride_bytes = canvas->stride_bytes;
        const uint32_t pattern = canvas->pattern;
        obc_store_pattern(at - stride_bytes, size, pattern);
        obc_store_pattern(at, size, pattern);
        obc_store_pattern(at + stride_bytes, size, pattern);
        return;
    }
    const int32_t end_px = obc_min(y_px + radius + 1, window.max.y);
    for (int32_t row = obc_max(y_px - radius, window.min.y); row < end_px; row++) {
        const int32_t reach = halo_reach_px(radius, row - y_px);
        obc_canvas_span(canvas, row, obc_max(from_px - reach, window.min.x),
                        obc_min(to_px + reach, window.max.x));
    }
}

OBC_INLINE bool is_blank(int32_t cover)
{
    return cover > -LEAST_COVER && cover < LEAST_COVER;
}

OBC_INLINE int16_t shade_of(int32_t cover)
{
    return (int16_t)obc_min(
        (int32_t)((obc_magnitude(cover) + COVER_PER_SHADE / 2) / COVER_PER_SHADE), SHADES);
}

/* Turns the row's cells into shades, and paints the halo round its ink. Runs of ink whose halos
 * touch on every row are painted as one. */
static void shade_row(obc_lettering *lettering, const obc_canvas *canvas, int32_t index)
{
    const obc_lettering_row row = lettering->rows[index];
    int16_t *const cells = lettering->cells + row.first_cell;
    const int32_t widest_gap = (lettering->halo_px + 1) / 2 * 2;
    int32_t cover = 0;
    int32_t run_start = 0;
    int32_t run_end = -widest_gap - 1;
    int16_t *const end = cells + row.width_px;
    for (int16_t *cell = cells; cell != end;) {
        cover += *cell;
        *cell++ = 0;
        if (is_blank(cover))
            continue;
        const int32_t x = (int32_t)(cell - cells) - 1;
        for (cell[-1] = shade_of(cover); cell != end && !is_blank(cover + *cell); cell++) {
            cover += *cell;
            *cell = shade_of(cover);
        }
        if (x - run_end > widest_gap) {
            if (run_end > 0)
                paint_halo(lettering, canvas, lettering->top_px + index, row.from_px + run_start,
                           row.from_px + run_end);
            run_start = x;
        }
        run_end = (int32_t)(cell - cells);
    }
    if (run_end > 0)
        paint_halo(lettering, canvas, lettering->top_px + index, row.from_px + run_start,
                   row.from_px + run_end);
}

typedef struct {
    uint32_t patterns[SHADES + 1];
    obc_rgb565 colors[SHADES + 1];
} palette;

/* A `pixel_bytes` of 0 stands for any surface, and the others are quicker. */
OBC_INLINE void paint_shades(const obc_lettering *lettering, obc_canvas *canvas,
                             const palette *inks, uint32_t pixel_bytes)
{
    const obc_box window = lettering->window_px;
    for (int32_t y = window.min.y; y < window.max.y; y++) {
        const obc_lettering_row row = lettering->rows[y - lettering->top_px];
        const int32_t from_px = obc_max(row.from_px, window.min.x);
        const int32_t count = obc_min(row.from_px + row.width_px, window.max.x) - from_px;
        if (count <= 0)
            continue;
        const int16_t *const shades = lettering->cells + row.first_cell + (from_px - row.from_px);
        uint8_t *const left = pixel_bytes > 0 ? obc_canvas_address(canvas, from_px, y) : NULL;
        for (int32_t i = 0; i < count; i++) {
            if (shades[i] != 0 && pixel_bytes > 0) {
                obc_store_pixel(left + (size_t)i * pixel_bytes, pixel_bytes,
                                inks->patterns[shades[i]]);
            } else if (shades[i] != 0) {
                canvas->pattern = inks->patterns[shades[i]];
                canvas->color = inks->colors[shades[i]];
                obc_canvas_pixel(canvas, from_px + i, y);
            }
        }
    }
}

void obc_lettering_paint(obc_lettering *lettering, obc_canvas *canvas)
{
    const obc_rgb565 ink = lettering->ink;
    const obc_rgb565 halo = lettering->halo;
    obc_canvas_set_color(canvas, halo);
    for (int32_t index = 0; index < lettering->row_count; index++)
        shade_row(lettering, canvas, index);

    palette inks;
    for (uint32_t shade = SHADE_WITH_HALO; shade <= SHADES; shade++) {
        inks.colors[shade] = obc_rgb565_mix(halo, ink, shade * 32 / SHADES);
        if (obc_is_mono(canvas->surface->format))
            inks.colors[shade] = shade >= SHADE_IN_MONO ? ink : halo;
        obc_canvas_set_color(canvas, inks.colors[shade]);
        inks.patterns[shade] = canvas->pattern;
    }
    if (canvas->pixel_bytes == 1)
        paint_shades(lettering, canvas, &inks, 1);
    else if (canvas->pixel_bytes == 2)
        paint_shades(lettering, canvas, &inks, 2);
    else
        paint_shades(lettering, canvas, &inks, 0);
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
