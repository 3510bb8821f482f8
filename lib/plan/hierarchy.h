/* Reads a profile's contraction hierarchy. Each node of the core lists its arcs to nodes of higher
 * rank. An arc stands for a cheapest path, which is given as the exits that it takes or, if it is
 * long, as the node of lower rank where its two halves meet. */
#ifndef OBC_PLAN_HIERARCHY_H
#define OBC_PLAN_HIERARCHY_H

#include "plan/graph.h"

/* An arc is forward from the node that lists it, and backward to it. */
typedef struct {
    uint32_t other;
    uint32_t costs[OBC_DIRECTION_COUNT]; /* or OBC_NO_COST */
    struct {
        uint32_t middle;    /* or OBC_NO_NODE */
        uint16_t first_bit; /* of its exits, in the open sector */
        uint16_t bit_count;
    } paths[OBC_DIRECTION_COUNT];
} obc_arc;

typedef struct {
    uint32_t sector;
    uint32_t bit;
    uint32_t arcs_left;
    bool continues; /* in the first slot of the next sector */
} obc_arc_reader;

/* Nothing else may read the graph until the last arc has been taken. */
obc_arc_reader obc_arcs_of(obc_graph *graph, uint32_t core_id);
bool obc_arcs_next(obc_graph *graph, obc_arc_reader *reader, obc_arc *arc);

#endif
