#include "app/screens/screen.h"

#include "app/base/words.h"

void view_init(view *state, computer *bike)
{
    state->bike = bike;
    state->levels[0].shown = &MAP_SCREEN;
}

void view_open(view *state, const screen *next, uint32_t cursor)
{
    state->depth += state->depth + 1 < VIEW_DEPTH;
    state->levels[state->depth] = (view_level){next, cursor};
}

void view_back(view *state)
{
    navigation_cancel_plan(state->bike);
    state->depth -= state->depth > 0;
}

void view_close(view *state)
{
    navigation_cancel_plan(state->bike);
    places_stop(&state->bike->nearby);
    state->has_looked_ahead = false;
    state->depth = 0;
}

void view_show_map(view *state)
{
    view_close(state);
    state->levels[0].shown = &MAP_SCREEN;
}

void view_press(view *state, gesture made)
{
    if (made.kind == GESTURE_HOLD && made.button == BUTTON_BACK && state->depth > 0)
        view_close(state);
    else
        view_screen(state)->press(state, made);
}

bool view_press_in_list(view *state, gesture made, uint32_t count)
{
    uint32_t *cursor = &state->levels[state->depth].cursor;
    if (made.button == BUTTON_BACK)
        view_back(state);
    else if (made.button != BUTTON_CHOOSE && count > 0)
        *cursor = (*cursor + (made.button == BUTTON_DOWN ? 1 : count - 1)) % count;
    return made.button == BUTTON_CHOOSE && *cursor < count;
}

captions view_list_captions(const view *state)
{
    (void)state;
    return (captions){.press = {"Up", "Down", "Choose", "Back"}};
}

void view_press_on_page(view *state, gesture made, const screen *next_page)
{
    if (made.button == BUTTON_CHOOSE)
        state->levels[0].shown = next_page;
    else if (made.button == BUTTON_BACK)
        view_open(state, &MENU_SCREEN, 0);
}

void view_plan_ride(view *state, const char *title, obc_point goal_udeg, goal_kind goal)
{
    words_copy(state->title, sizeof state->title, title);
    navigation_plan_ride(state->bike, goal_udeg, goal);
    view_open(state, &PLAN_SCREEN, 0);
}

static const char *notice_of_the_way(const computer *bike)
{
    const guide *lead = &bike->lead;
    if (bike->plan.purpose == PLAN_WAY_BACK)
        return "Finding a way back";
    if (bike->plan.purpose == PLAN_RESUMED_RIDE)
        return "Planning the ride";
    if (lead->legs[LEG_WAY_BACK].route)
        return lead->has_been_on ? "Way back to route" : "Way to the route";
    if (lead->is_off && lead->has_tried && !lead->has_arrived)
        return "No way back found";
    return lead->legs[LEG_DETOUR].route ? "Detour" : NULL;
}

const char *view_notice(const view *state)
{
    const computer *bike = state->bike;
    if (!bike->trip.has_fix)
        return "No GPS fix";
    if (bike->is_off_the_map)
        return "Off the map";
    if (bike->chosen.route_path_id != 0 && !bike->files.route.is_open)
        return "Route damaged";
    if (notice_of_the_way(bike))
        return notice_of_the_way(bike);
    if (bike->ride.status == CARD_FULL)
        return "Card full";
    if (bike->ride.status == CARD_PROTECTED)
        return "Card locked";
    return bike->ride.status == CARD_DAMAGED ? "Not recording" : NULL;
}
