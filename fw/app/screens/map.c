#include "app/screens/map.h"

#include "app/base/clamp.h"
#include "obc/ground.h"

#define HEADING_UP_ANCHOR 0.75F

static const float ZOOM_MPP[] = {0.25F, 0.5F, 1,   2,   4,    8,    15,    30,
                                 60,    120,  250, 500, 1500, 5000, 20000, 150000};

enum { HALF_TURN_UDEG = 180000000, TURN_UDEG = 360000000 };
enum { RIDING_ZOOM = 3, PAN_PX = 80 };

/* These keep a fitted route clear of the north arrow. */
enum { SIDE_MARGIN_PX = 42, END_MARGIN_PX = 14 };

/* Gives the same meridian as the longitude that is within 180 degrees of another. */
static int32_t longitude_near(int32_t lon_udeg, int32_t near_udeg)
{
    while (lon_udeg - near_udeg >= HALF_TURN_UDEG)
        lon_udeg -= TURN_UDEG;
    while (lon_udeg - near_udeg < -HALF_TURN_UDEG)
        lon_udeg += TURN_UDEG;
    return lon_udeg;
}

static obc_point centre_of(obc_box box)
{
    return (obc_point){box.min.x + (box.max.x - box.min.x) / 2,
                       box.min.y + (box.max.y - box.min.y) / 2};
}

obc_box map_box_with(obc_box box_udeg, obc_point at_udeg)
{
    at_udeg.x = longitude_near(at_udeg.x, centre_of(box_udeg).x);
    return (obc_box){{(int32_t)clamp(at_udeg.x, INT32_MIN, box_udeg.min.x),
                      (int32_t)clamp(at_udeg.y, INT32_MIN, box_udeg.min.y)},
                     {(int32_t)clamp(at_udeg.x, box_udeg.max.x, INT32_MAX),
                      (int32_t)clamp(at_udeg.y, box_udeg.max.y, INT32_MAX)}};
}

/* It measures from the centre, as the shorter way between a world map's edges is no way at all. */
static float mpp_to_fit(obc_box box_udeg, obc_point room_px)
{
    const obc_point centre = centre_of(box_udeg);
    const float across = (float)obc_distance_cm(centre, (obc_point){box_udeg.min.x, centre.y}) /
                         50 / (float)room_px.x;
    const float down = (float)obc_distance_cm(centre, (obc_point){centre.x, box_udeg.min.y}) / 50 /
                       (float)room_px.y;
    return across > down ? across : down;
}

static void aim(obc_camera *camera, obc_point at_udeg)
{
    camera->lon_ndeg = longitude_near(at_udeg.x, 0) * INT64_C(1000);
    camera->lat_ndeg = at_udeg.y * INT64_C(1000);
}

void map_fit(map_picture *picture, obc_box box_udeg, int32_t kept_free_px)
{
    obc_camera *camera = &picture->camera;
    const int32_t height_px = camera->height_px - kept_free_px;
    const float mpp = mpp_to_fit(
        box_udeg, (obc_point){APP_WIDTH_PX - 2 * SIDE_MARGIN_PX, height_px - 2 * END_MARGIN_PX});
    aim(camera, centre_of(box_udeg));
    camera->mpp = mpp > 1 ? mpp : 1;
    camera->anchor_y = (float)height_px / 2 / (float)camera->height_px;
}

void map_reset_zoom(view *state)
{
    if (view_screen(state) == &PAN_SCREEN)
        return;
    const float mpp =
        mpp_to_fit(catalog_map_bounds(&state->bike->files), (obc_point){APP_WIDTH_PX, APP_PAGE_PX});
    for (state->zoom = 0; state->zoom + 1 < COUNT(ZOOM_MPP) && ZOOM_MPP[state->zoom] < mpp;)
        state->zoom++;
    if (journey_position(&state->bike->trip))
        state->zoom = RIDING_ZOOM;
}

static void zoom_in(view *state, int32_t steps)
{
    state->zoom = (uint32_t)clamp((int64_t)state->zoom - steps, 0, COUNT(ZOOM_MPP) - 1);
}

void map_begin_picture(const view *state, map_picture *picture, int32_t top_px, int32_t bottom_px)
{
    const computer *bike = state->bike;
    const obc_point *rider_udeg = journey_position(&bike->trip);
    obc_camera_init(&picture->camera, APP_WIDTH_PX, bottom_px - top_px);
    aim(&picture->camera, rider_udeg ? *rider_udeg : centre_of(catalog_map_bounds(&bike->files)));
    picture->camera.mpp = ZOOM_MPP[state->zoom];
    picture->top_px = top_px;
    obc_overlay_init(&picture->overlay);
    picture->overlay.route = navigation_route(bike);
    picture->overlay.rider = bike->trip.rider;
    picture->overlay.shows_hud = true;
    picture->overlay.units = bike->chosen.units;
}

static void add_ride(const view *state, obc_overlay *overlay)
{
    const guide *lead = &state->bike->lead;
    overlay->trail = state->bike->trip.trail;
    overlay->notice = view_notice(state);
    if (!overlay->route)
        return;
    overlay->detour = lead->legs[LEG_DETOUR].route;
    overlay->way_back = lead->legs[LEG_WAY_BACK].route;
    overlay->off_route_cm = lead->is_off ? lead->nearest.off_route_cm : 0;
}

bool map_aim_at_rider(const view *state, map_picture *picture)
{
    const computer *bike = state->bike;
    map_begin_picture(state, picture, 0, APP_PAGE_PX);
    add_ride(state, &picture->overlay);
    if (!journey_position(&bike->trip))
        return true;
    if (bike->chosen.is_heading_up) {
        picture->camera.heading_mdeg = bike->trip.rider.course_mdeg;
        picture->camera.anchor_y = HEADING_UP_ANCHOR;
    }
    picture->guidance = guide_guidance(&bike->lead);
    picture->guidance.has_speed = bike->trip.has_fix;
    picture->guidance.speed_mm_s = bike->trip.speed_mm_s;
    picture->overlay.guidance = &picture->guidance;
    if (picture->overlay.detour) {
        picture->overlay.skip_from_cm = bike->lead.skip_from_cm;
        picture->overlay.skip_to_cm = bike->lead.legs[LEG_DETOUR].joins_cm;
    }
    return true;
}

static captions label_map(const view *state)
{
    (void)state;
    return (captions){.press = {"Closer", "Wider", "Ride", "Menu"}};
}

/* The holds are short cuts to what the menu has. */
static void press_on_map(view *state, gesture made)
{
    computer *bike = state->bike;
    if (made.kind != GESTURE_HOLD) {
        zoom_in(state, (made.button == 0) - (made.button == 1));
        view_press_on_page(state, made, &RIDE_SCREEN);
    } else if (made.button == 0) {
        computer_next_theme(bike);
    } else if (made.button == 1) {
        bike->chosen.is_heading_up = !bike->chosen.is_heading_up;
        computer_keep_settings(bike);
    } else if (made.button == 3) {
        view_open_routes(state);
    } else {
        view_open_detour(state);
    }
}

const screen MAP_SCREEN = {"follow", true, label_map, press_on_map, map_aim_at_rider, NULL, NULL};

void map_start_panning(view *state)
{
    const obc_point *rider_udeg = journey_position(&state->bike->trip);
    const obc_box bounds = catalog_map_bounds(&state->bike->files);
    map_picture picture;
    map_aim_at_rider(state, &picture);
    /* The panned map has its position in the middle, where the cross is. */
    obc_camera_pan(&picture.camera,
                   (obc_point){0, (APP_PAGE_PX - HOLDS_PX) / 2 -
                                      (int32_t)(picture.camera.anchor_y * APP_PAGE_PX)});
    picture.camera.anchor_y = 0.5F;
    picture.camera.height_px = APP_PAGE_PX - HOLDS_PX;
    /* A rider who is outside the map could hardly find it by panning, so start in its centre. */
    const obc_box with_rider = rider_udeg ? map_box_with(bounds, *rider_udeg) : bounds;
    if (__builtin_memcmp(&with_rider, &bounds, sizeof bounds) != 0)
        aim(&picture.camera, centre_of(bounds));
    state->panned = picture.camera;
    view_show_map(state);
    view_open(state, &PAN_SCREEN, 0);
}

static bool aim_at_panned(const view *state, map_picture *picture)
{
    map_begin_picture(state, picture, 0, APP_PAGE_PX - HOLDS_PX);
    add_ride(state, &picture->overlay);
    picture->camera = state->panned;
    picture->camera.mpp = ZOOM_MPP[state->zoom];
    picture->overlay.is_panning = true;
    return true;
}

static void pan_by(view *state, obc_point step_px)
{
    state->panned.mpp = ZOOM_MPP[state->zoom];
    obc_camera_pan(&state->panned, step_px);
}

void map_steer(view *state, obc_point drag_px, int32_t closer)
{
    if (view_screen(state) != &MAP_SCREEN && view_screen(state) != &PAN_SCREEN)
        return;
    zoom_in(state, closer);
    if (drag_px.x == 0 && drag_px.y == 0)
        return;
    if (view_screen(state) == &MAP_SCREEN)
        map_start_panning(state);
    pan_by(state, (obc_point){-drag_px.x, -drag_px.y});
}

bool map_position_at(const view *state, obc_point at_px, obc_point *position_udeg)
{
    map_picture picture;
    if (view_screen(state) == &MAP_SCREEN)
        map_aim_at_rider(state, &picture);
    else if (view_screen(state) == &PAN_SCREEN)
        aim_at_panned(state, &picture);
    else
        return false;
    obc_camera *camera = &picture.camera;
    if (at_px.x != clamp(at_px.x, 0, APP_WIDTH_PX - 1) ||
        at_px.y != clamp(at_px.y, 0, camera->height_px - 1))
        return false;
    obc_camera_pan(camera,
                   (obc_point){at_px.x - APP_WIDTH_PX / 2,
                               at_px.y - (int32_t)(camera->anchor_y * (float)camera->height_px)});
    *position_udeg = (obc_point){longitude_near((int32_t)(camera->lon_ndeg / 1000), 0),
                                 (int32_t)(camera->lat_ndeg / 1000)};
    return true;
}

static const obc_point CROSS_PX = {APP_WIDTH_PX / 2, (APP_PAGE_PX - HOLDS_PX) / 2};

static captions label_panning(const view *state)
{
    return (captions){{"Left", "Right", "Up", "Down"},
                      {"in", "out", journey_position(&state->bike->trip) ? "go" : NULL, "done"}};
}

static void press_panning(view *state, gesture made)
{
    static const obc_point steps_px[APP_BUTTON_COUNT] = {
        {-PAN_PX, 0}, {PAN_PX, 0}, {0, -PAN_PX}, {0, PAN_PX}};
    obc_point goal_udeg;
    if (made.kind != GESTURE_HOLD)
        pan_by(state, steps_px[made.button]);
    else if (made.button < 2)
        zoom_in(state, made.button == 0 ? 1 : -1);
    else if (journey_position(&state->bike->trip) && map_position_at(state, CROSS_PX, &goal_udeg))
        view_plan_ride(state, "Place on the map", goal_udeg, GOAL_FINISH);
}

static void draw_cross(view *state, painter *page)
{
    (void)state;
    for (int32_t rim_px = 1; rim_px >= 0; rim_px--) {
        const obc_rgb565 color = rim_px ? page->paper : page->ink;
        const int32_t long_px = 8 + rim_px;
        const int32_t short_px = 1 + rim_px;
        paint_fill(page, (obc_point){CROSS_PX.x - long_px, CROSS_PX.y - short_px},
                   (obc_point){2 * long_px, 2 * short_px}, color);
        paint_fill(page, (obc_point){CROSS_PX.x - short_px, CROSS_PX.y - long_px},
                   (obc_point){2 * short_px, 2 * long_px}, color);
    }
}

const screen PAN_SCREEN = {"pan",         true,       label_panning, press_panning,
                           aim_at_panned, draw_cross, NULL};
