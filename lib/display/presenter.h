/* The two contracts of the display path: the frame's format, and what puts its rows on the glass.
 */
#ifndef OBC_DISPLAY_PRESENTER_H
#define OBC_DISPLAY_PRESENTER_H

#include "raster/surface.h"

/* A whole frame in memory, at the origin: RGB222 on the device. The renderer draws into it, and the
 * display only ever reads it. */
typedef obc_surface obc_frame;

/* What the display knows of one row. */
typedef struct {
    uint32_t hash;    /* of the frame's row when it was last looked at */
    uint8_t bulge_px; /* how far the bulge reaches in, on the glass or in the push under way */
    bool is_stale;    /* the glass does not show it yet */
} obc_row_state;

typedef struct {
    int32_t first_row;
    int32_t row_count;
} obc_row_span;

/* One top-to-bottom scan of some rows. */
typedef struct {
    const obc_frame *frame;
    const obc_row_state *rows;
    /* If false, every row is the frame's own, and a presenter may read the frame directly. */
    bool is_composited;
    obc_rgb565 bulge_color;
} obc_push;

/* Moves `span`, which starts as all zero, to the next run of rows; false after the last. */
bool obc_push_next_span(const obc_push *push, obc_row_span *span);

/* A row as the glass is to show it: the frame's own bytes, or a copy with the bulge on it in
 * `buffer`, which holds one row. */
const uint8_t *obc_push_row(const obc_push *push, int32_t row, uint8_t *buffer);

typedef struct {
    /* False if the rows may not have arrived. It may go on reading the frame after it returns, if
     * its owner waits for it before drawing again. */
    bool (*push)(void *context, const obc_push *push);
    void *context;
} obc_presenter;

#endif
