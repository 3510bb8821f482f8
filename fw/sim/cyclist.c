#include "sim/cyclist.h"

#include "base/ground.h"

enum {
    FIX_EVERY_MS = 200,
    LONGEST_STEP_MS = 1000, /* a hidden page gets no time, and must not leap when it is back */
    COURSE_REACH_CM = 500,
    UM_PER_CM = 10000,
    ASTRAY_M = 110,
    FURTHEST_WALK_CM =
        200000, /* a rider who has no way to a leg that is further off appears there */
};

void cyclist_place(cyclist *rider, obc_point at_udeg)
{
    *rider = (cyclist){.is_placed = true, .at_udeg = at_udeg};
}

void cyclist_go_astray(cyclist *rider)
{
    obc_camera aside;
    obc_camera_init(&aside, 1, 1);
    aside.lon_ndeg = rider->at_udeg.x * INT64_C(1000);
    aside.lat_ndeg = rider->at_udeg.y * INT64_C(1000);
    aside.heading_mdeg = rider->course_mdeg;
    obc_camera_pan(&aside, (obc_point){ASTRAY_M, 0});
    rider->astray_udeg =
        (obc_point){(int32_t)(aside.lon_ndeg / 1000), (int32_t)(aside.lat_ndeg / 1000)};
    rider->is_astray = true;
    rider->is_on_leg = false;
    rider->leg_length_cm = 0;
}

/* Returns whether the rider is there. */
static bool walk_to(cyclist *rider, obc_point goal_udeg, uint64_t step_um)
{
    const uint32_t left_cm = obc_distance_cm(rider->at_udeg, goal_udeg);
    const uint32_t step_cm = (uint32_t)(step_um / UM_PER_CM);
    const bool is_there = left_cm <= step_cm || left_cm > FURTHEST_WALK_CM;
    if (left_cm > 0)
        rider->course_mdeg = obc_bearing_mdeg(rider->at_udeg, goal_udeg);
    goal_udeg.x = obc_longitude_near(goal_udeg.x, rider->at_udeg.x);
    rider->at_udeg =
        is_there ? goal_udeg : obc_point_between(rider->at_udeg, goal_udeg, step_cm, left_cm);
    rider->at_udeg.x = obc_longitude_near(rider->at_udeg.x, 0);
    return is_there;
}

static bool locate(const obc_route *route, int64_t along_cm, obc_point *at)
{
    return obc_route_locate(route, (uint32_t)obc_clamp64(along_cm, 0, obc_route_length_cm(route)),
                            at) == OBC_OK;
}

/* Returns the span that the rider is to ride, and makes the rider start it if it is a new one. */
static guide_span choose_span(cyclist *rider, const computer *bike, const guide_span *spans,
                              uint32_t count)
{
    uint32_t index = 0;
    while (index < count &&
           (spans[index].to_cm != rider->leg_length_cm || bike->revision != rider->leg_revision))
        index++;
    /* A way back that has just been planned comes before the leg that the rider was making for. */
    const bool is_known = index < count && (index == 0 || rider->is_on_leg);
    if (is_known && (rider->along_um / UM_PER_CM < rider->leg_length_cm || index + 1 == count))
        return spans[index];
    const guide_span next = spans[is_known ? index + 1 : 0];
    rider->is_on_leg = false;
    rider->leg_length_cm = next.to_cm;
    rider->leg_revision = bike->revision;
    rider->along_um = (uint64_t)next.from_cm * UM_PER_CM;
    return next;
}

/* Returns whether the rider is under way. */
static bool ride(cyclist *rider, const computer *bike, uint64_t step_um)
{
    guide_span spans[LEG_COUNT];
    const uint32_t count = guide_spans(&bike->lead, spans);
    if (rider->is_astray) {
        rider->is_astray = !walk_to(rider, rider->astray_udeg, step_um);
        return true;
    }
    const bool awaits_plan =
        bike->lead.is_off && (!bike->lead.has_tried || bike->plan.purpose == PLAN_WAY_BACK) &&
        bike->lead.nearest.off_route_cm <= GUIDE_FURTHEST_WAY_BACK_CM && !bike->lead.has_arrived;
    rider->is_on_leg &= !awaits_plan;
    if (count == 0 || awaits_plan || bike->lead.has_gone_on)
        return false;
    const guide_span span = choose_span(rider, bike, spans, count);
    const bool has_ended = rider->along_um / UM_PER_CM >= span.to_cm;
    obc_point at;
    if (!rider->is_on_leg && locate(span.route, (int64_t)(rider->along_um / UM_PER_CM), &at)) {
        const uint64_t walked_um = (uint64_t)obc_distance_cm(rider->at_udeg, at) * UM_PER_CM;
        rider->is_on_leg = walk_to(rider, at, step_um);
        step_um -= walked_um < step_um ? walked_um : step_um;
    }
    if (!rider->is_on_leg)
        return true;
    rider->along_um += has_ended ? 0 : step_um;
    const int64_t along_cm = (int64_t)(rider->along_um / UM_PER_CM);
    obc_point behind;
    obc_point ahead;
    if (locate(span.route, along_cm, &rider->at_udeg) &&
        locate(span.route, along_cm - COURSE_REACH_CM, &behind) &&
        locate(span.route, along_cm + COURSE_REACH_CM, &ahead) && !obc_point_equal(behind, ahead))
        rider->course_mdeg = obc_bearing_mdeg(behind, ahead);
    return !has_ended;
}

bool cyclist_next_fix(cyclist *rider, const computer *bike, uint32_t km_h, uint64_t now_ms,
                      gps_fix *fix)
{
    const int64_t step_ms = rider->fixed_at_ms == 0 ? 0 : (int64_t)(now_ms - rider->fixed_at_ms);
    if (!rider->is_placed || (rider->fixed_at_ms != 0 && step_ms < FIX_EVERY_MS))
        return false;
    const uint32_t speed_mm_s = km_h * 2500 / 9;
    const bool is_under_way =
        km_h > 0 && step_ms > 0 &&
        ride(rider, bike, speed_mm_s * (uint64_t)obc_clamp64(step_ms, 0, LONGEST_STEP_MS));
    rider->fixed_at_ms = now_ms;
    *fix = (gps_fix){.is_valid = true,
                     .position_udeg = rider->at_udeg,
                     .has_course = is_under_way,
                     .course_mdeg = rider->course_mdeg,
                     .speed_mm_s = is_under_way ? speed_mm_s : 0,
                     .has_speed = true};
    return true;
}
