#include "network/junctions.h"

static bool is_main_road(const obc_way *way)
{
    return !way->is_roundabout &&
           (way->way_class <= OBC_WAY_SECONDARY || way->traffic >= OBC_TRAFFIC_BUSY);
}

static void mark_junction(road_network *roads, arc_path arcs)
{
    size_t ridden_arrivals = 0;
    size_t main_count = 0;
    uint8_t main_class = OBC_WAY_CLASS_COUNT;
    bool has_land = false;
    for (size_t i = 0; i < arcs.count; i++) {
        const obc_way *way = &arc_edge(roads, arcs.arcs[i])->way;
        ridden_arrivals += arc_is_ridden(roads, arc_reversed(arcs.arcs[i]));
        has_land |= way->way_class != OBC_WAY_FERRY;
        main_count += is_main_road(way);
        main_class = is_main_road(way) ? MIN(main_class, way->way_class) : main_class;
    }
    for (size_t i = 0; i < arcs.count; i++) {
        const uint32_t out = arcs.arcs[i];
        const uint32_t in = arc_reversed(out);
        const road_edge *edge = arc_edge(roads, out);
        if (arc_passage(roads, out) == OBC_PASSAGE_PUSHED &&
            ridden_arrivals > arc_is_ridden(roads, in))
            arc_add_event(roads, out, OBC_EVENT_DISMOUNT);
        if (edge->way.way_class == OBC_WAY_FERRY && has_land)
            arc_add_event(roads, out, OBC_EVENT_FERRY);
        /* The main road must run past, and signals have been paid for already. */
        if (main_count >= 2U + is_main_road(&edge->way) && edge->way.way_class > main_class &&
            !(edge->events[in % 2] & 1U << OBC_EVENT_SIGNALS))
            arc_add_event(roads, in, OBC_EVENT_MAIN_ROAD);
    }
}

void network_mark_junctions(road_network *roads)
{
    g_auto(arc_index) index = arc_index_new(roads);
    for (uint32_t node = 0; node < roads->nodes.count; node++)
        mark_junction(roads, arcs_from(&index, node));
}
