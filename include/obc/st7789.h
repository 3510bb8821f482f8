/* A presenter for an ST7789 panel: RGB222 rows go out in bands, as RGB444, two pixels in three
 * bytes. */
#ifndef OBC_ST7789_H
#define OBC_ST7789_H

#include "obc/display.h"

OBC_BEGIN_C

#define OBC_ST7789_MAX_SIDE_PX 320

/* This is how much memory `band` needs for so many rows. */
#define OBC_ST7789_BAND_BYTES(width_px, rows) (((width_px) * (rows)*3 + 1) / 2)

typedef struct {
    /* Sends a command byte and then its data, with the D/C line set for each. The data is
     * overwritten as soon as it returns. */
    bool (*send)(void *context, uint8_t command, const uint8_t *data, uint32_t size);
    void *context;
    uint8_t *band; /* your memory, for at least one row */
    uint32_t band_bytes;
    /* Where the frame lies in the controller's memory, for modules with a smaller screen. */
    uint16_t first_column;
    uint16_t first_row;
} obc_st7789;

void obc_st7789_init(obc_st7789 *panel,
                     bool (*send)(void *context, uint8_t command, const uint8_t *data,
                                  uint32_t size),
                     void *context, uint8_t *band, uint32_t band_bytes);

/* Selects 12-bit colour. Resetting and waking the panel need delays, and are left to the board. */
bool obc_st7789_start(const obc_st7789 *panel);

/* The panel must outlive the presenter. A push fails unless the frame is RGB222 and fits. */
obc_presenter obc_st7789_presenter(obc_st7789 *panel);

OBC_END_C

#endif
