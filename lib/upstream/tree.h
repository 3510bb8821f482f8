/* The walk down one of upstream's quadtrees. */
#ifndef OBC_UPSTREAM_TREE_H
#define OBC_UPSTREAM_TREE_H

#include "upstream/map.h"

/* A leaf's path is a 1, and then two bits for each quarter on the way to it. No writer goes
 * deeper than this: there, even a map of the world has leaves too small to be split. */
#define UPSTREAM_PATH_DEPTH 25

typedef struct {
    uint64_t path;
    obc_box box_udeg;
    uint32_t chunk;
} upstream_leaf;

/* Each leaf with a chunk that touches the region, or with a `path` only that one. */
typedef struct {
    const obc_region *region;
    uint64_t path;
    void (*found)(void *context, const upstream_leaf *leaf);
    void *context;
} upstream_search;

void upstream_walk(upstream_map *map, const upstream_tree *tree, const upstream_search *search,
                   obc_faults *faults);

#endif
