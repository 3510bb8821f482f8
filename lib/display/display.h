/* Keeps the glass equal to the frame plus the hold bulge, and sends only the rows that need it.
 * Screens never say what they changed: a hash of each row finds out. */
#ifndef OBC_DISPLAY_DISPLAY_H
#define OBC_DISPLAY_DISPLAY_H

#include "base/status.h"
#include "display/presenter.h"

#define OBC_HOLD_MS 500

typedef struct {
    obc_frame frame;
    obc_presenter presenter;
    obc_row_state *rows;
    obc_rgb565 bulge_color;
    uint32_t rows_sent; /* by the last call */
} obc_display;

/* `rows` has an entry for each of the frame's, and belongs to the display. The first present sends
 * them all. */
obc_status obc_display_init(obc_display *display, const obc_frame *frame, obc_row_state *rows,
                            obc_presenter presenter, obc_rgb565 bulge_color);

/* Call it after drawing. `held_ms` is how long a button has been down, or 0. Changed rows go
 * straight from the frame, round the bulge; the bulge's rows follow, composited, so it never
 * flashes off. Returns false if the presenter failed, and the next call then sends those rows
 * again. */
bool obc_display_present(obc_display *display, uint32_t held_ms);

/* The same for a frame that has not been drawn into since, without hashing it. */
bool obc_display_hold(obc_display *display, uint32_t held_ms);

/* Forgets what the glass shows, so that the next call sends every row. */
void obc_display_invalidate(obc_display *display);

/* Changes whenever one pixel of the row does. */
uint32_t obc_row_hash(const obc_frame *frame, int32_t row);

#endif
