/* Plans a route into a file, and prints its cues.
 *
 *     cc plan.c $(pkg-config --cflags --libs obc) -o plan
 *     ./plan region.obcm 60.168 24.941 60.176 24.951 route.obcr
 *
 * On a device, read_card and write_card are all that changes. */
#include <obc.h>
#include <stdio.h>
#include <stdlib.h>

static uint8_t map_memory[OBCM_MAP_BYTES], map_cache[OBCM_MIN_CACHE_BYTES];
static uint8_t planner_memory[OBC_PLANNER_BYTES];
static uint8_t route_memory[OBCR_FILE_BYTES], route_cache[OBCR_MIN_CACHE_BYTES];

static bool read_card(void *file, uint64_t offset, void *buffer, uint32_t size)
{
    return fseek(file, (long)offset, SEEK_SET) == 0 && fread(buffer, 1, size, file) == size;
}

static bool write_card(void *file, uint64_t offset, const void *bytes, uint32_t size)
{
    return fseek(file, (long)offset, SEEK_SET) == 0 && fwrite(bytes, 1, size, file) == size;
}

static obc_storage storage_of(FILE *file)
{
    return (obc_storage){read_card, file, fseek(file, 0, SEEK_END) ? 0 : (uint64_t)ftell(file)};
}

static int32_t microdegrees(const char *text)
{
    const double degrees = strtod(text, NULL);
    return (int32_t)(degrees * 1e6 + (degrees < 0 ? -0.5 : 0.5));
}

static void print_cues(FILE *file)
{
    static const char *const turns[] = {"straight on",  "slight left", "left",        "sharp left",
                                        "slight right", "right",       "sharp right", "turn back",
                                        "roundabout",   "arrive"};
    obcr_file *route = obcr_file_in(route_memory, sizeof route_memory);
    obcr_open(route, storage_of(file), route_cache, sizeof route_cache);
    obc_cue cue;
    for (obc_route_next_cue(obcr_route(route), 0, &cue); cue.along_cm != OBC_NO_CUE;
         obc_route_next_cue(obcr_route(route), cue.along_cm + 1, &cue))
        printf("%6lu m  %-12s  %s\n", (unsigned long)cue.along_cm / 100,
               cue.turn <= OBC_TURN_ARRIVE ? turns[cue.turn] : "", cue.name);
}

int main(int argc, char **argv)
{
    FILE *map_file = argc == 7 ? fopen(argv[1], "rb") : NULL;
    obcm_map *map = obcm_map_in(map_memory, sizeof map_memory);
    if (!map_file || obcm_open(map, storage_of(map_file), map_cache, sizeof map_cache) != OBC_OK) {
        fputs("give a map, the latitude and longitude of both ends, and a new file\n", stderr);
        return 1;
    }
    FILE *route_file = fopen(argv[6], "w+bx");
    if (!route_file) {
        perror(argv[6]);
        return 1;
    }
    const obc_point stops_udeg[] = {{microdegrees(argv[3]), microdegrees(argv[2])},
                                    {microdegrees(argv[5]), microdegrees(argv[4])}};
    const obc_plan_request request = {.task = OBC_PLAN_ROUTE,
                                      .profile = OBC_PROFILE_TOURING,
                                      .stops_udeg = stops_udeg,
                                      .stop_count = 2,
                                      .output = {write_card, read_card, route_file}};
    obc_planner *planner = obc_planner_in(planner_memory, sizeof planner_memory);
    obc_plan_start(planner, map, &request);
    obc_plan_state state = OBC_PLAN_WORKING;
    while (state == OBC_PLAN_WORKING)
        state = obc_plan_step(planner); /* a device draws, and reads its buttons, in between */

    if (state != OBC_PLAN_DONE) {
        fprintf(stderr, "%s\n", obc_plan_state_text(state));
        remove(argv[6]);
        return 1;
    }
    print_cues(route_file);
    return fclose(route_file) != 0;
}
