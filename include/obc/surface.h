/* Where pixels go: a whole frame, or one band or tile of it. */
#ifndef OBC_SURFACE_H
#define OBC_SURFACE_H

#include "obc/base.h"

OBC_BEGIN_C

#define OBC_MAX_FRAME_SIDE_PX 16384

typedef enum {
    OBC_PIXELS_RGB222,    /* one byte a pixel: 0b00RRGGBB */
    OBC_PIXELS_RGB565_LE, /* two bytes a pixel, low byte first */
    OBC_PIXELS_RGB565_BE, /* high byte first, as SPI panels take it */
    OBC_PIXELS_SPANS,     /* no memory: each run of pixels goes to a callback */
    /* These two have one bit a pixel, which is set for white. Areas and wide lines get patterns
     * that are as light as their colours. */
    OBC_PIXELS_MONO_MSB_FIRST, /* a byte's leftmost pixel is its highest bit, as in most e-paper */
    OBC_PIXELS_MONO_LSB_FIRST, /* its lowest, as in Sharp's memory LCDs */
} obc_pixel_format;

/* Takes `length_px` > 0 pixels from (x_px, y_px) rightwards, in the frame's coordinates and inside
 * the surface. Spans arrive in paint order and overlap. */
typedef void (*obc_span_fn)(void *context, int32_t x_px, int32_t y_px, int32_t length_px,
                            obc_rgb565 color);

typedef struct {
    obc_pixel_format format;
    uint8_t *pixels;       /* the surface's top left pixel; the caller's memory, of any alignment */
    uint32_t stride_bytes; /* from one row to the next */
    int32_t left_px;       /* where the surface lies in the frame */
    int32_t top_px;
    int32_t width_px;
    int32_t height_px;
    obc_span_fn span;
    void *span_context;
} obc_surface;

/* Describes a surface at the frame's top left corner, with no gap between its rows. */
void obc_surface_init(obc_surface *surface, obc_pixel_format format, void *pixels, int32_t width_px,
                      int32_t height_px);
void obc_surface_init_spans(obc_surface *surface, obc_span_fn span, void *context, int32_t width_px,
                            int32_t height_px);

/* Returns the bytes that a row of this width needs, which is 0 for spans. */
uint32_t obc_row_bytes(obc_pixel_format format, int32_t width_px);

OBC_END_C

#endif
