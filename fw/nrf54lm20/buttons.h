/* The four buttons, sampled at each tick and queued with their times. */
#ifndef FW_NRF54LM20_BUTTONS_H
#define FW_NRF54LM20_BUTTONS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t at_us;
    uint8_t button;
    bool is_down;
} button_change;

void buttons_set_up(void);

/* Only on_tick may call this. */
void buttons_take_tick(void);

bool buttons_next_change(button_change *change);

#endif
