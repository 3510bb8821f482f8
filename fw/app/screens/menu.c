/* The menu, and the settings. */
#include "app/base/words.h"
#include "app/screens/map.h"

typedef enum { WHERE_TO, ROUTES, DETOUR, END, PAN, NEW_RIDE, SETTINGS, MENU_ROWS } menu_row;

static list_row menu_row_of(const computer *bike, menu_row row)
{
    static const char *const titles[MENU_ROWS] = {
        "Where to",     "Routes",           "Detour",  "End the route",
        "Move the map", "Start a new ride", "Settings"};
    list_row made = {.title = titles[row]};
    if (row == END && bike->lead.legs[LEG_DETOUR].route)
        made.title = "End the detour";
    else if (row == END && bike->chosen.goals[GOAL_VISIT].is_set)
        made.title = "End the visit";
    made.is_idle = (row == DETOUR && !navigation_can_detour(bike)) ||
                   (row == END && !navigation_route(bike)) ||
                   (row == NEW_RIDE && !bike->ride.totals.has_begun);
    return made;
}

static void draw_menu(view *state, painter *page)
{
    paint_title(page, "Menu");
    for (menu_row row = 0; row < MENU_ROWS; row++) {
        list_row shown = menu_row_of(state->bike, row);
        shown.is_selected = row == view_cursor(state);
        paint_row(page, shown);
    }
}

static void press_in_menu(view *state, gesture made)
{
    const menu_row row = (menu_row)view_cursor(state);
    if (!view_press_in_list(state, made, MENU_ROWS) || menu_row_of(state->bike, row).is_idle)
        return;
    if (row == WHERE_TO || row == SETTINGS) {
        view_open(state, row == WHERE_TO ? &WHERE_TO_SCREEN : &SETTINGS_SCREEN, 0);
    } else if (row == ROUTES) {
        view_open_routes(state);
    } else if (row == DETOUR) {
        view_open_detour(state);
    } else if (row == PAN) {
        map_start_panning(state);
    } else {
        if (row == END)
            navigation_end_route(state->bike);
        else
            recording_end(&state->bike->ride);
        view_close(state);
    }
}

const screen MENU_SCREEN = {"menu",    false, view_list_captions, press_in_menu, NULL,
                            draw_menu, NULL};

typedef enum { PROFILE, UNITS, ZONE, ORIENTATION, THEME, SETTING_ROWS } setting_row;

static words_line zone_text(int32_t zone_min)
{
    const uint32_t size_min = (uint32_t)(zone_min < 0 ? -zone_min : zone_min);
    return words_join((const char *[]){"UTC", zone_min < 0 ? "–" : "+",
                                       words_numeral(size_min / 60, 10, 1).text, ":",
                                       words_numeral(size_min % 60, 10, 2).text, NULL});
}

static void draw_settings(view *state, painter *page)
{
    static const char *const profiles[] = {"Touring", "Road", "Gravel", "Mountain"};
    catalog *files = &state->bike->files;
    const settings *chosen = &state->bike->chosen;
    const words_line zone = zone_text(chosen->zone_min);
    char theme[OBCM_THEME_NAME_BYTES + 1];
    obcm_theme_name(files->map, files->theme, theme);
    if (theme[0] >= 'a' && theme[0] <= 'z')
        theme[0] = (char)(theme[0] - 'a' + 'A');
    const char *const rows[SETTING_ROWS][2] = {
        {"Bicycle", profiles[chosen->profile]},
        {"Units", chosen->units == OBC_UNITS_METRIC ? "km, m" : "mi, ft"},
        {"Time zone", zone.text},
        {"Map", chosen->is_heading_up ? "Heading up" : "North up"},
        {"Colours", theme},
    };
    paint_title(page, "Settings");
    for (setting_row row = 0; row < SETTING_ROWS; row++)
        paint_row(page, (list_row){.title = rows[row][0],
                                   .value = rows[row][1],
                                   .is_selected = row == view_cursor(state)});
    if (state->bike->settings_status != CARD_OK)
        paint_paragraph(
            page, "The card did not take the settings, so they last only until the power goes.",
            SMALL_PX);
}

static captions label_settings(const view *state)
{
    (void)state;
    return (captions){.press = {"Up", "Down", "Change", "Back"}};
}

static void press_in_settings(view *state, gesture made)
{
    settings *chosen = &state->bike->chosen;
    const setting_row row = (setting_row)view_cursor(state);
    if (!view_press_in_list(state, made, SETTING_ROWS))
        return;
    if (row == PROFILE)
        chosen->profile =
            chosen->profile == OBC_PROFILE_MOUNTAIN ? OBC_PROFILE_TOURING : chosen->profile + 1;
    else if (row == UNITS)
        chosen->units = chosen->units == OBC_UNITS_METRIC ? OBC_UNITS_IMPERIAL : OBC_UNITS_METRIC;
    else if (row == ZONE)
        view_open(state, &ZONE_SCREEN, 0);
    else if (row == ORIENTATION)
        chosen->is_heading_up = !chosen->is_heading_up;
    else
        computer_next_theme(state->bike);
    computer_keep_settings(state->bike);
}

const screen SETTINGS_SCREEN = {"settings",    false, label_settings, press_in_settings, NULL,
                                draw_settings, NULL};

static void draw_zone(view *state, painter *page)
{
    const uint32_t time_s = computer_local_time_s(state->bike);
    paint_title(page, "Time zone");
    paint_text(page, paint_style(page, 34), zone_text(state->bike->chosen.zone_min).text,
               (obc_point){APP_WIDTH_PX / 2, 70}, ALIGN_CENTRE);
    if (time_s != 0)
        paint_text(page, paint_style(page, 72),
                   WORDS(words_numeral(time_s / 3600 % 24, 10, 2).text, ":",
                         words_numeral(time_s / 60 % 60, 10, 2).text),
                   (obc_point){APP_WIDTH_PX / 2, 140}, ALIGN_CENTRE);
}

static captions label_zone(const view *state)
{
    (void)state;
    return (captions){{"–1 h", "+1 h", NULL, "Back"}, {"–15", "+15"}};
}

static void press_in_zone(view *state, gesture made)
{
    int32_t *zone_min = &state->bike->chosen.zone_min;
    const int32_t step_min =
        (made.kind == GESTURE_HOLD ? 15 : 60) * ((made.button == 1) - (made.button == 0));
    if (*zone_min + step_min >= -12 * 60 && *zone_min + step_min <= 14 * 60)
        *zone_min += step_min;
    computer_keep_settings(state->bike);
    if (made.button == BUTTON_BACK)
        view_back(state);
}

const screen ZONE_SCREEN = {"zone", false, label_zone, press_in_zone, NULL, draw_zone, NULL};
