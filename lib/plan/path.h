/* Walks the path that a search has found, hop by hop, and unpacks its arcs on the way. */
#ifndef OBC_PLAN_PATH_H
#define OBC_PLAN_PATH_H

#include "plan/search.h"

enum { OBC_MAX_PENDING_ARCS = 96 };

typedef enum { OBC_PATH_FIRST_HOP, OBC_PATH_MIDDLE, OBC_PATH_ENDED } obc_path_stage;

typedef struct {
    obc_path_stage stage;
    const obc_anchor *ends[OBC_END_COUNT]; /* each is set once the walk has got there */
    uint32_t label;                        /* the walk is on its way from this to its parent */
    uint32_t node;
    uint32_t previous_node;
    uint32_t cost;
    uint32_t hops_left; /* this runs out only if damage makes the arcs loop */

    /* The arcs that are still to be unpacked, the next one last. */
    struct {
        uint32_t lower;
        uint32_t higher; /* with OBC_KEY_BACKWARD if the path comes down from it */
    } pending[OBC_MAX_PENDING_ARCS];
    uint32_t pending_count;

    /* The exits of the arc that is being walked. */
    uint8_t exit_bits[OBC_MAX_PATH_BITS / 8 + 5];
    uint16_t next_bit;
    uint16_t bit_count;
} obc_path_walk;

/* The walk uses up the search's labels. */
void obc_path_start(obc_path_walk *walk, obc_search *search);

/* A path whose hops do not add up to the search's cost counts as damage to the graph. */
obc_step obc_path_next(obc_path_walk *walk, obc_search *search, obc_hop *hop);

#endif
