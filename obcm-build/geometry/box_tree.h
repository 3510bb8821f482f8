/* A static R-tree, which finds the boxes that touch a given one. */
#ifndef OBCM_BUILD_GEOMETRY_BOX_TREE_H
#define OBCM_BUILD_GEOMETRY_BOX_TREE_H

#include "geometry/paths.h"

typedef struct {
    obc_box box;
    uint32_t item; /* the caller's number for it */
} box_entry;

/* Start from a zeroed tree, add the boxes, and build it once. */
typedef struct {
    VEC(box_entry) entries;
    VEC(obc_box) branches; /* a binary heap, with the root at 1 */
    VEC(uint32_t) found;   /* the items that the last search found */
} box_tree;

static inline void box_tree_add(box_tree *tree, obc_box box, size_t item)
{
    vec_push(&tree->entries, (box_entry){box, (uint32_t)item});
}

void box_tree_build(box_tree *tree);

/* Sets `found`, and returns its length. */
size_t box_tree_find(box_tree *tree, obc_box box);

/* The same for a box that holds everything within this distance on the ground. */
size_t box_tree_find_near(box_tree *tree, obc_point centre, double radius_udeg);

void box_tree_clear(box_tree *tree);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(box_tree, box_tree_clear)

#endif
