/* All that a route holds, in arrays. */
#ifndef OBC_HOST_ROUTES_ROUTE_CONTENT_H
#define OBC_HOST_ROUTES_ROUTE_CONTENT_H

#include "host/routes/course_file.h"

typedef struct {
    obc_course course;      /* its names are valid UTF-8, and so are those of the cues */
    VEC(uint32_t) along_cm; /* for each point */
    VEC(obc_cue) cues;
    uint32_t length_cm;
    uint32_t ascent_m;
} obc_route_content;

/* `mpp` chooses the level, and only 0 gives heights. Unless it returns a fault, the content has at
 * least one point. */
obc_faults obc_route_content_read(obc_route_content *content, const obc_route *route, float mpp);

void obc_route_content_clear(obc_route_content *content);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(obc_route_content, obc_route_content_clear)

/* Returns how many of the points have a height. */
size_t obc_route_content_heights(const obc_route_content *content);

/* Returns the first point at or after this distance, or else the last. */
size_t obc_route_content_index(const obc_route_content *content, uint32_t along_cm);

/* Returns the place that is this far along, which is usually between two points. */
obc_trackpoint obc_route_content_at(const obc_route_content *content, uint32_t along_cm);

/* Returns how far along the route it comes nearest to a position. */
uint32_t obc_route_content_nearest_cm(const obc_route_content *content, obc_point position_udeg);

#endif
