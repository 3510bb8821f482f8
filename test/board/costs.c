/* What frames of the sample cost the device. Both figures are counts, the same in every run. */
#include "board/kit.h"

#define MOST_GROWTH 1.05

/* When a change is worth its cost, or saves some, the failure gives the rows to put here. */
static const struct {
    const char *camera;
    double instructions;
    double bytes_read;
} COSTS[] = {
    {"'mpp': 0.5, 'heading': 0", 1029291, 17408},
    {"'mpp': 1, 'heading': 35", 2113728, 29184},
    {"'mpp': 2, 'heading': 0", 3384450, 32256},
    {"'mpp': 4, 'heading': 35", 1865058, 10752},
    {"'mpp': 8, 'heading': 0", 1263579, 8704},
    {"'mpp': 1, 'heading': 35, 'route': 'ride.gpx', 'hud': true", 2689858, 32256},
    {"'mpp': 4, 'heading': 35, 'route': 'ride.gpx', 'hud': true", 2847590, 11264},
};

static bool is_as_before(double cost, double before)
{
    return cost <= before * MOST_GROWTH && cost >= before / MOST_GROWTH;
}

TEST(no_frame_costs_five_percent_more_instructions_or_bytes)
{
    run("cp \"$ROOT\"/examples/ride.gpx . && "
        "obcm-build -q \"$ROOT\"/examples/helsinki.osm.pbf -o map.obcm "
        "--font /usr/share/fonts/truetype/noto/NotoSans-Regular.ttf");
    const char *cameras = "";
    for (size_t i = 0; i < G_N_ELEMENTS(COSTS); i++)
        cameras = format("%s,{'lat': 60.17, 'lon': 24.944, 'color': 'device', %s}", cameras,
                         COSTS[i].camera);
    write_text("cams.json", format("[%s]", cameras + 1));
    const cJSON *frame = parse_json(run("obc-board -q --cam cams.json map.obcm --cold --stats - | "
                                        "paste -sd, | sed 's/.*/[&]/'"))
                             ->child;

    bool holds = true;
    const char *rows = "";
    for (size_t i = 0; i < G_N_ELEMENTS(COSTS); i++, frame = frame->next) {
        const double instructions = number(frame, "instructions");
        const double bytes_read = number(frame, "bytes_read");
        holds &= is_as_before(instructions, COSTS[i].instructions) &&
                 is_as_before(bytes_read, COSTS[i].bytes_read);
        rows = format("%s\n    {\"%s\", %.0f, %.0f},", rows, COSTS[i].camera, instructions,
                      bytes_read);
    }
    require(holds, "the costs are now:%s", rows);
}
