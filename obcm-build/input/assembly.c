#include "input/assembly.h"

#include "base/ground.h"
#include "host/os/progress.h"
#include "input/osm_routes.h"
#include "input/osm_sites.h"

void assemble_objects(map_input *input)
{
    obc_progress_stage("assembling", ASSEMBLING_SHARE);
    osm_data_sort(&input->osm);
    osm_apply_routes(&input->osm, input->settings.classifier);
    input->node_count = input->osm.positions.count;
    input->way_count = input->osm.ways.count;
    input->relation_count = input->osm.relations.count;
    if (obc_box_is_empty(input->bounds_udeg))
        return;

    /* An area counts as cut outside if it is outside either the extract or the map. */
    region_list visible = {0};
    for (size_t i = 0; i < input->regions.count; i++) {
        extract_region region = input->regions.items[i];
        region.box_udeg = obc_box_intersection(region.box_udeg, input->bounds_udeg);
        if (!obc_box_is_empty(region.box_udeg))
            vec_push(&visible, region);
    }
    const osm_conversion source = {&input->osm, input->bounds_udeg, &visible, input->settings.jobs,
                                   input->settings.repairs};
    if (classifier_notebook(input->settings.classifier))
        osm_make_sites(&source, &input->sites);
    osm_make_shapes(&source, &input->shapes, &input->shore);
    vec_free(&visible);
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
