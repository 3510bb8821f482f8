#include "app/app.h"

#include "app/console.h"
#include "app/map_view.h"
#include "app/screens.h"
#include "obc/ground.h"

#define REWRITE_US (UINT64_C(24) * 3600 * 1000000) /* Sharp asks for one every two days */

enum {
    CARD_CHECK_US = 1000000,
    WELCOME_US = 3000000,
    NEW_MAP_AFTER_CM = 100000, /* a map's coverage is known no more exactly than this */
};

void app_start(app *device, const app_port *port)
{
    obc_frame frame;
    obc_scene plain;
    obc_scene_init(&plain);
    obc_surface_init(&frame, OBC_PIXELS_RGB222, device->pixels, APP_WIDTH_PX, APP_HEIGHT_PX);
    obc_display_init(&device->display, &frame, device->rows, port->presenter,
                     plain.inks.colors[OBC_INK_BULGE]);
    device->port = *port;
    device->next_rewrite_us = port->now_us() + REWRITE_US;
    catalog_init(&device->files, port->card, device->renderer_memory);
    journey_init(&device->trip);
}

static bool has_map(const app *device)
{
    return device->files.state == CATALOG_READY;
}

static void check_coverage(app *device)
{
    const obc_point *rider_udeg = journey_position(&device->trip);
    bool is_covered = true;
    if (rider_udeg && has_map(device) &&
        obcm_covers(device->files.map, *rider_udeg, &is_covered) != OBC_OK)
        is_covered = true;
    device->is_off_the_map = !is_covered;
}

static void choose_map(app *device)
{
    catalog_choose_map(&device->files, journey_position(&device->trip));
    if (has_map(device))
        device->last_map_id = catalog_id(&device->files, CARD_SLOT_MAP);
}

/* The open files may have changed, through the card or through the console. */
static void take_up_files(app *device, bool is_route_as_it_was)
{
    device->needs_drawing = true;
    if (!is_route_as_it_was) {
        device->files.route.is_open = false;
        controls_leave_menus(&device->controls);
    }
    if (has_map(device))
        controls_restore_route(&device->controls, &device->files, &device->trip);
    check_coverage(device);
}

static void check_card(app *device)
{
    /* Reading the card again would replace the files that the console has opened. */
    const bool can_wait = device->console.has_the_screen && has_map(device) &&
                          device->port.card.is_still_in(device->port.card.context);
    if (!can_wait)
        console_cancel_plan(device, "the card has been taken out");
    const catalog_change change =
        can_wait ? CATALOG_UNCHANGED
                 : catalog_check_card(&device->files, journey_position(&device->trip));
    device->next_card_check_us = device->port.now_us() + CARD_CHECK_US;
    if (change == CATALOG_UNCHANGED)
        return;
    take_up_files(device, change == CATALOG_READ_AGAIN);
    if (!has_map(device))
        return;
    const uint32_t map_id = catalog_id(&device->files, CARD_SLOT_MAP);
    if (change == CATALOG_MOUNTED && map_id != device->last_map_id) {
        device->welcome_ends_us = device->port.now_us() + WELCOME_US;
        controls_reset_zoom(&device->controls, &device->files, &device->trip);
    }
    device->last_map_id = map_id;
}

/* Takes the screen back from the console. */
static void resume(app *device)
{
    if (!device->console.has_the_screen)
        return;
    console_cancel_plan(device, "a button has cancelled the plan");
    if (device->console.has_the_trail)
        journey_clear_trail(&device->trip);
    device->console.has_the_screen = device->console.has_the_trail = false;
    choose_map(device);
    take_up_files(device, false);
}

static void apply(app *device, gesture made)
{
    if (made.kind == GESTURE_NONE)
        return;
    if (device->console.has_the_screen)
        resume(device);
    else if (device->welcome_ends_us != 0)
        device->welcome_ends_us = 0;
    else if (has_map(device))
        controls_apply(&device->controls, made, &device->files, &device->trip);
    device->needs_drawing = true;
}

void app_take_button(app *device, uint32_t button, bool is_down, uint64_t at_us)
{
    if (button < APP_BUTTON_COUNT)
        apply(device, gesture_take(&device->buttons, button, is_down, at_us));
}

void app_take_pointer(app *device, obc_point drag_px, int32_t closer)
{
    if (!has_map(device))
        return;
    controls_steer(&device->controls, drag_px, closer, &device->files, &device->trip);
    device->welcome_ends_us = 0;
    device->needs_drawing = true;
}

void app_take_console_byte(app *device, uint8_t byte)
{
    console_take_byte(&device->console, byte);
}

void app_take_fix(app *device, const gps_fix *fix)
{
    journey *trip = &device->trip;
    const bool is_first = !journey_position(trip);
    if (device->console.has_the_screen ||
        !journey_take_fix(trip, fix, catalog_route_of(&device->files.route), device->port.now_us()))
        return;
    if (!has_map(device))
        return;
    device->needs_drawing |= device->controls.mode != MODE_ROUTES && device->welcome_ends_us == 0;
    if (is_first)
        controls_reset_zoom(&device->controls, &device->files, trip);

    const obc_point at = trip->rider.position_udeg;
    const bool was_off_the_map = device->is_off_the_map;
    check_coverage(device);
    if (device->files.map_count > 1 &&
        (is_first || (device->is_off_the_map && !was_off_the_map) ||
         obc_distance_cm(device->map_chosen_at_udeg, at) > NEW_MAP_AFTER_CM)) {
        device->map_chosen_at_udeg = at;
        choose_map(device);
        check_coverage(device);
        device->needs_drawing |= !has_map(device);
    }
}

static const char *notice(const app *device, obc_status drawn)
{
    if (drawn != OBC_OK)
        return drawn == OBC_ERR_READ ? "Card error" : "Map damaged";
    if (!device->trip.has_fix)
        return "No GPS fix";
    if (device->is_off_the_map)
        return "Off the map";
    return device->controls.chosen_route.stem[0] && !device->files.route.is_open ? "Route damaged"
                                                                                 : NULL;
}

static obc_status draw_map(app *device)
{
    catalog *files = &device->files;
    const obc_camera camera = controls_camera(&device->controls, files, &device->trip);
    obc_overlay overlay = controls_overlay(&device->controls, files, &device->trip);
    const uint32_t theme = device->controls.theme;
    catalog_use_theme(files, theme < obcm_theme_count(files->map) ? theme : 0);
    overlay.notice = notice(device, map_view_draw_map(device, &camera, OBC_MODE_BUDGET));
    return map_view_draw_overlay(device, &overlay);
}

/* Returns whether the screen shows the map, and no read of it has failed. */
static bool draw_screen(app *device)
{
    const obc_surface *frame = &device->display.frame;
    if (!has_map(device))
        screen_draw_trouble(frame, &device->files);
    else if (device->welcome_ends_us != 0)
        screen_draw_welcome(frame, &device->files);
    else if (device->controls.mode == MODE_ROUTES)
        screen_draw_routes(frame, &device->files, device->controls.list_position);
    else
        return draw_map(device) != OBC_ERR_READ;
    return false;
}

static void draw_and_present(app *device, uint32_t held_ms)
{
    const obc_camera previous = device->last_frame.camera;
    device->needs_drawing = false;
    device->frames_drawn++;
    bool shows_map = draw_screen(device);
    /* If the card has been pulled, the rider is told so instead of being shown half a map. */
    if (!shows_map && has_map(device) && device->files.has_failed_read &&
        !device->port.card.is_still_in(device->port.card.context)) {
        check_card(device);
        shows_map = draw_screen(device);
    }
    obc_display_present(&device->display, held_ms);
    if (shows_map)
        map_view_read_ahead(device, &previous);
}

static void check_time(app *device, uint64_t now_us)
{
    apply(device, gesture_check_time(&device->buttons, now_us));
    if (now_us >= device->next_card_check_us)
        check_card(device);
    if (journey_check_time(&device->trip, now_us) && has_map(device))
        device->needs_drawing = true;
    if (device->welcome_ends_us != 0 && now_us >= device->welcome_ends_us) {
        device->welcome_ends_us = 0;
        device->needs_drawing = true;
    }
}

/* Returns whether the frame is free to be drawn into. */
static bool check_panel(app *device)
{
    const panel_state state = device->port.poll_panel();
    if (state == PANEL_BUSY)
        return false;
    if (state == PANEL_FAILED && !device->has_panel_failed)
        console_note(device, "the panel's processor does not answer; trying again");
    device->has_panel_failed = state == PANEL_FAILED;
    if (device->console.state == CONSOLE_SHOWING)
        console_report_frame(device);
    if (device->has_panel_failed || device->port.now_us() >= device->next_rewrite_us) {
        device->next_rewrite_us = device->port.now_us() + REWRITE_US;
        obc_display_invalidate(&device->display);
        device->needs_rewriting = true;
    }
    return true;
}

void app_step(app *device)
{
    check_time(device, device->port.now_us());
    console_continue_plan(device);
    if (!check_panel(device))
        return;
    if (device->console.state == CONSOLE_HAS_LINE && console_run(device) == CONSOLE_ASKS_TO_RESUME)
        resume(device);

    const bool is_ours = !device->console.has_the_screen;
    const uint32_t held_ms =
        is_ours ? gesture_held_ms(&device->buttons, device->port.now_us()) : device->held_ms;
    if (is_ours && device->needs_drawing)
        draw_and_present(device, held_ms);
    else if (held_ms != device->held_ms || device->needs_rewriting)
        obc_display_hold(&device->display, held_ms);
    device->held_ms = held_ms;
    device->needs_rewriting = false;
}
