#include "app/ride/planning.h"

void planning_start(planning *plan, plan_purpose purpose, obcm_map *map, obc_plan_request request,
                    route_store *store)
{
    for (uint32_t i = 0; i < request.stop_count; i++)
        plan->stops_udeg[i] = request.stops_udeg[i];
    request.stops_udeg = plan->stops_udeg;
    request.output = route_store_begin_draft(store);
    plan->purpose = purpose;
    plan->state = OBC_PLAN_WORKING;
    plan->request = request;
    plan->bytes_read = 0;
    plan->map = map;
    plan->map_id = obcm_id(map);
    plan->planner = obc_planner_in(plan->memory, sizeof plan->memory);
    obc_plan_start(plan->planner, map, &request);
}

void planning_step(planning *plan)
{
    /* What was read since the last step was not for the plan. */
    obcm_take_counters(plan->map);
    plan->state =
        obcm_id(plan->map) == plan->map_id ? obc_plan_step(plan->planner) : OBC_PLAN_READ_FAILED;
    plan->bytes_read += (uint32_t)obcm_take_counters(plan->map).bytes_read;
    plan->result = obc_plan_outcome(plan->planner);
}
