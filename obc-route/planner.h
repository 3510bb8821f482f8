/* Runs the library's planner to its end, with the route going into memory. */
#ifndef OBC_ROUTE_PLANNER_H
#define OBC_ROUTE_PLANNER_H

#include "host/files/route_file.h"
#include "host/plans/plan_report.h"

typedef struct {
    obc_plan_report report;
    obc_route_file *file;
    obc_route_content content;
} finished_plan;

/* It gives the request its output. Any end but a route is an error. */
bool planner_run(finished_plan *plan, obc_plan_request request, obc_map_file *map, GError **error);

void finished_plan_clear(finished_plan *plan);

#endif
