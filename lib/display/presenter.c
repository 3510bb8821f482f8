#include "obc/display.h"

#include "raster/canvas.h"

static bool is_due(const obc_push *push, int32_t row)
{
    return push->rows[row].is_stale && (push->rows[row].bulge_px > 0) == push->is_composited;
}

bool obc_push_next_span(const obc_push *push, obc_row_span *span)
{
    const int32_t height = push->frame->height_px;
    int32_t row = span->first_row + span->row_count;
    while (row < height && !is_due(push, row))
        row++;
    *span = (obc_row_span){row, 0};
    for (; row < height && is_due(push, row); row++)
        span->row_count++;
    return span->row_count > 0;
}

const uint8_t *obc_push_row(const obc_push *push, int32_t row, uint8_t *buffer)
{
    const obc_frame *frame = push->frame;
    const uint8_t *clean = frame->pixels + (size_t)row * frame->stride_bytes;
    if (push->rows[row].bulge_px == 0)
        return clean;

    obc_surface copy;
    obc_canvas canvas;
    obc_surface_init(&copy, frame->format, buffer, frame->width_px, 1);
    __builtin_memcpy(buffer, clean, copy.stride_bytes);
    obc_canvas_init(&canvas, &copy, frame->width_px, 1);
    obc_canvas_set_color(&canvas, push->bulge_color);
    obc_canvas_span(&canvas, 0, frame->width_px - push->rows[row].bulge_px, frame->width_px);
    return buffer;
}
