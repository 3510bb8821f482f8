#include "app/planning.h"

/* A simulator's clock stands still during a call, so the steps are counted too. */
enum { TURN_US = 10000, MOST_STEPS_IN_A_TURN = 64 };

static bool write_route(void *context, uint64_t offset, const void *bytes, uint32_t size)
{
    planning *plan = context;
    if (offset + size > PLANNING_ROUTE_BYTES)
        return false;
    __builtin_memcpy(plan->memory->route + offset, bytes, size);
    if (offset + size > plan->route_bytes)
        plan->route_bytes = (uint32_t)offset + size;
    return true;
}

static bool read_route(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    const planning *plan = context;
    if (offset + size > plan->route_bytes)
        return false;
    __builtin_memcpy(buffer, plan->memory->route + offset, size);
    return true;
}

void planning_start(planning *plan, planning_memory *memory, obcm_map *map,
                    obc_plan_request request)
{
    *plan = (planning){.state = OBC_PLAN_BAD_REQUEST, .memory = memory, .map = map};
    if (request.stop_count > PLANNING_MOST_STOPS)
        return;
    for (uint32_t i = 0; i < request.stop_count; i++)
        plan->stops_udeg[i] = request.stops_udeg[i];
    request.stops_udeg = plan->stops_udeg;
    request.output = (obc_route_output){write_route, read_route, plan};
    plan->state = OBC_PLAN_WORKING;
    plan->map_id = obcm_id(map);
    plan->planner = obc_planner_in(memory->planner, sizeof memory->planner);
    obc_plan_start(plan->planner, map, &request);
}

bool planning_continue(planning *plan, const app_port *port)
{
    if (plan->state == OBC_PLAN_WORKING && obcm_id(plan->map) != plan->map_id)
        plan->state = OBC_PLAN_READ_FAILED;
    if (plan->state != OBC_PLAN_WORKING)
        return false;
    const uint64_t until_us = port->now_us() + TURN_US;
    uint32_t steps = 0;
    /* What was read since the last turn was not for the plan. */
    obcm_take_counters(plan->map);
    do
        plan->state = obc_plan_step(plan->planner);
    while (plan->state == OBC_PLAN_WORKING && ++steps < MOST_STEPS_IN_A_TURN &&
           port->now_us() < until_us);
    plan->bytes_read += (uint32_t)obcm_take_counters(plan->map).bytes_read;
    plan->result = obc_plan_outcome(plan->planner);
    return plan->state == OBC_PLAN_WORKING;
}
