/* Plans routes on a map's road graph, and writes each as an ordinary route file. The work comes in
 * short steps, so the map can be drawn between them. To cancel a plan, stop calling the step. */
#ifndef OBC_PLAN_H
#define OBC_PLAN_H

#include "obc/ride.h"

OBC_BEGIN_C

#define OBC_PLANNER_BYTES (48 << 10)
#define OBC_MAX_PLAN_STOPS 64

/* A position that is farther than this from any usable way cannot be an end of a route. */
#define OBC_MAX_SNAP_M 1000

typedef struct obc_planner obc_planner;

/* Needs OBC_PLANNER_BYTES, and uses however much more you give it. Only the shortest profile and
 * very long detours gain from more. */
obc_planner *obc_planner_in(void *memory, size_t size_bytes);

/* The kind of bicycle that a route is for. This has nothing to do with OBC_SMALL. */
typedef enum {
    OBC_PROFILE_TOURING,
    OBC_PROFILE_ROAD,
    OBC_PROFILE_GRAVEL,
    OBC_PROFILE_MOUNTAIN,
    /* The fewest metres that may be ridden. It is for checking, and needs memory for every junction
     * that it passes on any side. */
    OBC_PROFILE_SHORTEST,
} obc_profile;

typedef enum {
    OBC_PLAN_ROUTE,  /* from the first stop to the last, by way of the others */
    OBC_PLAN_DETOUR, /* round the part of `route` between `from_cm` and `to_cm` */
    OBC_PLAN_REJOIN, /* from the first stop onto `route`, at `from_cm` or somewhat later */
    OBC_PLAN_CUES,   /* a copy of `route`, with cues and heights from the map */
    /* Only the cues of the part of `route` between `from_cm` and `to_cm`, at that route's
     * distances. The output has a single point, so this suits a route that is too long to be
     * copied. */
    OBC_PLAN_CUE_SHEET,
} obc_plan_task;

/* Where a route is written. It starts empty, and the writer reads back what it has written. Each
 * callback moves exactly `size` bytes, or returns false. No write starts beyond the end. */
typedef struct {
    bool (*write)(void *context, uint64_t offset, const void *bytes, uint32_t size);
    bool (*read)(void *context, uint64_t offset, void *buffer, uint32_t size);
    void *context;
} obc_route_output;

/* Start from all zero. What it points to must stay until the plan has ended. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the fields are grouped by task */
typedef struct {
    obc_plan_task task;
    obc_profile profile;
    const obc_point *stops_udeg;
    uint32_t stop_count; /* at most OBC_MAX_PLAN_STOPS */
    const obc_route *route;
    uint32_t from_cm;
    uint32_t to_cm;
    obc_route_output output;
    bool leaves_at_once; /* a detour starts at `from_cm`, where the rider is, and no earlier */
} obc_plan_request;

/* After any state but the first two, the output is no route and should be discarded. */
typedef enum {
    OBC_PLAN_WORKING,
    OBC_PLAN_DONE,
    OBC_PLAN_BAD_REQUEST,
    OBC_PLAN_NO_GRAPH,      /* the map was built without one */
    OBC_PLAN_FAR_FROM_WAYS, /* see the result's `stop` */
    OBC_PLAN_NOT_CONNECTED, /* no way leads to the result's `stop` from the one before */
    OBC_PLAN_NO_WAY_ROUND,  /* unless the result `is_exact`, a very long one may exist */
    OBC_PLAN_OUT_OF_MEMORY,
    OBC_PLAN_DAMAGED,     /* a block of the map or of the given route is damaged */
    OBC_PLAN_READ_FAILED, /* the same request may succeed later */
    OBC_PLAN_WRITE_FAILED,
} obc_plan_state;

/* A short phrase in static storage, such as "no way round". */
const char *obc_plan_state_text(obc_plan_state state);

typedef struct {
    uint32_t length_cm;
    uint32_t ascent_m;
    uint32_t pushed_cm; /* how much of it the bicycle must be pushed or carried */
    uint32_t cost;      /* in metres of a way that the profile weighs at 100 % */
    bool is_exact;      /* false if memory ran short, and a route of lower cost may exist */
    uint32_t stop;      /* which of the request's stops a failure concerns */
    /* Where a detour leaves the given route, and where a detour or a way back meets it again. */
    uint32_t leave_cm;
    uint32_t rejoin_cm;
} obc_plan_result;

/* Drops any plan that is under way, and starts this one. It reads nothing yet. The planner has a
 * cache of its own, but its reads count in the map's obcm_counters. */
void obc_plan_start(obc_planner *planner, obcm_map *map, const obc_plan_request *request);

/* Does a little more of the work. Once the plan has ended, it keeps returning how it did. */
obc_plan_state obc_plan_step(obc_planner *planner);

/* Call this once the plan has ended. */
obc_plan_result obc_plan_outcome(const obc_planner *planner);

OBC_END_C

#endif
