/* The entries are sorted along a Z-order curve, and each branch covers a run of them. */
#include "geometry/box_tree.h"

#include <math.h>

#include "base/ground.h"

enum { LEAF_ENTRIES = 8 };

/* The axis on which the two centres differ in the higher bit decides. */
static int compare_z_order(const void *first, const void *second)
{
    const box_entry *a = first;
    const box_entry *b = second;
    const obc_point p = obc_box_centre(a->box);
    const obc_point q = obc_box_centre(b->box);
    const uint32_t x_bits = (uint32_t)(p.x ^ q.x);
    const uint32_t y_bits = (uint32_t)(p.y ^ q.y);
    if (x_bits < y_bits && x_bits < (x_bits ^ y_bits))
        return COMPARE(p.y, q.y);
    return x_bits != 0 ? COMPARE(p.x, q.x) : COMPARE(a->item, b->item);
}

void box_tree_build(box_tree *tree)
{
    vec_sort(&tree->entries, compare_z_order);
    const size_t leaf_count = (size_t)1 << g_bit_storage(tree->entries.count / LEAF_ENTRIES);
    vec_resize(&tree->branches, 2 * leaf_count);
    obc_box *branches = tree->branches.items;
    for (size_t i = 0; i < tree->branches.count; i++)
        branches[i] = obc_box_empty();
    for (size_t i = 0; i < tree->entries.count; i++) {
        obc_box *leaf = &branches[leaf_count + i / LEAF_ENTRIES];
        *leaf = obc_box_union(*leaf, tree->entries.items[i].box);
    }
    for (size_t i = leaf_count - 1; i > 0; i--)
        branches[i] = obc_box_union(branches[2 * i], branches[2 * i + 1]);
}

static void search(box_tree *tree, size_t branch, obc_box box)
{
    const size_t leaf_count = tree->branches.count / 2;
    if (!obc_box_touches(tree->branches.items[branch], box))
        return;
    if (branch < leaf_count) {
        search(tree, 2 * branch, box);
        search(tree, 2 * branch + 1, box);
        return;
    }
    const size_t first = (branch - leaf_count) * LEAF_ENTRIES;
    for (size_t i = first; i < MIN(first + LEAF_ENTRIES, tree->entries.count); i++) {
        if (obc_box_touches(tree->entries.items[i].box, box))
            vec_push(&tree->found, tree->entries.items[i].item);
    }
}

size_t box_tree_find(box_tree *tree, obc_box box)
{
    tree->found.count = 0;
    search(tree, 1, box);
    return tree->found.count;
}

static int32_t moved(int32_t from, double distance)
{
    return (int32_t)CLAMP(from + distance, INT32_MIN, INT32_MAX);
}

size_t box_tree_find_near(box_tree *tree, obc_point centre, double radius_udeg)
{
    /* Ground distances are rounded, so the box needs a small margin. */
    const double north = radius_udeg * 1.001 + 2;
    const int32_t furthest_lat = moved((int32_t)obc_magnitude(centre.y), north);
    const double east = north * OBC_ONE_Q30 / obc_ground_aspect_q30(furthest_lat);
    return box_tree_find(tree, (obc_box){{moved(centre.x, -east), moved(centre.y, -north)},
                                         {moved(centre.x, east), moved(centre.y, north)}});
}

void box_tree_clear(box_tree *tree)
{
    vec_free(&tree->entries);
    vec_free(&tree->branches);
    vec_free(&tree->found);
}
