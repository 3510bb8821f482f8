/* A model of the LS021B7DD02. It rebuilds the picture from its pins, and checks their timing
 * against the table in docs/device.md. */
#ifndef OBC_BOARD_MODEL_PANEL_H
#define OBC_BOARD_MODEL_PANEL_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define PANEL_COLUMNS 240
#define PANEL_ROWS 320
#define PANEL_EDGES_PER_PLANE 124

/* Bits of a word of levels. The lowest six are R0, R1, G0, G1, B0 and B1. */
typedef enum {
    PANEL_DATA = 0x3F,
    PANEL_BCK = 1 << 6,
    PANEL_GSP = 1 << 7,
    PANEL_GCK = 1 << 8,
    PANEL_GEN = 1 << 9,
    PANEL_INTB = 1 << 10,
    PANEL_BSP = 1 << 11,
} panel_line;

typedef struct {
    /* Where a real panel expects the picture is not known for sure, so a test may change these. */
    int32_t leading_periods; /* of GCK before the first row */
    uint32_t leading_edges;  /* of BCK before the first column; at most 4 */

    uint8_t pixels[PANEL_ROWS * PANEL_COLUMNS]; /* RGB222 */
    uint32_t scans;
    uint32_t rows_written; /* these three are of the last scan */
    uint32_t rows_passed;
    uint64_t scan_cycles;
    bool has_been_black;
    bool holds_picture;

    uint32_t levels;
    bool is_abandoned;
    int32_t row;
    int32_t last_written_row;
    uint32_t planes_written; /* of this row */
    uint32_t edges;
    uint32_t gck_edges; /* in this scan */
    uint8_t shifted[PANEL_EDGES_PER_PLANE];
    uint64_t intb_at, gsp_at, gck_at, gen_at, bck_at, data_at; /* when each last changed */
} panel_model;

/* The panel comes on showing noise. */
void panel_power_on(panel_model *panel);

void panel_sense(panel_model *panel, uint32_t levels, uint64_t now, GError **error);

/* Tells the panel that its driver was cut off. It then ignores its pins until INTB next rises. */
void panel_abandon_scan(panel_model *panel);

#endif
