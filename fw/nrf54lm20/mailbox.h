/* The memory that the M33 and the FLPR share. The M33 fills in a job and then raises `asked`; from
 * then until `done` equals it, the job and the frame are the FLPR's. */
#ifndef FW_NRF54LM20_MAILBOX_H
#define FW_NRF54LM20_MAILBOX_H

#include <stdint.h>

#define FLPR_COLUMNS 240
#define FLPR_ROWS 320
#define FLPR_SPARE_EDGES 4 /* a row takes so many more edges of BCK than it has data for */
#define FLPR_ALIVE 0x4F424331U

/* A row's plan is 0 if the panel already shows it, or else one more than the depth of the bulge. */
#define FLPR_ROW_CLEAN 0

typedef struct {
    uint32_t alive;
    uint32_t asked;
    uint32_t done;
    const uint8_t *pixels; /* RGB222, with no gap between rows */
    uint32_t end_row;      /* after the last that is not clean */
    uint32_t bulge_color;
    uint32_t leading_periods; /* of GCK before the first row; at least 1 */
    uint32_t leading_edges;   /* of BCK before a row's data; at most FLPR_SPARE_EDGES */
    uint8_t plan[FLPR_ROWS];
} flpr_mailbox;

/* Placed by memory.ld. */
extern volatile flpr_mailbox mailbox;

#endif
