#include "host/frames/guidance.h"

/* Returns NULL if the route has turns of its own, or if the map cannot give any. */
static obc_route_file *find_cues(const obc_route_file *file, obc_map_file *map, GError **error)
{
    const obc_route *route = obc_route_of(file);
    if (!obc_route_needs_cues(route) || !map->format->is_ours)
        return NULL;
    byte_list written = {0};
    g_autofree void *memory = g_malloc(OBC_PLANNER_BYTES);
    obc_planner *planner = obc_planner_in(memory, OBC_PLANNER_BYTES);
    obc_plan_start(planner, &map->map,
                   &(obc_plan_request){.task = OBC_PLAN_CUE_SHEET,
                                       .route = route,
                                       .to_cm = route->length_cm,
                                       .output = obc_route_output_to(&written)});
    obc_plan_state state = OBC_PLAN_WORKING;
    while (state == OBC_PLAN_WORKING)
        state = obc_plan_step(planner);
    g_autoptr(GBytes) bytes = g_bytes_new_take(written.items, written.count);
    if (state == OBC_PLAN_DAMAGED || state == OBC_PLAN_READ_FAILED)
        obc_fail(error, "%s or %s is damaged; copy or build it again", map->path, file->path);
    return state == OBC_PLAN_DONE ? obc_route_file_from_bytes(file->path, bytes, error) : NULL;
}

static void guide(obc_ride *ride, const obc_route_file *sheet)
{
    obc_guidance *guidance = &ride->guidance;
    guidance->to_go_cm = obc_route_of(ride->route)->length_cm - ride->progress_cm;
    obc_route_next_cue(obc_route_of(ride->route), ride->progress_cm, &guidance->cue);
    obc_cue found;
    obc_route_next_cue(sheet ? obc_route_of(sheet) : NULL, ride->progress_cm, &found);
    if (found.along_cm < guidance->cue.along_cm)
        guidance->cue = found;
    if (guidance->cue.along_cm == OBC_NO_CUE)
        guidance->cue = (obc_cue){.along_cm = guidance->to_go_cm, .turn = OBC_TURN_ARRIVE};
    else
        guidance->cue.along_cm -= ride->progress_cm;
    if (ride->overlay.off_route_cm >= OBC_OFF_ROUTE_CM)
        guidance->state = OBC_GUIDE_OFF_ROUTE;
    else
        guidance->state =
            guidance->to_go_cm <= OBC_ARRIVED_CM ? OBC_GUIDE_ARRIVED : OBC_GUIDE_TO_CUE;
}

static void close_sheet(void *sheet)
{
    if (sheet)
        obc_route_file_close(sheet);
}

bool obc_camera_script_guide(obc_camera_script *script, obc_map_file *map, GError **error)
{
    g_autoptr(GHashTable) sheets = g_hash_table_new_full(NULL, NULL, NULL, close_sheet);
    for (size_t i = 0; i < script->specs.count && !*error; i++) {
        obc_ride *ride = &script->specs.items[i].ride;
        if (!ride->is_guided)
            continue;
        ride->guidance.has_speed |= ride->overlay.rider.state == OBC_RIDER_STATIONARY;
        if (!ride->has_progress || obc_route_of(ride->route)->length_cm == 0)
            continue;
        if (!g_hash_table_contains(sheets, ride->route))
            g_hash_table_insert(sheets, ride->route, find_cues(ride->route, map, error));
        guide(ride, g_hash_table_lookup(sheets, ride->route));
    }
    return !*error;
}
