#include "network/draft.h"

#include <math.h>

#include "base/ground.h"

void road_draft_clear(road_draft *draft)
{
    road_network_clear(&draft->roads);
    vec_free(&draft->notes);
    vec_free(&draft->barriers);
    arc_paths_clear(&draft->forbidden);
    arc_paths_clear(&draft->required);
}

obc_point arc_point(const road_network *roads, uint32_t arc, size_t index)
{
    const road_edge *edge = arc_edge(roads, arc);
    const size_t last = (size_t)edge->point_count + 1;
    index = arc % 2 == OBC_FORWARD ? index : last - index;
    if (index == 0 || index == last)
        return roads->nodes.items[edge->ends[index == last]].at;
    return roads->points.items[edge->first_point + index - 1].at;
}

ground_step step_between(obc_point from, obc_point to)
{
    const double aspect = (double)obc_ground_aspect_q30(from.y / 2 + to.y / 2) / OBC_ONE_Q30;
    return (ground_step){((double)to.x - from.x) * aspect * (double)OBC_METRES_PER_UDEG,
                         ((double)to.y - from.y) * (double)OBC_METRES_PER_UDEG};
}

double distance_m(obc_point from, obc_point to)
{
    const ground_step step = step_between(from, to);
    return sqrt(step.east_m * step.east_m + step.north_m * step.north_m);
}

obc_point point_between(obc_point from, obc_point to, double share)
{
    return (obc_point){from.x + (int32_t)lround(((double)to.x - from.x) * share),
                       from.y + (int32_t)lround(((double)to.y - from.y) * share)};
}

double edge_length_m(const road_network *roads, size_t edge)
{
    const uint32_t arc = arc_of(edge, OBC_FORWARD);
    double length_m = 0;
    for (size_t i = 0; i <= roads->edges.items[edge].point_count; i++)
        length_m += distance_m(arc_point(roads, arc, i), arc_point(roads, arc, i + 1));
    return length_m;
}

uint32_t roads_add_node(road_network *roads, road_point point)
{
    vec_push(&roads->nodes, point);
    return (uint32_t)roads->nodes.count - 1;
}

uint32_t arc_detach(road_network *roads, uint32_t arc)
{
    return arc_edge(roads, arc)->ends[arc % 2] =
               roads_add_node(roads, roads->nodes.items[arc_start(roads, arc)]);
}

void roads_compact(road_network *roads)
{
    g_autofree uint32_t *numbers = g_new0(uint32_t, roads->nodes.count + 1);
    size_t count = 0;
    for (size_t i = 0; i < roads->edges.count; i++) {
        const road_edge edge = roads->edges.items[i];
        if (edge_is_open(&edge)) {
            numbers[edge.ends[0]] = numbers[edge.ends[1]] = 1;
            roads->edges.items[count++] = edge;
        }
    }
    roads->edges.count = count;
    count = 0;
    for (size_t i = 0; i < roads->nodes.count; i++) {
        if (numbers[i]) {
            numbers[i] = (uint32_t)count;
            roads->nodes.items[count++] = roads->nodes.items[i];
        }
    }
    roads->nodes.count = count;
    for (uint32_t arc = 0; arc < 2 * roads->edges.count; arc++)
        arc_edge(roads, arc)->ends[arc % 2] = numbers[arc_start(roads, arc)];
}

void arc_paths_add(arc_paths *all, arc_path path)
{
    vec_append(&all->arcs, path.arcs, path.count);
    vec_push(&all->ends, (uint32_t)all->arcs.count);
}

void arc_paths_clear(arc_paths *all)
{
    vec_free(&all->arcs);
    vec_free(&all->ends);
}

bool arc_path_is_ridden(const road_network *roads, arc_path path)
{
    for (size_t i = 0; i < path.count; i++) {
        if (!arc_is_ridden(roads, path.arcs[i]) ||
            (i > 0 && arc_start(roads, path.arcs[i]) != arc_end(roads, path.arcs[i - 1])))
            return false;
    }
    return true;
}

arc_index arc_index_new(const road_network *roads)
{
    const uint32_t arc_count = 2 * (uint32_t)roads->edges.count;
    const arc_index index = {g_new0(uint32_t, roads->nodes.count + 2),
                             g_new0(uint32_t, arc_count + 1)};
    /* The counts start two places on, and filling moves each start back to its own place. */
    for (uint32_t arc = 0; arc < arc_count; arc++)
        index.firsts[arc_start(roads, arc) + 2] += edge_is_open(arc_edge(roads, arc));
    for (size_t i = 2; i < roads->nodes.count + 2; i++)
        index.firsts[i] += index.firsts[i - 1];
    for (uint32_t arc = 0; arc < arc_count; arc++) {
        if (edge_is_open(arc_edge(roads, arc)))
            index.arcs[index.firsts[arc_start(roads, arc) + 1]++] = arc;
    }
    return index;
}

void arc_index_clear(arc_index *index)
{
    g_clear_pointer(&index->firsts, g_free);
    g_clear_pointer(&index->arcs, g_free);
}
