#include "input/map_input.h"

void map_input_init(map_input *input, input_settings settings, spill_pool *spill)
{
    *input =
        (map_input){.settings = settings,
                    .data_udeg = obc_box_empty(),
                    .bounds_udeg = obc_box_empty(),
                    .feature_totals = {
                        .land = extent_empty(), .sea = extent_empty(), .outside = extent_empty()}};
    osm_data_spill(&input->osm, spill);
    vec_spill(&input->shapes, spill);
    vec_spill(&input->sites, spill);
}

void map_input_clear(map_input *input)
{
    osm_data_clear(&input->osm);
    gis_list_clear(&input->gis_files);
    cell_list_clear(&input->cells);
    for (size_t i = 0; i < OBCM_MAX_LAYERS; i++)
        g_free(input->feature_totals.layer_names[i]);
    elevation_list_clear(&input->tiles);
    vec_free(&input->regions);
    shape_list_clear(&input->shapes);
    shore_evidence_clear(&input->shore);
    vec_free(&input->sites);
    path_list_clear(&input->corridor);
    vec_free(&input->mask.runs);
    polygons_clear(&input->coverage);
}
