#include "plans.h"

#include <string.h>

#include "base/checksum.h"

static struct {
    uint8_t bytes[64 << 10];
    uint32_t size;
} written;

static bool write_route(void *context, uint64_t offset, const void *bytes, uint32_t size)
{
    if (context || offset + size > sizeof written.bytes)
        return false;
    memcpy(written.bytes + offset, bytes, size);
    written.size = offset + size > written.size ? (uint32_t)offset + size : written.size;
    return true;
}

static bool read_route(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    if (context || offset + size > written.size)
        return false;
    memcpy(buffer, written.bytes + offset, size);
    return true;
}

static uint32_t below(uint32_t *seed, uint32_t limit)
{
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) % limit;
}

uint32_t swept_plan(uint32_t number, obcm_map *map, const obc_route *ride)
{
    static uint8_t memory[OBC_PLANNER_BYTES + 8];
    const obc_box bounds = obcm_scene(map)->bounds;
    uint32_t seed = number * 2654435761U;
    obc_point stops[3];
    for (size_t i = 0; i < 3; i++) {
        stops[i].x = bounds.min.x + (int32_t)below(&seed, (uint32_t)(bounds.max.x - bounds.min.x));
        stops[i].y = bounds.min.y + (int32_t)below(&seed, (uint32_t)(bounds.max.y - bounds.min.y));
    }
    const uint32_t from_cm = below(&seed, obc_route_length_cm(ride) - 30000);
    const obc_plan_request request = {.task = (obc_plan_task)(number % 4),
                                      .profile = (obc_profile)(number % 5),
                                      .stops_udeg = stops,
                                      .stop_count = number % 4 == OBC_PLAN_ROUTE ? 3 : 1,
                                      .route = ride,
                                      .from_cm = from_cm,
                                      .to_cm = from_cm + 30000,
                                      .output = {write_route, read_route, NULL}};
    obc_planner *planner = obc_planner_in(memory + number % 7, OBC_PLANNER_BYTES);
    written.size = 0;
    obcm_clear_cache(map);
    obcm_take_counters(map);
    obc_plan_start(planner, map, &request);
    while (obc_plan_step(planner) == OBC_PLAN_WORKING) {
    }
    const obc_plan_result result = obc_plan_outcome(planner);
    const uint32_t facts[] = {result.cost,     result.is_exact,  result.pushed_cm,
                              result.leave_cm, result.rejoin_cm, obcm_take_counters(map).reads};
    return obc_plan_step(planner) == OBC_PLAN_DONE
               ? obc_checksum(written.bytes, written.size,
                              obc_checksum((const uint8_t *)facts, sizeof facts, 0))
               : 0;
}
