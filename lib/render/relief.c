#include "render/relief.h"

#include "base/bytes.h"

enum { CELL_BITS = 20, GROUP_PX = 4, DOT_LEVELS = 16 };

obc_grid_mapping obc_grid_mapping_for(const obc_viewport *viewport, const obc_height_grid *grid)
{
    const obc_point camera = {(int32_t)(viewport->camera.lon_ndeg / 1000),
                              (int32_t)(viewport->camera.lat_ndeg / 1000)};
    const obc_point patch = obc_patches_in(grid, (obc_box){camera, camera}).min;
    const obc_point corner = obc_viewport_to_screen(viewport, obc_patch_box_udeg(grid, patch).min);

    /* These are the pixels that a step of one cell moves, and the mapping is their inverse. */
    const float px_per_unit = 1.0F / OBC_SUBPX / (float)(1U << viewport->shift / 2) /
                              (float)(1U << (viewport->shift + 1) / 2);
    const float width = obc_cell_udeg(grid, grid->step_arcsec.x) * px_per_unit;
    const float height = obc_cell_udeg(grid, grid->step_arcsec.y) * px_per_unit;
    const float east[2] = {(float)viewport->x.per_lon * width, (float)viewport->y.per_lon * width};
    const float north[2] = {(float)viewport->x.per_lat * height,
                            (float)viewport->y.per_lat * height};
    const float scale = (float)(1 << CELL_BITS) / (east[0] * north[1] - east[1] * north[0]);
    const float steps[4] = {north[1] * scale, -north[0] * scale, -east[1] * scale, east[0] * scale};
    int32_t steps_q20[4];
    /* No step is longer than 64 cells, which keeps every later sum within its type. */
    for (uint32_t i = 0; i < 4; i++)
        steps_q20[i] = steps[i] > -0x1p26F && steps[i] < 0x1p26F ? (int32_t)steps[i] : 0;

    const int64_t x = OBC_SUBPX / 2 - (int64_t)corner.x;
    const int64_t y = OBC_SUBPX / 2 - (int64_t)corner.y;
    return (obc_grid_mapping){
        patch,
        grid->refinement > 1 ? GROUP_PX : GROUP_PX / 2,
        {(x * steps_q20[0] + y * steps_q20[1]) >> OBC_SUBPX_BITS, steps_q20[0], steps_q20[1]},
        {(x * steps_q20[2] + y * steps_q20[3]) >> OBC_SUBPX_BITS, steps_q20[2], steps_q20[3]}};
}

/* A run of evenly spaced samples across the frame, all within a patch's cells. */
typedef struct {
    int32_t x_px;
    int32_t y_px;
    int32_t end_y_px; /* dots use each sample for a few rows */
    int32_t count;
    obc_point at_q20;
    obc_point step_q20;
} sample_run;

OBC_INLINE obc_point step_on(sample_run run)
{
    return (obc_point){run.at_q20.x + run.step_q20.x, run.at_q20.y + run.step_q20.y};
}

/* Narrows [*first, *end) to the samples for which `start + i * step` lies in [low, high). */
static void narrow(int32_t start, int32_t step, int32_t low, int32_t high, int32_t *first,
                   int32_t *end)
{
    if (step < 0) {
        const int32_t old_low = low;
        low = 1 - high;
        high = 1 - old_low;
        start = -start;
        step = -step;
    }
    if (start >= high || (step == 0 && start < low)) {
        *end = 0;
    } else if (step > 0) {
        *first = obc_max(*first, start < low ? (low - start + step - 1) / step : 0);
        *end = obc_min(*end, (high - start + step - 1) / step);
    }
}

/* Returns the shade between four corners, times 256. */
OBC_INLINE int32_t shade_q8(const obc_shading *shading, obc_point at_q20)
{
    const int8_t *south = (const int8_t *)&shading->shades +
                          (size_t)(at_q20.y >> CELL_BITS) * sizeof shading->shades[0] +
                          (at_q20.x >> CELL_BITS);
    const int8_t *north = south + sizeof shading->shades[0];
    const int32_t across = at_q20.x >> (CELL_BITS - 8) & 0xFF;
    const int32_t up = at_q20.y >> (CELL_BITS - 8) & 0xFF;
    const int32_t below = south[0] * 256 + (south[1] - south[0]) * across;
    const int32_t above = north[0] * 256 + (north[1] - north[0]) * across;
    return below + ((above - below) * up >> 8);
}

static void blend_run(const obc_canvas *canvas, const obc_shading *shading, const obc_style *style,
                      sample_run run)
{
    const uint32_t high = canvas->surface->format == OBC_PIXELS_RGB565_LE;
    uint8_t *at = obc_canvas_address(canvas, run.x_px, run.y_px);
    for (; run.count > 0; run.count--, at += 2, run.at_q20 = step_on(run)) {
        const int32_t shade = shade_q8(shading, run.at_q20);
        const uint32_t part = (obc_magnitude(shade) * 32 / OBC_FULL_SHADE + 128) >> 8;
        if (part == 0)
            continue;
        const obc_rgb565 ground = (obc_rgb565)(at[high] << 8 | at[!high]);
        const obc_rgb565 mixed = obc_rgb565_mix(
            ground, shade < 0 ? obc_rgb565_multiply(ground, style->color) : style->color2, part);
        at[high] = (uint8_t)(mixed >> 8);
        at[!high] = (uint8_t)mixed;
    }
}

/* For each level, the pixels that have a dot in each row of Bayer's pattern, as bytes. */
#define DOTS(n, a, b, c, d)                                                                        \
    (((n) > (a) ? 0xFFU : 0) | ((n) > (b) ? 0xFF00U : 0) | ((n) > (c) ? 0xFF0000U : 0) |           \
     ((n) > (d) ? 0xFF000000U : 0))
#define LEVEL(n)                                                                                   \
    {                                                                                              \
        DOTS(n, 0, 8, 2, 10), DOTS(n, 12, 4, 14, 6), DOTS(n, 3, 11, 1, 9), DOTS(n, 15, 7, 13, 5)   \
    }
static const uint32_t DOTS_BY_LEVEL[DOT_LEVELS + 1][GROUP_PX] = {
    LEVEL(0), LEVEL(1),  LEVEL(2),  LEVEL(3),  LEVEL(4),  LEVEL(5),  LEVEL(6),  LEVEL(7), LEVEL(8),
    LEVEL(9), LEVEL(10), LEVEL(11), LEVEL(12), LEVEL(13), LEVEL(14), LEVEL(15), LEVEL(16)};

typedef struct {
    obc_canvas inks[2];    /* the canvas in the colours of shadow and of light */
    uint32_t shadow_q4[3]; /* how much of each channel a shadow leaves */
} dotter;

/* Multiplies four pixels of RGB222 by the colour of shadow, one channel of them all at a time. */
OBC_INLINE uint32_t shadow_on(const dotter *work, uint32_t ground)
{
    uint32_t shadowed = 0;
#pragma GCC unroll 3
    for (uint32_t channel = 0; channel < 3; channel++) {
        const uint32_t sixteenths =
            (ground >> 2 * channel & 0x03030303U) * work->shadow_q4[channel] + 0x08080808U;
        shadowed |= (sixteenths & 0x30303030U) >> (4 - 2 * channel);
    }
    return shadowed;
}

/* This is for a group that the mask cuts, and for a surface that cannot be read. */
static void dot_pixels(const dotter *work, int32_t x_px, int32_t y_px, uint32_t dots, bool is_light)
{
    const obc_canvas *ink = &work->inks[is_light];
    for (; dots != 0; dots >>= 8, x_px++) {
        if (!(dots & 1U) || x_px < ink->left_px || x_px >= ink->right_px)
            continue;
        uint8_t *at =
            ink->pixel_bytes == 1 && !is_light ? obc_canvas_address(ink, x_px, y_px) : NULL;
        if (at)
            *at = (uint8_t)shadow_on(work, *at);
        else
            obc_canvas_pixel(ink, x_px, y_px);
    }
}

OBC_INLINE uint32_t level_of(int32_t shade)
{
    const uint32_t per_level = 256 * OBC_FULL_SHADE / DOT_LEVELS;
    return (obc_magnitude(shade) + per_level / 2) / per_level;
}

/* The ground is mostly the same from one group of pixels to the next, so its shadow is kept. */
OBC_INLINE void dot_groups(const dotter *work, const obc_shading *shading, sample_run run,
                           uint32_t row_count)
{
    const uint32_t stride_bytes = work->inks->stride_bytes;
    const uint32_t *const patterns = &DOTS_BY_LEVEL[0][0] + (uint32_t)run.y_px % GROUP_PX;
    uint32_t ground = 0;
    uint32_t shadowed = 0;
    uint8_t *top = obc_canvas_address(work->inks, run.x_px, run.y_px);
    for (const uint8_t *end = top + (size_t)run.count * GROUP_PX; top != end;
         top += GROUP_PX, run.at_q20 = step_on(run)) {
        const int32_t shade = shade_q8(shading, run.at_q20);
        const uint32_t *dots = patterns + (size_t)level_of(shade) * GROUP_PX;
        if (level_of(shade) == 0)
            continue;
        if (shade > 0) {
#pragma GCC unroll 4
            for (uint32_t row = 0; row < row_count; row++)
                obc_blend_word(top + (size_t)row * stride_bytes, dots[row], work->inks[1].pattern);
            continue;
        }
#pragma GCC unroll 4
        for (uint32_t row = 0; row < row_count; row++) {
            uint8_t *const at = top + (size_t)row * stride_bytes;
            uint32_t word = 0;
            __builtin_memcpy(&word, at, sizeof word);
            if (__builtin_expect(word != ground, 0))
                shadowed = shadow_on(work, ground = word);
            obc_blend_word(at, dots[row], shadowed);
        }
    }
}

static void dot_run(const dotter *work, const obc_shading *shading, sample_run run)
{
    const obc_canvas *canvas = work->inks;
    const int32_t end_px = run.x_px + run.count * GROUP_PX;
    if (canvas->pixel_bytes != 1 || run.x_px < canvas->left_px || end_px > canvas->right_px) {
        for (; run.x_px < end_px; run.x_px += GROUP_PX, run.at_q20 = step_on(run)) {
            const int32_t shade = shade_q8(shading, run.at_q20);
            for (int32_t y = run.y_px; y < run.end_y_px; y++)
                dot_pixels(work, run.x_px, y, DOTS_BY_LEVEL[level_of(shade)][y % GROUP_PX],
                           shade > 0);
        }
        return;
    }
    const uint32_t row_count = (uint32_t)(run.end_y_px - run.y_px);
    if (row_count == GROUP_PX / 2)
        dot_groups(work, shading, run, GROUP_PX / 2);
    else if (row_count == GROUP_PX)
        dot_groups(work, shading, run, GROUP_PX);
    else
        dot_groups(work, shading, run, row_count);
}

static obc_box pixels_near(const obc_canvas *canvas, const obc_viewport *viewport, obc_box box_udeg)
{
    obc_box box = obc_box_empty();
    for (uint32_t corner = 0; corner < 4; corner++) {
        const obc_point at = obc_viewport_to_screen(
            viewport, (obc_point){corner & 1U ? box_udeg.max.x : box_udeg.min.x,
                                  corner & 2U ? box_udeg.max.y : box_udeg.min.y});
        box = obc_box_add(box, (obc_point){at.x >> OBC_SUBPX_BITS, at.y >> OBC_SUBPX_BITS});
    }
    return obc_box_intersection(
        obc_box_grow(box, 2 * GROUP_PX),
        (obc_box){{canvas->left_px, canvas->top_px}, {canvas->right_px, canvas->bottom_px}});
}

/* Returns a sample's place on one axis of a patch. One that is far outside stays far outside. */
static int32_t start_q20(int64_t first_q20, int32_t patches)
{
    return (int32_t)obc_clamp64(first_q20 - (int64_t)patches * (OBC_PATCH_CELLS << CELL_BITS),
                                -(1 << 30), 1 << 30);
}

static void paint_run(const dotter *dots, const obc_shading *shading, const obc_style *style,
                      sample_run run)
{
    if (dots->inks->pixel_bytes == 2)
        blend_run(dots->inks, shading, style, run);
    else
        dot_run(dots, shading, run);
}

/* One axis of Mercator's plane within a row of cells, in 65536ths of a pixel from its edge. */
typedef struct {
    int64_t first_q16; /* at the centre of pixel 0, 0 */
    int32_t per_column_q16;
    int32_t per_row_q16;
    int32_t size_q16;
} strip_axis;

static strip_axis strip_axis_of(const obc_mercator_view *view, obc_point direction_q30,
                                int64_t from_fine, int64_t to_fine)
{
    const int64_t per_fine = 65536 >> OBC_FINE_BITS;
    const obc_point step = {direction_q30.x / (1 << 14), direction_q30.y / (1 << 14)};
    const int64_t first_q16 = ((int64_t)step.x * (OBC_SUBPX / 2 - view->anchor_subpx.x) +
                               (int64_t)step.y * (OBC_SUBPX / 2 - view->anchor_subpx.y)) /
                              OBC_SUBPX;
    return (strip_axis){first_q16 - from_fine * per_fine, step.x, step.y,
                        (int32_t)obc_clamp64((to_fine - from_fine) * per_fine, 1, 1 << 29)};
}

/* Returns where a cell begins, rounded up. */
static int32_t cells_q16(int32_t cell, int64_t cells_per_px_q20)
{
    return (int32_t)((((int64_t)cell << (CELL_BITS + 16)) + cells_per_px_q20 - 1) /
                     cells_per_px_q20);
}

/* Cells are evenly spaced only within one of their rows, so each row is painted by itself. Every
 * pixel belongs to exactly one, since they all measure it on the same plane. */
static void paint_strip(const dotter *dots, const obc_viewport *viewport, const obc_patch *patch,
                        int32_t row, int32_t dot_rows, const obc_shading *shading,
                        const obc_style *style)
{
    const obc_mercator_view *view = &viewport->mercator;
    const obc_box ground = {
        obc_patch_position(patch->box_udeg, (obc_point){0, row * 256}),
        obc_patch_position(patch->box_udeg, (obc_point){OBC_PATCH_CELLS * 256, (row + 1) * 256})};
    const strip_axis east = strip_axis_of(view, (obc_point){view->cos_q30, -view->sin_q30},
                                          obc_mercator_east_fine(view, ground.min.x),
                                          obc_mercator_east_fine(view, ground.max.x));
    const strip_axis north = strip_axis_of(view, (obc_point){-view->sin_q30, -view->cos_q30},
                                           obc_mercator_north_fine(view, ground.min.y),
                                           obc_mercator_north_fine(view, ground.max.y));
    const int64_t across_q20 =
        ((int64_t)OBC_PATCH_CELLS << (CELL_BITS + 16)) / obc_max(east.size_q16, 65536);
    const int64_t up_q20 = (INT64_C(1) << (CELL_BITS + 16)) / obc_max(north.size_q16, 4096);
    const int32_t west_q16 = cells_q16(patch->cells.min.x, across_q20);
    const int32_t east_q16 = patch->cells.max.x < OBC_PATCH_CELLS
                                 ? cells_q16(patch->cells.max.x, across_q20)
                                 : east.size_q16;
    const int32_t step_px = dots->inks->pixel_bytes == 2 ? 1 : GROUP_PX;
    const int32_t rows = step_px == 1 ? 1 : dot_rows;
    const obc_box box = pixels_near(dots->inks, viewport, ground);
    const int32_t left_px = box.min.x / step_px * step_px;
    const obc_point step = {east.per_column_q16 * step_px, north.per_column_q16 * step_px};
    for (int32_t top = box.min.y / rows * rows; top < box.max.y && box.min.x < box.max.x;
         top += rows) {
        const int64_t x = left_px + step_px / 2;
        const int64_t y = top + rows / 2;
        const obc_point start = {
            start_q20(east.first_q16 + x * east.per_column_q16 + y * east.per_row_q16, 0),
            start_q20(north.first_q16 + x * north.per_column_q16 + y * north.per_row_q16, 0)};
        int32_t first = 0;
        int32_t end = (box.max.x - left_px + step_px - 1) / step_px;
        narrow(start.y, step.y, 0, north.size_q16, &first, &end);
        narrow(start.x, step.x, west_q16, east_q16, &first, &end);
        if (first >= end || top + rows <= dots->inks->top_px)
            continue;
        paint_run(
            dots, shading, style,
            (sample_run){
                left_px + first * step_px,
                obc_max(top, dots->inks->top_px),
                obc_min(top + rows, dots->inks->bottom_px),
                end - first,
                {(int32_t)((start.x + first * step.x) * across_q20 >> 16),
                 (row << CELL_BITS) + (int32_t)((start.y + first * step.y) * up_q20 >> 16)},
                {(int32_t)(step.x * across_q20 / 65536), (int32_t)(step.y * up_q20 / 65536)}});
    }
}

void obc_relief_paint(const obc_canvas *canvas, const obc_viewport *viewport,
                      const obc_grid_mapping *mapping, const obc_patch *patch,
                      const obc_shading *shading, const obc_style *style)
{
    dotter dots = {{*canvas, *canvas}, {0}};
    obc_canvas_set_color(&dots.inks[0], style->color);
    for (uint32_t channel = 0; channel < 3; channel++)
        dots.shadow_q4[channel] = (dots.inks[0].pattern >> 2 * channel & 3U) * (16 / 3);
    obc_canvas_set_color(&dots.inks[1], style->color2);
    for (int32_t row = patch->cells.min.y; viewport->is_mercator && row < patch->cells.max.y; row++)
        paint_strip(&dots, viewport, patch, row, mapping->dot_rows, shading, style);
    if (viewport->is_mercator)
        return;
    /* Dots take one sample for each group of pixels, near its middle. */
    const bool blends = canvas->pixel_bytes == 2;
    const int32_t step_px = blends ? 1 : GROUP_PX;
    const int32_t rows = blends ? 1 : mapping->dot_rows;
    const obc_box box = pixels_near(canvas, viewport, obc_box_grow(patch->box_udeg, 2));
    const int32_t left_px = box.min.x / step_px * step_px;
    const int64_t sample_px = left_px + step_px / 2;
    const obc_point step = {mapping->east.per_column_q20 * step_px,
                            mapping->north.per_column_q20 * step_px};
    const obc_box cells = patch->cells;
    for (int32_t top = box.min.y / rows * rows; top < box.max.y && box.min.x < box.max.x;
         top += rows) {
        const int32_t y = top + rows / 2;
        const obc_point start = {
            start_q20(mapping->east.first_q20 + sample_px * mapping->east.per_column_q20 +
                          (int64_t)y * mapping->east.per_row_q20,
                      patch->index.x - mapping->patch.x),
            start_q20(mapping->north.first_q20 + sample_px * mapping->north.per_column_q20 +
                          (int64_t)y * mapping->north.per_row_q20,
                      patch->index.y - mapping->patch.y)};
        int32_t first = 0;
        int32_t end = (box.max.x - left_px + step_px - 1) / step_px;
        narrow(start.x, step.x, cells.min.x << CELL_BITS, cells.max.x << CELL_BITS, &first, &end);
        narrow(start.y, step.y, cells.min.y << CELL_BITS, cells.max.y << CELL_BITS, &first, &end);
        if (first >= end || top + rows <= canvas->top_px)
            continue;
        const sample_run run = {left_px + first * step_px,
                                obc_max(top, canvas->top_px),
                                obc_min(top + rows, canvas->bottom_px),
                                end - first,
                                {start.x + first * step.x, start.y + first * step.y},
                                step};
        paint_run(&dots, shading, style, run);
    }
}
