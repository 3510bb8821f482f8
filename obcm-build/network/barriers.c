#include "network/barriers.h"

#include <math.h>

#define GATEWAY_M 1.0

/* Takes the arc's first metre for a new edge. */
static void add_gateway(road_draft *draft, uint32_t arc, obstacle_meaning barrier)
{
    road_network *roads = &draft->roads;
    const obc_point start = arc_point(roads, arc, 0);
    const obc_point next = arc_point(roads, arc, 1);
    const uint32_t outer = arc_start(roads, arc);
    const uint32_t inner = arc_detach(roads, arc);
    roads->nodes.items[inner].at =
        point_between(start, next, GATEWAY_M / fmax(distance_m(start, next), 2 * GATEWAY_M));

    const road_edge *rest = arc_edge(roads, arc);
    road_edge gateway = {.name = rest->name, .way = rest->way};
    edge_note note = draft->notes.items[arc / 2];
    gateway.ends[arc % 2] = outer;
    gateway.ends[1 - arc % 2] = inner;
    for (size_t i = 0; i < OBC_DIRECTION_COUNT; i++) {
        note.limits[i] = MAX(note.limits[i], barrier.limit);
        if (barrier.barrier == BARRIER_DISMOUNT)
            gateway.way.passage[i] = MIN(gateway.way.passage[i], OBC_PASSAGE_PUSHED);
    }
    vec_push(&roads->edges, gateway);
    vec_push(&draft->notes, note);
}

/* A gate is often mapped on the junction beside which it stands. It then bars only the lesser ways,
 * and not the road that runs past it. Returns the first class that it bars. */
static obc_way_class first_barred_class(const road_network *roads, arc_path arcs)
{
    uint8_t best = OBC_WAY_CLASS_COUNT;
    size_t best_count = 0;
    for (size_t i = 0; i < arcs.count; i++) {
        const uint8_t way_class = arc_edge(roads, arcs.arcs[i])->way.way_class;
        best_count = way_class < best ? 1 : best_count + (way_class == best);
        best = MIN(best, way_class);
    }
    return best_count >= 2 && best_count < arcs.count ? best + 1 : best;
}

static void add_barrier(road_draft *draft, arc_path arcs, obstacle_meaning barrier)
{
    road_network *roads = &draft->roads;
    const obc_way_class first_barred = first_barred_class(roads, arcs);
    bool bars_all = true;
    for (size_t i = 0; i < arcs.count; i++)
        bars_all &= arc_edge(roads, arcs.arcs[i])->way.way_class >= first_barred;
    /* Whoever passes uses two arcs, so one of them can stay as it is. */
    for (size_t i = bars_all; i < arcs.count; i++) {
        const uint32_t arc = arcs.arcs[i];
        if (arc_edge(roads, arc)->way.way_class < first_barred)
            continue;
        if (barrier.barrier == BARRIER_SLOWS) {
            arc_add_event(roads, arc, OBC_EVENT_BARRIER);
            arc_add_event(roads, arc_reversed(arc), OBC_EVENT_BARRIER);
        }
        if (barrier.barrier == BARRIER_CLOSED)
            arc_detach(roads, arc);
        else if (barrier.barrier == BARRIER_DISMOUNT || barrier.limit != LIMIT_NONE)
            add_gateway(draft, arc, barrier);
    }
}

void network_add_barriers(road_draft *draft)
{
    g_auto(arc_index) index = arc_index_new(&draft->roads);
    for (size_t i = 0; i < draft->barriers.count; i++) {
        const road_barrier barrier = draft->barriers.items[i];
        add_barrier(draft, arcs_from(&index, barrier.node), barrier.meaning);
    }
    vec_free(&draft->barriers);
}
