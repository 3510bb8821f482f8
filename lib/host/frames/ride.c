#include "host/frames/ride.h"

#include <math.h>

#include "base/ground.h"

enum { COURSE_REACH_CM = 1000 };

void obc_ride_follow(obc_ride *ride, obc_follower *follower)
{
    const obc_rider *rider = &ride->overlay.rider;
    /* Damage to the route is not reported here, because drawing the route will report it. */
    ride->has_progress =
        ride->route && rider->state != OBC_RIDER_HIDDEN &&
        obc_follower_update(follower, obc_route_of(ride->route), rider->position_udeg) == OBC_OK;
    ride->progress_cm = follower->progress_cm;
    ride->overlay.off_route_cm = ride->has_progress ? follower->off_route_cm : 0;
}

void obc_ride_add_progress(const obc_ride *ride, cJSON *stats)
{
    if (ride->has_progress) {
        cJSON_AddNumberToObject(stats, "progress_m", ride->progress_cm / 100.0);
        cJSON_AddNumberToObject(stats, "off_route_m", ride->overlay.off_route_cm / 100.0);
    }
}

/* Returns the index of the last point that is at most this far along the track. */
static size_t point_before(const obc_track *track, uint32_t along_cm)
{
    size_t low = 0;
    for (size_t high = track->count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(track->items[middle].point.along_cm <= along_cm ? &low : &high) = middle;
    }
    return low;
}

static bool has_next(const obc_track *track, size_t index)
{
    return index + 1 < track->count && !track->items[index + 1].starts_segment;
}

/* Returns the position at this distance along the track, searching either way from the point at
 * `index`. It stops at the ends of that point's segment. */
static obc_point walk_to(const obc_track *track, size_t index, uint32_t along_cm)
{
    const obc_track_point *points = track->items;
    while (!points[index].starts_segment && points[index].point.along_cm > along_cm)
        index--;
    while (has_next(track, index) && points[index + 1].point.along_cm <= along_cm)
        index++;
    return obc_route_between(points[index].point, points[index + has_next(track, index)].point,
                             along_cm);
}

obc_pose obc_track_pose(const obc_track *track, uint32_t along_cm)
{
    const size_t index = point_before(track, along_cm);
    const obc_point at = walk_to(track, index, along_cm);
    const obc_point behind = walk_to(track, index, along_cm - MIN(along_cm, COURSE_REACH_CM));
    obc_point ahead = walk_to(track, index, along_cm + COURSE_REACH_CM);
    if (obc_point_equal(ahead, behind))
        ahead = at; /* the rider is at the very tip of an out-and-back */
    const double east = ((double)ahead.x - behind.x) * obc_ground_aspect_q30(at.y) / OBC_ONE_Q30;
    return (obc_pose){at, (int32_t)lround(atan2(east, (double)ahead.y - behind.y) * 180000 / G_PI)};
}

const obc_trail *obc_trail_replay_until(obc_trail_replay *replay, const obc_track *track,
                                        uint32_t along_cm)
{
    const size_t last = point_before(track, along_cm);
    if (replay->track != track || replay->next > last + 1) {
        replay->track = track;
        replay->next = 0;
        obc_trail_init(&replay->so_far);
    }
    for (; replay->next <= last; replay->next++) {
        if (track->items[replay->next].starts_segment)
            obc_trail_break(&replay->so_far);
        obc_trail_add(&replay->so_far, track->items[replay->next].point.at);
    }
    /* The last stretch is added to a copy of the trail, so that a frame does not depend on which
     * frames were drawn before it. */
    replay->shown = replay->so_far;
    obc_trail_add(&replay->shown, walk_to(track, last, along_cm));
    return &replay->shown;
}
