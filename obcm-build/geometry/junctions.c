/* A point is a junction if it ends a line, or if two paths reach it with different neighbours. */
#include "geometry/junctions.h"

enum { FREE_SLOT = 0, JUNCTION = 1 };

void junctions_init(junction_set *set, size_t point_count)
{
    set->slot_count = point_count + point_count / 3 + 1;
    set->slots = g_new0(junction_slot, set->slot_count);
}

void junctions_clear(junction_set *set)
{
    g_clear_pointer(&set->slots, g_free);
}

static junction_slot *slot_for(const junction_set *set, obc_point point)
{
    size_t index = (size_t)((point_hash(point) >> 32) * set->slot_count >> 32);
    while (set->slots[index].neighbours != FREE_SLOT &&
           !obc_point_equal(set->slots[index].at, point))
        index = index + 1 < set->slot_count ? index + 1 : 0;
    return &set->slots[index];
}

void junctions_add(junction_set *set, path line, bool is_ring)
{
    for (size_t i = 0; i < line.count; i++) {
        uint32_t neighbours = JUNCTION;
        if (is_ring || (i > 0 && i + 1 < line.count)) {
            const obc_point before = i > 0 ? line.points[i - 1] : path_last(line);
            neighbours = (uint32_t)(point_hash(before) + point_hash(path_after(line, i))) | 2U;
        }
        junction_slot *slot = slot_for(set, line.points[i]);
        const bool agrees = slot->neighbours == FREE_SLOT || slot->neighbours == neighbours;
        *slot = (junction_slot){line.points[i], agrees ? neighbours : JUNCTION};
    }
}

bool junctions_has(const junction_set *set, obc_point point)
{
    return slot_for(set, point)->neighbours == JUNCTION;
}
