#include "input/assembly.h"

#include "base/ground.h"
#include "host/os/progress.h"
#include "osm/osm_routes.h"
#include "osm/osm_sites.h"

/* An area counts as cut outside if it is outside either the extract or the map. */
static osm_conversion conversion_of(map_input *input, region_list *visible)
{
    for (size_t i = 0; i < input->regions.count; i++) {
        extract_region region = input->regions.items[i];
        region.box_udeg = obc_box_intersection(region.box_udeg, input->bounds_udeg);
        if (!obc_box_is_empty(region.box_udeg))
            vec_push(visible, region);
    }
    return (osm_conversion){&input->osm, input->bounds_udeg, visible, input->settings.jobs,
                            .repairs = input->settings.repairs};
}

void assemble_sites(map_input *input)
{
    obc_progress_stage("assembling", ASSEMBLING_SHARE);
    osm_data_sort(&input->osm);
    osm_apply_routes(&input->osm, input->settings.classifier);
    input->node_count = input->osm.positions.count;
    input->way_count = input->osm.ways.count;
    input->relation_count = input->osm.relations.count;
    region_list visible = {0};
    const osm_conversion source = conversion_of(input, &visible);
    if (!obc_box_is_empty(input->bounds_udeg) && classifier_notebook(input->settings.classifier))
        osm_make_sites(&source, &input->sites);
    vec_free(&visible);
}

static void make_shapes(map_input *input, bool is_slice, path town_sample)
{
    region_list visible = {0};
    osm_conversion source = conversion_of(input, &visible);
    source.is_slice = is_slice;
    source.town_sample = town_sample;
    if (!obc_box_is_empty(input->bounds_udeg))
        osm_make_shapes(&source, &input->shapes, &input->shore);
    vec_free(&visible);
}

void assemble_objects(map_input *input)
{
    make_shapes(input, false, (path){NULL, 0});
}

void assemble_slice(map_input *input, path town_sample)
{
    make_shapes(input, true, town_sample);
}

static bool has_given_sea(const map_input *input, obc_box box)
{
    const layer_choice *sea = &classify_sea(input->settings.classifier)->areas;
    for (size_t i = 0; i < input->feature_shape_count; i++) {
        const shape *item = input->shapes.items[i];
        if (layer_choices_agree(item->choice, sea) &&
            obc_box_touches(obc_box_near(item->box, box), box))
            return true;
    }
    return false;
}

/* A region may be larger than the bounds, and its coast then still says where the sea is. Beyond
 * the bounds that a file declares, nothing is known. */
void assemble_sea(map_input *input)
{
    const input_settings *settings = &input->settings;
    const layer_choice *choice = &classify_sea(settings->classifier)->areas;
    if (!choice->is_anywhere || input->shore.coastlines.ends.count == 0)
        return;
    for (size_t i = 0; i < input->regions.count; i++) {
        extract_region region = input->regions.items[i];
        if (!obc_box_touches(region.box_udeg, input->bounds_udeg) ||
            has_given_sea(input, region.box_udeg))
            continue;
        if (input->regions.count == 1 && input->has_undeclared_bounds)
            region.box_udeg = obc_box_union(region.box_udeg, settings->bbox_udeg);
        g_auto(path_list) rings = {0};
        sea_derive(&input->shore, region, settings->repairs, &rings);
        shape_list_add(&input->shapes, choice, path_list_view(&rings));
    }
}
