/* Makes the cues for a stream of hops. Junctions that follow each other closely get one cue, which
 * tells the turn from the way before the first to the way after the last. */
#ifndef OBC_PLAN_CUES_H
#define OBC_PLAN_CUES_H

#include "obcm/route_writer.h"
#include "plan/junction.h"

enum { OBC_CUE_TRAIL_POINTS = 12 };

typedef enum {
    OBC_CUE_NONE,
    OBC_CUE_TURN,
    OBC_CUE_IN_ROUNDABOUT,
    OBC_CUE_AFTER_ROUNDABOUT,
} obc_cue_state;

typedef struct {
    obc_graph *graph;
    obcr_writer *writer;
    const obc_route *matched; /* the route that the hops were matched to, or NULL */

    /* The last hop, and the last few points, the newest first. */
    obc_branch previous;
    obc_route_point trail[OBC_CUE_TRAIL_POINTS];
    uint32_t trail_count;

    /* The cue that waits to see what comes next. */
    obc_cue_state state;
    obc_cue cue;
    obc_choice choice;
    bool must_dismount; /* so the cue is given even if it has no choice to tell */
    int32_t in_deg;
    int32_t sharpest_deg; /* the cue stands at the junction with this turn */
    uint32_t from_name_hash;
    obc_point first_udeg;
    obc_route_point last; /* its last junction */
    obc_point after_udeg; /* where the route goes from there */
} obc_cue_maker;

void obc_cues_start(obc_cue_maker *maker, obc_graph *graph, obcr_writer *writer,
                    const obc_route *matched);

/* A hop need not start where the one before it ended. */
void obc_cues_add(obc_cue_maker *maker, const obc_hop *hop);

void obc_cues_finish(obc_cue_maker *maker, uint32_t length_cm);

#endif
