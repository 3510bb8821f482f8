/* Keeps a panel equal to a frame in memory, and sends it only the rows that have changed. You never
 * say what you drew: the display compares a hash of each row with the one that it had before.
 *
 * While a button is held, a tab called the bulge grows from the middle of the right edge, to 7 px
 * by 110 rows, to show how long is left to hold. It is added to the rows on their way to the panel,
 * so the frame never has to be drawn again for it. */
#ifndef OBC_DISPLAY_H
#define OBC_DISPLAY_H

#include "obc/surface.h"

OBC_BEGIN_C

/* A whole frame in memory, at the origin: RGB222 on the device. The renderer draws into it, and the
 * display only ever reads it. */
typedef obc_surface obc_frame;

/* What the display knows of one row. */
typedef struct {
    uint32_t hash;    /* of the frame's row when it was last looked at */
    uint8_t bulge_px; /* how far the bulge reaches in, on the panel or in the push under way */
    bool is_stale;    /* the panel does not show it yet */
} obc_row_state;

typedef struct {
    int32_t first_row;
    int32_t row_count;
} obc_row_span;

/* The rows that a presenter is to send to its panel, from top to bottom. */
typedef struct {
    const obc_frame *frame;
    const obc_row_state *rows;
    /* If false, every row is the frame's own, and a presenter may read the frame directly. */
    bool is_composited;
    obc_rgb565 bulge_color;
} obc_push;

/* Moves `span`, which starts as all zero, to the next run of rows; false after the last. */
bool obc_push_next_span(const obc_push *push, obc_row_span *span);

/* A row as the panel is to show it: the frame's own bytes, or a copy with the bulge on it in
 * `buffer`, which holds one row. */
const uint8_t *obc_push_row(const obc_push *push, int32_t row, uint8_t *buffer);

/* Your driver for a panel. */
typedef struct {
    /* Returns false if the rows may not have arrived. It may go on reading the frame after it has
     * returned, provided that you wait for it before you draw again. */
    bool (*push)(void *context, const obc_push *push);
    void *context;
} obc_presenter;

#define OBC_HOLD_MS 500 /* when the bulge is fully grown */

/* The first three fields are the library's own. */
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

/* Call it after drawing. `held_ms` is how long a button has been down, or 0. The changed rows above
 * and below the bulge go first, straight from the frame. The bulge's rows follow with the bulge on
 * them, so that it never flickers. Returns false if the presenter failed; the next call then sends
 * those rows again. */
bool obc_display_present(obc_display *display, uint32_t held_ms);

/* The same for a frame that has not been drawn into since, without hashing it. */
bool obc_display_hold(obc_display *display, uint32_t held_ms);

/* Forgets what the panel shows, so that the next call sends every row. */
void obc_display_invalidate(obc_display *display);

/* Identifies the picture that the panel was last given, with its bulge. obc-render writes the same
 * hash for the same picture, so a device can be checked against the desktop through a serial line.
 * `buffer` is scratch of three bytes for each pixel of a row. */
uint64_t obc_display_hash(const obc_display *display, uint8_t *buffer);

OBC_END_C

#endif
