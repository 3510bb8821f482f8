/* Finds where a search may start and end, for each of the planner's tasks, and for a detour which
 * edges it must avoid. */
#ifndef OBC_PLAN_ENDS_H
#define OBC_PLAN_ENDS_H

#include "plan/match.h"
#include "plan/search.h"

typedef enum {
    OBC_ENDS_MATCH,
    OBC_ENDS_BLOCK,
    OBC_ENDS_SNAP_START,
    OBC_ENDS_SNAP_GOAL,
} obc_ends_stage;

typedef struct {
    const obc_plan_request *request;
    obc_search *search;
    obc_ends_stage stage;
    uint32_t leg;        /* it leads from this stop to the next */
    uint32_t along_cm;   /* the place on the given route that is being looked at */
    uint32_t last_cm;    /* the last one that will be */
    uint32_t spacing_cm; /* between them */
    obc_point stretch_udeg[OBC_END_COUNT];
    uint32_t middle_key; /* blocks the edge at the middle of the stretch, however far off it lies */
    union {
        obc_matcher matcher;
        obc_nearby nearby;
        obc_snap snap;
    };
} obc_ends_finder;

void obc_ends_start(obc_ends_finder *finder, const obc_plan_request *request, uint32_t leg,
                    obc_search *search);

/* It ends with OBC_STEP_FOUND if the search has anchors at both ends, or else OBC_STEP_ENDED. */
obc_step obc_ends_step(obc_ends_finder *finder, obc_hop *scratch);

#endif
