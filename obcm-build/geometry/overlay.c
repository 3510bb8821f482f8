#include "geometry/overlay.h"

#include "geometry/crossings.h"
#include "geometry/disjoint_sets.h"

/* The areas that cover a face, as a linked list from the topmost down. Lists share their tails, so
 * a face inside a thousand nested rings costs one link. Link 0 is the empty list. */
typedef struct {
    uint32_t area;
    uint32_t rest;
} cover_link;

typedef struct {
    VEC(cover_link) links;
    VEC(uint32_t) pending;
    uint32_t *of_face;
} cover_table;

void overlay_push(overlay *stack, paths rings, overlay_action action)
{
    edges_add_rings(&stack->edges, rings, (uint32_t)stack->actions.count);
    vec_push(&stack->actions, action);
}

void overlay_clip(overlay *stack, paths rings)
{
    overlay_push(stack, rings, OVERLAY_SUBTRACT);
    obc_box box = obc_box_empty();
    for (size_t i = 0; i < stack->edges.count; i++) {
        const segment line = stack->edges.items[i].line;
        box = obc_box_add(obc_box_add(box, line.a), line.b);
    }
    if (obc_box_is_empty(box))
        return;
    obc_point frame[4];
    edges_add_rings(&stack->edges, box_ring(obc_box_grow(box, 2), frame),
                    (uint32_t)stack->actions.count - 1);
}

/* Crossing a run of equal edges enters or leaves each of their areas. */
static uint32_t cover_across(cover_table *covers, uint32_t cover, const sweep_edge *run,
                             size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t area = run[i].owner;
        if (i + 1 < count && run[i + 1].owner == area) {
            i++;
            continue;
        }
        const cover_link *links = covers->links.items;
        /* NOLINTNEXTLINE(clang-analyzer-core.*): a face's cover is always a link that exists */
        for (; cover != 0 && links[cover].area > area; cover = links[cover].rest)
            vec_push(&covers->pending, links[cover].area);
        if (cover != 0 && links[cover].area == area)
            cover = links[cover].rest;
        else
            vec_push(&covers->pending, area);
    }
    for (; covers->pending.count > 0; covers->pending.count--) {
        vec_push(&covers->links, (cover_link){vec_last(&covers->pending), cover});
        cover = (uint32_t)covers->links.count - 1;
    }
    return cover;
}

static size_t run_length(const edge_list *edges, size_t first)
{
    size_t end = first + 1;
    while (end < edges->count &&
           segments_are_equal(edges->items[first].line, edges->items[end].line))
        end++;
    return end - first;
}

/* The face below an edge is always numbered after an earlier edge, so one pass is enough. */
static void find_covers(cover_table *covers, const edge_list *edges, uint32_t *faces)
{
    vec_push(&covers->links, (cover_link){0, 0});
    for (size_t i = 0, count = 0; i < edges->count; i += count) {
        const uint32_t leader = sets_leader(faces, (uint32_t)i + 1);
        count = run_length(edges, i);
        covers->of_face[i + 1] = leader <= i
                                     ? covers->of_face[leader]
                                     : cover_across(covers, covers->of_face[edges->items[i].below],
                                                    &edges->items[i], count);
    }
}

static uint64_t own_key(const void *item)
{
    return *(const uint64_t *)item;
}

static bool is_filled(const overlay *stack, const cover_table *covers, uint32_t cover)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.*): as in cover_across */
    return cover != 0 && stack->actions.items[covers->links.items[cover].area] == OVERLAY_ADD;
}

/* An undecided area adds if it lies over an empty place anywhere. Lower areas are decided first. */
static void decide_holes(overlay *stack, const cover_table *covers)
{
    VEC(uint64_t) undecided = {0};
    for (size_t i = 1; i < covers->links.count; i++) {
        const cover_link link = covers->links.items[i];
        if (stack->actions.items[link.area] == OVERLAY_ADD_UNLESS_HOLE)
            vec_push(&undecided, (uint64_t)link.area << 32 | link.rest);
    }
    vec_sort_by_key(&undecided, own_key, NULL);
    for (size_t i = 0; i < undecided.count; i++) {
        if (!is_filled(stack, covers, (uint32_t)undecided.items[i]))
            stack->actions.items[undecided.items[i] >> 32] = OVERLAY_ADD;
    }
    vec_free(&undecided);
}

/* Faces that are both filled become one, and the edges round each such face are a polygon. */
static polygon_list trace_filled(const overlay *stack, const cover_table *covers, uint32_t *faces)
{
    const edge_list *edges = &stack->edges;
    VEC(uint64_t) boundary = {0}; /* a filled face in the upper half, and an edge of it below */
    vec_reserve(&boundary, edges->count);
    for (uint32_t i = 0; i < edges->count; i += (uint32_t)run_length(edges, i)) {
        const uint32_t below = edges->items[i].below;
        const bool is_above_filled = is_filled(stack, covers, covers->of_face[i + 1]);
        if (is_above_filled == is_filled(stack, covers, covers->of_face[below]))
            sets_unite(faces, below, i + 1);
        else
            vec_push(&boundary, (uint64_t)(is_above_filled ? i + 1 : below) << 32 | i);
    }
    for (size_t i = 0; i < boundary.count; i++) {
        const uint64_t face = sets_leader(faces, (uint32_t)(boundary.items[i] >> 32));
        boundary.items[i] = face << 32 | (uint32_t)boundary.items[i];
    }
    vec_sort_by_key(&boundary, own_key, NULL);

    polygon_list result = {0};
    g_auto(segment_list) lines = {0};
    vec_reserve(&lines, boundary.count);
    for (size_t i = 0; i < boundary.count; i++) {
        vec_push(&lines, edges->items[(uint32_t)boundary.items[i]].line);
        if (i + 1 == boundary.count || boundary.items[i + 1] >> 32 != boundary.items[i] >> 32) {
            polygons_add(&result, &lines);
            lines.count = 0;
        }
    }
    vec_free(&boundary);
    return result;
}

polygon_list overlay_finish(overlay *stack)
{
    g_autofree uint32_t *faces = sets_new(stack->edges.count + 1);
    while (!sweep_edges(&stack->edges, faces)) {
        edges_snap(&stack->edges);
        g_free(faces);
        faces = sets_new(stack->edges.count + 1);
    }
    g_autofree uint32_t *of_face = g_new0(uint32_t, stack->edges.count + 1);
    cover_table covers = {.of_face = of_face};
    find_covers(&covers, &stack->edges, faces);
    decide_holes(stack, &covers);
    const polygon_list result = trace_filled(stack, &covers, faces);
    vec_free(&covers.links);
    vec_free(&covers.pending);
    vec_free(&stack->edges);
    vec_free(&stack->actions);
    return result;
}

polygon_list polygons_from_rings(paths rings)
{
    overlay stack = {0};
    overlay_push(&stack, rings, OVERLAY_ADD);
    return overlay_finish(&stack);
}

double area_of_rings(paths rings)
{
    g_auto(polygon_list) polygons = polygons_from_rings(rings);
    return polygons_area(&polygons);
}
