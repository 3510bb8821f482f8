/* The SD driver's bus, wired to the card's model, with a clock that the bytes drive. */
#ifndef TEST_UNIT_SLOT_H
#define TEST_UNIT_SLOT_H

#include "drivers/sd_files.h"
#include "model/sd_card.h"
#include "support/cards.h"

extern sd_card_model slot_card;
extern uint64_t slot_now_us;

/* At the card's read command with this number, counted from now, it stumbles for so long. Every
 * block then arrives corrupted, or if `is_silent` none arrives. */
void slot_stumble(uint32_t read_command, uint32_t duration_ms, bool is_silent);

/* Puts card.img in. */
card_driver slot_open(void);

#endif
