#include "app/base/gesture.h"

#include "app/base/clamp.h"
#include "obc/display.h"

enum { QUICK_PRESS_MS = 120 };

uint32_t gesture_held_ms(const gesture_tracker *tracker, uint64_t now_us)
{
    if (!tracker->is_waiting)
        return 0;
    const int64_t held_us = clamp((int64_t)(now_us - tracker->down_at_us), 0, INT32_MAX);
    const uint32_t held_ms = (uint32_t)held_us / 1000;
    return held_ms < QUICK_PRESS_MS ? 0 : held_ms;
}

gesture gesture_check_time(gesture_tracker *tracker, uint64_t now_us)
{
    if (gesture_held_ms(tracker, now_us) < OBC_HOLD_MS)
        return (gesture){GESTURE_NONE, 0};
    tracker->is_waiting = false;
    return (gesture){GESTURE_HOLD, tracker->button};
}

gesture gesture_take(gesture_tracker *tracker, uint32_t button, bool is_down, uint64_t at_us)
{
    if (is_down && !tracker->is_waiting)
        *tracker = (gesture_tracker){true, button, at_us};
    if (is_down || !tracker->is_waiting || button != tracker->button)
        return (gesture){GESTURE_NONE, 0};
    const bool was_held = gesture_held_ms(tracker, at_us) >= OBC_HOLD_MS;
    tracker->is_waiting = false;
    return (gesture){was_held ? GESTURE_HOLD : GESTURE_PRESS, button};
}
