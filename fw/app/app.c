#include "app/app.h"

#include "app/console.h"
#include "app/map_frame.h"
#include "app/screens/map.h"
#include "app/screens/notices.h"

#define REWRITE_US (UINT64_C(24) * 3600 * 1000000) /* Sharp asks for one every two days */

enum {
    CARD_CHECK_US = 1000000,
    WELCOME_US = 3000000,
    FORGOTTEN_MENU_US = 60000000,
    /* Long work comes in turns. A simulator's clock stands still during a call, so the steps are
     * counted too. */
    TURN_US = 10000,
    MOST_STEPS_IN_A_TURN = 64,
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
    computer_init(&device->bike, port->card, device->renderer_memory);
    view_init(&device->seen, &device->bike);
}

static bool has_map(const app *device)
{
    return computer_has_map(&device->bike);
}

static bool shows_screens(const app *device)
{
    return has_map(device) && device->welcome_ends_us == 0 && !device->console.has_the_screen;
}

static void check_card(app *device)
{
    computer *bike = &device->bike;
    /* Reading the card again would replace the files that the console has opened. */
    const bool can_wait = device->console.has_the_screen && has_map(device) &&
                          device->port.card.is_still_in(device->port.card.context);
    if (!can_wait)
        console_cancel_plan(device, "the card has been taken out");
    const catalog_change change = can_wait ? CATALOG_UNCHANGED : computer_check_card(bike);
    device->next_card_check_us = device->port.now_us() + CARD_CHECK_US;
    device->needs_drawing |= change != CATALOG_UNCHANGED;
    if (change == CATALOG_MOUNTED && view_screen(&device->seen) != &PAN_SCREEN)
        view_close(&device->seen);
    if (change == CATALOG_UNCHANGED || !has_map(device))
        return;
    const uint32_t map_id = catalog_id(&bike->files, CARD_SLOT_MAP);
    if (change == CATALOG_MOUNTED && map_id != device->last_map_id) {
        device->welcome_ends_us = device->port.now_us() + WELCOME_US;
        map_reset_zoom(&device->seen);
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
        journey_clear_trail(&device->bike.trip);
    device->console.has_the_screen = device->console.has_the_trail = false;
    view_close(&device->seen);
    computer_take_back_files(&device->bike);
    device->needs_drawing = true;
}

static void note_input(app *device)
{
    device->bike.now_us = device->pressed_at_us = device->port.now_us();
    device->welcome_ends_us = 0;
    device->needs_drawing = true;
    device->bike.has_news = false;
}

static void apply(app *device, gesture made)
{
    if (made.kind == GESTURE_NONE)
        return;
    const bool is_for_screen = shows_screens(device);
    note_input(device);
    if (is_for_screen)
        view_press(&device->seen, made);
    resume(device);
}

void app_take_button(app *device, uint32_t button, bool is_down, uint64_t at_us)
{
    if (button < APP_BUTTON_COUNT)
        apply(device, gesture_take(&device->buttons, button, is_down, at_us));
}

void app_take_pointer(app *device, obc_point drag_px, int32_t closer)
{
    note_input(device);
    if (shows_screens(device))
        map_steer(&device->seen, drag_px, closer);
}

bool app_position_at(const app *device, obc_point at_px, obc_point *position_udeg)
{
    return shows_screens(device) && map_position_at(&device->seen, at_px, position_udeg);
}

void app_take_goal(app *device, obc_point goal_udeg)
{
    note_input(device);
    if (shows_screens(device) && journey_position(&device->bike.trip))
        view_plan_ride(&device->seen, "Place on the map", goal_udeg, GOAL_FINISH);
}

void app_take_route(app *device, const card_entry *entry)
{
    note_input(device);
    if (!shows_screens(device))
        return;
    navigation_choose_route(&device->bike, entry, false);
    view_show_map(&device->seen);
}

captions app_captions(const app *device)
{
    return shows_screens(device) ? view_screen(&device->seen)->label(&device->seen)
                                 : (captions){.press = {NULL}};
}

void app_take_console_byte(app *device, uint8_t byte)
{
    console_take_byte(&device->console, byte);
}

void app_take_fix(app *device, const gps_fix *fix)
{
    computer *bike = &device->bike;
    const bool had_position = journey_position(&bike->trip);
    const bool had_map = has_map(device);
    if (device->console.has_the_screen)
        return;
    bike->now_us = device->port.now_us();
    computer_take_fix(bike, fix);
    device->needs_drawing |= had_map != has_map(device);
    if (!has_map(device))
        return;
    device->last_map_id = catalog_id(&bike->files, CARD_SLOT_MAP);
    if (!had_position && journey_position(&bike->trip)) {
        map_reset_zoom(&device->seen);
        device->needs_drawing |= shows_screens(device);
    }
}

static obc_status draw_map(app *device, map_picture *picture)
{
    const obc_status status =
        map_frame_draw_map(device, &picture->camera, OBC_MODE_BUDGET, picture->top_px);
    if (status != OBC_OK)
        picture->overlay.notice = status == OBC_ERR_READ ? "Card error" : "Map damaged";
    return map_frame_draw_overlay(device, &picture->overlay);
}

/* Returns whether the screen shows the map, and no read of it has failed. */
static bool draw_screen(app *device)
{
    catalog *files = &device->bike.files;
    const uint32_t theme = device->bike.chosen.theme;
    if (has_map(device))
        catalog_use_theme(files, theme < obcm_theme_count(files->map) ? theme : 0);
    painter page =
        paint_begin(&device->display.frame, has_map(device) ? &obcm_scene(files->map)->inks : NULL);
    if (!shows_screens(device)) {
        if (has_map(device))
            notice_draw_welcome(&page, files);
        else
            notice_draw_trouble(&page, files);
        return false;
    }
    const screen *shown = view_screen(&device->seen);
    /* Most plans are done before a map could be on the panel. So until the next fix only the
     * captions change, and the panel is free to answer a button. */
    const bool keeps_picture =
        shown == &PLAN_SCREEN && planning_is_working(&device->bike.plan) && !device->bike.has_news;
    map_picture picture;
    const bool shows_map = !keeps_picture && shown->aim && shown->aim(&device->seen, &picture) &&
                           draw_map(device, &picture) != OBC_ERR_READ;
    if (shown->draw)
        shown->draw(&device->seen, &page);
    const captions words = app_captions(device);
    paint_captions(&page, &words);
    return shows_map && shown->is_live;
}

static void draw_and_present(app *device, uint32_t held_ms)
{
    const obc_camera previous = device->last_frame.camera;
    device->frames_drawn++;
    bool shows_map = draw_screen(device);
    /* If the card has been pulled, the rider is told so instead of being shown half a map. */
    if (!shows_map && has_map(device) && device->bike.files.has_failed_read &&
        !device->port.card.is_still_in(device->port.card.context)) {
        check_card(device);
        shows_map = draw_screen(device);
    }
    device->needs_drawing = device->bike.has_news = device->has_worked = false;
    obc_display_present(&device->display, held_ms);
    if (shows_map)
        map_frame_read_ahead(device, &previous);
}

static void check_time(app *device, uint64_t now_us)
{
    computer *bike = &device->bike;
    view *seen = &device->seen;
    bike->now_us = now_us;
    apply(device, gesture_check_time(&device->buttons, now_us));
    if (now_us >= device->next_card_check_us)
        check_card(device);
    computer_check_time(bike, !device->console.has_the_screen);
    const uint32_t minute = computer_local_time_s(bike) / 60;
    bike->has_news |= minute != device->shown_minute && view_screen(seen) == &RIDE_SCREEN;
    device->shown_minute = minute;
    /* A menu that is left open would hide the turns. */
    const bool is_forgotten = seen->depth > 0 && bike->trip.speed_mm_s > 0 &&
                              now_us > device->pressed_at_us + FORGOTTEN_MENU_US &&
                              !device->console.has_the_screen;
    if (is_forgotten)
        view_close(seen);
    if (is_forgotten || (device->welcome_ends_us != 0 && now_us >= device->welcome_ends_us)) {
        device->welcome_ends_us = 0;
        device->needs_drawing = true;
    }
}

/* What the rider is waiting to see comes before the cues that are still far off. */
static bool step_work(app *device)
{
    computer *bike = &device->bike;
    const screen *shown = view_screen(&device->seen);
    const bool plans = has_map(device) && planning_is_working(&bike->plan);
    if ((!plans || bike->plan.purpose == PLAN_CUES) && shows_screens(device) && shown->work &&
        shown->work(&device->seen)) {
        device->has_worked = true;
        return true;
    }
    device->needs_drawing |= device->has_worked;
    device->has_worked = false;
    if (plans)
        navigation_step_plan(bike);
    return plans;
}

static void work_for_a_turn(app *device)
{
    const uint64_t until_us = device->port.now_us() + TURN_US;
    uint32_t steps = 0;
    do
        device->has_work = step_work(device);
    while (device->has_work && ++steps < MOST_STEPS_IN_A_TURN && device->port.now_us() < until_us);
    console_check_plan(device);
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

/* While a button is down, the rider is about to want another picture. A frame that was begun then
 * would keep the panel busy, and so delay the answer. */
static bool is_frame_due(const app *device)
{
    return !device->console.has_the_screen &&
           (device->needs_drawing ||
            (device->bike.has_news && shows_screens(device) &&
             view_screen(&device->seen)->is_live && !device->buttons.is_waiting));
}

void app_step(app *device)
{
    check_time(device, device->port.now_us());
    work_for_a_turn(device);
    if (!check_panel(device))
        return;
    if (device->console.state == CONSOLE_HAS_LINE && console_run(device) == CONSOLE_ASKS_TO_RESUME)
        resume(device);

    const uint32_t held_ms = device->console.has_the_screen
                                 ? device->held_ms
                                 : gesture_held_ms(&device->buttons, device->port.now_us());
    if (is_frame_due(device))
        draw_and_present(device, held_ms);
    else if (held_ms != device->held_ms || device->needs_rewriting)
        obc_display_hold(&device->display, held_ms);
    device->held_ms = held_ms;
    device->needs_rewriting = false;
}
