#include "obc/display.h"

#include <stddef.h>

#include "base/checksum.h"
#include "base/intmath.h"
#include "display/row_hash.h"
#include "raster/surface.h"

enum { BULGE_ROWS = 110, BULGE_DEPTH_PX = 7 };

uint32_t obc_row_hash(const obc_frame *frame, int32_t row)
{
    return obc_checksum(frame->pixels + (size_t)row * frame->stride_bytes,
                        obc_row_bytes(frame->format, frame->width_px), 0);
}

obc_status obc_display_init(obc_display *display, const obc_frame *frame, obc_row_state *rows,
                            obc_presenter presenter, obc_rgb565 bulge_color)
{
    if (!display)
        return OBC_ERR_ARGUMENT;
    if (!obc_surface_is_valid(frame) || frame->format == OBC_PIXELS_SPANS || !rows ||
        !presenter.push) {
        *display = (obc_display){0};
        return OBC_ERR_ARGUMENT;
    }
    *display = (obc_display){*frame, presenter, rows, bulge_color, 0};
    for (int32_t row = 0; row < frame->height_px; row++)
        rows[row] = (obc_row_state){obc_row_hash(frame, row), 0, true};
    return OBC_OK;
}

/* The bulge is a parabola, on the middle of the right edge. */
uint8_t obc_bulge_px(int32_t row, int32_t height_px, uint32_t held_ms)
{
    const int32_t half_rows = 2 * row + 1 - height_px;
    const int32_t rise = BULGE_ROWS * BULGE_ROWS - half_rows * half_rows;
    if (rise <= 0)
        return 0;
    const uint32_t whole = BULGE_ROWS * BULGE_ROWS * OBC_HOLD_MS;
    const uint32_t part = (uint32_t)rise * (held_ms < OBC_HOLD_MS ? held_ms : OBC_HOLD_MS);
    return (uint8_t)((BULGE_DEPTH_PX * part + whole * 3 / 4) / whole);
}

static bool send(obc_display *display, bool is_composited)
{
    const obc_push push = {&display->frame, display->rows, is_composited, display->bulge_color};
    obc_row_span span = {0, 0};
    if (!obc_push_next_span(&push, &span))
        return true;
    if (!display->presenter.push(display->presenter.context, &push))
        return false;
    do {
        for (int32_t i = 0; i < span.row_count; i++)
            display->rows[span.first_row + i].is_stale = false;
        display->rows_sent += (uint32_t)span.row_count;
    } while (obc_push_next_span(&push, &span));
    return true;
}

bool obc_display_hold(obc_display *display, uint32_t held_ms)
{
    for (int32_t row = 0; row < display->frame.height_px; row++) {
        obc_row_state *state = &display->rows[row];
        const uint8_t depth_px =
            held_ms > 0 ? obc_bulge_px(row, display->frame.height_px, held_ms) : 0;
        state->is_stale |= depth_px != state->bulge_px;
        state->bulge_px = depth_px;
    }
    display->rows_sent = 0;
    return display->rows && send(display, false) && send(display, true);
}

bool obc_display_present(obc_display *display, uint32_t held_ms)
{
    for (int32_t row = 0; row < display->frame.height_px; row++) {
        obc_row_state *state = &display->rows[row];
        const uint32_t hash = obc_row_hash(&display->frame, row);
        state->is_stale |= hash != state->hash;
        state->hash = hash;
    }
    return obc_display_hold(display, held_ms);
}

void obc_display_invalidate(obc_display *display)
{
    for (int32_t row = 0; row < display->frame.height_px; row++)
        display->rows[row].is_stale = true;
}

uint64_t obc_display_hash(const obc_display *display, uint8_t *buffer)
{
    if (!display->rows)
        return 0;
    const obc_frame *frame = &display->frame;
    const obc_push whole = {frame, display->rows, true, display->bulge_color};
    const uint32_t width_px = (uint32_t)frame->width_px;
    uint64_t hash = obc_frame_hash_start(width_px, (uint32_t)frame->height_px);
    for (int32_t row = 0; row < frame->height_px; row++) {
        const uint8_t *pixels = obc_push_row(&whole, row, buffer);
        /* The row may itself lie in the buffer, so it is widened from its end. */
        for (uint32_t x = width_px; x-- > 0;) {
            const obc_rgb888 color = obc_pixel_color(frame->format, pixels, x);
            uint8_t *rgb = buffer + (size_t)3 * x;
            rgb[0] = (uint8_t)(color >> 16);
            rgb[1] = (uint8_t)(color >> 8);
            rgb[2] = (uint8_t)color;
        }
        hash = obc_frame_hash_rows(hash, buffer, width_px, 1);
    }
    return hash;
}
