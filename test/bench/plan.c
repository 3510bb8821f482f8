/* Plans seeded routes and detours on a map, each from a cold cache in the device's memory, and
 * prints a line for each: its kind, metres, sectors, microseconds, whether it is exact, and its
 * ends.
 *
 * Usage: bench-plan MAP PROFILE COUNT [KM]
 * With KM the two ends lie about that far apart in a straight line, and with 0 in opposite corners.
 */
#include <math.h>
#include <stdio.h>

#include "base/ground.h"
#include "clock.h"
#include "host/files/map_file.h"
#include "host/routes/course.h"
#include "plan/graph.h"

enum { DETOUR_CM = 50000, CORNER_TRIES = 2000 };

typedef struct {
    obcm_map *map;
    obc_graph graph;
    uint8_t cache[OBC_FEWEST_CACHED_SECTORS * OBCM_SECTOR_BYTES];
    uint8_t memory[OBC_PLANNER_BYTES];
    GRand *random;
} bench;

static obc_point random_node(bench *work)
{
    const int32_t sector =
        g_rand_int_range(work->random, 0, (int32_t)work->graph.street_sector_count);
    return obc_graph_position(&work->graph, (uint32_t)sector << OBC_SLOT_BITS);
}

static void pick_ends(bench *work, double apart_km, obc_point *ends)
{
    do {
        ends[0] = random_node(work);
        ends[1] = random_node(work);
    } while (apart_km > 0 && fabs(obc_distance_cm(ends[0], ends[1]) / 1e5 / apart_km - 1) > 0.05);
    for (int i = 0; apart_km == 0 && i < CORNER_TRIES; i++) {
        const obc_point other = random_node(work);
        if (obc_distance_cm(other, ends[1 - i % 2]) > obc_distance_cm(ends[0], ends[1]))
            ends[i % 2] = other;
    }
}

/* Returns the route's length, or 0. */
static uint32_t measure(bench *work, const char *kind, obc_plan_request request, byte_list *file)
{
    file->count = 0;
    request.output = obc_route_output_to(file);
    obcm_clear_cache(work->map);
    obcm_take_counters(work->map);
    const double start_us = now_us();
    obc_planner *planner = obc_planner_in(work->memory, sizeof work->memory);
    obc_plan_start(planner, work->map, &request);
    obc_plan_state state = OBC_PLAN_WORKING;
    while (state == OBC_PLAN_WORKING)
        state = obc_plan_step(planner);
    const double time_us = now_us() - start_us;
    const obc_plan_result result = obc_plan_outcome(planner);
    const obc_point *ends = request.stops_udeg;
    printf("%s\t%u\t%u\t%.0f\t%s\t%.6f,%.6f\t%.6f,%.6f\n", kind, result.length_cm / 100,
           (uint32_t)(obcm_take_counters(work->map).bytes_read / OBCM_SECTOR_BYTES), time_us,
           !result.is_exact         ? "inexact"
           : state != OBC_PLAN_DONE ? obc_plan_state_text(state)
                                    : "exact",
           ends[0].y / 1e6, ends[0].x / 1e6, ends[1].y / 1e6, ends[1].x / 1e6);
    return state == OBC_PLAN_DONE ? result.length_cm : 0;
}

static bool read_bytes(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    memcpy(buffer, ((byte_list *)context)->items + offset, size);
    return true;
}

static void measure_pair(bench *work, obc_profile profile, double apart_km)
{
    static uint8_t route_memory[OBCR_FILE_BYTES];
    static uint8_t route_cache[OBCR_MIN_CACHE_BYTES];
    byte_list ride = {0};
    byte_list detour = {0};
    obc_point ends[2];
    pick_ends(work, apart_km, ends);
    obc_plan_request request = {.profile = profile, .stops_udeg = ends, .stop_count = 2};
    const uint32_t length_cm = measure(work, "route", request, &ride);
    obcr_file *file = obcr_file_in(route_memory, sizeof route_memory);
    if (length_cm > 3 * DETOUR_CM && obcr_open(file, (obc_storage){read_bytes, &ride, ride.count},
                                               route_cache, sizeof route_cache) == OBC_OK) {
        request.task = OBC_PLAN_DETOUR;
        request.route = obcr_route(file);
        request.from_cm =
            (uint32_t)g_rand_int_range(work->random, DETOUR_CM, (int32_t)length_cm - 2 * DETOUR_CM);
        request.to_cm = request.from_cm + DETOUR_CM;
        measure(work, "detour", request, &detour);
    }
    vec_free(&ride);
    vec_free(&detour);
}

int main(int argc, char **argv)
{
    static bench work;
    g_autoptr(GError) error = NULL;
    g_autoptr(obc_map_file) file = argc >= 4 ? obc_map_file_open(argv[1], &error) : NULL;
    const obc_profile profile = file ? (obc_profile)g_ascii_strtoull(argv[2], NULL, 10) : 0;
    work.map = file ? &file->map : NULL;
    if (!file || !obc_graph_open(&work.graph, work.map, profile, work.cache + sizeof work.cache)) {
        fprintf(stderr, "%s\n",
                error ? error->message : "usage: bench-plan MAP PROFILE COUNT [KM]");
        return 1;
    }
    work.random = g_rand_new_with_seed(1);
    for (uint64_t i = g_ascii_strtoull(argv[3], NULL, 10); i > 0; i--)
        measure_pair(&work, profile, argc > 4 ? g_ascii_strtod(argv[4], NULL) : -1);
    g_rand_free(work.random);
    return 0;
}
