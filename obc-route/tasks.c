#include "tasks.h"

#include "base/ground.h"
#include "splice.h"

/* People round a ride's length, so a stretch may overshoot its end by this much. */
enum { OVERSHOOT_CM = 100 };

enum { SAME_WAY_CM = 1000 };

static bool add_cues(planned_ride *planned, obc_profile profile, obc_map_file *map,
                     const obc_route_file *ride, GError **error)
{
    const obc_plan_request request = {
        .task = OBC_PLAN_CUES, .profile = profile, .route = obc_route_of(ride)};
    return planner_run(&planned->whole, request, map, error);
}

/* Plans the part, and then finds the cues of the ride with that part in it. */
static bool replace_part(planned_ride *planned, obc_plan_request request, obc_map_file *map,
                         const obc_route_content *ride, GError **error)
{
    const obc_plan_report *part = &planned->part.report;
    if (!planner_run(&planned->part, request, map, error))
        return false;
    const splice_cut cut = {request.task == OBC_PLAN_DETOUR, part->result.leave_cm,
                            part->result.rejoin_cm};
    g_auto(obc_course) course = splice(ride, cut, &planned->part.content.course.points);
    g_autoptr(GBytes) bytes = obc_route_compile(&course, "the new ride", error);
    g_autoptr(obc_route_file) joined =
        bytes ? obc_route_file_from_bytes("the new ride", bytes, error) : NULL;
    if (!joined || !add_cues(planned, request.profile, map, joined, error))
        return false;
    obc_plan_report *whole = &planned->whole.report;
    whole->result.is_exact = part->result.is_exact;
    whole->result.cost = part->result.cost;
    whole->result.pushed_cm = MAX(whole->result.pushed_cm, part->result.pushed_cm);
    whole->bytes_read += part->bytes_read;
    return true;
}

static bool touches_map(const obc_route_file *ride, const obc_map_file *map)
{
    const obc_box bounds = map->scene->bounds;
    return obc_box_touches(bounds, obc_box_near(obc_route_of(ride)->bounds, bounds));
}

static void warn_of_second_pass(const planned_ride *planned, const obc_plan_request *request)
{
    obc_point middle = {0, 0};
    obc_point nearest = {0, 0};
    obc_route_locate(request->route, request->from_cm / 2 + request->to_cm / 2, &middle);
    const uint32_t along_cm = obc_route_content_nearest_cm(&planned->whole.content, middle);
    obc_route_locate(obc_route_of(planned->whole.file), along_cm, &nearest);
    if (obc_distance_cm(middle, nearest) <= SAME_WAY_CM)
        obc_warn("the new ride still passes the skipped stretch, at its %.0f m; skip that too with "
                 "--skip-m",
                 along_cm / 100.0);
}

bool task_run(planned_ride *planned, const route_options *options, obc_map_file *map,
              const obc_route_file *ride, GError **error)
{
    obc_plan_request request = obc_plan_options_request(&options->plan);
    if (!ride)
        return planner_run(&planned->whole, request, map, error);

    /* Reading it all first means that any damage the planner finds is the map's. */
    g_auto(obc_route_content) content = {0};
    if (!obc_route_file_read(ride, 0, &content, error))
        return false;
    planned->ride_length_cm = content.length_cm;
    request.route = obc_route_of(ride);
    if ((options->skips || options->plan.has_from) && !touches_map(ride, map))
        return obc_fail(error, "%s lies outside %s; use a map that covers it", ride->path,
                        map->path);
    if (options->skips) {
        if (options->skip_from_cm >= content.length_cm ||
            options->skip_to_cm > content.length_cm + OVERSHOOT_CM)
            return obc_fail(error, "--skip-m runs to %.0f m, past the end of %s at %.0f m",
                            options->skip_to_cm / 100.0, ride->path, content.length_cm / 100.0);
        planned->task = request.task = OBC_PLAN_DETOUR;
        request.from_cm = options->skip_from_cm;
        request.to_cm = MIN(options->skip_to_cm, content.length_cm);
    } else if (options->plan.has_from) {
        planned->task = request.task = OBC_PLAN_REJOIN;
        request.from_cm = obc_route_content_nearest_cm(&content, request.stops_udeg[0]);
    } else {
        planned->task = OBC_PLAN_CUES;
        if (!add_cues(planned, request.profile, map, ride, error))
            return false;
        if (!touches_map(ride, map))
            obc_warn("%s lies outside %s, which can add nothing to it", ride->path, map->path);
        return true;
    }
    if (!replace_part(planned, request, map, &content, error))
        return false;
    if (options->skips)
        warn_of_second_pass(planned, &request);
    return true;
}

double task_added_m(const planned_ride *planned)
{
    return ((double)planned->whole.content.length_cm - planned->ride_length_cm) / 100;
}

cJSON *task_json(const planned_ride *planned)
{
    cJSON *json = obc_plan_json(&planned->whole.report, &planned->whole.content);
    if (!planned->part.file)
        return json;
    const obc_plan_report *report = &planned->part.report;
    const bool is_detour = planned->task == OBC_PLAN_DETOUR;
    cJSON *part = cJSON_AddObjectToObject(json, is_detour ? "detour" : "way_back");
    if (is_detour)
        cJSON_AddNumberToObject(part, "leave_m", report->result.leave_cm / 100.0);
    cJSON_AddNumberToObject(part, "rejoin_m", report->result.rejoin_cm / 100.0);
    cJSON_AddNumberToObject(part, "length_m", planned->part.content.length_cm / 100.0);
    if (is_detour)
        cJSON_AddNumberToObject(part, "added_m", task_added_m(planned));
    cJSON_AddNumberToObject(part, "bytes_read", (double)report->bytes_read);
    return json;
}

void planned_ride_clear(planned_ride *planned)
{
    finished_plan_clear(&planned->whole);
    finished_plan_clear(&planned->part);
}
