#include "export/quadtree.h"

quadtree quadtree_new(void)
{
    quadtree tree = {0};
    vec_push(&tree.nodes, UPSTREAM_EMPTY_LEAF);
    return tree;
}

uint32_t quadtree_split(quadtree *tree, uint32_t node)
{
    const uint32_t first = (uint32_t)tree->nodes.count;
    tree->nodes.items[node] = UPSTREAM_BRANCH | first;
    for (size_t i = 0; i < 4; i++)
        vec_push(&tree->nodes, UPSTREAM_EMPTY_LEAF);
    return first;
}

void quadtree_end_chunk(quadtree *tree, uint32_t node)
{
    tree->nodes.items[node] = (uint32_t)tree->chunk_ends_units.count;
    vec_push(&tree->chunk_ends_units, put_alignment(&tree->chunks));
}

/* The nodes are written breadth first, so the list of those written also serves as the queue. */
static size_t put_nodes(const quadtree *tree, byte_list *file)
{
    VEC(uint32_t) queue = {0};
    vec_append(&queue, tree->nodes.items, tree->chunk_ends_units.count > 0 ? 1U : 0U);
    for (size_t i = 0; i < queue.count; i++) {
        const uint32_t value = queue.items[i];
        put_uint(file, value & UPSTREAM_BRANCH ? UPSTREAM_BRANCH | queue.count : value, 4);
        if (value & UPSTREAM_BRANCH)
            vec_append(&queue, tree->nodes.items + (value & ~UPSTREAM_BRANCH), 4);
    }
    const size_t count = queue.count;
    vec_free(&queue);
    return count;
}

uint32_t quadtree_put(quadtree *tree, bool has_table, byte_list *file, byte_list *entry)
{
    const uint32_t chunk_count = (uint32_t)tree->chunk_ends_units.count;
    put_uint(entry, put_alignment(file), 4);
    put_uint(entry, put_nodes(tree, file), 4);
    for (size_t i = 0; has_table && i <= chunk_count; i++)
        put_uint(file, i > 0 ? tree->chunk_ends_units.items[i - 1] : 0, 4);
    put_alignment(file);
    vec_append(file, tree->chunks.items, tree->chunks.count);
    vec_free(&tree->nodes);
    vec_free(&tree->chunk_ends_units);
    vec_free(&tree->chunks);
    return chunk_count;
}
