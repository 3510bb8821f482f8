#include "base/ground.h"
#include "chart/pick.h"
#include "fuzz/target.h"
#include "host/frames/camera_script.h"
#include "host/frames/frame_context.h"
#include "inspect/inspect.h"
#include "obc/find.h"
#include "obc/plan.h"

enum { SIDE_PX = 48, MOST_FRAMES = 3, MOST_PIXELS = 200000 };

static obc_map_file *tiny_map(void)
{
    static obc_map_file *map;
    return map = map ? map : obc_map_file_open("../tiny.obcm", NULL);
}

static obc_frame_spec spec_at(obc_point at_udeg, double mpp)
{
    obc_frame_spec spec;
    obc_frame_spec_init(&spec);
    spec.width_px = spec.height_px = SIDE_PX;
    spec.aim = OBC_AIM_POSITION;
    spec.lat_deg = at_udeg.y / 1e6;
    spec.lon_deg = obc_longitude_degrees(at_udeg.x);
    spec.mpp = mpp;
    spec.heading_deg = 30;
    return spec;
}

static void draw(const obc_map_file *map, const obc_frame_spec *specs, size_t count,
                 const obc_restyle *restyle)
{
    g_autoptr(obc_frame_context) context = obc_frame_context_new(map, true, NULL);
    context->restyle = restyle;
    for (size_t i = 0; i < count; i++) {
        const obc_frame_record frame = obc_frame_draw(context, &specs[i], false);
        cJSON_Delete(obc_frame_stats_json(context, &specs[i], &frame));
        g_free(frame.name);
    }
}

static void search(obcm_map *map, obc_point near_udeg)
{
    static const char *const texts[] = {NULL, "k", "kat", "simon katu", "h k"};
    static uint8_t memory[OBC_FINDER_BYTES];
    obc_finder *finder = obc_finder_in(memory, sizeof memory);
    obc_found results[3];
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        const obc_find_request request = {.text = texts[i],
                                          .kinds = texts[i] ? 0 : OBC_FIND_BIT(OBC_FIND_FOOD),
                                          .has_position = i % 2 == 0,
                                          .position_udeg = near_udeg,
                                          .results = results,
                                          .capacity = G_N_ELEMENTS(results)};
        obc_find_start(finder, map, &request);
        while (obc_find_step(finder) == OBC_FIND_WORKING)
            continue;
    }
}

static void plan(obcm_map *map, obc_plan_request request, byte_list *written)
{
    static uint8_t memory[OBC_PLANNER_BYTES];
    obc_planner *planner = obc_planner_in(memory, sizeof memory);
    written->count = 0;
    request.output = obc_route_output_to(written);
    obc_plan_start(planner, map, &request);
    while (obc_plan_step(planner) == OBC_PLAN_WORKING)
        continue;
}

/* Plans across the map, and then does each task that takes a route with the result. */
static void plan_rides(obcm_map *map, obc_box bounds, obc_profile profile)
{
    const obc_point stops[] = {obc_box_centre(bounds), bounds.min, bounds.max};
    obc_plan_request request = {.profile = profile, .stops_udeg = stops + 1, .stop_count = 2};
    byte_list written = {0};
    plan(map, request, &written);
    g_autoptr(GBytes) bytes = g_bytes_new(written.items, written.count);
    g_autoptr(GError) error = NULL;
    g_autoptr(obc_route_file) ride = obc_route_file_from_bytes("ride", bytes, &error);
    for (request.task = OBC_PLAN_DETOUR; ride && request.task <= OBC_PLAN_CUES; request.task++) {
        request.route = obc_route_of(ride);
        request.stops_udeg = stops;
        request.from_cm = request.route->length_cm / 3;
        request.to_cm = request.route->length_cm / 2;
        plan(map, request, &written);
    }
    vec_free(&written);
}

void fuzz_chart(fuzz_input input)
{
    static obc_library *library;
    g_autoptr(GError) error = NULL;
    library = library ? library : obc_library_open(NULL, &error);
    g_autoptr(obc_map_file) map = obc_map_file_open(fuzz_file(input, "input.obcm"), &error);
    g_autoptr(obc_frame_context) context = map ? obc_frame_context_new(map, true, &error) : NULL;
    if (!context || !obc_frame_context_use_library(context, library, &error))
        return;
    const obc_point centre = obc_box_centre(map->scene->bounds);
    for (int32_t mpp = 5; mpp < 100; mpp *= 4) {
        obc_frame_spec spec = spec_at(centre, mpp);
        spec.name = "a";
        spec.width_px = spec.height_px = 4 * SIDE_PX;
        g_free(obc_frame_draw(context, &spec, false).name);
    }
    cJSON_Delete(obc_chart_pick(map, NULL, centre, 5, 2000, &error));
}

void fuzz_map(fuzz_input input)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(obc_map_file) map = obc_map_file_open_part(fuzz_file(input, "input.obcm"), &error);
    if (!map)
        return;
    const obc_point centre = obc_box_centre(map->scene->bounds);
    obc_frame_spec specs[] = {spec_at(centre, 0.02), spec_at(centre, 1.1), spec_at(centre, 4),
                              spec_at(centre, 0)};
    specs[1].color = OBC_COLOR_MONO;
    specs[2].theme = 1;
    /* Contours have their labels far apart, and a small frame would meet none. */
    specs[1].width_px = specs[1].height_px = 6 * SIDE_PX;
    specs[3].aim = OBC_AIM_MAP;
    for (size_t i = 0; i < G_N_ELEMENTS(specs); i++)
        specs[i].name = "a";
    draw(map, specs, G_N_ELEMENTS(specs), NULL);
    if (map->format->is_ours) {
        obcm_covers(&map->map, centre, &(bool){false});
        obcm_height_at(&map->map, centre, &(int32_t){0});
        search(&map->map, centre);
        plan_rides(&map->map, map->scene->bounds,
                   (obc_profile)(input.size / OBCM_SECTOR_BYTES % (OBC_PROFILE_SHORTEST + 1)));
    }

    if (!obc_map_file_is_whole(map, &error))
        return;
    FILE *nowhere = fopen("/dev/null", "w");
    inspect_info(map, input.size % 2, nowhere, &error);
    g_clear_error(&error);
    inspect_dump(map, -1, nowhere, &error);
    g_clear_error(&error);
    inspect_check(map, nowhere, &error);
    fclose(nowhere);
}

void fuzz_route(fuzz_input input)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(obc_route_file) route = obc_route_file_open(fuzz_file(input, "input"), &error);
    if (!route)
        return;
    obcr_set_reversed(&route->reader.file, input.size % 2);
    const obc_route *line = obc_route_of(route);
    obc_point at = line->bounds.min;
    obc_route_locate(line, line->length_cm / 3, &at);
    at.y = obc_clamp(at.y, -OBC_POLE_UDEG, OBC_POLE_UDEG);
    at.x %= OBC_TURN_UDEG;

    obc_frame_spec specs[] = {spec_at(at, 1), spec_at(at, 0)};
    obc_follower follower;
    obc_follower_init(&follower, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(specs); i++) {
        specs[i].name = "a";
        specs[i].ride.route = route;
        specs[i].ride.overlay.rider = (obc_rider){OBC_RIDER_MOVING, at, 0};
        specs[i].ride.overlay.shows_hud = true;
        obc_ride_follow(&specs[i].ride, &follower);
        obc_route_next_cue(line, follower.progress_cm, &specs[i].ride.guidance.cue);
        specs[i].ride.guidance.state = OBC_GUIDE_TO_CUE;
        specs[i].ride.is_guided = true;
    }
    specs[1].aim = OBC_AIM_ROUTE;
    specs[1].ride.overlay.skip_to_cm = line->length_cm / 2;
    if (obc_route_file_load_track(route, &error)) {
        specs[1].ride.trail = route;
        obc_track_pose(&route->track, line->length_cm / 2);
    }
    draw(tiny_map(), specs, G_N_ELEMENTS(specs), NULL);
}

void fuzz_style(fuzz_input input)
{
    g_autoptr(GError) error = NULL;
    g_autofree obc_restyle *trial = g_new0(obc_restyle, 1);
    obc_frame_spec spec = spec_at(obc_box_centre(tiny_map()->scene->bounds), 1);
    spec.name = "a";
    if (obc_restyle_open(trial, fuzz_file(input, "input.json"), tiny_map(), &error))
        draw(tiny_map(), &spec, 1, trial);
    style_clear(&trial->style);
}

void fuzz_cameras(fuzz_input input)
{
    g_autoptr(GError) error = NULL;
    g_auto(obc_camera_script) script = {0};
    if (!obc_camera_script_read(&script, fuzz_file(input, "input.json"), &error) ||
        !obc_camera_script_find_themes(&script, (const char *[]){"day", "night", NULL}, "map",
                                       &error))
        return;
    for (size_t i = 0; i < MIN(script.specs.count, MOST_FRAMES); i++) {
        const obc_frame_spec *spec = &script.specs.items[i];
        if (spec->width_px * spec->height_px <= MOST_PIXELS / spec->supersample / spec->supersample)
            draw(tiny_map(), spec, 1, NULL);
    }
}
