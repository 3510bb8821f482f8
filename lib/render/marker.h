/* Small shapes of a fixed size on the screen, for the overlays and the HUD. */
#ifndef OBC_RENDER_MARKER_H
#define OBC_RENDER_MARKER_H

#include "raster/icons.h"
#include "render/renderer.h"

#define OBC_MARKER_POINTS 4
#define OBC_UP ((obc_point){0, -1})

/* The points are in subpixels from the marker's anchor, with the marker pointing up. A triangle
 * repeats its last point. */
typedef struct {
    obc_point points[OBC_MARKER_POINTS];
} obc_marker;

static inline obc_marker obc_marker_diamond(int32_t radius_px)
{
    const int32_t radius = radius_px * OBC_SUBPX;
    return (obc_marker){{{0, -radius}, {radius, 0}, {0, radius}, {-radius, 0}}};
}

/* Returns the vector on the screen for an angle that is clockwise from up. */
obc_point obc_direction_of(obc_angle angle);

/* Sets the brush's colour and its pen. Widths and markers grow with the pixel ratio. */
void obc_use_ink(obc_renderer *renderer, obc_ink ink, int32_t width_px);
void obc_use_color(obc_renderer *renderer, obc_rgb565 color, int32_t width_px);

/* Returns a position on the screen, at the nearest corner of a pixel. A small picture that is put
 * there keeps its shape as the map moves. */
obc_point obc_marker_anchor(const obc_renderer *renderer, obc_point position_udeg);

/* The anchor is at a corner of a pixel, and `across_px` is even. Changes the brush's colour. */
void obc_marker_disc(obc_renderer *renderer, obc_point anchor, int32_t across_px, obc_rgb565 color);

/* `direction` may have any length but 0. Changes the brush's colour. */
void obc_marker_icon(obc_renderer *renderer, obc_icon icon, int32_t size_px, obc_point anchor,
                     obc_point direction, obc_lettering_colors colors);

/* `direction` may have any length but 0. */
void obc_marker_fill(obc_renderer *renderer, const obc_marker *marker, obc_point anchor,
                     obc_point direction);

/* Draws the marker's outline with the brush's pen. */
void obc_marker_stroke(const obc_renderer *renderer, const obc_marker *marker, obc_point anchor,
                       obc_point direction);

#endif
