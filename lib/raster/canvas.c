#include "raster/canvas.h"
#include "raster/mono.h"

/* The guard lies further outside the frame than any stroke reaches, so the end of a stroke that is
 * clipped there is never seen. */
enum { GUARD_PX = 128, WIDE_GUARD_PX = 4096 };

void obc_canvas_init(obc_canvas *canvas, const obc_surface *surface, int32_t frame_width_px,
                     int32_t frame_height_px)
{
    const obc_box frame = {{0, 0}, {frame_width_px * OBC_SUBPX, frame_height_px * OBC_SUBPX}};
    *canvas = (obc_canvas){
        .pixels = surface->pixels,
        .skipped_bytes = (size_t)surface->top_px * surface->stride_bytes +
                         (size_t)surface->left_px * obc_pixel_bytes(surface->format),
        .stride_bytes = surface->stride_bytes,
        .pixel_bytes = obc_pixel_bytes(surface->format),
        .left_px = surface->left_px,
        .top_px = surface->top_px,
        .right_px = obc_min(surface->left_px + surface->width_px, frame_width_px),
        .bottom_px = obc_min(surface->top_px + surface->height_px, frame_height_px),
        .guard = obc_box_grow(frame, GUARD_PX * OBC_SUBPX),
        .ground = UINT16_MAX,
        .surface = surface,
    };
#ifdef OBC_AVX2
    /* A lane holds a pixel's offset in 32 bits, and a row has room for a vector. */
    canvas->uses_avx2 = obc_has_avx2() && canvas->pixel_bytes > 0 &&
                        canvas->right_px - canvas->left_px >= 32 &&
                        canvas->top_px < canvas->bottom_px &&
                        (uint64_t)canvas->bottom_px * canvas->stride_bytes < INT32_MAX;
#endif
}

void obc_canvas_widen_guard(obc_canvas *canvas)
{
    const int32_t side_px =
        obc_max(canvas->guard.max.x, canvas->guard.max.y) / OBC_SUBPX - GUARD_PX;
    canvas->guard = obc_box_grow(
        canvas->guard, obc_min((OBC_MAX_FRAME_SIDE_PX - side_px) / 2, WIDE_GUARD_PX) * OBC_SUBPX);
}

void obc_canvas_set_color(obc_canvas *canvas, obc_rgb565 color)
{
    uint8_t first = (uint8_t)color;
    uint8_t second = (uint8_t)(color >> 8);
    if (canvas->surface->format == OBC_PIXELS_RGB222) {
        first = second = obc_rgb222_from_565(color);
    } else if (canvas->surface->format == OBC_PIXELS_RGB565_BE) {
        first = (uint8_t)(color >> 8);
        second = (uint8_t)color;
    }
    const uint8_t bytes[4] = {first, second, first, second};
    __builtin_memcpy(&canvas->pattern, bytes, sizeof bytes);
    canvas->color = color;
    if (obc_is_mono(canvas->surface->format))
        canvas->pattern = obc_mono_solid(color, canvas->ground);
}

void obc_canvas_set_tint(obc_canvas *canvas, obc_rgb565 color)
{
    obc_canvas_set_color(canvas, color);
    if (obc_is_mono(canvas->surface->format))
        canvas->pattern = obc_mono_tint(color);
}

void obc_canvas_report(const obc_canvas *canvas, int32_t row, int32_t from_px, int32_t to_px)
{
    const obc_surface *surface = canvas->surface;
    if (obc_is_mono(surface->format))
        obc_mono_span(surface, canvas->pattern, row, from_px, to_px);
    else
        surface->span(surface->span_context, from_px, row, to_px - from_px, canvas->color);
}

void obc_canvas_rectangle(const obc_canvas *restrict canvas, int32_t left_px, int32_t top_px,
                          int32_t width_px, int32_t height_px)
{
    const int32_t end_row = obc_min(top_px + height_px, canvas->bottom_px);
    const int32_t from_px = obc_max(left_px, canvas->left_px);
    const int32_t to_px = obc_min(left_px + width_px, canvas->right_px);
    for (int32_t row = obc_max(top_px, canvas->top_px); row < end_row && from_px < to_px; row++)
        obc_canvas_inner_span(canvas, row, from_px, to_px);
}

/* A device's C library stores a word at a time, where the processor can store two. */
static void fill_bytes(uint8_t *at, uint32_t pattern, size_t size)
{
#ifdef __thumb__
    typedef uint64_t __attribute__((may_alias)) word_pair;
    for (; size > 0 && (uintptr_t)at % sizeof(word_pair) != 0; size--)
        *at++ = (uint8_t)pattern;
    for (; size >= 256; size -= 256, at += 256) {
#pragma GCC unroll 32
        for (uint32_t i = 0; i < 32; i++)
            ((word_pair *)at)[i] = (uint64_t)pattern << 32 | pattern;
    }
#endif
    __builtin_memset(at, (uint8_t)pattern, size);
}

void obc_canvas_clear(const obc_canvas *canvas)
{
    const int32_t width_px = canvas->right_px - canvas->left_px;
    if (canvas->pixel_bytes == 1 && canvas->stride_bytes == (uint32_t)width_px)
        fill_bytes(canvas->pixels, canvas->pattern,
                   (size_t)obc_max(canvas->bottom_px - canvas->top_px, 0) * canvas->stride_bytes);
    else
        obc_canvas_rectangle(canvas, 0, 0, canvas->right_px, canvas->bottom_px);
}
