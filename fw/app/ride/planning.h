/* One plan at a time, worked on between the application's other duties. Its route is the store's
 * draft. */
#ifndef FW_APP_RIDE_PLANNING_H
#define FW_APP_RIDE_PLANNING_H

#include "app/ride/route_store.h"

/* A plan gives way to any that comes later in this list. */
typedef enum {
    PLAN_NONE,
    PLAN_CUES,
    PLAN_WAY_BACK,
    PLAN_RESUMED_RIDE, /* to where the rider was going when the device was last on */
    PLAN_RIDE,         /* this and the next are shown to the rider first */
    PLAN_DETOUR,
    PLAN_FOR_CONSOLE,
} plan_purpose;

/* It starts as all zero, and cannot be moved. To cancel the plan, set its purpose to none. */
typedef struct {
    plan_purpose
        purpose; /* it stays set after the plan has ended, for as long as the draft is needed */
    obc_plan_state state;
    obc_plan_result result;
    obc_plan_request request;
    uint32_t bytes_read;

    obc_planner *planner;
    obcm_map *map;
    uint32_t map_id;
    obc_point stops_udeg[2];
    uint8_t memory[OBC_PLANNER_BYTES];
} planning;

/* It copies the request's stops, of which there are at most two, and gives the request its output.
 */
void planning_start(planning *plan, plan_purpose purpose, obcm_map *map, obc_plan_request request,
                    route_store *store);

/* Does one of the planner's steps. If another map has been opened meanwhile, the plan ends as a
 * failed read. */
void planning_step(planning *plan);

static inline bool planning_is_working(const planning *plan)
{
    return plan->purpose != PLAN_NONE && plan->state == OBC_PLAN_WORKING;
}

#endif
