#include "app/controls.h"

#include "app/port.h"
#include "app/words.h"
#include "base/ground.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define HEADING_UP_ANCHOR 0.75F

static const float ZOOM_MPP[] = {0.25F, 0.5F, 1,   2,   4,    8,    15,    30,
                                 60,    120,  250, 500, 1500, 5000, 20000, 150000};
static const uint32_t SKIP_M[] = {100,  200,  300,  400,  600,  800,   1000,
                                  1500, 2000, 3000, 5000, 7000, 10000, 20000};

enum { RIDING_ZOOM = 3, FIRST_SKIP_STEP = 3, PAN_PX = 80, DETOUR_VIEW_PX = 170 };

static uint32_t stepped(uint32_t index, bool is_up, uint32_t count)
{
    return (uint32_t)obc_clamp((int32_t)index + (is_up ? 1 : -1), 0, (int32_t)count - 1);
}

static uint32_t zoom_to_fit(uint32_t length_udeg, int32_t room_px)
{
    uint32_t zoom = 0;
    while (zoom + 1 < COUNT(ZOOM_MPP) &&
           ZOOM_MPP[zoom] * (float)room_px < (float)length_udeg * OBC_METRES_PER_UDEG)
        zoom++;
    return zoom;
}

static uint32_t zoom_to_show(obc_box bounds)
{
    const obc_point centre = obc_box_centre(bounds);
    const uint32_t width_udeg = obc_ground_distance_udeg((obc_point){bounds.min.x, centre.y},
                                                         (obc_point){bounds.max.x, centre.y});
    const uint32_t across = zoom_to_fit(width_udeg, APP_WIDTH_PX);
    const uint32_t down = zoom_to_fit(obc_separation(bounds.min.y, bounds.max.y), APP_HEIGHT_PX);
    return across > down ? across : down;
}

void controls_reset_zoom(controls *state, const catalog *files, const journey *trip)
{
    if (state->mode != MODE_PAN)
        state->zoom = journey_position(trip) ? RIDING_ZOOM : zoom_to_show(files->map.scene.bounds);
}

static void aim(obc_camera *camera, obc_point at_udeg)
{
    camera->lon_ndeg = obc_longitude_near(at_udeg.x, 0) * INT64_C(1000);
    camera->lat_ndeg = obc_clamp(at_udeg.y, -OBC_POLE_UDEG, OBC_POLE_UDEG) * INT64_C(1000);
}

static uint32_t rejoin_cm(const controls *state, const obc_route *route, const journey *trip)
{
    const int64_t ahead_cm = trip->follower.progress_cm + SKIP_M[state->skip_step] * INT64_C(100);
    return (uint32_t)obc_clamp64(ahead_cm, 0, route->length_cm);
}

/* Shows both the rider and the place where the route is joined again. */
static void frame_detour(obc_camera *camera, const obc_route *route, uint32_t along_cm,
                         obc_point rider_udeg)
{
    obc_faults faults = {0};
    obc_point rejoin;
    if (!obc_route_locate(route, along_cm, &rejoin, &faults))
        return;
    rejoin.x = obc_longitude_near(rejoin.x, rider_udeg.x);
    aim(camera, obc_point_between(rider_udeg, rejoin, 1, 2));
    camera->anchor_y = 0.45F; /* clear of the chooser's panel */
    camera->mpp =
        ZOOM_MPP[zoom_to_fit(obc_ground_distance_udeg(rider_udeg, rejoin), DETOUR_VIEW_PX)];
}

obc_camera controls_camera(const controls *state, const catalog *files, const journey *trip)
{
    const obc_point *rider_udeg = journey_position(trip);
    const obc_route *route = catalog_route_of(&files->route);
    obc_camera camera = state->panned;
    if (state->mode != MODE_PAN) {
        obc_camera_init(&camera, APP_WIDTH_PX, APP_HEIGHT_PX);
        aim(&camera, rider_udeg ? *rider_udeg : obc_box_centre(files->map.scene.bounds));
        if (rider_udeg && state->is_heading_up) {
            camera.heading_mdeg = trip->rider.course_mdeg;
            camera.anchor_y = HEADING_UP_ANCHOR;
        }
    }
    camera.mpp = ZOOM_MPP[state->zoom];
    if (state->mode == MODE_DETOUR && route && rider_udeg)
        frame_detour(&camera, route, rejoin_cm(state, route, trip), *rider_udeg);
    return camera;
}

obc_overlay controls_overlay(const controls *state, const catalog *files, const journey *trip)
{
    obc_overlay overlay;
    obc_overlay_init(&overlay);
    overlay.route = catalog_route_of(&files->route);
    overlay.trail = &trip->trail;
    overlay.rider = trip->rider;
    overlay.shows_hud = true;
    overlay.is_panning = state->mode == MODE_PAN;
    if (!overlay.route)
        return overlay;
    const bool is_choosing = state->mode == MODE_DETOUR;
    overlay.skip_from_cm = is_choosing ? trip->follower.progress_cm : trip->skip_from_cm;
    overlay.skip_to_cm = is_choosing ? rejoin_cm(state, overlay.route, trip) : trip->skip_to_cm;
    if (trip->has_fix && overlay.skip_to_cm == 0)
        overlay.off_route_cm = trip->follower.off_route_cm;
    return overlay;
}

static void start_panning(controls *state, const catalog *files, const journey *trip)
{
    const obc_box bounds = files->map.scene.bounds;
    const obc_point *rider = journey_position(trip);
    state->panned = controls_camera(state, files, trip);
    state->mode = MODE_PAN;
    /* From far away nobody would find the map. */
    if (rider && !obc_box_touches(obc_box_near((obc_box){*rider, *rider}, bounds), bounds))
        aim(&state->panned, obc_box_centre(bounds));
}

static void apply_to_following(controls *state, gesture made, const catalog *files,
                               const journey *trip)
{
    const bool is_hold = made.kind == GESTURE_HOLD;
    if (made.button == 0 && is_hold) {
        state->theme = (files->map.theme + 1U) % files->map.theme_count;
    } else if (made.button < 2) {
        state->zoom = stepped(state->zoom, made.button == 1, COUNT(ZOOM_MPP));
    } else if (made.button == 2 && !is_hold) {
        start_panning(state, files, trip);
    } else if (made.button == 3 && !is_hold) {
        state->is_heading_up = !state->is_heading_up;
    } else if (made.button == 3) {
        state->mode = MODE_ROUTES;
    } else if (files->route.is_open && journey_position(trip)) {
        state->mode = MODE_DETOUR;
        state->skip_step = FIRST_SKIP_STEP;
    }
}

static void pan_by(controls *state, obc_point step_px)
{
    obc_camera *camera = &state->panned;
    obc_viewport view;
    camera->mpp = ZOOM_MPP[state->zoom];
    if (obc_viewport_init(&view, camera, 0) != OBC_OK)
        return;
    const obc_point to = {((int32_t)(camera->anchor_x * APP_WIDTH_PX) + step_px.x) * OBC_SUBPX,
                          ((int32_t)(camera->anchor_y * APP_HEIGHT_PX) + step_px.y) * OBC_SUBPX};
    aim(camera, obc_viewport_to_ground(&view, to));
}

static void apply_to_panning(controls *state, gesture made)
{
    static const obc_point steps_px[APP_BUTTON_COUNT] = {
        {-PAN_PX, 0}, {PAN_PX, 0}, {0, -PAN_PX}, {0, PAN_PX}};
    if (made.kind != GESTURE_HOLD)
        pan_by(state, steps_px[made.button]);
    else if (made.button < 2)
        state->zoom = stepped(state->zoom, made.button == 1, COUNT(ZOOM_MPP));
    else
        state->mode = MODE_FOLLOW;
}

void controls_steer(controls *state, obc_point drag_px, int32_t closer, const catalog *files,
                    const journey *trip)
{
    if (state->mode != MODE_FOLLOW && state->mode != MODE_PAN)
        return;
    state->zoom = (uint32_t)obc_clamp((int32_t)state->zoom - closer, 0, COUNT(ZOOM_MPP) - 1);
    if (drag_px.x == 0 && drag_px.y == 0)
        return;
    if (state->mode == MODE_FOLLOW)
        start_panning(state, files, trip);
    pan_by(state, (obc_point){-drag_px.x, -drag_px.y});
}

static void apply_to_detour(controls *state, uint32_t button, const catalog *files, journey *trip)
{
    if (button < 2) {
        state->skip_step = stepped(state->skip_step, button == 1, COUNT(SKIP_M));
        return;
    }
    const obc_overlay shown = controls_overlay(state, files, trip);
    journey_skip(trip, button == 2 ? shown.skip_from_cm : 0, button == 2 ? shown.skip_to_cm : 0);
    state->mode = MODE_FOLLOW;
}

static void apply_to_list(controls *state, uint32_t button, catalog *files, journey *trip)
{
    const uint32_t count = files->route_count + 1;
    if (button < 2) {
        state->list_position = (state->list_position + (button == 1 ? 1 : count - 1)) % count;
        return;
    }
    state->mode = MODE_FOLLOW;
    if (button == 3)
        return;
    state->has_chosen_route = true;
    files->route.is_open = false;
    if (state->list_position > 0 &&
        catalog_find_route(files, state->list_position - 1, &state->chosen_route))
        catalog_open(files, CARD_SLOT_ROUTE, &state->chosen_route);
    else
        state->chosen_route = (card_entry){0};
    journey_start_route(trip, catalog_route_of(&files->route));
}

void controls_apply(controls *state, gesture made, catalog *files, journey *trip)
{
    switch (state->mode) {
    case MODE_FOLLOW:
        apply_to_following(state, made, files, trip);
        break;
    case MODE_PAN:
        apply_to_panning(state, made);
        break;
    case MODE_DETOUR:
        apply_to_detour(state, made.button, files, trip);
        break;
    case MODE_ROUTES:
        apply_to_list(state, made.button, files, trip);
        break;
    }
}

void controls_restore_route(controls *state, catalog *files, journey *trip)
{
    const card_entry before = state->chosen_route;
    const bool takes_any = files->route_count == 1 && (!state->has_chosen_route || before.stem[0]);
    files->route.is_open = false;
    state->chosen_route = (card_entry){0};
    state->list_position = 0;
    if (state->mode != MODE_PAN)
        state->mode = MODE_FOLLOW;

    card_entry entry;
    uint32_t position = 0;
    for (bool more = catalog_next(files, true, &entry); more && state->list_position == 0;
         more = catalog_next(files, false, &entry)) {
        if (catalog_slot_for(&entry) != CARD_SLOT_ROUTE)
            continue;
        position++;
        if (takes_any || words_equal(entry.stem, before.stem)) {
            state->chosen_route = entry;
            state->list_position = position;
            catalog_open(files, CARD_SLOT_ROUTE, &entry);
        }
    }
    if (!words_equal(state->chosen_route.stem, before.stem) ||
        state->chosen_route.size_bytes != before.size_bytes)
        journey_start_route(trip, catalog_route_of(&files->route));
}
