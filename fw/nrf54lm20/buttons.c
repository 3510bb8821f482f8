#include "nrf54lm20/buttons.h"

#include "nrf54lm20/clock.h"
#include "nrf54lm20/pins.h"

enum { BUTTON_COUNT = 4, QUEUE_LENGTH = 16, STEADY_TICKS = 2 };

static const pin PINS[BUTTON_COUNT] = {PIN_BUTTON_0, PIN_BUTTON_1, PIN_BUTTON_2, PIN_BUTTON_3};

static bool is_down[BUTTON_COUNT];
static uint8_t ticks_changed[BUTTON_COUNT];
static volatile button_change queue[QUEUE_LENGTH];
static volatile uint32_t added;
static volatile uint32_t taken;

void buttons_set_up(void)
{
    for (uint32_t i = 0; i < BUTTON_COUNT; i++)
        pin_set_up(PINS[i], PIN_PULLED_UP_INPUT, false);
}

void buttons_take_tick(void)
{
    for (uint32_t i = 0; i < BUTTON_COUNT; i++) {
        /* If the queue is full, the change waits for a later tick, so that no release is lost. */
        if (pin_is_high(PINS[i]) != is_down[i]) {
            ticks_changed[i] = 0;
        } else if (++ticks_changed[i] >= STEADY_TICKS && added - taken < QUEUE_LENGTH) {
            is_down[i] = !is_down[i];
            ticks_changed[i] = 0;
            queue[added % QUEUE_LENGTH] = (button_change){clock_now_us(), (uint8_t)i, is_down[i]};
            added++;
        }
    }
}

bool buttons_next_change(button_change *change)
{
    if (taken == added)
        return false;
    *change = queue[taken % QUEUE_LENGTH];
    taken++;
    return true;
}
