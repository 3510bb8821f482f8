/* The bike computer without its hardware. It runs the real application, with ordinary files as the
 * card, a second frame as the panel, and a replayed route as the satellite receiver. The desktop
 * and the browser both show it. A program has only one. */
#ifndef FW_SIM_SIM_H
#define FW_SIM_SIM_H

#include "app/port.h"

/* How often to call sim_step. */
#define SIM_TICK_MS 20
#define SIM_MAX_SPEED_KM_H 1000

/* These two put a file on the card, in place of the last of its kind, and start the ride afresh.
 * After a failure all is as it was. A new map removes a route that lies outside it. */
obc_status sim_insert_map(obc_storage file, const char *name);
obc_status sim_insert_route(obc_storage file, const char *name);

/* Starts the application as if the power had just come on. */
void sim_restart(void);

/* `at_ms` and `now_ms` are on any one clock. */
void sim_take_button(uint32_t button, bool is_down, uint64_t at_ms);
void sim_take_pointer(int32_t right_px, int32_t down_px, int32_t closer);
void sim_set_speed(uint32_t km_h);

/* Sets whether the picture tints the rows that were last sent to the panel. */
void sim_set_tint(bool is_tinted);

/* Returns whether there is anything new to show. */
bool sim_step(uint64_t now_ms);

/* Returns the panel's picture, as red, green, blue and 255 for each pixel. */
const uint8_t *sim_picture(void);

/* Returns the last frame's counters. Each has a line with its name, a tab and its value. */
const char *sim_counters(void);

const char *sim_credit(void);
bool sim_has_route(void);
bool sim_route_is_on_map(void);

/* Returns the first fault of any frame since a file was inserted. */
obc_status sim_damage(void);

#endif
