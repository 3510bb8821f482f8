/* Tells how a plan ended: its route as JSON, or why there is none. */
#ifndef OBC_HOST_PLANS_PLAN_REPORT_H
#define OBC_HOST_PLANS_PLAN_REPORT_H

#include "host/files/map_file.h"
#include "host/routes/route_content.h"
#include "obc/plan.h"

typedef struct {
    obc_plan_state state;
    obc_plan_result result;
    uint64_t bytes_read; /* of the map */
} obc_plan_report;

/* Fails with the cause and a remedy, unless the plan is done. */
bool obc_plan_explain(const obc_plan_report *report, const obc_plan_request *request,
                      obc_map_file *map, GError **error);

/* The result is as schemas/route.schema.json describes it. */
cJSON *obc_plan_json(const obc_plan_report *report, const obc_route_content *route);

#endif
