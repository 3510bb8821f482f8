/* The bike computer's application. A port, which is the code for one machine, passes on buttons,
 * fixes and console bytes, and calls app_step. It may then sleep until the next event, or for
 * APP_TICK_MS. Nothing here waits, except for the card.
 *
 * The application uses only the library's public headers, so it is also a large example. */
#ifndef FW_APP_APP_H
#define FW_APP_APP_H

#include "app/state.h"

#define APP_TICK_MS 20

/* `device` must be all zero. */
void app_start(app *device, const app_port *port);

void app_take_button(app *device, uint32_t button, bool is_down, uint64_t at_us);

/* For a port with a mouse or a touch screen: drags the map, and zooms in by so many steps. */
void app_take_pointer(app *device, obc_point drag_px, int32_t closer);

/* These are for such a port too. The first finds what the map shows at a pixel, if it shows the
 * map. The second plans a ride there, and the third starts one of the card's routes. */
bool app_position_at(const app *device, obc_point at_px, obc_point *position_udeg);
void app_take_goal(app *device, obc_point goal_udeg);
void app_take_route(app *device, const card_entry *entry);

/* What the buttons do now. */
captions app_captions(const app *device);

void app_take_fix(app *device, const gps_fix *fix);

/* While this is false, the console is busy with a line, and the port must hold back further bytes.
 */
static inline bool app_is_listening(const app *device)
{
    return device->console.state == CONSOLE_LISTENING;
}
void app_take_console_byte(app *device, uint8_t byte);

/* Does what is due, which is at most one frame, one save of the ride, and a few milliseconds of
 * a plan or a search. */
void app_step(app *device);

/* While this is true, a port that sleeps between steps only makes the rider wait. */
static inline bool app_is_busy(const app *device)
{
    return device->has_work || device->console.state == CONSOLE_PLANNING;
}

#endif
