#include "export.h"

#include "host/os/path.h"
#include "host/routes/route_export.h"
#include "obc/ground.h"

enum { SAME_TURN_CM = 2000 };

/* A name without an ending, such as that of a pipe, gets our own format. */
static bool choose_kind(route_export *export, GError **error)
{
    static const struct {
        const char *ending;
        obc_file_kind kind;
    } formats[] = {{".obcr", OBC_FILE_ROUTE},
                   {".gpx", OBC_FILE_GPX},
                   {".fit", OBC_FILE_FIT},
                   {".geojson", OBC_FILE_GEOJSON}};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        export->kind = formats[i].kind;
        if (obc_path_has_ending(export->path, formats[i].ending))
            return true;
    }
    g_autofree char *name = g_path_get_basename(export->path);
    export->kind = OBC_FILE_ROUTE;
    return !strchr(name + 1, '.') ||
           obc_misuse(error, "%s: end a route's name in .obcr, .gpx, .fit or .geojson",
                      export->path);
}

bool export_open(route_export *export, const char *path, GError **error)
{
    *export = (route_export){.path = path, .outputs = obc_outputs_new()};
    if (path && choose_kind(export, error))
        export->file = obc_outputs_open(export->outputs, path, export->kind, error);
    return !*error;
}

static bool has_cue_near(const obc_route_content *route, obc_point at)
{
    for (size_t i = 0; i < route->cues.count; i++) {
        const obc_trackpoint cue = obc_route_content_at(route, route->cues.items[i].along_cm);
        if (obc_distance_cm(cue.position_udeg, at) < SAME_TURN_CM)
            return true;
    }
    return false;
}

/* Other programs show a cue as a waypoint, so a turn that the ride already had as one would be
 * announced twice. The result shares all but its list of waypoints with the route. */
static obc_route_content without_doubled_turns(const obc_route_content *route)
{
    obc_route_content lean = *route;
    lean.course = (obc_course){.points = route->course.points};
    for (size_t i = 0; i < route->course.waypoints.count; i++) {
        const obc_route_waypoint waypoint = route->course.waypoints.items[i];
        if (waypoint.kind != OBC_WAYPOINT_TURN || !has_cue_near(route, waypoint.at_udeg))
            vec_push(&lean.course.waypoints, waypoint);
    }
    return lean;
}

void export_write(const route_export *export, const finished_plan *plan)
{
    if (!export->file)
        return;
    if (export->kind == OBC_FILE_ROUTE) {
        size_t size = 0;
        const void *bytes = g_bytes_get_data(plan->file->bytes, &size);
        fwrite(bytes, 1, size, export->file);
        return;
    }
    g_autofree char *name = g_path_get_basename(export->path);
    g_autofree char *title = g_utf8_make_valid(name, strrchr(name, '.') - name);
    obc_route_content route = without_doubled_turns(&plan->content);
    if (export->kind == OBC_FILE_GPX)
        obc_gpx_write(&route, title, export->file);
    else if (export->kind == OBC_FILE_FIT)
        obc_fit_write(&route, title, export->file);
    else
        obc_json_print_line(obc_route_geojson(&route, OBC_HEIGHTS_IN_POSITIONS), export->file);
    vec_free(&route.course.waypoints);
}

bool export_commit(const route_export *export, GError **error)
{
    if (!obc_flush_stdout(error) || !obc_outputs_commit(export->outputs, error))
        return false;
    if (export->file && !g_str_equal(export->path, "-"))
        obc_note("Wrote %s", export->path);
    return true;
}

void export_clear(route_export *export)
{
    g_clear_pointer(&export->outputs, obc_outputs_free);
}
