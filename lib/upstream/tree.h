/* Walks down one of upstream's quadtrees. */
#ifndef OBC_UPSTREAM_TREE_H
#define OBC_UPSTREAM_TREE_H

#include "upstream/map.h"

/* A leaf's path is a 1 bit, followed by two bits for each quarter on the way to it. No writer goes
 * deeper than this, because even a map of the world would have leaves too small to split. */
#define UPSTREAM_PATH_DEPTH 25

typedef struct {
    uint64_t path;
    obc_box box_udeg;
    uint32_t chunk;
} upstream_leaf;

/* A search finds each leaf that has a chunk and touches the region. If `path` is not 0, it finds
 * only that leaf. */
typedef struct {
    const obc_region *region;
    uint64_t path;
    void (*found)(void *context, const upstream_leaf *leaf);
    void *context;
} upstream_search;

void upstream_walk(upstream_map *map, const upstream_tree *tree, const upstream_search *search,
                   obc_faults *faults);

#endif
