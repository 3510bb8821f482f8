#include "display/memory_panel.h"

#include <stddef.h>

static bool copy_rows(void *context, const obc_push *push)
{
    const obc_frame *panel = context;
    const obc_frame *frame = push->frame;
    if (panel->format != frame->format || panel->width_px != frame->width_px ||
        panel->height_px != frame->height_px)
        return false;
    for (obc_row_span span = {0, 0}; obc_push_next_span(push, &span);) {
        for (int32_t row = span.first_row; row < span.first_row + span.row_count; row++) {
            uint8_t *shown = panel->pixels + (size_t)row * panel->stride_bytes;
            __builtin_memmove(shown, obc_push_row(push, row, shown),
                              obc_row_bytes(frame->format, frame->width_px));
        }
    }
    return true;
}

obc_presenter obc_memory_panel_presenter(obc_frame *panel)
{
    return (obc_presenter){copy_rows, panel};
}
