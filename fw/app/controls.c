#include "app/controls.h"

#include "app/clamp.h"
#include "app/port.h"
#include "obc/ground.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define HEADING_UP_ANCHOR 0.75F

static const float ZOOM_MPP[] = {0.25F, 0.5F, 1,   2,   4,    8,    15,    30,
                                 60,    120,  250, 500, 1500, 5000, 20000, 150000};
static const uint32_t SKIP_M[] = {100,  200,  300,  400,  600,  800,   1000,
                                  1500, 2000, 3000, 5000, 7000, 10000, 20000};

enum { HALF_TURN_UDEG = 180000000, TURN_UDEG = 360000000 };
enum { RIDING_ZOOM = 3, FIRST_SKIP_STEP = 3, PAN_PX = 80, DETOUR_VIEW_PX = 170 };

static uint32_t stepped(uint32_t index, bool is_up, uint32_t count)
{
    return (uint32_t)clamp((int64_t)index + (is_up ? 1 : -1), 0, count - 1);
}

/* Gives the same meridian as the longitude that is within 180 degrees of another. */
static int32_t longitude_near(int32_t lon_udeg, int32_t near_udeg)
{
    while (lon_udeg - near_udeg >= HALF_TURN_UDEG)
        lon_udeg -= TURN_UDEG;
    while (lon_udeg - near_udeg < -HALF_TURN_UDEG)
        lon_udeg += TURN_UDEG;
    return lon_udeg;
}

static obc_point halfway(obc_point a, obc_point b)
{
    return (obc_point){a.x + (b.x - a.x) / 2, a.y + (b.y - a.y) / 2};
}

static obc_point map_centre(const catalog *files)
{
    const obc_box bounds = catalog_map_bounds(files);
    return halfway(bounds.min, bounds.max);
}

static uint32_t zoom_to_fit(obc_point from_udeg, obc_point to_udeg, int32_t room_px)
{
    const float length_m = (float)obc_distance_cm(from_udeg, to_udeg) / 100;
    uint32_t zoom = 0;
    while (zoom + 1 < COUNT(ZOOM_MPP) && ZOOM_MPP[zoom] * (float)room_px < length_m)
        zoom++;
    return zoom;
}

/* It measures from the centre, as the shorter way between a world map's edges is no way at all. */
static uint32_t zoom_to_show_map(const catalog *files)
{
    const obc_point centre = map_centre(files);
    const obc_point corner = catalog_map_bounds(files).min;
    const uint32_t across = zoom_to_fit(centre, (obc_point){corner.x, centre.y}, APP_WIDTH_PX / 2);
    const uint32_t down = zoom_to_fit(centre, (obc_point){centre.x, corner.y}, APP_HEIGHT_PX / 2);
    return across > down ? across : down;
}

void controls_reset_zoom(controls *state, const catalog *files, const journey *trip)
{
    if (state->mode != MODE_PAN)
        state->zoom = journey_position(trip) ? RIDING_ZOOM : zoom_to_show_map(files);
}

static void aim(obc_camera *camera, obc_point at_udeg)
{
    camera->lon_ndeg = longitude_near(at_udeg.x, 0) * INT64_C(1000);
    camera->lat_ndeg = at_udeg.y * INT64_C(1000);
}

static uint32_t rejoin_cm(const controls *state, const obc_route *route, const journey *trip)
{
    const int64_t ahead_cm = trip->follower.progress_cm + SKIP_M[state->skip_step] * INT64_C(100);
    return (uint32_t)clamp(ahead_cm, 0, obc_route_length_cm(route));
}

/* Shows both the rider and the place where the route is joined again. */
static void frame_detour(obc_camera *camera, const obc_route *route, uint32_t along_cm,
                         obc_point rider_udeg)
{
    obc_point rejoin;
    if (obc_route_locate(route, along_cm, &rejoin) != OBC_OK)
        return;
    rejoin.x = longitude_near(rejoin.x, rider_udeg.x);
    aim(camera, halfway(rider_udeg, rejoin));
    camera->anchor_y = 0.45F; /* this keeps both clear of the detour's panel */
    camera->mpp = ZOOM_MPP[zoom_to_fit(rider_udeg, rejoin, DETOUR_VIEW_PX)];
}

obc_camera controls_camera(const controls *state, const catalog *files, const journey *trip)
{
    const obc_point *rider_udeg = journey_position(trip);
    const obc_route *route = catalog_route_of(&files->route);
    obc_camera camera = state->panned;
    if (state->mode != MODE_PAN) {
        obc_camera_init(&camera, APP_WIDTH_PX, APP_HEIGHT_PX);
        aim(&camera, rider_udeg ? *rider_udeg : map_centre(files));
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
    overlay.trail = trip->trail;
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

static bool holds(obc_box bounds, obc_point at_udeg)
{
    const int32_t lon_udeg = longitude_near(at_udeg.x, halfway(bounds.min, bounds.max).x);
    return lon_udeg >= bounds.min.x && lon_udeg <= bounds.max.x && at_udeg.y >= bounds.min.y &&
           at_udeg.y <= bounds.max.y;
}

static void start_panning(controls *state, const catalog *files, const journey *trip)
{
    const obc_point *rider_udeg = journey_position(trip);
    state->panned = controls_camera(state, files, trip);
    state->mode = MODE_PAN;
    /* A rider who is outside the map could hardly find it by panning, so start in its centre. */
    if (rider_udeg && !holds(catalog_map_bounds(files), *rider_udeg))
        aim(&state->panned, map_centre(files));
}

static void apply_to_following(controls *state, gesture made, const catalog *files,
                               const journey *trip)
{
    const bool is_hold = made.kind == GESTURE_HOLD;
    if (made.button == 0 && is_hold) {
        state->theme = (files->theme + 1) % obcm_theme_count(files->map);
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
    state->panned.mpp = ZOOM_MPP[state->zoom];
    obc_camera_pan(&state->panned, step_px);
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
    state->zoom = (uint32_t)clamp((int64_t)state->zoom - closer, 0, COUNT(ZOOM_MPP) - 1);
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

static void start_route(controls *state, const catalog *files, journey *trip)
{
    state->followed_route_id = catalog_id(files, CARD_SLOT_ROUTE);
    journey_start_route(trip, catalog_route_of(&files->route));
}

static void apply_to_list(controls *state, uint32_t button, catalog *files, journey *trip)
{
    const uint32_t count = files->route_count + 1;
    if (button < 2) {
        state->list_position = (state->list_position + (button == 1 ? 1 : count - 1)) % count;
        return;
    }
    card_entry entry = {0};
    /* If the card falters just now, the list stays open, and the rider can press again. */
    if (button == 2 && state->list_position > 0 &&
        !catalog_find_route(files, state->list_position - 1, &entry))
        return;
    state->mode = MODE_FOLLOW;
    if (button == 3)
        return;
    state->has_chosen_route = true;
    state->chosen_route = entry;
    files->route.is_open = state->list_position > 0 && catalog_open(files, CARD_SLOT_ROUTE, &entry);
    start_route(state, files, trip);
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

void controls_leave_menus(controls *state)
{
    if (state->mode != MODE_PAN)
        state->mode = MODE_FOLLOW;
}

/* Returns the position in the list of the route to follow, or 0 if there is none. */
static uint32_t find_chosen_route(const controls *state, catalog *files, card_entry *entry)
{
    const bool wants_none = state->has_chosen_route && state->chosen_route.path_id == 0;
    const bool takes_any = files->is_count_whole && files->route_count == 1 && !wants_none;
    uint32_t position = 0;
    for (bool more = catalog_next(files, true, entry); more;
         more = catalog_next(files, false, entry)) {
        if (catalog_slot_for(entry) != CARD_SLOT_ROUTE)
            continue;
        position++;
        if (takes_any || entry->path_id == state->chosen_route.path_id)
            return position;
    }
    return 0;
}

void controls_restore_route(controls *state, catalog *files, journey *trip)
{
    card_entry entry;
    const uint32_t position = find_chosen_route(state, files, &entry);
    if (state->mode != MODE_ROUTES || state->list_position > files->route_count)
        state->list_position = position;
    if (files->route.is_open)
        return;
    if (position > 0) {
        state->chosen_route = entry;
        catalog_open(files, CARD_SLOT_ROUTE, &entry);
    }
    /* After a failed read the route may yet turn up, so the choice and the progress are kept. */
    if (!files->route.is_open && files->has_failed_read)
        return;
    if (position == 0)
        state->chosen_route = (card_entry){0};
    if (catalog_id(files, CARD_SLOT_ROUTE) != state->followed_route_id)
        start_route(state, files, trip);
}
