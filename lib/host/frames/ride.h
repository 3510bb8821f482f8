/* What a frame draws over the map, and a ride that a camera follows. */
#ifndef OBC_HOST_FRAMES_RIDE_H
#define OBC_HOST_FRAMES_RIDE_H

#include "host/codec/json.h"
#include "host/files/route_file.h"
#include "render/overlay.h"
#include "scene/route.h"

/* The files belong to whoever made the frame, and any may be NULL. */
typedef struct {
    obc_route_file *route;
    obc_route_file *detour;
    obc_route_file *trail; /* with its track loaded */
    uint32_t trail_until_cm;
    obc_overlay overlay; /* without its pointers, which each thread sets */
    uint32_t held_ms;
    bool has_progress; /* there is both a route and a rider */
    uint32_t progress_cm;
    bool is_guided;
    obc_guidance guidance;
} obc_ride;

/* Measures the rider against the route, if there are both. */
void obc_ride_follow(obc_ride *ride, obc_follower *follower);

/* Adds the rider's progress and distance from the route to a frame's statistics. */
void obc_ride_add_progress(const obc_ride *ride, cJSON *stats);

typedef struct {
    obc_point at;
    int32_t course_mdeg;
} obc_pose;

/* Returns where a rider is after this distance. The course is measured over some metres each way,
 * so that a recording's jitter does not shake the map. */
obc_pose obc_track_pose(const obc_track *track, uint32_t along_cm);

/* A replay turns a track into a trail. It keeps the trail so far, so that the next frame of the
 * same ride only has to add to it. */
typedef struct {
    const obc_track *track;
    size_t next;
    obc_trail so_far;
    obc_trail shown;
} obc_trail_replay;

const obc_trail *obc_trail_replay_until(obc_trail_replay *replay, const obc_track *track,
                                        uint32_t along_cm);

#endif
