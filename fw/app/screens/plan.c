/* Choosing how much a detour skips, and a plan while it is made and before it is accepted. */
#include "app/base/clamp.h"
#include "app/screens/preview.h"

static const uint32_t SKIP_M[] = {100,  200,  300,  400,  600,  800,   1000,
                                  1500, 2000, 3000, 5000, 7000, 10000, 20000};

enum { FIRST_SKIP_STEP = 3, SKIP_PANEL_PX = 52, DETOUR_PANEL_PX = 92 };

void view_open_detour(view *state)
{
    if (navigation_can_detour(state->bike))
        view_open(state, &DETOUR_SCREEN, FIRST_SKIP_STEP);
}

/* A rider who is on a detour already is choosing that one again. */
static uint32_t skip_from_cm(const guide *lead)
{
    return lead->legs[LEG_DETOUR].route ? lead->skip_from_cm
                                        : lead->legs[LEG_ROUTE].follower.progress_cm;
}

static uint32_t skip_to_cm(const view *state)
{
    return (uint32_t)clamp(skip_from_cm(&state->bike->lead) +
                               SKIP_M[view_cursor(state)] * INT64_C(100),
                           0, obc_route_length_cm(navigation_route(state->bike)));
}

/* Shows the rider, the detour if there is one yet, and the skipped stretch. */
static void aim_at_stretch(const view *state, map_picture *picture, const obc_route *detour,
                           uint32_t from_cm, uint32_t to_cm)
{
    enum { SAMPLES = 8 };
    const obc_point rider_udeg = state->bike->trip.rider.position_udeg;
    obc_box box = detour ? map_box_with(obc_route_bounds(detour), rider_udeg)
                         : (obc_box){rider_udeg, rider_udeg};
    map_begin_picture(state, picture, 0, APP_PAGE_PX);
    for (uint32_t i = 0; i <= SAMPLES; i++) {
        obc_point at;
        if (obc_route_locate(picture->overlay.route,
                             from_cm + (uint32_t)((uint64_t)(to_cm - from_cm) * i / SAMPLES),
                             &at) == OBC_OK)
            box = map_box_with(box, at);
    }
    map_fit(picture, box, detour ? DETOUR_PANEL_PX : SKIP_PANEL_PX);
    picture->overlay.detour = detour;
    picture->overlay.skip_from_cm = from_cm;
    picture->overlay.skip_to_cm = to_cm;
}

static bool aim_at_skip(const view *state, map_picture *picture)
{
    const uint32_t to_cm = skip_to_cm(state);
    aim_at_stretch(state, picture, NULL,
                   (uint32_t)clamp(skip_from_cm(&state->bike->lead), 0, to_cm), to_cm);
    return true;
}

static captions label_skip(const view *state)
{
    (void)state;
    return (captions){.press = {"Less", "More", "Plan", "Back"}};
}

static void press_on_skip(view *state, gesture made)
{
    uint32_t *step = &state->levels[state->depth].cursor;
    if (made.button == BUTTON_BACK || !navigation_can_detour(state->bike)) {
        view_back(state);
    } else if (made.button == BUTTON_CHOOSE) {
        navigation_plan_detour(state->bike, skip_from_cm(&state->bike->lead), skip_to_cm(state));
        words_copy(state->title, sizeof state->title, "Detour");
        view_open(state, &PLAN_SCREEN, 0);
    } else {
        *step = (uint32_t)clamp((int64_t)*step + (made.button == 1 ? 1 : -1), 0, COUNT(SKIP_M) - 1);
    }
}

const screen DETOUR_SCREEN = {"detour", true, label_skip, press_on_skip, aim_at_skip, NULL, NULL};

/* Gives NULL unless the plan is done. */
static const obc_route *planned_route(const computer *bike)
{
    const bool is_done = bike->plan.purpose >= PLAN_RIDE && bike->plan.state == OBC_PLAN_DONE;
    return is_done ? route_slot_route(&bike->files.spare) : NULL;
}

/* While the planner works, the map goes on following the rider. */
static bool aim_at_plan(const view *state, map_picture *picture)
{
    const planning *plan = &state->bike->plan;
    const obc_route *route = planned_route(state->bike);
    if (planning_is_working(plan)) {
        map_aim_at_rider(state, picture);
        picture->overlay.notice = "Planning";
    } else if (route && plan->purpose == PLAN_DETOUR) {
        aim_at_stretch(state, picture, route, plan->result.leave_cm, plan->result.rejoin_cm);
    } else if (route) {
        preview_aim(state, picture, route);
    }
    return route || planning_is_working(plan);
}

static const char *failure_of(const planning *plan)
{
    switch (plan->state) {
    case OBC_PLAN_NO_GRAPH:
        return "This map has no road graph. Build it without --no-routing.";
    case OBC_PLAN_FAR_FROM_WAYS:
        return plan->result.stop == 0 ? "The map has no way near you."
                                      : "The map has no way near that place.";
    case OBC_PLAN_NOT_CONNECTED:
        return "No way leads there, on this map and for this kind of bicycle.";
    case OBC_PLAN_NO_WAY_ROUND:
        return "No way round was found. Try to skip more, or less.";
    case OBC_PLAN_OUT_OF_MEMORY:
    case OBC_PLAN_WRITE_FAILED:
        return "That ride is too long for the device. Choose a place on the way.";
    case OBC_PLAN_DAMAGED:
        return "The map or the route is damaged.";
    default:
        return "The plan was interrupted. Try again.";
    }
}

static void draw_plan(view *state, painter *page)
{
    const planning *plan = &state->bike->plan;
    const obc_route *route = planned_route(state->bike);
    if (route && plan->purpose != PLAN_DETOUR) {
        preview_draw_heading(state, page, state->title, route);
    } else if (!route && !planning_is_working(plan)) {
        paint_title(page, state->title);
        paint_paragraph(page, failure_of(plan), TEXT_PX);
    }
}

static captions label_plan(const view *state)
{
    const char *accept = state->bike->plan.purpose == PLAN_DETOUR ? "Accept" : "Start";
    return (captions){.press = {NULL, NULL, planned_route(state->bike) ? accept : NULL,
                                planning_is_working(&state->bike->plan) ? "Cancel" : "Back"}};
}

static void press_on_plan(view *state, gesture made)
{
    if (made.button == BUTTON_BACK) {
        view_back(state);
    } else if (made.button == BUTTON_CHOOSE && planned_route(state->bike)) {
        navigation_accept_plan(state->bike);
        view_show_map(state);
    }
}

const screen PLAN_SCREEN = {"plan", true, label_plan, press_on_plan, aim_at_plan, draw_plan, NULL};
