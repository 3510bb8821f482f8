#include "plan/nearby.h"

#include "base/ground.h"

void obc_nearby_start(obc_nearby *nearby, const obc_graph *graph, obc_point at_udeg,
                      uint32_t radius_dm)
{
    at_udeg.x = obc_longitude_near(at_udeg.x, graph->centre_lon_udeg);
    *nearby = (obc_nearby){.plane = obc_plane_around(at_udeg),
                           .radius_dm = radius_dm,
                           .depth = 1,
                           .path = {{graph->index_root, 0}},
                           .sectors_left = graph->sectors.count};
}

/* The index measures from its origin, in units of a power of two. */
static bool side_overlaps(obc_sectors *sectors, obc_index_column low, uint32_t row, int64_t from,
                          int64_t to)
{
    const uint32_t shift = obc_field(sectors, OBC_INDEX_SHIFT, 0) & 31U;
    return obc_field(sectors, low, row) <= to >> shift &&
           obc_field(sectors, low + 2, row) >= from >> shift;
}

static void descend(obc_nearby *nearby, obc_sectors *sectors, obc_box box)
{
    uint32_t *row = &nearby->path[nearby->depth - 1].next_row;
    obc_sectors_open(sectors, nearby->path[nearby->depth - 1].sector, OBC_INDEX_LAYOUT);
    const obc_point origin = obc_sector_position(sectors, 0, 0);
    for (; *row < obc_row_count(sectors, OBC_BOX_WEST); ++*row) {
        if (side_overlaps(sectors, OBC_BOX_WEST, *row, box.min.x - origin.x,
                          box.max.x - origin.x) &&
            side_overlaps(sectors, OBC_BOX_SOUTH, *row, box.min.y - origin.y,
                          box.max.y - origin.y)) {
            nearby->path[nearby->depth].sector =
                obc_field(sectors, OBC_INDEX_FIRST_CHILD, 0) + (*row)++;
            nearby->path[nearby->depth++].next_row = 0;
            if (--nearby->sectors_left == 0)
                obc_sectors_damaged(sectors);
            return;
        }
    }
    nearby->depth--;
}

obc_step obc_nearby_next(obc_nearby *nearby, obc_graph *graph, obc_hop *found)
{
    if (nearby->depth == 0 || graph->sectors.fault != OBC_OK)
        return OBC_STEP_ENDED;
    const obc_box box = obc_plane_box_udeg(&nearby->plane, nearby->radius_dm);
    if (nearby->depth <= graph->index_depth) {
        descend(nearby, &graph->sectors, box);
        return OBC_STEP_AGAIN;
    }
    const uint32_t sector = nearby->path[nearby->depth - 1].sector - graph->first_street_sector;
    uint32_t *row = &nearby->path[nearby->depth - 1].next_row;
    while (*row < obc_graph_edge_count(graph, sector)) {
        const obc_edge_id id = obc_edge_id_of(sector, (*row)++);
        if (!obc_graph_edge_may_touch(graph, id, box, nearby->plane.aspect_q15))
            continue;
        obc_graph_line(graph, id, OBC_FORWARD, &found->line);
        nearby->distance_dm = obc_line_nearest(&found->line, &nearby->plane, &nearby->spot);
        if (nearby->distance_dm > nearby->radius_dm)
            continue;
        obc_hop_read(graph, id, OBC_FORWARD, found);
        if (found->edge.traits.way.way_class != OBC_WAY_FERRY)
            return OBC_STEP_FOUND;
    }
    nearby->depth--;
    return OBC_STEP_AGAIN;
}
