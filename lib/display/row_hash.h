/* How the display tells that a row has changed. */
#ifndef OBC_DISPLAY_ROW_HASH_H
#define OBC_DISPLAY_ROW_HASH_H

#include "obc/display.h"

/* The hash is sure to change when a single pixel of the row does. */
uint32_t obc_row_hash(const obc_frame *frame, int32_t row);

/* How far the bulge of a held button reaches into a row. */
uint8_t obc_bulge_px(int32_t row, int32_t height_px, uint32_t held_ms);

#endif
