/* A surface made ready for drawing in one colour, and the span store under every shape.
 *
 * Shapes are given in subpixels, within +-OBC_MAX_SUBPX. A pixel belongs to a shape when its centre
 * does, top and left edges included. Geometry is only ever cut at the guard, which depends on the
 * frame alone; the surface's own rectangle just masks pixels. That is why a frame drawn in bands
 * equals one drawn whole. */
#ifndef OBC_RASTER_CANVAS_H
#define OBC_RASTER_CANVAS_H

#include <stddef.h>

#include "base/geometry.h"
#include "raster/surface.h"

#define OBC_SUBPX_BITS 4
#define OBC_SUBPX (1 << OBC_SUBPX_BITS)
#define OBC_MAX_SUBPX ((1 << 30) - 1)

typedef struct {
    uint8_t *pixels;
    uint32_t stride_bytes;
    uint32_t pixel_bytes;
    uint32_t pattern; /* the colour as four bytes of memory */
    int32_t left_px;  /* the mask; right and bottom lie just outside */
    int32_t top_px;
    int32_t right_px;
    int32_t bottom_px;
    obc_box guard;
    obc_rgb565 color;
    const obc_surface *surface;
} obc_canvas;

/* `surface` must be valid and outlive the canvas. Any part of it outside the frame is left alone.
 */
void obc_canvas_init(obc_canvas *canvas, const obc_surface *surface, int32_t frame_width_px,
                     int32_t frame_height_px);
void obc_canvas_set_color(obc_canvas *canvas, obc_rgb565 color);
void obc_canvas_clear(const obc_canvas *canvas);
void obc_canvas_rectangle(const obc_canvas *canvas, int32_t left_px, int32_t top_px,
                          int32_t width_px, int32_t height_px);

/* The first row or column whose centre is at or after `subpx`. */
static inline int32_t obc_first_centre(int32_t subpx)
{
    return (subpx + OBC_SUBPX / 2 - 1) >> OBC_SUBPX_BITS;
}

static inline int32_t obc_centre_subpx(int32_t px)
{
    return px * OBC_SUBPX + OBC_SUBPX / 2;
}

/* Most spans are a few bytes long, so the last store overlaps the others instead of looping over
 * a remainder. The builtin becomes plain stores even in a freestanding build. */
static inline void obc_store_pattern(uint8_t *at, uint32_t size, uint32_t pattern)
{
    uint8_t *const end = at + size;
    if (size >= 16) {
        const uint32_t block[4] = {pattern, pattern, pattern, pattern};
        for (; end - at > 16; at += 16)
            __builtin_memcpy(at, block, 16);
        __builtin_memcpy(end - 16, block, 16);
    } else if (size >= 4) {
        if (size > 8) {
            __builtin_memcpy(at + 4, &pattern, 4);
            __builtin_memcpy(end - 8, &pattern, 4);
        }
        __builtin_memcpy(at, &pattern, 4);
        __builtin_memcpy(end - 4, &pattern, 4);
    } else if (size >= 2) {
        __builtin_memcpy(at, &pattern, 2);
        __builtin_memcpy(end - 2, &pattern, 2);
    } else {
        *at = (uint8_t)pattern;
    }
}

/* Fills columns [from_px, to_px) of a row that the caller knows to be inside the mask. */
static inline void obc_canvas_span(const obc_canvas *canvas, int32_t row, int32_t from_px,
                                   int32_t to_px)
{
    from_px = obc_max(from_px, canvas->left_px);
    to_px = obc_min(to_px, canvas->right_px);
    if (from_px >= to_px)
        return;
    if (__builtin_expect(canvas->pixel_bytes == 0, 0)) {
        const obc_surface *surface = canvas->surface;
        surface->span(surface->span_context, from_px, row, to_px - from_px, canvas->color);
        return;
    }
    const size_t offset = (size_t)(row - canvas->top_px) * canvas->stride_bytes +
                          (size_t)(from_px - canvas->left_px) * canvas->pixel_bytes;
    obc_store_pattern(canvas->pixels + offset, (uint32_t)(to_px - from_px) * canvas->pixel_bytes,
                      canvas->pattern);
}

static inline void obc_canvas_pixel(const obc_canvas *canvas, int32_t x_px, int32_t y_px)
{
    if (y_px >= canvas->top_px && y_px < canvas->bottom_px)
        obc_canvas_span(canvas, y_px, x_px, x_px + 1);
}

#endif
