/* A model of the nRF54LM20-DK with its panel, card, GPS and buttons, which boots the firmware from
 * reset. It has its own copy of every address and limit, and shares none with the firmware.
 *
 * Anything that the chip would not accept, or that the model does not know, is a violation, which
 * ends the run. */
#ifndef OBC_BOARD_MODEL_BOARD_H
#define OBC_BOARD_MODEL_BOARD_H

#include "model/panel.h"
#include "model/sd_card.h"

typedef struct board board;

board *board_new(const char *firmware_path, GError **error);
void board_free(board *kit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(board, board_free)

/* Lets time pass. After a violation it fails, and goes on failing. */
bool board_run(board *kit, uint64_t duration_us, GError **error);

sd_card_model *board_card(board *kit);
panel_model *board_panel(board *kit);

/* What the firmware has written to its console. The caller erases what it has read. */
GString *board_console_output(board *kit);

/* These bytes arrive one by one, after those before. */
void board_type(board *kit, const char *text, size_t size);
void board_send_gps(board *kit, const char *text, size_t size, uint32_t baud);

void board_set_button(board *kit, uint32_t button, bool is_down);

typedef enum {
    BOARD_FLPR_DEAD = 1 << 0,
    BOARD_DPPI_DEAD = 1 << 1,
    BOARD_M33_HANGS = 1 << 2,  /* with interrupts off, until a reset */
    BOARD_M33_FAULTS = 1 << 3, /* once */
} board_fault;

/* Replaces the set of board_fault bits. */
void board_set_faults(board *kit, uint32_t faults);

/* These are counted from power-on. */
typedef struct {
    uint64_t now_us;
    uint64_t asleep_us;
    uint64_t drawing_instructions; /* from map to pixels, without the card's driver */
    uint64_t present_instructions; /* finding the rows that changed */
    uint32_t stack_bytes;          /* the high water */
    uint32_t resets;
    uint32_t com_edges; /* since the last reset */
} board_meters;

board_meters board_read_meters(const board *kit);

#endif
