#include "chart/ground.h"

#include <math.h>

#include "chart/procedures.h"

/* Returns false for an object that is not part of the ground. */
static bool is_ground(const cell_object *object, int32_t *ground_cm)
{
    const obc_chart_object view = cell_object_view(object);
    const char *name = object->class_name;
    if (g_str_equal(name, "DEPARE") || g_str_equal(name, "DRGARE")) {
        const double depth_m = obc_attribute_number(&view, "DRVAL1");
        *ground_cm = obc_depth_cm(isnan(depth_m) ? -1 : depth_m);
    } else if (g_str_equal(name, "UNSARE")) {
        *ground_cm = OBC_ON_UNKNOWN_GROUND;
    } else if (g_strv_contains((const char *[]){"LNDARE", "PONTON", "HULKES", "FLODOC", NULL},
                               name)) {
        *ground_cm = OBC_ON_LAND;
    } else {
        return false;
    }
    return object->kind == OBC_AREA;
}

cell_ground ground_of_cell(const chart_cell *cell)
{
    cell_ground ground = {0};
    for (size_t i = 0; i < cell->objects.count; i++) {
        const paths rings = path_list_view(&cell->objects.items[i].geometry);
        ground_area own = {0};
        if (!is_ground(&cell->objects.items[i], &own.ground_cm) ||
            !(own.area = geos_from_area(rings)))
            continue;
        own.index = GEOSPrepare_r(geos(), own.area);
        box_tree_add(&ground.tree, path_box(paths_points(rings)), ground.areas.count);
        vec_push(&ground.areas, own);
    }
    box_tree_build(&ground.tree);
    return ground;
}

void ground_clear(cell_ground *ground)
{
    for (size_t i = 0; i < ground->areas.count; i++) {
        geos_index_free(ground->areas.items[i].index);
        geos_free(ground->areas.items[i].area);
    }
    vec_free(&ground->areas);
    box_tree_clear(&ground->tree);
}

int32_t ground_deepest_cm(cell_ground *ground, const GEOSGeometry *geometry, obc_box box_udeg)
{
    int32_t deepest_cm = INT32_MIN;
    for (size_t left = geometry ? box_tree_find(&ground->tree, box_udeg) : 0; left > 0; left--) {
        const ground_area *own = &ground->areas.items[ground->tree.found.items[left - 1]];
        if (own->ground_cm > deepest_cm &&
            GEOSPreparedIntersects_r(geos(), own->index, geometry) == 1)
            deepest_cm = own->ground_cm;
    }
    return deepest_cm > INT32_MIN ? deepest_cm : OBC_ON_UNKNOWN_GROUND;
}

typedef struct {
    segment line;
    int32_t sides_cm[2]; /* the shallower first */
} ground_edge;

static int compare_places(const void *first, const void *second)
{
    const int order = segment_compare(first, second);
    return order != 0 ? order
                      : COMPARE(((const ground_edge *)first)->sides_cm[0],
                                ((const ground_edge *)second)->sides_cm[0]);
}

static int compare_sides(const void *first, const void *second)
{
    const int32_t *a = ((const ground_edge *)first)->sides_cm;
    const int32_t *b = ((const ground_edge *)second)->sides_cm;
    return a[0] != b[0] ? COMPARE(a[0], b[0]) : COMPARE(a[1], b[1]);
}

static void add_edge_object(chart_cell *cell, segment_list *lines, const int32_t sides_cm[2])
{
    cell_object object = {OBC_DEPTH_EDGE_CLASS, .kind = OBC_LINE};
    for (size_t i = 0; i < 2; i++) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(number, sizeof number, "%.2f", sides_cm[i] / 100.0);
        vec_push(&object.attributes,
                 (obc_attribute){i == 0 ? "DRVAL1" : "DRVAL2",
                                 g_string_chunk_insert_const(cell->texts, number), true});
    }
    g_auto(path_list) rings = {0};
    segments_trace(lines, DUPLICATES_MERGE, &rings, &object.geometry);
    for (size_t i = 0; i < rings.ends.count; i++) {
        const path ring = paths_at(path_list_view(&rings), i);
        for (size_t j = 0; j <= ring.count; j++)
            path_list_add_point(&object.geometry, ring.points[j % ring.count]);
        path_list_end_line(&object.geometry);
    }
    vec_push(&cell->objects, object);
    lines->count = 0;
}

/* Neighbours in a cell share their edges point for point. */
void ground_add_edges(chart_cell *cell)
{
    VEC(ground_edge) edges = {0};
    g_auto(segment_list) lines = {0};
    for (size_t i = 0; i < cell->objects.count; i++) {
        int32_t ground_cm = 0;
        if (is_ground(&cell->objects.items[i], &ground_cm))
            segments_add_rings(&lines, path_list_view(&cell->objects.items[i].geometry));
        for (; lines.count > 0; lines.count--)
            vec_push(&edges,
                     (ground_edge){segment_undirected(vec_last(&lines).a, vec_last(&lines).b),
                                   {ground_cm, ground_cm}});
    }
    vec_sort(&edges, compare_places);
    size_t count = 0;
    for (size_t i = 0, end = 1; i < edges.count; i = end++) {
        while (end < edges.count && segment_compare(&edges.items[i], &edges.items[end]) == 0)
            end++;
        const ground_edge edge = {edges.items[i].line,
                                  {edges.items[i].sides_cm[0], edges.items[end - 1].sides_cm[0]}};
        if (end == i + 1 || (edge.sides_cm[1] >= 0 && edge.sides_cm[1] > edge.sides_cm[0]))
            edges.items[count++] = edge;
    }
    edges.count = count;
    vec_sort(&edges, compare_sides);
    for (size_t i = 0; i < count; i++) {
        vec_push(&lines, edges.items[i].line);
        if (i + 1 == count || compare_sides(&edges.items[i], &edges.items[i + 1]) != 0)
            add_edge_object(cell, &lines, edges.items[i].sides_cm);
    }
    vec_free(&edges);
}
