/* Builds one of upstream's quadtrees, for features and for places alike. */
#ifndef OBCM_BUILD_EXPORT_QUADTREE_H
#define OBCM_BUILD_EXPORT_QUADTREE_H

#include "export/units.h"
#include "upstream/format.h"

typedef struct {
    VEC(uint32_t) nodes; /* as the format has them, but in the order in which they were made */
    VEC(uint32_t) chunk_ends_units;
    byte_list chunks;
} quadtree;

/* The root is node 0, and empty. */
quadtree quadtree_new(void);

/* Returns the first of four new, empty leaves. */
uint32_t quadtree_split(quadtree *tree, uint32_t node);

/* Gives the leaf what has been appended to `chunks` since the last call, padded to a unit. */
void quadtree_end_chunk(quadtree *tree, uint32_t node);

static inline bool quadtree_can_split(obc_box box_udeg)
{
    return box_udeg.max.x - box_udeg.min.x >= 10 && box_udeg.max.y - box_udeg.min.y >= 10;
}

/* Appends the nodes, any table of offsets, and the chunks, and frees the tree. To `entry` it
 * appends the position and the number of nodes, and it returns the number of chunks. */
uint32_t quadtree_put(quadtree *tree, bool has_table, byte_list *file, byte_list *entry);

#endif
