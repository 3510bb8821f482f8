#include "input/coverage.h"

#include "base/ground.h"
#include "geometry/geos.h"
#include "geometry/overlay.h"

enum {
    /* With fewer shapes than this, empty ground is no sign that an extract has ended. */
    LEAST_DENSE_SHAPES = 5000,
    /* These are in the mask's cells. Narrower gaps and smaller holes are just open country. */
    BRIDGED_CELLS = 3,
    LEAST_HOLE_CELLS = 1000,
    ARC_SEGMENTS = 4,
};

static void add_box(overlay *stack, obc_box box_udeg)
{
    obc_point corners[4];
    overlay_push(stack, box_ring(box_udeg, corners), OVERLAY_ADD);
}

/* Many extracts are cut along a country's border, and declare only the box around it. This gives
 * the outline of the ground that really has something on it, or nothing if GEOS fails. */
static void outline_mask(const data_mask *mask, path_list *rings)
{
    const double side = 1 << mask->shift;
    const obc_point corner = mask->bounds_udeg.min;
    geos_list boxes = {0};
    for (const cell_run *run = mask->runs.items; run < mask->runs.items + mask->runs.count; run++)
        vec_push(&boxes, GEOSGeom_createRectangle_r(
                             geos(), corner.x + run->first * side, corner.y + run->row * side,
                             corner.x + (run->last + 1) * side, corner.y + (run->row + 1) * side));
    g_autoptr(GEOSGeometry) all = geos_collect(&boxes, GEOS_GEOMETRYCOLLECTION);
    g_autoptr(GEOSGeometry) area = GEOSUnaryUnion_r(geos(), all);
    /* Growing and shrinking closes the gaps, and rounds off the cells' corners. */
    static const double changes[] = {BRIDGED_CELLS, -BRIDGED_CELLS - 1, 1};
    for (size_t i = 0; area && i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(GEOSGeometry) before = area;
        area = GEOSBuffer_r(geos(), before, changes[i] * side, ARC_SEGMENTS);
    }
    g_auto(path_list) outline = {0};
    geos_to_rings(area, &outline);
    const paths found = path_list_view(&outline);
    overlay stack = {0};
    for (size_t i = 0; i < found.count; i++) {
        const double size = ring_area(paths_at(found, i));
        if (size < 0 && -size < LEAST_HOLE_CELLS * side * side)
            overlay_push(&stack, PATHS_OF(paths_at(found, i)), OVERLAY_ADD);
    }
    overlay_push(&stack, found, OVERLAY_ADD);
    g_auto(polygon_list) filled = overlay_finish(&stack);
    path_list_add_all(rings, path_list_view(&filled.rings));
}

static void add_declared_ground(const map_input *input, overlay *stack)
{
    const obc_box bounds = input->bounds_udeg;
    const bool has_regions =
        input->regions.count > 1 || (input->regions.count == 1 && !input->has_undeclared_bounds);
    if (input->shapes.count == 0 && input->regions.count == 0) {
        for (size_t i = 0; i < input->tiles.count; i++)
            add_box(stack, input->tiles.items[i].data_udeg);
    } else if (has_regions && obc_box_is_empty(input->feature_totals.land.plain)) {
        for (size_t i = 0; i < input->regions.count; i++)
            add_box(stack, obc_box_near(input->regions.items[i].box_udeg, bounds));
    } else {
        add_box(stack, bounds);
    }
}

void coverage_find(map_input *input)
{
    const data_mask empty = mask_new(input->bounds_udeg);
    const size_t shape_count = input->shapes.count + input->shard_shape_count;
    input->mask.bounds_udeg = empty.bounds_udeg;
    input->mask.shift = empty.shift;
    for (size_t i = 0; i < input->shapes.count; i++)
        mask_add_shape(&input->mask, input->shapes.items[i]);
    /* Heights count as data only in a map that has nothing else. */
    for (size_t i = 0; shape_count == 0 && i < input->tiles.count; i++) {
        if (obc_box_touches(input->tiles.items[i].data_udeg, input->bounds_udeg))
            mask_add_box(&input->mask, input->tiles.items[i].data_udeg);
    }
    mask_finish(&input->mask);

    overlay stack = {0};
    obc_point corners[4];
    g_auto(path_list) outline = {0};
    add_declared_ground(input, &stack);
    overlay_clip(&stack, box_ring(input->bounds_udeg, corners));
    if (input->corridor.ends.count > 0)
        overlay_clip(&stack, path_list_view(&input->corridor));
    if (input->regions.count > 0 && shape_count >= LEAST_DENSE_SHAPES)
        outline_mask(&input->mask, &outline);
    if (outline.ends.count > 0)
        overlay_clip(&stack, path_list_view(&outline));
    input->coverage = overlay_finish(&stack);
}

void coverage_add_gaps(map_input *input)
{
    const map_style *style = classifier_style(input->settings.classifier);
    layer_choice *choice = &input->no_data;
    *choice = (layer_choice){.kind = OBC_AREA};
    for (size_t layer = 0; layer < style->layers.count; layer++) {
        if (style->layers.items[layer].source != LAYER_OF_NO_DATA)
            continue;
        choice->is_anywhere = true;
        for (size_t lod = 0; lod < style->levels.count; lod++)
            layer_set_add(&choice->by_level[lod], layer);
    }
    overlay stack = {0};
    add_box(&stack, input->bounds_udeg);
    overlay_push(&stack, path_list_view(&input->coverage.rings), OVERLAY_SUBTRACT);
    g_auto(polygon_list) gaps = overlay_finish(&stack);
    shape_list_add(&input->shapes, choice, path_list_view(&gaps.rings));
}
