/* Tells a short press of a button from a long hold. While one button is down, others are ignored.
 */
#ifndef FW_APP_BASE_GESTURE_H
#define FW_APP_BASE_GESTURE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { GESTURE_NONE, GESTURE_PRESS, GESTURE_HOLD } gesture_kind;

typedef struct {
    gesture_kind kind;
    uint32_t button;
} gesture;

/* Starts as all zero. */
typedef struct {
    bool is_waiting; /* a button is down, and has not yet counted as held */
    uint32_t button;
    uint64_t down_at_us;
} gesture_tracker;

/* Takes the time of the change itself, so that a slow frame cannot turn a press into a hold. */
gesture gesture_take(gesture_tracker *tracker, uint32_t button, bool is_down, uint64_t at_us);

/* A hold counts as soon as it is long enough. */
gesture gesture_check_time(gesture_tracker *tracker, uint64_t now_us);

/* How long the button has been down, for the bulge. It is 0 at first, so that a quick press does
 * not flash one. */
uint32_t gesture_held_ms(const gesture_tracker *tracker, uint64_t now_us);

#endif
