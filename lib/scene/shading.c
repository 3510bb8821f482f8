#include "scene/shading.h"

#include "base/ground.h"

enum {
    FLAT_Q8 = 181, /* the light on level ground, which is the sine of 45 degrees */
    /* Radar sees houses and trees, so flat towns have slopes of about this much light. */
    NOISE_Q8 = 5,
    SLOPE_BITS = 11,
    STEEPEST_Q8 = 1 << (SLOPE_BITS - 1),
};

/* A coarser level has lost its steepest slopes, which this makes up for. */
static float exaggeration(const obc_height_grid *grid)
{
    return 1.0F + 0.25F * (float)grid->level;
}

/* Returns what turns the rise over two cells into a slope, with 32 bits to be shifted out. */
static int32_t slope_factor(const obc_height_grid *grid, int32_t step_arcsec, int32_t aspect_q30)
{
    const float cell_m = obc_cell_udeg(grid, step_arcsec) * OBC_METRES_PER_UDEG *
                         ((float)aspect_q30 / (float)OBC_ONE_Q30);
    return (int32_t)(exaggeration(grid) * (float)(1 << 23) / cell_m);
}

OBC_INLINE int32_t slope_q8(int32_t before, int32_t here, int32_t after, int32_t factor,
                            bool has_voids)
{
    if (has_voids && (before == OBC_VOID_Q16 || after == OBC_VOID_Q16)) {
        const int32_t rise =
            (after == OBC_VOID_Q16 ? here : after) - (before == OBC_VOID_Q16 ? here : before);
        return obc_clamp((int32_t)((int64_t)rise * factor >> 31), -STEEPEST_Q8, STEEPEST_Q8);
    }
    return OBC_SATURATE((int32_t)((int64_t)(after - before) * factor >> 32), SLOPE_BITS);
}

/* The light is the cosine between the sun and the ground's normal. That has a square root in it,
 * for which a fraction stands in; it is within 1 % up to a slope of 45 degrees. */
OBC_INLINE int32_t light_q8(int32_t east_q8, int32_t north_q8)
{
    const int32_t square_q8 = (east_q8 * east_q8 + north_q8 * north_q8) >> 8;
    return obc_max(FLAT_Q8 + ((east_q8 - north_q8) >> 1), 0) * (1024 + square_q8) /
           (1024 + 3 * square_q8);
}

typedef struct {
    obc_point slope_factors;
    int32_t shadow_q8;
    int32_t glow_q8;
} lighting;

/* Returns whether any corner has a shade. Here x and y count samples, not corners. */
OBC_INLINE bool shade_row(obc_shading *restrict shading, const obc_patch *patch, int32_t y,
                          lighting sun, bool has_voids)
{
    _Static_assert(OBC_FULL_SHADE == 128, "a shade has eight bits");
    const int32_t(*rows)[OBC_PATCH_SIDE] = &patch->heights_q16[y - 1];
    int32_t any = 0;
    for (int32_t x = patch->cells.min.x + 1; x <= patch->cells.max.x + 1; x++) {
        const int32_t here = rows[1][x];
        int32_t change_q8 = 0;
        if (!has_voids || here != OBC_VOID_Q16)
            change_q8 =
                light_q8(
                    slope_q8(rows[1][x - 1], here, rows[1][x + 1], sun.slope_factors.x, has_voids),
                    slope_q8(rows[0][x], here, rows[2][x], sun.slope_factors.y, has_voids)) -
                FLAT_Q8;
        const int32_t value = change_q8 < 0
                                  ? -(obc_max(-change_q8 - NOISE_Q8, 0) * sun.shadow_q8 >> 8)
                                  : obc_max(change_q8 - NOISE_Q8, 0) * sun.glow_q8 >> 8;
        shading->shades[y - 1][x - 1] = (int8_t)OBC_SATURATE(value, 8);
        any |= value;
    }
    return any != 0;
}

bool obc_shade_patch(obc_shading *shading, const obc_patch *patch, const obc_height_grid *grid,
                     const obc_style *style)
{
    const obc_point factors = {
        slope_factor(grid, grid->step_arcsec.x,
                     obc_ground_aspect_q30(obc_box_centre(patch->box_udeg).y)),
        slope_factor(grid, grid->step_arcsec.y, OBC_ONE_Q30)};
    /* At a strength of 1, ground that the sun does not reach has the full shade. */
    const int32_t shadow_q8 = style->weight_q8 * OBC_FULL_SHADE / (FLAT_Q8 - NOISE_Q8);
    const lighting sun = {factors, shadow_q8, style->has_color2 ? shadow_q8 : 0};
    bool has_shade = false;
    for (int32_t y = patch->cells.min.y + 1; y <= patch->cells.max.y + 1; y++)
        has_shade |= patch->void_rows >> (y - 1) & 7U ? shade_row(shading, patch, y, sun, true)
                                                      : shade_row(shading, patch, y, sun, false);
    return has_shade;
}
