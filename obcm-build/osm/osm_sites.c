#include "osm/osm_sites.h"

static void add_nodes(const osm_data *data, site_list *sites)
{
    size_t hint = 0;
    for (size_t i = 0; i < data->places.count; i++) {
        const osm_object *node = &data->places.items[i];
        const obc_point at = node_store_find(&data->positions, node->id, &hint);
        if (node->note && !obc_point_equal(at, OSM_NOWHERE))
            vec_push(sites, (site){at, node->note, 0, false});
    }
}

static bool is_ring(const osm_data *data, const osm_object *way)
{
    const osm_ref *refs = data->refs.items + way->first_ref;
    return way->ref_count > 2 && refs[0].id == refs[way->ref_count - 1].id;
}

void osm_make_sites(const osm_conversion *source, site_list *sites)
{
    const osm_data *data = source->data;
    add_nodes(data, sites);
    g_auto(path_list) lines = {0};
    for (size_t i = 0; i < data->ways.count; i++) {
        const osm_object *way = &data->ways.items[i];
        if (!way->note)
            continue;
        path_list_reset(&lines);
        osm_way_stretches(source, way, &lines);
        if (is_ring(data, way) && !way->note->is_linear)
            sites_add_area(sites, way->note, path_list_view(&lines), source->bounds_udeg);
        else
            sites_add_lines(sites, way->note, path_list_view(&lines));
    }
    for (size_t i = 0; i < data->relations.count; i++) {
        const osm_object *relation = &data->relations.items[i];
        path_list_reset(&lines);
        for (size_t j = 0; relation->note && j < relation->ref_count; j++) {
            const osm_object *way =
                osm_find_way(data, data->refs.items[relation->first_ref + j].id);
            if (way)
                osm_way_stretches(source, way, &lines);
        }
        sites_add_area(sites, relation->note, path_list_view(&lines), source->bounds_udeg);
    }
}
