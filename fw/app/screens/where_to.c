/* Choosing a place to ride to, from a list of the nearest. */
#include "app/screens/where_to.h"

#include "app/base/words.h"
#include "obc/ground.h"

typedef enum {
    WATER,
    FOOD,
    SHELTER,
    LODGING,
    BIKE_SHOP,
    BY_NAME,
    WAYPOINTS,
    START,
    ROW_COUNT
} where_to_row;

static const struct {
    const char *title;
    uint32_t kinds;
} ROWS[ROW_COUNT] = {
    [WATER] = {"Water", OBC_FIND_BIT(OBC_FIND_WATER)},
    [FOOD] = {"Food", OBC_FIND_BIT(OBC_FIND_FOOD) | OBC_FIND_BIT(OBC_FIND_SHOP)},
    [SHELTER] = {"Shelter", OBC_FIND_BIT(OBC_FIND_SHELTER)},
    [LODGING] = {"Lodging", OBC_FIND_BIT(OBC_FIND_LODGING) | OBC_FIND_BIT(OBC_FIND_CAMP)},
    [BIKE_SHOP] = {"Bike shop", OBC_FIND_BIT(OBC_FIND_BIKE)},
    [BY_NAME] = {"A place by name", 0},
    [WAYPOINTS] = {"Waypoints", 0},
    [START] = {"Back to the start", 0},
};

void where_to_search(view *state)
{
    computer *bike = state->bike;
    const where_to_row row = (where_to_row)state->where_to;
    const obc_find_request request = {.text = row == BY_NAME ? state->typed : NULL,
                                      .kinds = ROWS[row].kinds,
                                      .has_position = true,
                                      .position_udeg = bike->trip.rider.position_udeg};
    const bool uses_map = row < BY_NAME || (row == BY_NAME && state->typed[0] != '\0');
    places_start(&bike->nearby, uses_map ? bike->files.map : NULL,
                 row == WAYPOINTS ? route_slot_route(&bike->files.route) : NULL, request);
}

bool where_to_work(view *state)
{
    if (!places_is_working(&state->bike->nearby))
        return false;
    places_step(&state->bike->nearby);
    return true;
}

/* It is where the recording began or, before that, the start of the route. */
static bool find_start(const computer *bike, obc_point *start_udeg)
{
    *start_udeg = bike->ride.totals.start_udeg;
    return bike->ride.totals.has_begun ||
           obc_route_locate(bike->lead.legs[LEG_ROUTE].route, 0, start_udeg) == OBC_OK;
}

static bool is_idle(const computer *bike, where_to_row row)
{
    obc_point start_udeg;
    return !journey_position(&bike->trip) || (row == WAYPOINTS && !bike->files.route.is_open) ||
           (row == START && !find_start(bike, &start_udeg));
}

static void draw_where_to(view *state, painter *page)
{
    paint_title(page, journey_position(&state->bike->trip) ? "Where to" : "Waiting for a GPS fix");
    for (where_to_row row = 0; row < ROW_COUNT; row++)
        paint_row(page, (list_row){.title = ROWS[row].title,
                                   .is_selected = row == view_cursor(state),
                                   .is_idle = is_idle(state->bike, row)});
}

static void press_in_where_to(view *state, gesture made)
{
    const where_to_row row = (where_to_row)view_cursor(state);
    obc_point start_udeg;
    if (!view_press_in_list(state, made, ROW_COUNT) || is_idle(state->bike, row))
        return;
    state->where_to = row;
    state->typed[0] = '\0';
    if (row == START && find_start(state->bike, &start_udeg)) {
        view_plan_ride(state, ROWS[row].title, start_udeg, GOAL_FINISH);
        return;
    }
    where_to_search(state);
    view_open(state, row == BY_NAME ? &KEYBOARD_SCREEN : &PLACES_SCREEN, 0);
}

const screen WHERE_TO_SCREEN = {"where-to",    false, view_list_captions, press_in_where_to, NULL,
                                draw_where_to, NULL};

uint32_t where_to_count(const view *state)
{
    const places *list = &state->bike->nearby;
    return places_is_working(list) ? 0 : list->found_count + list->waypoint_count;
}

listed_place where_to_place(const view *state, uint32_t index)
{
    const places *list = &state->bike->nearby;
    if (list->waypoint_count > 0) {
        const obc_route_waypoint *place = &list->waypoints[index].place;
        return (listed_place){place->name[0] != '\0' ? place->name : "Waypoint", "",
                              place->at_udeg};
    }
    const obc_found *found = &list->found[index];
    const char *kind = obc_find_kind_name(found->kind);
    const bool is_named = found->name[0] != '\0';
    return (listed_place){is_named ? found->name : ROWS[state->where_to].title, kind ? kind : "",
                          found->at_udeg};
}

words_line where_to_bearing(const view *state, obc_point at_udeg)
{
    static const char *const points[] = {" N", " NE", " E", " SE", " S", " SW", " W", " NW"};
    const obc_point from_udeg = state->bike->trip.rider.position_udeg;
    const obc_measure away =
        obc_distance_measure(obc_distance_cm(from_udeg, at_udeg), 10, state->bike->chosen.units);
    return words_join(
        (const char *[]){away.number, " ", away.unit,
                         points[(obc_bearing_mdeg(from_udeg, at_udeg) + 22500) / 45000 % 8], NULL});
}

const char *where_to_absence(const view *state)
{
    const places *list = &state->bike->nearby;
    if (places_is_working(list))
        return "Searching.";
    if (list->state == OBC_FIND_NO_INDEX)
        return "This map has no index of places. Build it without --no-routing.";
    if (list->state == OBC_FIND_DAMAGED || list->state == OBC_FIND_READ_FAILED)
        return "The map could not be read.";
    return state->where_to == WAYPOINTS ? "The route has no waypoints." : "Nothing was found.";
}

static void draw_places(view *state, painter *page)
{
    paint_title(page, state->where_to == BY_NAME ? state->typed : ROWS[state->where_to].title);
    if (where_to_count(state) == 0)
        paint_paragraph(page, where_to_absence(state), TEXT_PX);
    for (uint32_t i = 0; i < where_to_count(state); i++) {
        const listed_place place = where_to_place(state, i);
        paint_row(page,
                  (list_row){place.name, place.kind, where_to_bearing(state, place.at_udeg).text,
                             i == view_cursor(state), false});
    }
}

/* After a stop for water or the like, the route goes on. */
static void press_in_places(view *state, gesture made)
{
    if (!view_press_in_list(state, made, where_to_count(state)))
        return;
    const listed_place place = where_to_place(state, view_cursor(state));
    view_plan_ride(state, place.name, place.at_udeg,
                   state->where_to == BY_NAME ? GOAL_FINISH : GOAL_VISIT);
}

const screen PLACES_SCREEN = {"places", false,       view_list_captions, press_in_places,
                              NULL,     draw_places, where_to_work};
