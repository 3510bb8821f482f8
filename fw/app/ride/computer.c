#include "app/ride/computer.h"

#include "obc/ground.h"

enum {
    NEW_MAP_AFTER_CM = 100000, /* a map's coverage is known no more exactly than this */
    PUSHING_MM_S = 350,        /* too slow to give a course, but part of the ride */
};

void computer_init(computer *bike, card_driver card, void *scratch)
{
    catalog_init(&bike->files, card, scratch);
    journey_clear_trail(&bike->trip);
    route_store_init(&bike->store);
    places_stop(&bike->nearby);
}

static const card_driver *mounted_card(const computer *bike)
{
    return bike->files.is_mounted ? &bike->files.card : NULL;
}

void computer_next_theme(computer *bike)
{
    const uint32_t count = obcm_theme_count(bike->files.map);
    bike->chosen.theme = bike->chosen.theme < count ? (bike->chosen.theme + 1) % count : count > 1;
    computer_keep_settings(bike);
}

uint32_t computer_local_time_s(const computer *bike)
{
    const uint32_t time_s = journey_time_s(&bike->trip, bike->now_us);
    return time_s == 0 ? 0 : time_s + (uint32_t)(60 * bike->chosen.zone_min);
}

static void check_coverage(computer *bike)
{
    const obc_point *rider_udeg = journey_position(&bike->trip);
    bool is_covered = true;
    if (rider_udeg && computer_has_map(bike) &&
        obcm_covers(bike->files.map, *rider_udeg, &is_covered) != OBC_OK)
        is_covered = true;
    bike->is_off_the_map = !is_covered;
}

/* The open files may have changed. */
static void take_up_files(computer *bike)
{
    catalog *files = &bike->files;
    if (!bike->knows_settings && files->settings_entry.path_id != 0)
        bike->knows_settings =
            settings_read(&bike->chosen, catalog_peek(files, &files->settings_entry));
    navigation_take_up_files(bike);
    check_coverage(bike);
    bike->has_news = true;
}

catalog_change computer_check_card(computer *bike)
{
    const catalog_change change = catalog_check_card(&bike->files, journey_position(&bike->trip));
    if (change != CATALOG_UNCHANGED)
        take_up_files(bike);
    if (bike->has_unsaved_settings && mounted_card(bike)) {
        const settings kept = navigation_settings_to_keep(bike);
        bike->settings_status =
            settings_write(&kept, mounted_card(bike), computer_local_time_s(bike));
        bike->has_unsaved_settings = bike->settings_status == CARD_ABSENT;
    }
    return change;
}

void computer_take_back_files(computer *bike)
{
    bike->files.route.is_open = false;
    catalog_choose_map(&bike->files, journey_position(&bike->trip));
    take_up_files(bike);
}

/* A route's heights are the road's own, and are right on a bridge. A receiver's are the noisiest.
 */
static ride_moment moment_of(computer *bike, const gps_fix *fix)
{
    const bool is_moving = fix->has_speed && fix->speed_mm_s >= PUSHING_MM_S;
    ride_moment now = {fix->time_s, fix->position_udeg,
                       is_moving ? fix->speed_mm_s : bike->trip.speed_mm_s, OBCM_NO_HEIGHT,
                       HEIGHT_FROM_ROUTE};
    guide_span spans[LEG_COUNT];
    if (guide_spans(&bike->lead, spans) > 0 && !bike->lead.is_off && !bike->lead.has_gone_on)
        obc_route_height_at(spans[0].route, spans[0].from_cm, &now.height_cm);
    if (now.height_cm == OBCM_NO_HEIGHT && computer_has_map(bike)) {
        now.source = HEIGHT_FROM_MAP;
        if (obcm_height_at(bike->files.map, fix->position_udeg, &now.height_cm) != OBC_OK)
            now.height_cm = OBCM_NO_HEIGHT;
    }
    if (now.height_cm == OBCM_NO_HEIGHT) {
        now.source = fix->has_height ? HEIGHT_FROM_RECEIVER : HEIGHT_FROM_NOWHERE;
        now.height_cm = fix->has_height ? fix->height_cm : OBCM_NO_HEIGHT;
    }
    return now;
}

static void check_map(computer *bike, bool is_first_fix)
{
    const obc_point at = bike->trip.rider.position_udeg;
    const bool was_off_the_map = bike->is_off_the_map;
    check_coverage(bike);
    if (bike->files.map_count > 1 && bike->plan.purpose != PLAN_FOR_CONSOLE &&
        (is_first_fix || (bike->is_off_the_map && !was_off_the_map) ||
         obc_distance_cm(bike->map_chosen_at_udeg, at) > NEW_MAP_AFTER_CM)) {
        bike->map_chosen_at_udeg = at;
        catalog_choose_map(&bike->files, &at);
        navigation_take_up_map(bike);
        check_coverage(bike);
    }
}

void computer_take_fix(computer *bike, const gps_fix *fix)
{
    const bool is_first = !journey_position(&bike->trip);
    if (journey_take_fix(&bike->trip, fix, bike->now_us)) {
        bike->has_news = true;
        if (computer_has_map(bike))
            check_map(bike, is_first);
        navigation_follow(bike);
    }
    if (fix->is_valid)
        recording_take(&bike->ride, moment_of(bike, fix));
}

void computer_check_time(computer *bike, bool may_plan)
{
    const card_status before = bike->ride.status;
    recording_save(&bike->ride, mounted_card(bike), 60 * bike->chosen.zone_min, bike->now_us);
    bike->has_news |= journey_check_time(&bike->trip, bike->now_us) || bike->ride.status != before;
    if (may_plan && computer_has_map(bike))
        navigation_plan_ahead(bike);
}
