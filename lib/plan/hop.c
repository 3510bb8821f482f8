#include "plan/hop.h"

#include "obc/ground.h"

void obc_hop_read(obc_graph *graph, obc_edge_id id, obc_direction direction, obc_hop *hop)
{
    hop->id = id;
    hop->direction = direction;
    obc_graph_edge(graph, id, &hop->edge);
    obc_graph_line(graph, id, direction, &hop->line);
    hop->from_node = hop->edge.ends[direction];
}

uint32_t obc_line_nearest(const obc_edge_line *line, const obc_plane *plane, obc_spot *spot)
{
    const obc_point centre = {0, 0};
    uint32_t least_dm = UINT32_MAX;
    obc_point from = obc_plane_dm(plane, line->points[0]);
    for (uint32_t i = 0; i + 1 < line->count; i++) {
        const obc_point to = obc_plane_dm(plane, line->points[i + 1]);
        const int32_t share_q15 = obc_nearest_share_q15(from, to, centre);
        const uint32_t distance_dm = obc_span(centre, obc_point_at_share(from, to, share_q15));
        if (distance_dm < least_dm) {
            least_dm = distance_dm;
            *spot = (obc_spot){(uint16_t)i, (uint16_t)share_q15};
        }
        from = to;
    }
    return least_dm;
}

static uint32_t segment_cm(const obc_edge_line *line, uint32_t segment)
{
    return obc_distance_cm(line->points[segment], line->points[segment + 1]);
}

obc_spot obc_line_spot_at(const obc_edge_line *line, uint32_t from_start_cm)
{
    for (uint32_t i = 0; i + 1 < line->count; i++) {
        const uint32_t length_cm = segment_cm(line, i);
        if (from_start_cm < length_cm)
            return (obc_spot){(uint16_t)i, (uint16_t)((from_start_cm << 15) / length_cm)};
        from_start_cm -= length_cm;
    }
    return obc_line_end(line);
}

uint32_t obc_line_offset_cm(const obc_edge_line *line, obc_spot spot)
{
    uint32_t offset_cm = segment_cm(line, spot.segment) * spot.share_q15 >> 15;
    for (uint32_t i = 0; i < spot.segment; i++)
        offset_cm += segment_cm(line, i);
    return offset_cm;
}

obc_point obc_line_position(const obc_edge_line *line, obc_spot spot)
{
    return obc_point_at_share(line->points[spot.segment], line->points[spot.segment + 1],
                              spot.share_q15);
}

int32_t obc_line_height_cm(const obc_edge_line *line, obc_spot spot)
{
    const int32_t *heights_cm = &line->heights_cm[spot.segment];
    if (heights_cm[0] == OBCM_NO_HEIGHT || heights_cm[1] == OBCM_NO_HEIGHT)
        return OBCM_NO_HEIGHT;
    return heights_cm[0] +
           (int32_t)((int64_t)(heights_cm[1] - heights_cm[0]) * spot.share_q15 >> 15);
}

obc_spot obc_spot_reversed(const obc_edge_line *line, obc_spot spot)
{
    return (obc_spot){(uint16_t)(line->count - 2 - spot.segment),
                      (uint16_t)(OBC_WHOLE_Q15 - spot.share_q15)};
}

void obc_line_trim(obc_edge_line *line, obc_spot from, obc_spot to)
{
    /* A spot can lie beyond the line only if the graph failed to give the line a second time. */
    if (from.segment + 2U > line->count || to.segment + 2U > line->count)
        return;
    if (to.segment < from.segment)
        to = from;
    const obc_point ends[] = {obc_line_position(line, from), obc_line_position(line, to)};
    const int32_t heights_cm[] = {obc_line_height_cm(line, from), obc_line_height_cm(line, to)};
    line->count = to.segment - from.segment + 2U;
    for (uint32_t i = 0; i < line->count; i++) {
        const bool is_end = i == 0 || i + 1 == line->count;
        line->points[i] = is_end ? ends[i > 0] : line->points[from.segment + i];
        line->heights_cm[i] = is_end ? heights_cm[i > 0] : line->heights_cm[from.segment + i];
    }
}
