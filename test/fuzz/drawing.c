#include "base/ground.h"
#include "fuzz/target.h"
#include "host/frames/camera_script.h"
#include "host/frames/frame_context.h"
#include "inspect/inspect.h"

enum { SIDE_PX = 48, MOST_SHOTS = 3, MOST_PIXELS = 200000 };

static obc_map_file *tiny_map(void)
{
    static obc_map_file *map;
    return map = map ? map : obc_map_file_open("../tiny.obcm", NULL);
}

static obc_shot shot_at(obc_point at_udeg, double mpp)
{
    obc_shot shot;
    obc_shot_init(&shot);
    shot.width_px = shot.height_px = SIDE_PX;
    shot.aim = OBC_AIM_POSITION;
    shot.lat_deg = at_udeg.y / 1e6;
    shot.lon_deg = obc_longitude_degrees(at_udeg.x);
    shot.mpp = mpp;
    shot.heading_deg = 30;
    return shot;
}

static void draw(const obc_map_file *map, const obc_shot *shots, size_t count,
                 const obc_restyle *restyle)
{
    g_autoptr(obc_studio) studio = obc_studio_new(map, true, NULL);
    studio->restyle = restyle;
    for (size_t i = 0; i < count; i++) {
        const obc_frame_record frame = obc_studio_draw(studio, &shots[i], false);
        cJSON_Delete(obc_studio_stats(studio, &shots[i], &frame));
        g_free(frame.name);
    }
}

void fuzz_map(fuzz_input input)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(obc_map_file) map = obc_map_file_open_part(fuzz_file(input, "input.obcm"), &error);
    if (!map)
        return;
    const obc_point centre = obc_box_centre(map->scene->bounds);
    obc_shot shots[] = {shot_at(centre, 0.02), shot_at(centre, 1.1), shot_at(centre, 4),
                        shot_at(centre, 0)};
    shots[1].color = OBC_COLOR_MONO;
    shots[2].theme = 1;
    shots[3].aim = OBC_AIM_MAP;
    for (size_t i = 0; i < G_N_ELEMENTS(shots); i++)
        shots[i].name = "a";
    draw(map, shots, G_N_ELEMENTS(shots), NULL);
    if (!map->upstream)
        obcm_covers(&map->map, centre, &(bool){false});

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
    const obc_route *line = obc_route_of(route);
    obc_point at = line->bounds.min;
    obc_route_locate(line, line->length_cm / 3, &at, &(obc_faults){0});
    at.y = obc_clamp(at.y, -OBC_POLE_UDEG, OBC_POLE_UDEG);
    at.x %= OBC_TURN_UDEG;

    obc_shot shots[] = {shot_at(at, 1), shot_at(at, 0)};
    obc_follower follower;
    obc_follower_init(&follower, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(shots); i++) {
        shots[i].name = "a";
        shots[i].ride.route = route;
        shots[i].ride.overlay.rider = (obc_rider){OBC_RIDER_MOVING, at, 0};
        shots[i].ride.overlay.shows_hud = true;
        obc_ride_follow(&shots[i].ride, &follower);
    }
    shots[1].aim = OBC_AIM_ROUTE;
    shots[1].ride.overlay.skip_to_cm = line->length_cm / 2;
    if (obc_route_file_load_track(route, &error)) {
        shots[1].ride.trail = route;
        obc_track_pose(&route->track, line->length_cm / 2);
    }
    draw(tiny_map(), shots, G_N_ELEMENTS(shots), NULL);
}

void fuzz_style(fuzz_input input)
{
    g_autoptr(GError) error = NULL;
    g_autofree obc_restyle *trial = g_new0(obc_restyle, 1);
    obc_shot shot = shot_at(obc_box_centre(tiny_map()->scene->bounds), 1);
    shot.name = "a";
    if (obc_restyle_open(trial, fuzz_file(input, "input.json"), tiny_map(), &error))
        draw(tiny_map(), &shot, 1, trial);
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
    for (size_t i = 0; i < MIN(script.shots.count, MOST_SHOTS); i++) {
        const obc_shot *shot = &script.shots.items[i];
        if (shot->width_px * shot->height_px <= MOST_PIXELS / shot->supersample / shot->supersample)
            draw(tiny_map(), shot, 1, NULL);
    }
}
