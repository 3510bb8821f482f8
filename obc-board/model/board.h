/* A model of the nRF54LM20-DK with its panel, card, GPS and buttons, which boots the firmware from
 * reset. It has its own copy of every address and limit, and shares none with the firmware.
 *
 * Anything that the chip would not accept, or that the model does not know, is a violation, which
 * ends the run. */
#ifndef OBC_BOARD_MODEL_BOARD_H
#define OBC_BOARD_MODEL_BOARD_H

#include "model/board_types.h"
#include "model/panel.h"
#include "model/sd_card.h"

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

/* Replaces the set of board_fault bits. */
void board_set_faults(board *kit, uint32_t faults);

board_meters board_read_meters(const board *kit);

#endif
