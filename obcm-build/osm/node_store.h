/* Stores the nodes' positions by id, in a little over ten bytes each. Ways ask for them in any
 * order, so they must stay in memory, unlike the other objects. */
#ifndef OBCM_BUILD_OSM_NODE_STORE_H
#define OBCM_BUILD_OSM_NODE_STORE_H

#include "base/geometry.h"
#include "host/os/vec.h"

/* This stands for the position of a node that is deleted or absent. */
#define OSM_NOWHERE ((obc_point){INT32_MIN, INT32_MIN})

typedef struct {
    int64_t id;
    obc_point at;
} osm_node;

typedef union {
    int64_t id;
    obc_point at; /* where a way carries its own positions */
} osm_ref;

/* A group of nodes whose ids are close together. */
typedef struct {
    int64_t first_id;
    size_t first_index;
} node_group;

typedef struct node_store {
    VEC(node_group) groups;
    uint16_t *id_offsets; /* each from its group's first */
    obc_point *positions;
    size_t count;

    /* The ids are divided into equal ranges, and each notes the first group that can reach into it.
     * This only shortens the search, so it may be empty. */
    VEC(uint32_t) range_groups;
    uint32_t range_shift;

    /* A store may instead be made of others, in the order of their ids. It does not own them. */
    VEC(struct node_store) parts;
    int64_t first_id; /* of a part */
} node_store;

/* The nodes must be sorted by id. */
void node_store_fill(node_store *store, const osm_node *nodes, size_t count);

/* `hint` makes it quick to find nodes with nearby ids; start it at 0. */
obc_point node_store_find(const node_store *store, int64_t id, size_t *hint);

/* The same, but it gives the node's place in `positions`. */
#define NO_NODE_INDEX SIZE_MAX
size_t node_store_index(const node_store *store, int64_t id, size_t *hint);

/* Replaces each id with its position. For many ids this is quicker than finding each in turn. */
void node_store_resolve(const node_store *store, osm_ref *refs, size_t count);

void node_store_clear(node_store *store);

#endif
