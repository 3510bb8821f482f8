/* The public functions that are new since 0.1.0. It runs in a copy of this folder. */
#include <obc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if OBC_VERSION_NUMBER < 200
#error "a version number never falls"
#endif

#define EXPECT(fact)                                                                               \
    ((fact) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #fact), exit(1)))

enum { SIDE_PX = 200, GREEN = 0x0C, GREEN_565 = 0x07E0 };

static uint8_t map_memory[OBCM_MAP_BYTES], map_cache[OBCM_CACHE_BYTES],
    route_memory[OBCR_FILE_BYTES], route_cache[OBCR_MIN_CACHE_BYTES], trail_memory[OBC_TRAIL_BYTES],
    renderer_memory[OBC_RENDERER_BYTES];
static uint8_t pixels[SIDE_PX * SIDE_PX];
static obc_surface frame;

static bool read_file(void *file, uint64_t offset, void *buffer, uint32_t size)
{
    return fseek(file, (long)offset, SEEK_SET) == 0 && fread(buffer, 1, size, file) == size;
}

static obc_storage storage_of(const char *name)
{
    FILE *file = fopen(name, "rb");
    EXPECT(file && fseek(file, 0, SEEK_END) == 0);
    return (obc_storage){.read = read_file, .context = file, .size_bytes = (uint64_t)ftell(file)};
}

/* An id is the header's checksum, which follows the directory of sections. */
static uint32_t stored_id(const char *name)
{
    const obc_storage file = storage_of(name);
    uint8_t sections = 0;
    uint32_t id = 0;
    EXPECT(read_file(file.context, 5, &sections, 1) &&
           read_file(file.context, 16 + 28U * sections, &id, 4));
    return id;
}

static void visit_nothing(void *source, const obc_query *query, obc_faults *faults)
{
    EXPECT(!source && query && faults);
}

static void use_map(void)
{
    obcm_map *map = obcm_map_in(map_memory, sizeof map_memory);
    obc_renderer *renderer = obc_renderer_in(renderer_memory, sizeof renderer_memory);
    EXPECT(obcm_open(map, storage_of("village.obcm"), map_cache, sizeof map_cache) == OBC_OK);
    EXPECT(obcm_id(map) == stored_id("village.obcm"));

    int32_t height_cm = 0;
    EXPECT(obcm_height_at(map, (obc_point){2000, 2000}, &height_cm) == OBC_OK &&
           height_cm == OBCM_NO_HEIGHT);

    obc_camera previous;
    obc_camera_init(&previous, SIDE_PX, SIDE_PX);
    previous.lat_ndeg = previous.lon_ndeg = 2000000;
    obc_camera camera = previous;
    EXPECT(obc_camera_pan(&camera, (obc_point){10, 0}) == OBC_OK &&
           llabs(camera.lon_ndeg - 2090000) <= 1000 && camera.lat_ndeg == 2000000);
    for (int round = 0; round < 3; round++) {
        if (round == 2)
            obcm_clear_cache(map);
        EXPECT(obc_render(renderer, obcm_scene(map), &camera, OBC_MODE_BUDGET, &frame) == OBC_OK);
        const obcm_counters counted = obcm_take_counters(map);
        EXPECT((counted.reads > 0) == (round != 1) && (counted.bytes_read > 0) == (round != 1));
        EXPECT(counted.chunks_visited > 0 && (round != 1 || counted.cache_hits > 0));
        obc_render_read_ahead(renderer, &previous, counted.bytes_read);
        obcm_take_counters(map);
    }

    const obc_text_label label = {.text = "Åby", .position_udeg = {2090, 2000}, .layer = 0};
    obc_style style;
    obc_style_init(&style, OBC_POINT, 0);
    style.label_color = GREEN_565;
    obc_scene scene;
    obc_scene_init(&scene);
    scene.visit = visit_nothing;
    scene.decode = obcm_scene(map)->decode;
    scene.styles = &style;
    scene.layer_count = 1;
    obc_scene_set_text_labels(&scene, &label, 1);
    obc_render(renderer, &scene, &camera, OBC_MODE_BUDGET, &frame);
    EXPECT(obc_frame_stats(renderer)->labels_drawn == 1 && memchr(pixels, GREEN, sizeof pixels));
}

/* The ground rises 6,000 m for each degree east, and 12,000 m for each degree north. */
static void use_heights(void)
{
    obcm_map *map = obcm_map_in(map_memory, sizeof map_memory);
    int32_t height_cm = 0;
    EXPECT(obcm_open(map, storage_of("lanes.obcm"), map_cache, sizeof map_cache) == OBC_OK);
    EXPECT(obcm_height_at(map, (obc_point){15000, 2500}, &height_cm) == OBC_OK &&
           height_cm == 12000);
    EXPECT(obcm_open(map, storage_of("slope.obcm"), map_cache, sizeof map_cache) == OBC_OK);
    EXPECT(obcm_height_at(map, (obc_point){10000, 15000}, &height_cm) == OBC_OK &&
           height_cm == 24000);
}

static obcr_file *open_route(const char *name)
{
    obcr_file *file = obcr_file_in(route_memory, sizeof route_memory);
    EXPECT(obcr_open(file, storage_of(name), route_cache, sizeof route_cache) == OBC_OK);
    return file;
}

static void use_route(void)
{
    obcr_file *file = open_route("tour.obcr");
    EXPECT(obcr_id(file) == stored_id("tour.obcr"));
    const obc_route *route = obcr_route(file);
    obc_point start;
    obc_point further;
    EXPECT(obc_route_locate(route, 0, &start) == OBC_OK && obcr_take_counters(file).reads > 0);
    EXPECT(obc_route_locate(route, 2000, &further) == OBC_OK &&
           obcr_take_counters(file).reads == 0);
    EXPECT(labs((long)obc_distance_cm(start, further) - 2000) < 30);
    EXPECT(obc_route_locate(route, obc_route_length_cm(route) + 1, &further) == OBC_ERR_ARGUMENT);
    EXPECT(abs(obc_bearing_mdeg(start, (obc_point){start.x - 900, start.y}) - 270000) < 10);
    obc_cue cue;
    EXPECT(obc_route_next_cue(route, 0, &cue) == OBC_OK && cue.along_cm == 167000 &&
           cue.turn == OBC_TURN_ROUNDABOUT && cue.exit == 2 &&
           strcmp(obc_cue_title(&cue), "North Road") == 0);
    EXPECT(obc_route_next_cue(route, 167001, &cue) == OBC_OK && cue.travel == OBC_TRAVEL_PUSHED);
    EXPECT(obc_route_next_cue(route, 300000, &cue) == OBC_OK && cue.along_cm == OBC_NO_CUE);
    int32_t height_cm = 0;
    EXPECT(obc_route_height_at(route, 0, &height_cm) == OBC_OK && height_cm == 819 &&
           obc_route_ascent_m(route) == 124);
    obcr_clear_cache(file);
    obcr_take_counters(file);
    EXPECT(obc_trail_retrace(obc_trail_in(trail_memory, sizeof trail_memory), route, 9000) ==
               OBC_OK &&
           obcr_take_counters(file).reads > 0);
}

static bool write_file(void *file, uint64_t offset, const void *bytes, uint32_t size)
{
    return fseek(file, (long)offset, SEEK_SET) == 0 && fwrite(bytes, 1, size, file) == size;
}

static obc_plan_state finish(obc_planner *planner)
{
    while (obc_plan_step(planner) == OBC_PLAN_WORKING) {
    }
    return obc_plan_step(planner);
}

/* The route turns left at 4,000 microdegrees east, from the high street into Back Lane. */
static void use_planner(void)
{
    static uint8_t memory[OBC_PLANNER_BYTES];
    static const obc_point stops[] = {{1000, 0}, {4000, 2000}};
    FILE *file = fopen("planned.obcr", "w+b");
    const obc_plan_request request = {.task = OBC_PLAN_ROUTE,
                                      .profile = OBC_PROFILE_GRAVEL,
                                      .stops_udeg = stops,
                                      .stop_count = 2,
                                      .output = {write_file, read_file, file}};
    obcm_map *map = obcm_map_in(map_memory, sizeof map_memory);
    obc_planner *planner = obc_planner_in(memory, sizeof memory);
    EXPECT(obcm_open(map, storage_of("village.obcm"), map_cache, sizeof map_cache) == OBC_OK);
    obc_plan_start(planner, map, &request);
    EXPECT(finish(planner) == OBC_PLAN_NO_GRAPH && obc_plan_state_text(OBC_PLAN_NO_GRAPH)[0]);

    EXPECT(obcm_open(map, storage_of("lanes.obcm"), map_cache, sizeof map_cache) == OBC_OK);
    obc_plan_start(planner, map, &request);
    EXPECT(finish(planner) == OBC_PLAN_DONE);
    const obc_plan_result result = obc_plan_outcome(planner);
    EXPECT(result.is_exact && labs((long)result.length_cm - 55600) < 200 && fclose(file) == 0);
    obc_cue cue;
    EXPECT(obc_route_next_cue(obcr_route(open_route("planned.obcr")), 0, &cue) == OBC_OK &&
           cue.turn == OBC_TURN_LEFT && labs((long)cue.along_cm - 33400) < 200 &&
           strcmp(cue.name, "Back Lane") == 0);
}

static void use_guidance(void)
{
    obcr_file *file = open_route("tour.obcr");
    const obc_route *route = obcr_route(file);
    const obc_box bounds = obc_route_bounds(route);
    obc_point end;
    obc_point start;
    EXPECT(obc_route_locate(route, obc_route_length_cm(route), &end) == OBC_OK &&
           end.x >= bounds.min.x && end.x <= bounds.max.x &&
           strcmp(obc_route_name(route), "To the footway") == 0);
    EXPECT(obcr_set_reversed(file, true) == OBC_OK &&
           obc_route_locate(route, 0, &start) == OBC_OK && obc_distance_cm(start, end) < 30 &&
           obc_route_needs_cues(route));
    obc_route_waypoint waypoints[4];
    uint32_t count = 0;
    EXPECT(obc_route_waypoints(route, 0, waypoints, 4, &count) == OBC_OK && count == 1);
    EXPECT(waypoints->kind == OBC_WAYPOINT_WATER && waypoints->at_udeg.x == 14000 &&
           strcmp(waypoints->name, "Källa") == 0);

    const obc_cue cue = {.along_cm = 9000, .turn = OBC_TURN_LEFT};
    const obc_text_style style = {.size_px = 30, .color = GREEN_565};
    EXPECT(obc_cue_title(&cue)[0]);
    memset(pixels, 0, sizeof pixels);
    EXPECT(obc_turn_draw(&frame, &style, &cue, (obc_point){5, 5}) == OBC_OK &&
           memchr(pixels, GREEN, sizeof pixels));
    memset(pixels, 0, sizeof pixels);
    EXPECT(obc_waypoint_draw(&frame, &style, OBC_WAYPOINT_WATER, (obc_point){5, 5}) == OBC_OK &&
           memchr(pixels, GREEN, sizeof pixels));
    EXPECT(strcmp(obc_distance_measure(2000, 10, OBC_UNITS_METRIC).number, "20") == 0 &&
           strcmp(obc_height_measure(0, OBC_UNITS_IMPERIAL).unit, "ft") == 0 &&
           strcmp(obc_speed_measure(5000, OBC_UNITS_METRIC).number, "18.0") == 0);
}

static bool push(void *context, const obc_push *rows)
{
    return !context && rows;
}

static void use_text_and_display(void)
{
    static obc_row_state rows[SIDE_PX];
    uint8_t row[3 * SIDE_PX];
    obc_display display;
    memset(pixels, 0, sizeof pixels);
    EXPECT(obc_display_init(&display, &frame, rows, (obc_presenter){push, NULL}, 0) == OBC_OK);
    const uint64_t blank = obc_display_hash(&display, row);

    const obc_text_style style = {
        .size_px = 2 * OBC_MIN_TEXT_PX, .color = GREEN_565, .background = 0, .max_width_px = 200};
    EXPECT(obc_text_width_px(&style, "Åby") > obc_text_width_px(&style, "Åb"));
    EXPECT(obc_text_draw(&frame, &style, "Åby", (obc_point){5, 5}) == OBC_OK &&
           memchr(pixels, GREEN, sizeof pixels));
    EXPECT(obc_display_present(&display, 0) && obc_display_hash(&display, row) != blank);
}

static void use_finder(void)
{
    static uint8_t finder_memory[OBC_FINDER_BYTES];
    obcm_map *map = obcm_map_in(map_memory, sizeof map_memory);
    EXPECT(obcm_open(map, storage_of("village.obcm"), map_cache, sizeof map_cache) == OBC_OK);
    obc_finder *finder = obc_finder_in(finder_memory, sizeof finder_memory);
    obc_found results[OBC_MAX_FOUND] = {
        {.name = "", .kind = OBC_FIND_PLACE, .at_udeg = {0, 0}, .distance_cm = 0, .along_cm = 0}};
    const obc_find_request request = {.text = "a",
                                      .kinds = OBC_FIND_BIT(OBC_FIND_WATER),
                                      .has_position = true,
                                      .position_udeg = {0, 0},
                                      .route = NULL,
                                      .from_cm = 0,
                                      .corridor_m = OBC_MAX_CORRIDOR_M,
                                      .results = results,
                                      .capacity = OBC_MAX_FOUND};
    obc_find_start(finder, map, &request);
    while (obc_find_step(finder) == OBC_FIND_WORKING) {
    }
    EXPECT(obc_find_step(finder) == OBC_FIND_NO_INDEX && obc_find_count(finder) == 0);
    EXPECT(obc_find_state_text(OBC_FIND_DONE)[0] && sizeof results->name > OBC_FOUND_NAME_BYTES);
    EXPECT(strcmp(obc_find_kind_name(OBC_FIND_WATER), "water") == 0);

    EXPECT(obcm_open(map, storage_of("lanes.obcm"), map_cache, sizeof map_cache) == OBC_OK);
    obc_find_start(finder, map,
                   &(obc_find_request){.text = "aby", .results = results, .capacity = 1});
    while (obc_find_step(finder) == OBC_FIND_WORKING) {
    }
    EXPECT(obc_find_count(finder) == 1 && strcmp(results->name, "Åby") == 0);
}

int main(void)
{
    obc_surface_init(&frame, OBC_PIXELS_RGB222, pixels, SIDE_PX, SIDE_PX);
    use_map();
    use_heights();
    use_route();
    use_finder();
    use_planner();
    use_guidance();
    use_text_and_display();
    return 0;
}
