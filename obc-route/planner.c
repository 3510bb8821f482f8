#include "planner.h"

#include <sys/mman.h>

typedef struct {
    void *start;
    size_t size_bytes;
} mapping;

/* The four profiles get what the device has, so that they give its routes. The shortest gets far
 * more than it can need for the map's graph, which costs only the pages that it touches. */
static mapping reserve_memory(const obc_map_file *map, obc_profile profile)
{
    const uint64_t generous_bytes =
        MIN((UINT64_C(16) << 20) + 256 * map->map.sections[OBCM_SECTION_ROADS].size, INT32_MAX);
    for (size_t size = profile == OBC_PROFILE_SHORTEST ? generous_bytes : OBC_PLANNER_BYTES;
         size >= OBC_PLANNER_BYTES; size /= 2) {
        void *start = mmap(NULL, size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (start != MAP_FAILED)
            return (mapping){start, size};
    }
    obc_out_of_memory();
}

static obc_plan_report step_to_the_end(const obc_plan_request *request, obc_map_file *map)
{
    const mapping memory = reserve_memory(map, request->profile);
    obc_planner *planner = obc_planner_in(memory.start, memory.size_bytes);
    obc_plan_report report = {OBC_PLAN_WORKING, {0}, 0};
    obcm_clear_cache(&map->map);
    obcm_take_counters(&map->map);
    obc_plan_start(planner, &map->map, request);
    while (report.state == OBC_PLAN_WORKING)
        report.state = obc_plan_step(planner);
    report.result = obc_plan_outcome(planner);
    report.bytes_read = obcm_take_counters(&map->map).bytes_read;
    munmap(memory.start, memory.size_bytes);
    return report;
}

bool planner_run(finished_plan *plan, obc_plan_request request, obc_map_file *map, GError **error)
{
    byte_list written = {0};
    request.output = obc_route_output_to(&written);
    plan->report = step_to_the_end(&request, map);
    g_autoptr(GBytes) bytes = g_bytes_new_take(written.items, written.count);
    if (!obc_plan_explain(&plan->report, &request, map, error))
        return false;
    plan->file = obc_route_file_from_bytes("the planned route", bytes, error);
    return plan->file && obc_route_file_read(plan->file, 0, &plan->content, error);
}

void finished_plan_clear(finished_plan *plan)
{
    g_clear_pointer(&plan->file, obc_route_file_close);
    obc_route_content_clear(&plan->content);
}
