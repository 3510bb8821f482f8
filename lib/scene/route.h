/* The contract between a source of a route and those who draw or follow it. */
#ifndef OBC_SCENE_ROUTE_H
#define OBC_SCENE_ROUTE_H

#include "obc/ride.h"
#include "scene/scene.h"

#define OBC_MAX_STRETCH_POINTS 64

typedef struct {
    obc_point at;      /* microdegrees */
    uint32_t along_cm; /* the same in every level of detail; a gap adds nothing */
} obc_route_point;

/* A stretch is a short run of a route's points. It starts with the last point of the stretch
 * before, unless it starts a new segment. */
typedef struct {
    const obc_route_point *points;
    uint32_t count; /* 1 to OBC_MAX_STRETCH_POINTS */
    bool starts_segment;
} obc_stretch;

typedef struct {
    uint32_t along_cm;
    int32_t height_cm; /* or OBCM_NO_HEIGHT */
} obc_route_height;

/* A source decodes a stretch into this. It is the caller's, so that one deep in other calls can
 * keep it off the stack. */
typedef union {
    obc_route_point points[OBC_MAX_STRETCH_POINTS];
    obc_route_height heights[OBC_MAX_STRETCH_POINTS];
} obc_stretch_scratch;

#define OBC_WAYPOINT_KIND_COUNT (OBC_WAYPOINT_TRANSPORT + 1)

typedef struct {
    obc_point at;
    const char *name; /* UTF-8, not terminated */
    uint32_t name_bytes;
    obc_waypoint_kind kind;
} obc_waypoint;

/* What the callbacks get lasts only for the call, and they must not use the route themselves.
 * They may lower `to_cm`, to end the visit sooner. */
typedef struct {
    float mpp; /* the line need only be right to half a pixel of this; 0 for all its detail */
    obc_region region;
    uint32_t from_cm;
    uint32_t to_cm;
    void (*stretch)(void *context, obc_stretch found);   /* in the route's order; may be NULL */
    void (*waypoint)(void *context, obc_waypoint found); /* may be NULL */
    /* This gets every point from the first that has a height, in order, each with the point before
     * it. It may be NULL. */
    void (*height)(void *context, obc_route_height before, obc_route_height found);
    void (*cue)(void *context, const obc_cue *found); /* in the route's order; may be NULL */
    void *context;
    obc_stretch_scratch *scratch;
} obc_route_query;

struct obc_route {
    void *source;
    /* Reports at least what touches both the region and the interval. What it cannot read is added
     * to `faults` and left out. */
    void (*visit)(void *source, const obc_route_query *query, obc_faults *faults);
    const char *name; /* may be NULL */
    obc_box bounds;   /* of the line */
    uint32_t length_cm;
    uint32_t ascent_m;
};

static inline bool obc_route_is_open(const obc_route *route)
{
    return route && route->visit;
}

/* Adds up the climbs of a part of the route. Returns false if that has no heights, or after a
 * fault. */
bool obc_route_ascent_between(const obc_route *route, uint32_t from_cm, uint32_t to_cm,
                              uint32_t *ascent_m);

/* The query starts as one for all of the route, in all its detail, with no callbacks. */
void obc_route_query_init(obc_route_query *query, obc_stretch_scratch *scratch, void *context);

/* Returns the point between a and b that is this far along the route, or else the nearer of the
 * two. */
obc_point obc_route_between(obc_route_point a, obc_route_point b, uint32_t along_cm);

#endif
