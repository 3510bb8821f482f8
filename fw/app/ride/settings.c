#include "app/ride/settings.h"

/* The file is a list of little-endian words. A later release may add to it. */
enum {
    MARK,
    PROFILE,
    UNITS,
    ZONE,
    THEME,
    FLAGS,
    ROUTE_LOW,
    ROUTE_HIGH,
    PROGRESS,
    VISIT_LON,
    VISIT_LAT,
    FINISH_LON,
    FINISH_LAT,
    WORD_COUNT
};
enum { HEADING_UP = 1, HAS_CHOSEN_ROUTE = 2, REVERSED = 4, HAS_VISIT = 8, HAS_FINISH = 16 };
enum { OBCS = 0x5343424F, MOST_ZONE_MIN = 14 * 60 };

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are stored as they lie in memory");

bool settings_read(settings *chosen, obc_storage file)
{
    uint32_t words[WORD_COUNT];
    if (file.size_bytes < sizeof words || !file.read(file.context, 0, words, sizeof words) ||
        words[MARK] != OBCS || words[PROFILE] > OBC_PROFILE_MOUNTAIN ||
        words[UNITS] > OBC_UNITS_IMPERIAL || words[ZONE] + MOST_ZONE_MIN > 2 * MOST_ZONE_MIN)
        return false;
    *chosen = (settings){
        .profile = (obc_profile)words[PROFILE],
        .units = (obc_units)words[UNITS],
        .zone_min = (int32_t)words[ZONE],
        .theme = words[THEME],
        .is_heading_up = words[FLAGS] & HEADING_UP,
        .has_chosen_route = words[FLAGS] & HAS_CHOSEN_ROUTE,
        .is_reversed = words[FLAGS] & REVERSED,
        .route_path_id = (uint64_t)words[ROUTE_HIGH] << 32 | words[ROUTE_LOW],
        .progress_cm = words[PROGRESS],
        .goals = {{words[FLAGS] & HAS_VISIT,
                   {(int32_t)words[VISIT_LON], (int32_t)words[VISIT_LAT]}},
                  {words[FLAGS] & HAS_FINISH,
                   {(int32_t)words[FINISH_LON], (int32_t)words[FINISH_LAT]}}},
    };
    return true;
}

card_status settings_write(const settings *chosen, const card_driver *card, uint32_t local_time_s)
{
    const ride_goal *visit = &chosen->goals[GOAL_VISIT];
    const ride_goal *finish = &chosen->goals[GOAL_FINISH];
    const uint32_t words[WORD_COUNT] = {
        [MARK] = OBCS,
        [PROFILE] = chosen->profile,
        [UNITS] = chosen->units,
        [ZONE] = (uint32_t)chosen->zone_min,
        [THEME] = chosen->theme,
        [FLAGS] = (chosen->is_heading_up ? HEADING_UP : 0U) |
                  (chosen->has_chosen_route ? HAS_CHOSEN_ROUTE : 0U) |
                  (chosen->is_reversed ? REVERSED : 0U) | (visit->is_set ? HAS_VISIT : 0U) |
                  (finish->is_set ? HAS_FINISH : 0U),
        [ROUTE_LOW] = (uint32_t)chosen->route_path_id,
        [ROUTE_HIGH] = (uint32_t)(chosen->route_path_id >> 32),
        [PROGRESS] = chosen->progress_cm,
        [VISIT_LON] = (uint32_t)visit->at_udeg.x,
        [VISIT_LAT] = (uint32_t)visit->at_udeg.y,
        [FINISH_LON] = (uint32_t)finish->at_udeg.x,
        [FINISH_LAT] = (uint32_t)finish->at_udeg.y,
    };
    card_change change = {.folder = "",
                          .name = SETTINGS_STEM "." SETTINGS_ENDING,
                          .local_time_s = local_time_s,
                          .pieces = {{0, (const uint8_t *)words, sizeof words}}};
    const card_status status = card->write(card->context, &change);
    change.is_new = true;
    return status == CARD_END ? card->write(card->context, &change) : status;
}
