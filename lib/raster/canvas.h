/* A canvas is a surface made ready for drawing in one colour. Every shape ends up as spans, which
 * are runs of pixels in a row, and this file stores them.
 *
 * Shapes are given in subpixels, within +-OBC_MAX_SUBPX. A pixel belongs to a shape when its centre
 * does, top and left edges included.
 *
 * Two rectangles limit a shape. The guard is a box well outside the frame, and geometry is only
 * ever cut there. The mask is the part of the frame that the surface holds, and it only hides
 * pixels. As the guard depends on the frame alone, a frame drawn in bands equals one drawn
 * whole. */
#ifndef OBC_RASTER_CANVAS_H
#define OBC_RASTER_CANVAS_H

#include <stddef.h>

#include "base/geometry.h"
#include "base/processor.h"
#include "raster/surface.h"

#define OBC_SUBPX_BITS 4
#define OBC_SUBPX (1 << OBC_SUBPX_BITS)
#define OBC_MAX_SUBPX ((1 << 30) - 1)

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a pattern's low byte comes first");

typedef struct {
    uint8_t *pixels;
    size_t skipped_bytes; /* where `pixels` would be in a whole frame */
    uint32_t stride_bytes;
    uint32_t pixel_bytes;
    uint32_t pattern; /* the colour as four bytes of memory, or a shade of raster/mono.h */
    int32_t left_px;  /* the mask; right and bottom lie just outside */
    int32_t top_px;
    int32_t right_px;
    int32_t bottom_px;
    obc_box guard;
    obc_rgb565 color;
    obc_rgb565 ground; /* the background, which matters in mono; it starts white */
    const obc_surface *surface;
    bool uses_avx2;
} obc_canvas;

/* `surface` must be valid and outlive the canvas. Any part of it outside the frame is left alone.
 */
void obc_canvas_init(obc_canvas *canvas, const obc_surface *surface, int32_t frame_width_px,
                     int32_t frame_height_px);

/* Clipping at the guard moves a segment by a fraction of a pixel. After this, only very long ones
 * are clipped, so that frames which overlap agree on their pixels. */
void obc_canvas_widen_guard(obc_canvas *canvas);
void obc_canvas_set_color(obc_canvas *canvas, obc_rgb565 color);

/* Sets the colour for a shape that is broad enough to show a pattern, which a mono surface then
 * uses in place of plain black or white. */
void obc_canvas_set_tint(obc_canvas *canvas, obc_rgb565 color);

void obc_canvas_clear(const obc_canvas *canvas);
void obc_canvas_rectangle(const obc_canvas *canvas, int32_t left_px, int32_t top_px,
                          int32_t width_px, int32_t height_px);

/* Returns the first row or column whose centre is at or after `subpx`. */
#define OBC_FIRST_CENTRE(subpx) (((subpx) + (OBC_SUBPX / 2 - 1)) >> OBC_SUBPX_BITS)
static inline int32_t obc_first_centre(int32_t subpx)
{
    return OBC_FIRST_CENTRE(subpx);
}

static inline int32_t obc_centre_subpx(int32_t px)
{
    return px * OBC_SUBPX + OBC_SUBPX / 2;
}

/* Spans of a few pixels are the commonest, and a desktop cannot predict their lengths. One blend of
 * a whole vector is then cheaper than any branch. */
#if defined(__SSE2__) || defined(__ARM_NEON)
#define OBC_VECTOR_BYTES 16
typedef uint8_t obc_vector __attribute__((vector_size(OBC_VECTOR_BYTES)));
typedef uint32_t obc_vector_of_words __attribute__((vector_size(OBC_VECTOR_BYTES)));

/* Replaces the bytes that are set in `chosen`. */
static inline void obc_blend_pattern(uint8_t *at, obc_vector chosen, uint32_t pattern)
{
    const obc_vector ink = (obc_vector)(obc_vector_of_words){pattern, pattern, pattern, pattern};
    obc_vector bytes;
    __builtin_memcpy(&bytes, at, sizeof bytes);
    bytes ^= (bytes ^ ink) & chosen;
    __builtin_memcpy(at, &bytes, sizeof bytes);
}

static inline obc_vector obc_first_bytes(uint32_t count)
{
    static const uint32_t window[8] = {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX};
    obc_vector chosen;
    __builtin_memcpy(&chosen, (const uint8_t *)window + OBC_VECTOR_BYTES - count, sizeof chosen);
    return chosen;
}
#endif

/* Replaces those of four bytes that are set in `chosen`. */
OBC_INLINE void obc_blend_word(uint8_t *at, uint32_t chosen, uint32_t pattern)
{
    uint32_t word = 0;
    __builtin_memcpy(&word, at, sizeof word);
    word ^= (word ^ pattern) & chosen;
    __builtin_memcpy(at, &word, sizeof word);
}

static inline void obc_store_four(uint8_t *at, uint32_t pattern)
{
#ifdef OBC_VECTOR_BYTES
    __builtin_memcpy(at, &(obc_vector_of_words){pattern, pattern, pattern, pattern}, 16);
#else
    __builtin_memcpy(at, &pattern, 4);
    __builtin_memcpy(at + 4, &pattern, 4);
    __builtin_memcpy(at + 8, &pattern, 4);
    __builtin_memcpy(at + 12, &pattern, 4);
#endif
}

/* The last store overlaps the others instead of looping over a remainder. The builtin becomes plain
 * stores even in a freestanding build. */
OBC_INLINE void obc_store_pattern(uint8_t *at, uint32_t size, uint32_t pattern)
{
    uint8_t *const end = at + size;
    if (size < 4) {
        /* Only pixels of one byte make an odd size. */
        at[size >> 1] = end[-1] = (uint8_t)(pattern >> 8);
        at[0] = (uint8_t)pattern;
    } else if (size <= 16) {
        if (size > 8) {
            __builtin_memcpy(at + 4, &pattern, 4);
            __builtin_memcpy(end - 8, &pattern, 4);
        }
        __builtin_memcpy(at, &pattern, 4);
        __builtin_memcpy(end - 4, &pattern, 4);
    } else {
        uint8_t *const last = end - 16;
        do {
            obc_store_four(at, pattern);
            at += 16;
        } while (at < last);
        obc_store_four(last, pattern);
    }
}

/* Stores a span, which may be empty. It must end at least OBC_ROOMY_PX before the mask does,
 * because the store may read and write back the bytes after it. */
#ifdef OBC_VECTOR_BYTES
#define OBC_ROOMY_PX OBC_VECTOR_BYTES
#else
#define OBC_ROOMY_PX 0
#endif
OBC_INLINE void obc_store_roomy(uint8_t *at, uint32_t size, uint32_t pattern)
{
#ifdef OBC_VECTOR_BYTES
    for (; size > OBC_VECTOR_BYTES; size -= OBC_VECTOR_BYTES, at += OBC_VECTOR_BYTES)
        obc_store_four(at, pattern);
    obc_blend_pattern(at, obc_first_bytes(size), pattern);
#else
    if (size > 0)
        obc_store_pattern(at, size, pattern);
#endif
}

/* The pixel must be inside the mask, and the surface must have memory. */
static inline uint8_t *obc_canvas_address(const obc_canvas *canvas, int32_t x_px, int32_t y_px)
{
    return canvas->pixels + ((size_t)y_px * canvas->stride_bytes +
                             (size_t)x_px * canvas->pixel_bytes - canvas->skipped_bytes);
}

static inline void obc_store_pixel(uint8_t *at, uint32_t pixel_bytes, uint32_t pattern)
{
    at[pixel_bytes - 1] = (uint8_t)(pattern >> 8);
    at[0] = (uint8_t)pattern;
}

/* Draws a span on a surface whose pixels are not whole bytes: a mono one, or a callback. */
void obc_canvas_report(const obc_canvas *canvas, int32_t row, int32_t from_px, int32_t to_px);

/* Fills columns [from_px, to_px), which must be inside the mask and not empty. */
OBC_INLINE void obc_canvas_inner_span(const obc_canvas *canvas, int32_t row, int32_t from_px,
                                      int32_t to_px)
{
    if (__builtin_expect(canvas->pixel_bytes == 0, 0)) {
        obc_canvas_report(canvas, row, from_px, to_px);
        return;
    }
    uint8_t *const at = obc_canvas_address(canvas, from_px, row);
    const uint32_t size = (uint32_t)(to_px - from_px) * canvas->pixel_bytes;
#ifdef OBC_VECTOR_BYTES
    if (size <= OBC_VECTOR_BYTES && from_px + OBC_VECTOR_BYTES <= canvas->right_px) {
        obc_blend_pattern(at, obc_first_bytes(size), canvas->pattern);
        return;
    }
#endif
    obc_store_pattern(at, size, canvas->pattern);
}

/* Fills columns [from_px, to_px) of a row that the caller knows to be inside the mask. */
OBC_INLINE void obc_canvas_span(const obc_canvas *canvas, int32_t row, int32_t from_px,
                                int32_t to_px)
{
    from_px = obc_max(from_px, canvas->left_px);
    to_px = obc_min(to_px, canvas->right_px);
    if (from_px < to_px)
        obc_canvas_inner_span(canvas, row, from_px, to_px);
}

static inline void obc_canvas_pixel(const obc_canvas *canvas, int32_t x_px, int32_t y_px)
{
    if (y_px < canvas->top_px || y_px >= canvas->bottom_px || x_px < canvas->left_px ||
        x_px >= canvas->right_px)
        return;
    if (canvas->pixel_bytes == 0)
        obc_canvas_report(canvas, y_px, x_px, x_px + 1);
    else
        obc_store_pixel(obc_canvas_address(canvas, x_px, y_px), canvas->pixel_bytes,
                        canvas->pattern);
}

#endif
