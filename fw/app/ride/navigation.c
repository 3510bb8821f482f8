#include "app/ride/navigation.h"

enum { RETRY_PLAN_US = 5000000, KEEP_PROGRESS_CM = 50000 };

static const obc_route *planned_ride(const computer *bike)
{
    return route_slot_route(&bike->store.slots[STORED_RIDE]);
}

const obc_route *navigation_route(const computer *bike)
{
    return planned_ride(bike) ? planned_ride(bike) : route_slot_route(&bike->files.route);
}

/* Ends all work on the guide's detour and route, since one of them has changed. */
static void forget_legs(computer *bike)
{
    planning *plan = &bike->plan;
    if (plan->request.route && planning_is_working(plan) && plan->purpose == PLAN_DETOUR)
        plan->state = OBC_PLAN_READ_FAILED;
    else if (plan->request.route && plan->purpose != PLAN_DETOUR)
        plan->purpose = PLAN_NONE;
    bike->terrain = (heights){.has_begun = false};
    if (bike->nearby.request.route || bike->nearby.route)
        places_stop(&bike->nearby);
    bike->revision++;
    bike->has_news = true;
}

static void start_guiding(computer *bike, uint32_t progress_cm)
{
    guide_start(&bike->lead, navigation_route(bike), progress_cm);
    route_store_drop(&bike->store, STORED_WAY_BACK);
    route_store_drop(&bike->store, STORED_DETOUR);
    forget_legs(bike);
    guide_take_rider(&bike->lead, bike->trip.rider, bike->now_us);
    bike->lead.has_been_on |= progress_cm > 0;
}

static void end_planned_ride(computer *bike, goal_kind goal)
{
    route_store_drop(&bike->store, STORED_RIDE);
    bike->chosen.goals[goal].is_set = false;
    computer_keep_settings(bike);
}

void navigation_choose_route(computer *bike, const card_entry *entry, bool is_reversed)
{
    catalog *files = &bike->files;
    end_planned_ride(bike, GOAL_VISIT);
    end_planned_ride(bike, GOAL_FINISH);
    bike->chosen.has_chosen_route = true;
    bike->chosen.is_reversed = is_reversed;
    bike->chosen.route_path_id = entry ? entry->path_id : 0;
    bike->chosen.progress_cm = 0;
    files->route.is_open = entry && catalog_open(files, CARD_SLOT_ROUTE, entry);
    obcr_set_reversed(files->route.file, is_reversed);
    bike->chosen_route_id = catalog_id(files, CARD_SLOT_ROUTE);
    bike->plan.purpose = PLAN_NONE;
    start_guiding(bike, 0);
}

void navigation_end_route(computer *bike)
{
    const bool ends_detour = bike->lead.legs[LEG_DETOUR].route;
    if (!ends_detour && !bike->chosen.goals[GOAL_VISIT].is_set) {
        navigation_choose_route(bike, NULL, false);
        return;
    }
    const uint32_t progress_cm = ends_detour ? bike->lead.skip_from_cm : bike->chosen.progress_cm;
    if (!ends_detour)
        end_planned_ride(bike, GOAL_VISIT);
    start_guiding(bike, progress_cm);
}

void navigation_take_up_map(computer *bike)
{
    const uint32_t map_id = catalog_id(&bike->files, CARD_SLOT_MAP);
    if (map_id == bike->map_id)
        return;
    bike->map_id = map_id;
    places_stop(&bike->nearby);
    forget_legs(bike);
    cue_sheet_start(&bike->lead.sheet, bike->lead.legs[LEG_ROUTE].route);
    bike->lead.has_tried = false;
}

/* Without a choice, the card's only route is taken. */
static void open_chosen_route(computer *bike)
{
    catalog *files = &bike->files;
    settings *chosen = &bike->chosen;
    const bool wants_none = chosen->has_chosen_route && chosen->route_path_id == 0;
    const bool takes_any = files->is_count_whole && files->route_count == 1 && !wants_none;
    card_entry entry;
    for (bool more = catalog_next(files, true, &entry); more;
         more = catalog_next(files, false, &entry)) {
        if (catalog_slot_for(&entry) != CARD_SLOT_ROUTE ||
            !(takes_any || entry.path_id == chosen->route_path_id))
            continue;
        if (entry.path_id != chosen->route_path_id) {
            chosen->is_reversed = false;
            chosen->progress_cm = 0;
        }
        chosen->route_path_id = entry.path_id;
        if (catalog_open(files, CARD_SLOT_ROUTE, &entry))
            obcr_set_reversed(files->route.file, chosen->is_reversed);
        return;
    }
    if (!files->has_failed_read && !wants_none) {
        chosen->has_chosen_route = false;
        chosen->route_path_id = 0;
    }
}

/* After a failed read the route may yet turn up, so the choice and the progress are kept. */
void navigation_take_up_files(computer *bike)
{
    catalog *files = &bike->files;
    const bool was_open = files->route.is_open;
    if (computer_has_map(bike) && !was_open)
        open_chosen_route(bike);
    const uint32_t route_id = catalog_id(files, CARD_SLOT_ROUTE);
    const bool is_new = route_id != bike->chosen_route_id &&
                        (route_id != 0 || (computer_has_map(bike) && !files->has_failed_read));
    if (is_new && bike->chosen_route_id != 0)
        bike->chosen.progress_cm = 0;
    if (is_new)
        bike->chosen_route_id = route_id;
    if (is_new && !planned_ride(bike)) {
        start_guiding(bike, bike->chosen.progress_cm);
    } else if (!was_open && !planned_ride(bike)) {
        const obc_route *route = navigation_route(bike);
        bike->lead.legs[LEG_ROUTE].route = obc_route_length_cm(route) > 0 ? route : NULL;
    }
    /* What was worked out while reads failed may have gaps. */
    bike->map_id = ~catalog_id(files, CARD_SLOT_MAP);
    navigation_take_up_map(bike);
    navigation_follow(bike);
}

/* After a restart, nothing else tells the end of a loop from its start. */
static void keep_progress(computer *bike)
{
    const guide *lead = &bike->lead;
    const uint32_t kept_cm = bike->chosen.progress_cm;
    const uint32_t now_cm = lead->has_arrived ? 0 : lead->legs[LEG_ROUTE].follower.progress_cm;
    if (planned_ride(bike) || !lead->legs[LEG_ROUTE].route ||
        (now_cm > kept_cm ? now_cm - kept_cm : kept_cm - now_cm) < KEEP_PROGRESS_CM)
        return;
    bike->chosen.progress_cm = now_cm;
    computer_keep_settings(bike);
}

settings navigation_settings_to_keep(const computer *bike)
{
    settings kept = bike->chosen;
    if (planned_ride(bike) && bike->lead.has_arrived)
        kept.goals[kept.goals[GOAL_VISIT].is_set ? GOAL_VISIT : GOAL_FINISH].is_set = false;
    return kept;
}

void navigation_follow(computer *bike)
{
    guide *lead = &bike->lead;
    const bool had_detour = lead->legs[LEG_DETOUR].route;
    const bool had_arrived = lead->has_arrived;
    guide_take_rider(lead, bike->trip.rider, bike->now_us);
    keep_progress(bike);
    if (planned_ride(bike) && lead->has_arrived != had_arrived)
        computer_keep_settings(bike);
    if (!lead->legs[LEG_WAY_BACK].route)
        route_store_drop(&bike->store, STORED_WAY_BACK);
    if (!lead->is_off && bike->plan.purpose == PLAN_WAY_BACK)
        bike->plan.purpose = PLAN_NONE;
    if (had_detour && !lead->legs[LEG_DETOUR].route) {
        route_store_drop(&bike->store, STORED_DETOUR);
        forget_legs(bike);
    }
    if (planned_ride(bike) && lead->has_gone_on)
        navigation_end_route(bike);
}

static void start_plan(computer *bike, plan_purpose purpose, obc_plan_request request)
{
    request.profile = bike->chosen.profile;
    planning_start(&bike->plan, purpose, bike->files.map, request, &bike->store);
}

static void start_ride_plan(computer *bike, plan_purpose purpose, obc_point goal_udeg,
                            goal_kind goal)
{
    const obc_point ends_udeg[] = {bike->trip.rider.position_udeg, goal_udeg};
    bike->planned_goal = goal;
    start_plan(
        bike, purpose,
        (obc_plan_request){.task = OBC_PLAN_ROUTE, .stops_udeg = ends_udeg, .stop_count = 2});
}

void navigation_plan_ride(computer *bike, obc_point goal_udeg, goal_kind goal)
{
    start_ride_plan(bike, PLAN_RIDE, goal_udeg, goal);
}

bool navigation_can_detour(const computer *bike)
{
    const guide *lead = &bike->lead;
    return lead->legs[LEG_ROUTE].route && journey_position(&bike->trip) && !lead->has_arrived;
}

void navigation_plan_detour(computer *bike, uint32_t from_cm, uint32_t to_cm)
{
    start_plan(bike, PLAN_DETOUR,
               (obc_plan_request){.task = OBC_PLAN_DETOUR,
                                  .route = navigation_route(bike),
                                  .from_cm = from_cm,
                                  .to_cm = to_cm,
                                  .leaves_at_once = true});
}

void navigation_cancel_plan(computer *bike)
{
    if (bike->plan.purpose >= PLAN_RIDE)
        bike->plan.purpose = PLAN_NONE;
}

void navigation_plan_ahead(computer *bike)
{
    guide *lead = &bike->lead;
    const plan_purpose purpose = bike->plan.purpose;
    guide_span spans[LEG_COUNT];
    const uint32_t span_count = guide_spans(lead, spans);
    obc_plan_request request;
    if (bike->now_us < bike->next_plan_us || !journey_position(&bike->trip))
        return;
    const goal_kind goal = bike->chosen.goals[GOAL_VISIT].is_set ? GOAL_VISIT : GOAL_FINISH;
    if (bike->chosen.goals[goal].is_set && !planned_ride(bike)) {
        if (purpose < PLAN_RESUMED_RIDE)
            start_ride_plan(bike, PLAN_RESUMED_RIDE, bike->chosen.goals[goal].at_udeg, goal);
    } else if (purpose < PLAN_WAY_BACK && guide_wants_way_back(lead, bike->now_us, &request)) {
        start_plan(bike, PLAN_WAY_BACK, request);
        bike->has_news = true;
    } else if (purpose < PLAN_CUES && span_count > 0 &&
               cue_sheet_wants_more(&lead->sheet, spans[span_count - 1].route,
                                    spans[span_count - 1].from_cm, &request)) {
        start_plan(bike, PLAN_CUES, request);
    }
}

static void accept_ride(computer *bike)
{
    const planning *plan = &bike->plan;
    if (!planned_ride(bike) && bike->lead.legs[LEG_ROUTE].route)
        bike->chosen.progress_cm = bike->lead.legs[LEG_ROUTE].follower.progress_cm;
    if (bike->planned_goal == GOAL_FINISH) {
        bike->chosen.has_chosen_route = true;
        bike->chosen.route_path_id = bike->chosen_route_id = 0;
        bike->files.route.is_open = false;
    }
    bike->chosen.goals[GOAL_VISIT].is_set = false;
    bike->chosen.goals[bike->planned_goal] = (ride_goal){true, plan->stops_udeg[1]};
    computer_keep_settings(bike);
    route_store_keep(&bike->store, STORED_RIDE);
    start_guiding(bike, 0);
}

static void accept_leg(computer *bike, leg_kind kind)
{
    const planning *plan = &bike->plan;
    const obc_route *route =
        route_store_keep(&bike->store, kind == LEG_DETOUR ? STORED_DETOUR : STORED_WAY_BACK);
    guide_add_leg(&bike->lead, kind, route, plan->result.rejoin_cm);
    if (kind == LEG_DETOUR) {
        bike->lead.skip_from_cm = plan->request.from_cm;
        bike->lead.skip_to_cm = plan->request.to_cm;
        forget_legs(bike);
    }
    navigation_follow(bike);
}

void navigation_accept_plan(computer *bike)
{
    const plan_purpose purpose = bike->plan.purpose;
    bike->plan.purpose = PLAN_NONE;
    bike->files.spare.is_open &= purpose < PLAN_RIDE;
    if (purpose == PLAN_RIDE || purpose == PLAN_RESUMED_RIDE)
        accept_ride(bike);
    else if (purpose != PLAN_NONE && bike->lead.legs[LEG_ROUTE].route)
        accept_leg(bike, purpose == PLAN_DETOUR ? LEG_DETOUR : LEG_WAY_BACK);
}

static void end_own_plan(computer *bike)
{
    planning *plan = &bike->plan;
    const bool is_done = plan->state == OBC_PLAN_DONE;
    if (plan->state == OBC_PLAN_READ_FAILED) {
        bike->next_plan_us = bike->now_us + RETRY_PLAN_US;
        bike->lead.has_tried = false;
    } else if (plan->purpose == PLAN_CUES) {
        cue_sheet_add(&bike->lead.sheet,
                      is_done ? catalog_probe_route(&bike->files, route_store_draft(&bike->store))
                              : NULL);
    } else if (is_done) {
        navigation_accept_plan(bike);
    } else if (plan->purpose == PLAN_RESUMED_RIDE) {
        end_planned_ride(bike, bike->planned_goal);
    }
    plan->purpose = PLAN_NONE;
}

void navigation_step_plan(computer *bike)
{
    planning *plan = &bike->plan;
    const uint32_t cue_count = bike->lead.sheet.count;
    const plan_purpose purpose = plan->purpose;
    planning_step(plan);
    if (plan->state == OBC_PLAN_WORKING)
        return;
    if (purpose < PLAN_RIDE)
        end_own_plan(bike);
    else if (purpose != PLAN_FOR_CONSOLE && plan->state == OBC_PLAN_DONE)
        route_slot_open(&bike->files.spare, route_store_draft(&bike->store));
    bike->has_news |= purpose != PLAN_CUES || bike->lead.sheet.count != cue_count;
}
