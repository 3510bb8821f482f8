#include "sim/replay.h"

#include "base/ground.h"

enum {
    FIX_EVERY_MS = 200,
    LONGEST_STEP_MS = 1000, /* a hidden page gets no time, and must not leap when it is back */
    COURSE_REACH_CM = 500,
    UM_PER_CM = 10000,
};

void replay_start(replay *ride, obc_storage route)
{
    ride->has_route = obcr_open(&ride->file, route, ride->cache, sizeof ride->cache) == OBC_OK;
    ride->along_um = ride->fixed_at_ms = 0;
}

static bool locate(const obc_route *route, int64_t along_cm, obc_point *at)
{
    return obc_route_locate(route, (uint32_t)obc_clamp64(along_cm, 0, route->length_cm), at) ==
           OBC_OK;
}

bool replay_next_fix(replay *ride, uint64_t now_ms, gps_fix *fix)
{
    const obc_route *route = &ride->file.route;
    const int64_t step_ms = (int64_t)(now_ms - ride->fixed_at_ms);
    if (!ride->has_route || (ride->fixed_at_ms != 0 && step_ms < FIX_EVERY_MS))
        return false;

    const bool has_arrived = ride->along_um / UM_PER_CM >= route->length_cm;
    *fix = (gps_fix){.speed_mm_s = has_arrived ? 0 : ride->km_h * 2500 / 9};
    if (ride->fixed_at_ms != 0)
        ride->along_um += fix->speed_mm_s * (uint64_t)obc_clamp64(step_ms, 0, LONGEST_STEP_MS);
    ride->fixed_at_ms = now_ms;

    const int64_t along_cm = (int64_t)(ride->along_um / UM_PER_CM);
    obc_point behind;
    obc_point ahead;
    fix->is_valid = locate(route, along_cm, &fix->position_udeg);
    fix->has_course = locate(route, along_cm - COURSE_REACH_CM, &behind) &&
                      locate(route, along_cm + COURSE_REACH_CM, &ahead) &&
                      !obc_point_equal(behind, ahead);
    if (fix->has_course)
        fix->course_mdeg = obc_bearing_mdeg(behind, ahead);
    return true;
}
