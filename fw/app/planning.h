/* One plan at a time, worked on between the application's other duties. Its route goes into RAM. */
#ifndef FW_APP_PLANNING_H
#define FW_APP_PLANNING_H

#include "app/port.h"
#include "obc/plan.h"

#define PLANNING_ROUTE_BYTES (72 << 10)
#define PLANNING_MOST_STOPS 2

/* Nothing else may use it from the start of a plan until its route is no longer wanted. */
typedef struct {
    uint8_t planner[OBC_PLANNER_BYTES];
    uint8_t route[PLANNING_ROUTE_BYTES];
} planning_memory;

/* It cannot be moved while it works. To cancel the plan, stop continuing it. */
typedef struct {
    obc_plan_state state;
    obc_plan_result result; /* once the plan has ended */
    uint32_t route_bytes;   /* of an OBCR file in the memory's `route` */
    uint32_t bytes_read;

    planning_memory *memory;
    obc_planner *planner;
    obcm_map *map;
    uint32_t map_id;
    obc_point stops_udeg[PLANNING_MOST_STOPS];
} planning;

/* It copies the request's stops, and gives the request its output. */
void planning_start(planning *plan, planning_memory *memory, obcm_map *map,
                    obc_plan_request request);

/* Works for a few milliseconds, and returns whether there is more to do. The map may be drawn
 * between two calls. If another has been opened in its place, the plan ends as a failed read. */
bool planning_continue(planning *plan, const app_port *port);

#endif
