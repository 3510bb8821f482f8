/* Gives each test its own model of the development kit. If the firmware breaks one of the rules
 * that the model checks, the test fails. */
#ifndef TEST_BOARD_KIT_H
#define TEST_BOARD_KIT_H

#include "link.h"
#include "support/cards.h"

#define LAT 60.1725
#define LON 24.9455
#define HERE "'lat': 60.1725, 'lon': 24.9455"

extern board *kit;

/* With card.img in the slot, if there is one. No time passes. */
void kit_switch_on(void);

/* The same with the sample on the card, and on until the map shows the rider at LAT, LON. */
void kit_start_ride(card_format kind);

void kit_wait_ms(uint32_t duration_ms);

/* The receiver then says this each second; NULL silences it. */
void kit_repeat(const char *sentences);

/* Both wait for the frame that follows. */
void kit_press(uint32_t button);
void kit_hold(uint32_t button);

/* What follows "ok" in the reply. */
const char *kit_ask(const char *command);

const char *kit_panel_hash(void);

/* Above the captions, the panel must equal obc-render's frame of the sample with these keys. */
void kit_expect(const char *keys);

/* The stack's high water must be within what make fw states. */
void kit_check_stack(void);

#endif
