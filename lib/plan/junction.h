/* Judges whether a rider needs to be told the way at a junction. */
#ifndef OBC_PLAN_JUNCTION_H
#define OBC_PLAN_JUNCTION_H

#include "plan/hop.h"

/* Headings are taken over this distance, so that a kerb's curve does not count as a turn. */
enum { OBC_HEADING_CM = 2000 };

/* What the rules need to know of a way at a junction. */
typedef struct {
    obc_way way;
    obc_direction direction;
    uint16_t length_dm;
    uint32_t edge_hash;
    uint32_t name_hash; /* 0 if it has no name */
    int32_t heading_deg;
} obc_branch;

static inline bool obc_branch_is_road(const obc_branch *branch)
{
    return branch->way.way_class <= OBC_WAY_LIVING_STREET;
}

/* These run from the least need for a cue to the most. */
typedef enum {
    OBC_CHOICE_NONE,
    OBC_CHOICE_TURN,  /* it needs none if the next few metres undo the turn */
    OBC_CHOICE_LEAVE, /* the route goes straight on, and the road that it was on does not */
    OBC_CHOICE_FORK_LEFT,
    OBC_CHOICE_FORK_RIGHT,
} obc_choice;

typedef struct {
    obc_choice choice;
    bool has_other_exit; /* from a roundabout */
} obc_junction;

/* Describes a hop as seen from its start, and gives its name. */
obc_branch obc_branch_of(obc_graph *graph, const obc_hop *hop,
                         char name[OBC_MAX_WAY_NAME_BYTES + 1]);

/* The heading of `from` is the one in which the rider arrives. */
obc_junction obc_junction_judge(obc_graph *graph, uint32_t node, const obc_branch *from,
                                const obc_branch *taken);

#endif
