/* The bike computer without its hardware. It runs the real application, with ordinary files as the
 * card, a second frame as the panel, and a made-up rider as the satellite receiver. The desktop
 * and the browser both show it. A program has only one. */
#ifndef FW_SIM_SIM_H
#define FW_SIM_SIM_H

#include "app/port.h"

/* How often to call sim_step. */
#define SIM_TICK_MS 20
#define SIM_MAX_SPEED_KM_H 1000

/* Puts a map or a route on the card, unless it does not open. `id` is any number but 0 that no
 * other file has, and the name is without its ending. */
obc_status sim_insert(uint32_t id, card_slot slot, obc_storage file, const char *name);
void sim_remove(uint32_t id);

/* Starts afresh with the rider at the start of this route, or on this map. Returns false for a
 * route that lies on none of the maps. */
bool sim_go_to(uint32_t id);

/* Gives the id of the map or of the route that the device has open, or 0. */
uint32_t sim_file_in_use(card_slot slot);

/* Starts the application as if the power had just come on. */
void sim_restart(void);

/* Tells the time, in seconds since 1970, at which the clock of sim_step was 0. */
void sim_set_epoch(uint32_t time_s);

/* `at_ms` and `now_ms` are on any one clock. */
void sim_take_button(uint32_t button, bool is_down, uint64_t at_ms);
void sim_take_pointer(int32_t right_px, int32_t down_px, int32_t closer);

/* A click on the map plans a ride there or, if the rider is nowhere yet, puts the rider there. */
void sim_take_click(int32_t x_px, int32_t y_px);

void sim_set_speed(uint32_t km_h);
void sim_go_astray(void);

/* Sets whether the picture tints the rows that were last sent to the panel. */
void sim_set_tint(bool is_tinted);

/* Returns whether there is anything new to show. */
bool sim_step(uint64_t now_ms);

/* Returns the panel's picture, as red, green, blue and 255 for each pixel. */
const uint8_t *sim_picture(void);

/* Returns the last frame's counters. Each has a line with its name, a tab and its value. */
const char *sim_counters(void);

/* Returns a line for each button, with what a press does, a tab, and what a hold does. */
const char *sim_captions(void);

/* Returns the guidance in words, such as "Arrived". */
const char *sim_status(void);

const char *sim_credit(void);

/* Returns the first fault that a frame has met in the open map or route. */
obc_status sim_damage(card_slot slot);

/* These tell of the latest recording. Its size is 0 if there is none. */
const char *sim_ride_name(void);
const uint8_t *sim_ride_bytes(void);
size_t sim_ride_size(void);

#endif
