/* The LS021B7DD02: rebuilds the picture from its pins, and holds them to Sharp's limits. */
#ifndef OBC_BOARD_MODEL_PANEL_H
#define OBC_BOARD_MODEL_PANEL_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define PANEL_COLUMNS 240
#define PANEL_ROWS 320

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
    uint8_t pixels[PANEL_ROWS * PANEL_COLUMNS]; /* RGB222 */
    uint32_t scans;
    uint32_t rows_written; /* these three in the last scan */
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
    uint8_t shifted[PANEL_COLUMNS / 2];
    uint64_t intb_at, gck_at, gen_at, bck_at, data_at; /* when each last changed */
} panel_model;

/* It comes on showing noise. */
void panel_power_on(panel_model *panel);

void panel_sense(panel_model *panel, uint32_t levels, uint64_t now, GError **error);

/* Its driver has been stopped; nothing counts until INTB next rises. */
void panel_abandon_scan(panel_model *panel);

#endif
