/* A climb is the stretch that gains most beyond a gentle slope. So it takes in short dips and
 * flats, but not the long valley before it. */
#include "app/ride/heights.h"

#include "app/base/clamp.h"

enum {
    STEP_CM = 5000,
    GENTLE_PCT = 2,
    ENDED_CM =
        3000, /* a climb has ended once the road is this far below a gentle slope from its top */
    LEAST_GAIN_CM = 3000,
    LEAST_GRADE_PCT = 3,
    LOOK_BACK_CM = 3000000,
    LOOK_AHEAD_CM = 5000000,
};

int32_t heights_at(const obc_route *route, obcm_map *map, uint32_t along_cm)
{
    int32_t height_cm = OBCM_NO_HEIGHT;
    obc_point at;
    obc_route_height_at(route, along_cm, &height_cm);
    if (height_cm == OBCM_NO_HEIGHT && obc_route_locate(route, along_cm, &at) == OBC_OK &&
        obcm_height_at(map, at, &height_cm) != OBC_OK)
        return OBCM_NO_HEIGHT;
    return height_cm;
}

static bool sample(height_profile *profile, const obc_route *route, obcm_map *map, uint32_t from_cm,
                   uint32_t to_cm)
{
    if (profile->from_cm != from_cm || profile->to_cm != to_cm) {
        profile->from_cm = from_cm;
        profile->to_cm = to_cm;
        profile->count = 0;
    }
    if (profile->count == PROFILE_SAMPLES)
        return false;
    const uint64_t part_cm = (uint64_t)(to_cm - from_cm) * profile->count / (PROFILE_SAMPLES - 1);
    int32_t *newest_cm = &profile->heights_cm[profile->count++];
    *newest_cm = heights_at(route, map, from_cm + (uint32_t)part_cm);
    /* Height tiles have small voids. */
    if (profile->count > 2 && newest_cm[-1] == OBCM_NO_HEIGHT && newest_cm[-2] != OBCM_NO_HEIGHT &&
        *newest_cm != OBCM_NO_HEIGHT)
        newest_cm[-1] = (newest_cm[-2] + *newest_cm) / 2;
    return true;
}

static int64_t gain_beyond_cm(route_height from, route_height to, int64_t grade_pct)
{
    return (int64_t)to.height_cm - from.height_cm -
           ((int64_t)to.along_cm - from.along_cm) * grade_pct / 100;
}

static void restart(heights *known, uint32_t along_cm)
{
    known->has_climb = false;
    known->searched_cm = along_cm;
    known->next.foot = known->next.top = (route_height){along_cm, OBCM_NO_HEIGHT};
}

static void search(heights *known, const obc_route *route, obcm_map *map)
{
    climb *best = &known->next;
    const uint32_t length_cm = obc_route_length_cm(route);
    const uint32_t along_cm = known->searched_cm < length_cm ? known->searched_cm : length_cm;
    const route_height here = {along_cm, heights_at(route, map, along_cm)};
    const bool is_known =
        here.height_cm != OBCM_NO_HEIGHT && best->foot.height_cm != OBCM_NO_HEIGHT;
    known->searched_cm += STEP_CM;
    if (is_known && gain_beyond_cm(best->top, here, GENTLE_PCT) > 0)
        best->top = here;
    if (is_known && along_cm < length_cm && gain_beyond_cm(best->foot, here, GENTLE_PCT) > 0 &&
        gain_beyond_cm(best->top, here, GENTLE_PCT) > -ENDED_CM)
        return;
    known->has_climb = gain_beyond_cm(best->foot, best->top, 0) >= LEAST_GAIN_CM &&
                       gain_beyond_cm(best->foot, best->top, LEAST_GRADE_PCT) >= 0;
    if (!known->has_climb)
        best->foot = best->top = here;
}

bool heights_step(heights *known, const obc_route *route, obcm_map *map, uint32_t progress_cm,
                  uint32_t from_cm, uint32_t to_cm)
{
    if (sample(&known->overview, route, map, from_cm, to_cm))
        return true;
    if (!known->has_begun || progress_cm < known->known_from_cm ||
        progress_cm > (uint64_t)known->searched_cm + LOOK_BACK_CM) {
        known->has_begun = true;
        known->known_from_cm =
            (uint32_t)clamp((int64_t)progress_cm - LOOK_BACK_CM, 0, UINT32_MAX) / STEP_CM * STEP_CM;
        restart(known, known->known_from_cm);
    }
    if (known->has_climb && known->next.top.along_cm < progress_cm) {
        known->known_from_cm = known->next.top.along_cm - STEP_CM;
        restart(known, known->next.top.along_cm);
    }
    if (known->has_climb)
        return sample(&known->of_climb, route, map, known->next.foot.along_cm,
                      known->next.top.along_cm);
    if (known->searched_cm >= (uint64_t)obc_route_length_cm(route) + STEP_CM ||
        (known->searched_cm > (uint64_t)progress_cm + LOOK_AHEAD_CM &&
         known->next.top.along_cm == known->next.foot.along_cm))
        return false;
    search(known, route, map);
    return true;
}
