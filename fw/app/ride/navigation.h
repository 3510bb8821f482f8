/* Choosing and planning where to ride. It keeps the guide, the routes and the planner in step. */
#ifndef FW_APP_RIDE_NAVIGATION_H
#define FW_APP_RIDE_NAVIGATION_H

#include "app/ride/computer_state.h"

/* The planned ride if there is one, or else the card's route, or NULL. */
const obc_route *navigation_route(const computer *bike);

/* `entry` is NULL for no route. Either way, any planned ride ends. */
void navigation_choose_route(computer *bike, const card_entry *entry, bool is_reversed);

bool navigation_can_detour(const computer *bike);

/* These two need a map and a position. Once the plan is done, its draft is open in the catalog's
 * spare slot until it is accepted or cancelled. */
void navigation_plan_ride(computer *bike, obc_point goal_udeg, goal_kind goal);
void navigation_plan_detour(computer *bike, uint32_t from_cm, uint32_t to_cm);
void navigation_accept_plan(computer *bike);
void navigation_cancel_plan(computer *bike);

/* Ends the detour, or else the visit, or else the route. */
void navigation_end_route(computer *bike);

/* Does a step of the plan, which must be working, and makes use of any that guidance asked for. */
void navigation_step_plan(computer *bike);

/* Call these when the catalog may have another map, or when the card has been read again. */
void navigation_take_up_map(computer *bike);
void navigation_take_up_files(computer *bike);

/* The settings without any goal that the rider has reached. */
settings navigation_settings_to_keep(const computer *bike);

/* Tells the guide where the rider is. */
void navigation_follow(computer *bike);

/* Starts a plan that guidance needs, if the planner is free for it. */
void navigation_plan_ahead(computer *bike);

#endif
