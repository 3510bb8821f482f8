/* Makes a route of any length, and prints as JSON what it adds to a frame. */
#include <math.h>

#include "clock.h"
#include "host/codec/json.h"
#include "host/frames/frame_spec.h"
#include "host/os/cli.h"
#include "host/routes/course_file.h"

/* A winding road eastwards, with a point every 15 m. */
static GBytes *winding_route(size_t point_count)
{
    g_auto(obc_course) course = {0};
    double x = 0;
    double y = 0;
    for (size_t i = 0; i < point_count; i++) {
        const double turn =
            0.6 * sin((double)i / 9) + 0.5 * sin((double)i / 310) + 0.6 * sin((double)i / 9000);
        vec_push(&course.points,
                 (obc_trackpoint){{(int32_t)x, (int32_t)y}, OBCM_NO_HEIGHT, i == 0});
        x += 134.75 * cos(turn);
        y += 134.75 * sin(turn);
    }
    return obc_route_compile(&course, "route", NULL);
}

static void visit_nothing(void *source, const obc_query *query, obc_faults *faults)
{
    (void)source;
    (void)query;
    (void)faults;
}

static obc_status decode_nothing(void *source, uint32_t lod, obc_token token,
                                 obc_geometry *geometry)
{
    (void)source;
    (void)lod;
    (void)token;
    (void)geometry;
    return OBC_ERR_ARGUMENT;
}

/* The overlay alone, over an empty map: the mean of the best times along the route. */
static double route_frame_us(obc_route_file *route, obc_aim aim)
{
    enum { PLACES = 20, RUNS = 50 };
    static obc_renderer renderer;
    static uint8_t pixels[OBC_PANEL_WIDTH_PX * OBC_PANEL_HEIGHT_PX];
    obc_scene blank;
    obc_scene_init(&blank);
    blank.visit = visit_nothing;
    blank.decode = decode_nothing;

    obc_frame_spec spec;
    obc_frame_spec_init(&spec);
    spec.aim = aim;
    spec.ride.route = route;
    spec.mpp = aim == OBC_AIM_ROUTE ? 0 : 1;
    const obc_overlay overlay = {.route = obc_route_of(route)};
    obc_surface surface;
    obc_surface_init(&surface, OBC_PIXELS_RGB222, pixels, OBC_PANEL_WIDTH_PX, OBC_PANEL_HEIGHT_PX);
    double total_us = 0;
    for (uint32_t place = 0; place < PLACES; place++) {
        const obc_pose pose =
            obc_track_pose(&route->track, overlay.route->length_cm / (PLACES + 4) * (place + 2));
        spec.lat_deg = pose.at.y / 1e6;
        spec.lon_deg = pose.at.x / 1e6;
        const obc_camera camera = obc_frame_spec_camera(&spec, &blank);
        const obc_status status = obc_render_begin(&renderer, &blank, &camera, OBC_MODE_BUDGET);
        g_assert(status == OBC_OK);
        double best_us = G_MAXDOUBLE;
        for (size_t i = 0; i < RUNS; i++) {
            const double start_us = now_us();
            obc_overlay_draw(&renderer, &overlay, &surface);
            best_us = fmin(best_us, now_us() - start_us);
        }
        total_us += best_us;
    }
    return total_us / PLACES;
}

static bool measure(size_t point_count, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = winding_route(point_count);
    if (!g_file_set_contents(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
                             error))
        return false;
    g_autoptr(obc_route_file) route = obc_route_file_open(path, error);
    if (!route || !obc_route_file_load_track(route, error))
        return false;

    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "length_km", obc_route_of(route)->length_cm / 1e5);
    cJSON_AddNumberToObject(json, "riding_us", route_frame_us(route, OBC_AIM_POSITION));
    cJSON_AddNumberToObject(json, "whole_us", route_frame_us(route, OBC_AIM_ROUTE));
    obc_json_print_line(json, stdout);
    return true;
}

int main(int argc, char **argv)
{
    g_set_prgname("bench-route");
    GError *error = NULL;
    int64_t point_count = 0;
    if (argc != 3)
        obc_set_error(&error, OBC_MISUSED, "expected POINTS OUTPUT.obcr");
    else if (obc_cli_integer("POINTS", argv[1], 2, 1000000, &point_count, &error))
        measure((size_t)point_count, argv[2], &error);
    return obc_cli_finish(error);
}
