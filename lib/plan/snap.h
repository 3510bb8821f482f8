/* Finds where a route can start or end: the nearest point on a way that the profile can use. */
#ifndef OBC_PLAN_SNAP_H
#define OBC_PLAN_SNAP_H

#include "plan/nearby.h"

enum { OBC_MAX_ANCHORS = 32 };

/* A place on an edge where a search starts or ends. One position gives several if turn
 * restrictions have made copies of its edge or its node. */
typedef struct {
    obc_edge_id edge;
    obc_spot spot;
    obc_point at_udeg;
    uint32_t extra_cost; /* of choosing this one */
    uint32_t along_cm;   /* on the given route, for a detour or a way back */
    uint16_t offset_dm;
    uint8_t directions; /* a bit for each in which the edge may be travelled from or to here */
} obc_anchor;

typedef struct {
    obc_anchor items[OBC_MAX_ANCHORS];
    uint32_t count;
    bool has_overflowed;
} obc_anchors;

/* The hop must be a whole forward one. Returns NULL if the list is full. */
obc_anchor *obc_anchors_add(obc_anchors *anchors, const obc_hop *hop, obc_spot spot);

typedef enum { OBC_SNAP_NEAREST, OBC_SNAP_FRAGMENTS, OBC_SNAP_COLLECT } obc_snap_stage;

typedef struct {
    obc_nearby nearby;
    obc_snap_stage stage;
    obc_point wanted_udeg;
    uint32_t cut_off; /* an edge with any of these bits is passed over */
    uint32_t radius_dm;
    uint32_t most_radius_dm;
    uint32_t best_dm;
    obc_point best_udeg;
    uint32_t extra_cost; /* these two go into the anchors, and start as 0 */
    uint32_t along_cm;
} obc_snap;

void obc_snap_start(obc_snap *snap, const obc_graph *graph, obc_point at_udeg, uint32_t cut_off,
                    uint32_t most_radius_dm);

/* It ends with OBC_STEP_FOUND once it has added the anchors, or else with OBC_STEP_ENDED. */
obc_step obc_snap_step(obc_snap *snap, obc_graph *graph, obc_hop *scratch, obc_anchors *anchors);

#endif
