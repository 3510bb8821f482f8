#include "plan/snap.h"

#include "obc/ground.h"

enum {
    FIRST_RADIUS_DM = 300,
    RADIUS_GROWTH = 4,
    /* A rider beside a road means the road, although its pavement is nearer. */
    PUSHING_HANDICAP_DM = 150,
    /* A junction's own position is not to be taken for the first step into a one-way street. */
    NODE_REACH_CM = 100,
    ROUNDING_DM = 2,
};

obc_anchor *obc_anchors_add(obc_anchors *anchors, const obc_hop *hop, obc_spot spot)
{
    anchors->has_overflowed |= anchors->count == OBC_MAX_ANCHORS;
    if (anchors->count == OBC_MAX_ANCHORS)
        return NULL;
    const uint32_t offset_dm = (obc_line_offset_cm(&hop->line, spot) + 5) / 10;
    const uint16_t length_dm = hop->edge.traits.length_dm;
    anchors->items[anchors->count] =
        (obc_anchor){.edge = hop->id,
                     .spot = spot,
                     .at_udeg = obc_line_position(&hop->line, spot),
                     .offset_dm = offset_dm < length_dm ? (uint16_t)offset_dm : length_dm};
    return &anchors->items[anchors->count++];
}

void obc_snap_start(obc_snap *snap, const obc_graph *graph, obc_point at_udeg, uint32_t cut_off,
                    uint32_t most_radius_dm)
{
    *snap = (obc_snap){.wanted_udeg = at_udeg,
                       .cut_off = cut_off,
                       .radius_dm = FIRST_RADIUS_DM,
                       .most_radius_dm = most_radius_dm,
                       .best_dm = UINT32_MAX};
    obc_nearby_start(&snap->nearby, graph, at_udeg, snap->radius_dm);
}

static bool is_usable(const obc_snap *snap, const obc_graph *graph, const obc_edge *edge)
{
    const obc_way *way = &edge->traits.way;
    return !(edge->cut_off & snap->cut_off) &&
           (obc_way_weight_pct(&graph->weights, way, OBC_FORWARD) != OBC_NO_COST ||
            obc_way_weight_pct(&graph->weights, way, OBC_BACKWARD) != OBC_NO_COST);
}

static void consider(obc_snap *snap, const obc_hop *hop)
{
    const uint8_t *passage = hop->edge.traits.way.passage;
    const bool is_ridden =
        passage[OBC_FORWARD] == OBC_PASSAGE_RIDDEN || passage[OBC_BACKWARD] == OBC_PASSAGE_RIDDEN;
    const uint32_t distance_dm = snap->nearby.distance_dm + (is_ridden ? 0 : PUSHING_HANDICAP_DM);
    if (distance_dm >= snap->best_dm)
        return;
    snap->best_dm = distance_dm;
    if (distance_dm < snap->nearby.radius_dm)
        snap->nearby.radius_dm = distance_dm;
    const obc_point at = obc_line_position(&hop->line, snap->nearby.spot);
    const obc_point *ends = hop->edge.ends_udeg;
    const obc_point end = ends[obc_distance_cm(at, ends[1]) < obc_distance_cm(at, ends[0])];
    snap->best_udeg = obc_distance_cm(at, end) <= NODE_REACH_CM ? end : at;
}

/* A small island may have no large network. Its own ways serve if nothing else is within reach. */
static obc_step next_stage(obc_snap *snap, const obc_graph *graph)
{
    const bool is_widest = snap->radius_dm >= snap->most_radius_dm;
    if (snap->stage == OBC_SNAP_COLLECT)
        return OBC_STEP_FOUND;
    if (snap->best_dm <= snap->radius_dm || (is_widest && snap->best_dm != UINT32_MAX)) {
        snap->stage = OBC_SNAP_COLLECT;
        obc_nearby_start(&snap->nearby, graph, snap->best_udeg, ROUNDING_DM);
        return OBC_STEP_AGAIN;
    }
    if (is_widest && snap->stage == OBC_SNAP_FRAGMENTS)
        return OBC_STEP_ENDED;
    if (is_widest) {
        snap->stage = OBC_SNAP_FRAGMENTS;
        snap->cut_off = 0;
    }
    snap->radius_dm =
        (uint32_t)obc_min((int32_t)snap->radius_dm * RADIUS_GROWTH, (int32_t)snap->most_radius_dm);
    obc_nearby_start(&snap->nearby, graph, snap->wanted_udeg, snap->radius_dm);
    return OBC_STEP_AGAIN;
}

/* Returns OBC_NO_NODE for an anchor that lies inside its edge. */
static uint32_t node_under(obc_graph *graph, const obc_anchor *anchor)
{
    obc_edge edge;
    obc_graph_edge(graph, anchor->edge, &edge);
    if (anchor->offset_dm > 0 && anchor->offset_dm < edge.traits.length_dm)
        return OBC_NO_NODE;
    return edge.ends[anchor->offset_dm > 0];
}

/* One anchor on a node serves for all its edges, of which turn restrictions can make very many. */
static bool repeats_a_node(obc_graph *graph, const obc_anchors *anchors)
{
    const obc_anchor *last = &anchors->items[anchors->count - 1];
    const uint32_t node = node_under(graph, last);
    for (const obc_anchor *other = anchors->items; other < last && node != OBC_NO_NODE; other++) {
        if (obc_point_equal(other->at_udeg, last->at_udeg) &&
            other->extra_cost <= last->extra_cost && node_under(graph, other) == node)
            return true;
    }
    return false;
}

obc_step obc_snap_step(obc_snap *snap, obc_graph *graph, obc_hop *scratch, obc_anchors *anchors)
{
    const obc_step step = obc_nearby_next(&snap->nearby, graph, scratch);
    if (step == OBC_STEP_ENDED)
        return next_stage(snap, graph);
    if (step == OBC_STEP_AGAIN || !is_usable(snap, graph, &scratch->edge))
        return OBC_STEP_AGAIN;
    if (snap->stage != OBC_SNAP_COLLECT) {
        consider(snap, scratch);
        return OBC_STEP_AGAIN;
    }
    obc_anchor *anchor = obc_anchors_add(anchors, scratch, snap->nearby.spot);
    if (anchor) {
        anchor->extra_cost = snap->extra_cost;
        anchor->along_cm = snap->along_cm;
        anchor->directions = 1U << OBC_FORWARD | 1U << OBC_BACKWARD;
        anchors->count -= repeats_a_node(graph, anchors);
    }
    return OBC_STEP_AGAIN;
}
