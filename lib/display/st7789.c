#include "obc/st7789.h"

#include "base/color.h"
#include "base/intmath.h"

enum { CASET = 0x2A, RASET = 0x2B, RAMWR = 0x2C, COLMOD = 0x3A, TWELVE_BITS = 0x53 };

void obc_st7789_init(obc_st7789 *panel,
                     bool (*send)(void *context, uint8_t command, const uint8_t *data,
                                  uint32_t size),
                     void *context, uint8_t *band, uint32_t band_bytes)
{
    *panel = (obc_st7789){.send = send, .context = context, .band = band, .band_bytes = band_bytes};
}

bool obc_st7789_start(const obc_st7789 *panel)
{
    return panel->send(panel->context, COLMOD, (const uint8_t[]){TWELVE_BITS}, 1);
}

/* The range includes both ends, and each is sent high byte first. */
static bool send_range(const obc_st7789 *panel, uint8_t command, int32_t first, int32_t count)
{
    const int32_t last = first + count - 1;
    const uint8_t range[] = {(uint8_t)(first >> 8), (uint8_t)first, (uint8_t)(last >> 8),
                             (uint8_t)last};
    return panel->send(panel->context, command, range, sizeof range);
}

/* Repeating a channel's two bits loses nothing. */
static uint32_t to_rgb444(obc_rgb222 color)
{
    return ((color & 0x30U) << 4 | (color & 0x0CU) << 2 | (color & 0x03U)) * 5;
}

/* A pair of pixels may straddle two rows. */
static bool send_band(const obc_st7789 *panel, const obc_push *push, obc_row_span band)
{
    const int32_t width_px = push->frame->width_px;
    uint8_t composited[OBC_ST7789_MAX_SIDE_PX];
    uint8_t *out = panel->band;
    bool is_second = false;
    for (int32_t row = band.first_row; row < band.first_row + band.row_count; row++) {
        const uint8_t *pixels = obc_push_row(push, row, composited);
        for (int32_t x = 0; x < width_px; x++, is_second = !is_second) {
            const uint32_t color = to_rgb444(pixels[x]);
            if (is_second)
                out[-1] |= (uint8_t)(color >> 8);
            else
                *out++ = (uint8_t)(color >> 4);
            *out++ = (uint8_t)(is_second ? color : color << 4);
        }
    }
    return send_range(panel, CASET, panel->first_column, width_px) &&
           send_range(panel, RASET, panel->first_row + band.first_row, band.row_count) &&
           panel->send(panel->context, RAMWR, panel->band, (uint32_t)(out - panel->band));
}

static bool push_rows(void *context, const obc_push *push)
{
    const obc_st7789 *panel = context;
    const obc_frame *frame = push->frame;
    const int32_t band_rows =
        (int32_t)(panel->band_bytes / OBC_ST7789_BAND_BYTES((uint32_t)frame->width_px, 1));
    if (frame->format != OBC_PIXELS_RGB222 ||
        panel->first_column + frame->width_px > OBC_ST7789_MAX_SIDE_PX ||
        panel->first_row + frame->height_px > OBC_ST7789_MAX_SIDE_PX || band_rows <= 0)
        return false;
    for (obc_row_span span = {0, 0}; obc_push_next_span(push, &span);) {
        for (int32_t done = 0; done < span.row_count; done += band_rows) {
            if (!send_band(panel, push,
                           (obc_row_span){span.first_row + done,
                                          obc_min(band_rows, span.row_count - done)}))
                return false;
        }
    }
    return true;
}

obc_presenter obc_st7789_presenter(obc_st7789 *panel)
{
    return (obc_presenter){push_rows, panel};
}
