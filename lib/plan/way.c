#include "plan/way.h"

/* No metre costs more than a kilometre, so that the sums of an edge stay within 32 bits. */
enum { MAX_WEIGHT_PCT = 100000, MAX_STEEP_M = 40000 };

static uint32_t times(uint32_t weight_pct, uint16_t factor_pct)
{
    if (weight_pct == OBC_NO_COST || factor_pct == OBC_CLOSED)
        return OBC_NO_COST;
    if (factor_pct > 0 && weight_pct > MAX_WEIGHT_PCT * 100U / factor_pct)
        return MAX_WEIGHT_PCT;
    return (weight_pct * factor_pct + 50) / 100;
}

uint32_t obc_way_weight_pct(const obc_weights *weights, const obc_way *way, obc_direction direction)
{
    if (way->passage[direction] == OBC_PASSAGE_CLOSED)
        return OBC_NO_COST;
    uint32_t weight_pct = times(100, weights->class_pct[way->way_class]);
    if (way->way_class == OBC_WAY_FERRY)
        return weight_pct;
    weight_pct = times(weight_pct, weights->going_pct[way->going]);
    if (way->passage[direction] == OBC_PASSAGE_PUSHED)
        return times(weight_pct, weights->pushing_pct);
    weight_pct = times(weight_pct, weights->traffic_pct[way->traffic]);
    return way->is_cycle_route ? times(weight_pct, weights->cycle_route_pct) : weight_pct;
}

/* One metre is let off, since heights are rounded. The way's weight counts too, because a slope
 * that is hard work on tarmac cannot be ridden at all on loose ground. */
static uint32_t steepness_cost(const obc_weights *weights, const obc_edge_traits *edge,
                               uint32_t weight_pct)
{
    const uint32_t change_m = (uint32_t)edge->ascent_m[OBC_FORWARD] + edge->ascent_m[OBC_BACKWARD];
    const uint32_t easy_m = edge->length_dm / 100U + 1;
    if (change_m <= easy_m)
        return 0;
    const uint32_t plain_m = (change_m - easy_m) * weights->steep_m;
    return (plain_m < MAX_STEEP_M ? plain_m : MAX_STEEP_M) * weight_pct / 100;
}

uint32_t obc_part_cost(const obc_weights *weights, const obc_edge_traits *edge,
                       obc_direction direction, uint32_t from_dm, uint32_t to_dm)
{
    const uint32_t weight_pct = obc_way_weight_pct(weights, &edge->way, direction);
    if (weight_pct == OBC_NO_COST)
        return OBC_NO_COST;
    uint32_t cost = (edge->length_dm * weight_pct + 999) / 1000 +
                    (uint32_t)edge->ascent_m[direction] * weights->climb_m +
                    steepness_cost(weights, edge, weight_pct) +
                    (uint32_t)edge->ferry_minutes * weights->ferry_minute_m;
    const uint32_t part_dm = to_dm - from_dm;
    if (part_dm < edge->length_dm)
        cost = (uint32_t)(((uint64_t)cost * part_dm + edge->length_dm - 1) / edge->length_dm);
    for (uint32_t events = from_dm == 0 ? edge->events[direction] : 0;
         events && cost != OBC_NO_COST; events &= events - 1) {
        const uint16_t event_m = weights->event_m[__builtin_ctz(events)];
        cost = event_m == OBC_CLOSED ? OBC_NO_COST : cost + event_m;
    }
    return cost > 0 ? cost : 1;
}

uint32_t obc_edge_cost(const obc_weights *weights, const obc_edge_traits *edge,
                       obc_direction direction)
{
    return obc_part_cost(weights, edge, direction, 0, edge->length_dm);
}
