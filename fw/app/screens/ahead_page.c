/* What lies ahead: the next turns, and then the next waypoints and water. */
#include "app/screens/pages.h"

enum { CUE_ROWS = 4, PLACE_ROWS = 4, CORRIDOR_M = 300, LOOK_AGAIN_CM = 100000, ICON_PX = 24 };

/* Places lie along the route itself, which is the last span. */
static guide_span route_span(const guide *lead)
{
    guide_span spans[LEG_COUNT] = {{.route = NULL}};
    const uint32_t count = guide_spans(lead, spans);
    return spans[count - (count > 0)];
}

static bool look_ahead(view *state)
{
    computer *bike = state->bike;
    const guide_span span = route_span(&bike->lead);
    if (!span.route)
        return false;
    if (!state->has_looked_ahead || state->looked_revision != bike->revision ||
        span.from_cm + LOOK_AGAIN_CM / 10 - state->looked_from_cm > LOOK_AGAIN_CM) {
        state->has_looked_ahead = true;
        state->looked_revision = bike->revision;
        state->looked_from_cm = span.from_cm;
        places_start(&bike->nearby, bike->files.map, span.route,
                     (obc_find_request){.kinds = OBC_FIND_BIT(OBC_FIND_WATER),
                                        .route = span.route,
                                        .from_cm = span.from_cm,
                                        .corridor_m = CORRIDOR_M});
    }
    if (!places_is_working(&bike->nearby))
        return false;
    places_step(&bike->nearby);
    return true;
}

static void draw_place(const view *state, painter *page, obc_waypoint_kind kind, const char *name,
                       uint32_t along_cm)
{
    const guide *lead = &state->bike->lead;
    const obc_text_style icon = paint_style(page, ICON_PX);
    obc_waypoint_draw(page->frame, &icon, kind,
                      (obc_point){MARGIN_PX, page->top_px + (PAGE_ROW_PX - ICON_PX) / 2});
    page_draw_row(state, page, guide_to_go_cm(lead) - (route_span(lead).to_cm - along_cm),
                  name[0] != '\0'              ? name
                  : kind == OBC_WAYPOINT_WATER ? "Water"
                                               : "Waypoint");
}

/* The two lists are merged by distance, but neither may crowd out the other. */
static void draw_places_ahead(const view *state, painter *page, guide_span span)
{
    const places *list = &state->bike->nearby;
    uint32_t water = 0;
    uint32_t waypoint = 0;
    while (water < list->found_count && list->found[water].along_cm < span.from_cm)
        water++;
    while (waypoint < list->waypoint_count && list->waypoints[waypoint].distance_cm < span.from_cm)
        waypoint++;
    for (uint32_t row = 0, water_rows = 0; row < PLACE_ROWS; row++) {
        const bool has_water = water < list->found_count;
        const bool has_waypoint = waypoint < list->waypoint_count;
        bool takes_water = has_water;
        if (has_water && has_waypoint)
            takes_water = row + 1 == PLACE_ROWS && water_rows % row == 0
                              ? water_rows == 0
                              : list->found[water].along_cm < list->waypoints[waypoint].distance_cm;
        if (takes_water) {
            draw_place(state, page, OBC_WAYPOINT_WATER, list->found[water].name,
                       list->found[water].along_cm);
            water++;
            water_rows++;
        } else if (has_waypoint) {
            const listed_waypoint *next = &list->waypoints[waypoint++];
            draw_place(state, page, next->place.kind, next->place.name, next->distance_cm);
        } else if (row == 0) {
            paint_paragraph(page,
                            places_is_working(list) ? "Looking for water."
                                                    : "No water or waypoint was found ahead.",
                            TEXT_PX);
        }
    }
}

static void draw_ahead(view *state, painter *page)
{
    const guide *lead = &state->bike->lead;
    const guide_span span = route_span(lead);
    page_begin(state, page);
    if (!span.route) {
        paint_paragraph(page, "Choose a route in the menu to see what lies ahead.", TEXT_PX);
        return;
    }
    obc_cue cue = guide_guidance(lead).cue;
    const bool shows_first = guide_guidance(lead).state == OBC_GUIDE_TO_CUE;
    for (uint32_t row = 1; row < CUE_ROWS && !lead->has_arrived; row++) {
        guide_next_cue(lead, row > 1 || shows_first ? cue.along_cm + 1 : 0, &cue);
        if (cue.along_cm == OBC_NO_CUE)
            break;
        page_draw_cue(state, page, &cue);
    }
    paint_fill(page, (obc_point){0, page->top_px - 1}, (obc_point){APP_WIDTH_PX, 3}, page->ink);
    page->top_px += 2;
    if (state->has_looked_ahead)
        draw_places_ahead(state, page, span);
}

static captions label_ahead(const view *state)
{
    (void)state;
    return (captions){.press = {NULL, NULL, "Map", "Menu"}};
}

static void press_on_ahead(view *state, gesture made)
{
    view_press_on_page(state, made, &MAP_SCREEN);
}

const screen AHEAD_SCREEN = {"ahead", true,       label_ahead, press_on_ahead,
                             NULL,    draw_ahead, look_ahead};
