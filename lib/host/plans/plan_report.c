#include "host/plans/plan_report.h"

#include "base/ground.h"
#include "host/files/container.h"
#include "host/plans/plan_options.h"
#include "host/routes/cue_text.h"

/* Returns a stop as its option gave it, such as "--to 50.775,6.085". */
static char *stop_text(const obc_plan_request *request, uint32_t index)
{
    const obc_point at = request->stops_udeg[index];
    const char *option = index == 0 ? "--from" : index + 1 < request->stop_count ? "--via" : "--to";
    return g_strdup_printf("%s %.9g,%.9g", option, at.y / 1e6, at.x / 1e6);
}

static bool is_in_bounds(const obc_map_file *map, obc_point at)
{
    const obc_box bounds = map->scene->bounds;
    return obc_box_covers(bounds, obc_box_near((obc_box){at, at}, bounds));
}

static bool explain_far_stop(const obc_plan_request *request, uint32_t index, obc_map_file *map,
                             GError **error)
{
    const obc_point at = request->stops_udeg[index];
    g_autofree char *stop = stop_text(request, index);
    g_autofree char *bounds = obc_bounds_text(map->scene->bounds);
    if (is_in_bounds(map, at))
        return obc_fail(error,
                        "%s is more than %d m from any way in %s that the %s profile can use; "
                        "choose a point nearer to a road",
                        stop, OBC_MAX_SNAP_M, map->path, obc_profile_name(request->profile));
    if (is_in_bounds(map, (obc_point){at.y, at.x}))
        return obc_fail(error, "%s lies outside %s; the latitude comes first, so try %.9g,%.9g",
                        stop, map->path, at.x / 1e6, at.y / 1e6);
    return obc_fail(error, "%s lies outside %s, which covers %s; use a map that covers it", stop,
                    map->path, bounds);
}

static bool explain_far(const obc_plan_report *report, const obc_plan_request *request,
                        obc_map_file *map, GError **error)
{
    const bool is_at_a_stop = request->task == OBC_PLAN_ROUTE
                                  ? report->result.stop < request->stop_count
                                  : request->task == OBC_PLAN_REJOIN && report->result.stop == 0;
    if (is_at_a_stop)
        return explain_far_stop(request, report->result.stop, map, error);
    return obc_fail(error,
                    "near its km %.2f, the ride is on no way in %s that the %s profile can use; "
                    "plan to a later point of it with --to",
                    request->from_cm / 1e5, map->path, obc_profile_name(request->profile));
}

static bool explain_gap(const obc_plan_report *report, const obc_plan_request *request,
                        const obc_map_file *map, GError **error)
{
    const uint32_t index = report->result.stop;
    const bool has_both = index > 0 && index < request->stop_count;
    g_autofree char *from = request->stop_count > 0 ? stop_text(request, has_both ? index - 1 : 0)
                                                    : g_strdup("the ride");
    g_autofree char *to = has_both ? stop_text(request, index) : g_strdup("the rest of the ride");
    return obc_fail(
        error,
        "%s and %s are not connected in %s for the %s profile; move one of them, or try "
        "another --profile or a larger map",
        from, to, map->path, obc_profile_name(request->profile));
}

bool obc_plan_explain(const obc_plan_report *report, const obc_plan_request *request,
                      obc_map_file *map, GError **error)
{
    switch (report->state) {
    case OBC_PLAN_DONE:
        return true;
    case OBC_PLAN_NO_GRAPH:
        return obc_fail(error,
                        "%s: has no road graph; build it again from OSM data, without --no-routing",
                        map->path);
    case OBC_PLAN_FAR_FROM_WAYS:
        return explain_far(report, request, map, error);
    case OBC_PLAN_NOT_CONNECTED:
        return explain_gap(report, request, map, error);
    case OBC_PLAN_NO_WAY_ROUND:
        return obc_fail(
            error,
            "%s has no way round the ride from %.0f to %.0f m%s; skip another stretch, or "
            "try another --profile or a larger map",
            map->path, request->from_cm / 100.0, request->to_cm / 100.0,
            report->result.is_exact ? "" : ", or only one that is too long to search for");
    case OBC_PLAN_OUT_OF_MEMORY:
        return obc_fail(error, "the planner ran out of memory; %s",
                        request->profile == OBC_PROFILE_SHORTEST
                            ? "the shortest profile needs the most, so try another"
                            : "plan a shorter part at a time");
    case OBC_PLAN_DAMAGED:
        return obc_fail(error, "%s: a block that the plan needs is damaged; " OBC_REMEDY_FOR_DAMAGE,
                        map->path);
    case OBC_PLAN_READ_FAILED:
        return obc_fail(error, "%s: a read failed; check its disk or card, and try again",
                        map->path);
    case OBC_PLAN_WRITE_FAILED:
        return obc_fail(error, "the route is too long to be stored; plan the ride in parts");
    case OBC_PLAN_WORKING:
    case OBC_PLAN_BAD_REQUEST:
        break;
    }
    return obc_fail(error, "the planner refused the request; check its positions and distances");
}

cJSON *obc_plan_json(const obc_plan_report *report, const obc_route_content *route)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "length_m", route->length_cm / 100.0);
    cJSON_AddNumberToObject(json, "ascent_m", route->ascent_m);
    cJSON_AddNumberToObject(json, "pushed_m", report->result.pushed_cm / 100.0);
    cJSON_AddNumberToObject(json, "cost", report->result.cost);
    cJSON_AddBoolToObject(json, "exact", report->result.is_exact);
    cJSON_AddNumberToObject(json, "bytes_read", (double)report->bytes_read);
    cJSON *points = cJSON_AddArrayToObject(json, "points");
    for (size_t i = 0; i < route->course.points.count; i++) {
        const obc_point at = route->course.points.items[i].position_udeg;
        cJSON_AddItemToArray(points, cJSON_CreateDoubleArray(
                                         (double[]){at.y / 1e6, obc_longitude_degrees(at.x)}, 2));
    }
    cJSON *cues = cJSON_AddArrayToObject(json, "cues");
    for (size_t i = 0; i < route->cues.count; i++) {
        cJSON *cue = cJSON_CreateObject();
        obc_cue_add_to_json(&route->cues.items[i], cue);
        cJSON_AddItemToArray(cues, cue);
    }
    return json;
}
