#include "input/bounds.h"

#include "base/ground.h"

enum { ROUNDING_UDEG = 10, EDGE_UDEG = 100 };

static uint32_t sides_reached(obc_box box, obc_box data)
{
    const obc_box inner = obc_box_grow(box, -EDGE_UDEG);
    return (uint32_t)(data.min.x < inner.min.x) + (data.min.y < inner.min.y) +
           (data.max.x > inner.max.x) + (data.max.y > inner.max.y);
}

void bounds_add_osm_file(map_input *input, const osm_sink *file)
{
    const obc_box data = extent_box(&file->positions);
    obc_box box = file->declared_udeg;
    const bool is_declared = !obc_box_is_empty(box) && obc_separation(box.min.x, box.max.x) <
                                                           OBC_TURN_UDEG - OBC_UDEG_PER_DEGREE;
    input->data_udeg = obc_box_union(input->data_udeg, data);
    if (obc_box_is_empty(data) && obc_box_is_empty(box))
        return;
    /* An extract across the 180th meridian, or one cut from the planet, may declare every
     * longitude. */
    if (!is_declared && !obc_box_is_empty(box) && !obc_box_is_empty(data))
        box = (obc_box){{data.min.x, MAX(box.min.y, data.min.y)},
                        {data.max.x, MIN(box.max.y, data.max.y)}};
    if (obc_box_is_empty(box)) {
        box = data;
        input->has_undeclared_bounds = true;
    }
    const bool lacks_outside_nodes =
        !obc_box_is_empty(data) &&
        obc_box_covers(obc_box_grow(box, ROUNDING_UDEG), obc_box_near(data, box));
    const bool fills_box =
        lacks_outside_nodes && is_declared && sides_reached(box, obc_box_near(data, box)) >= 2;
    vec_push(&input->regions, (extract_region){box, lacks_outside_nodes, fills_box});
}

static extent extent_of_regions(const region_list *regions)
{
    extent all = extent_empty();
    for (size_t i = 0; i < regions->count; i++)
        extent_add_box(&all, regions->items[i].box_udeg);
    return all;
}

void bounds_estimate(map_input *input)
{
    const region_list *regions = &input->regions;
    const extent all = extent_of_regions(regions);
    const bool is_given = !obc_box_is_empty(input->settings.bbox_udeg);
    input->bounds_udeg = regions->count == 1 ? regions->items[0].box_udeg : extent_box(&all);
    if (is_given)
        input->bounds_udeg = input->settings.bbox_udeg;
    input->are_bounds_final = is_given || (regions->count > 0 && !input->has_undeclared_bounds);
}

/* Brings the regions to the bounds' turn of the Earth, and makes one of any that touch. */
static void join_regions(region_list *regions, obc_box bounds_udeg)
{
    for (size_t i = 0; i < regions->count; i++) {
        extract_region *region = &regions->items[i];
        region->box_udeg = obc_box_near(region->box_udeg, bounds_udeg);
    }
    for (size_t i = 0; i < regions->count; i++) {
        extract_region *region = &regions->items[i];
        for (size_t j = i + 1; j < regions->count; j++) {
            const extract_region other = regions->items[j];
            if (!obc_box_touches(obc_box_grow(region->box_udeg, ROUNDING_UDEG), other.box_udeg))
                continue;
            region->box_udeg = obc_box_union(region->box_udeg, other.box_udeg);
            region->lacks_outside_nodes |= other.lacks_outside_nodes;
            region->fills_box |= other.fills_box;
            regions->items[j] = regions->items[--regions->count];
            j = i;
        }
    }
}

/* A shapefile of the sea covers the world, and a height tile covers a whole degree, so each of them
 * counts only where there is nothing better. */
void bounds_settle(map_input *input)
{
    extent all = extent_of_regions(&input->regions);
    extent_add(&all, &input->feature_totals.land);
    if (obc_box_is_empty(all.plain))
        all = input->feature_totals.sea;
    const bool has_only_heights = obc_box_is_empty(all.plain);
    for (size_t i = 0; has_only_heights && i < input->tiles.count; i++)
        extent_add_box(&all, input->tiles.items[i].data_udeg);
    input->data_udeg = obc_box_union(input->data_udeg, extent_box(&input->feature_totals.outside));
    if (!input->are_bounds_final)
        input->bounds_udeg = extent_box(&all);
    input->are_bounds_final = true;
    if (!obc_box_is_empty(input->bounds_udeg))
        join_regions(&input->regions, input->bounds_udeg);
}
