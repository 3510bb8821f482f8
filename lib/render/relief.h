/* Paints hill shading over what a canvas already shows. */
#ifndef OBC_RENDER_RELIEF_H
#define OBC_RENDER_RELIEF_H

#include "render/viewport.h"
#include "scene/shading.h"

/* Says where in the grid of heights each pixel's centre lies, in cells from one patch's corner. All
 * patches share this one mapping, so each pixel belongs to exactly one of them. */
typedef struct {
    obc_point patch;
    int32_t dot_rows; /* that one sample serves, which is more where the shade changes slowly */
    struct {
        int64_t first_q20; /* at pixel 0, 0 */
        int32_t per_column_q20;
        int32_t per_row_q20;
    } east, north;
} obc_grid_mapping;

obc_grid_mapping obc_grid_mapping_for(const obc_viewport *viewport, const obc_height_grid *grid);

/* Shadow multiplies the ground by the style's first colour, and light covers it with the second. An
 * RGB565 framebuffer is blended. Any other surface gets dots, in an ordered pattern that is fixed
 * to the frame. A moving map then changes only the few dots whose shade passes their threshold, and
 * so it does not shimmer. Mono and spans cannot be read back, so their dots have the plain colour.
 */
void obc_relief_paint(const obc_canvas *canvas, const obc_viewport *viewport,
                      const obc_grid_mapping *mapping, const obc_patch *patch,
                      const obc_shading *shading, const obc_style *style);

#endif
