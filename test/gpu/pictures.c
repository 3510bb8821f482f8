/* What the GPU engine draws, against the device's renderer and against itself. */
#include "gpu/engine.h"
#include "gpu/fixture.h"
#include "support/hills.h"

#define HELSINKI 60.1706, 24.9432

static obc_image image_of(const frame *drawn)
{
    obc_image image = {0};
    obc_image_from_surface(&image, &drawn->surface);
    keep(image.rgb, g_free);
    return image;
}

static void compare_engines(const char *cameras, const char *extract, const char *style)
{
    run(format("obcm-build -q %s --style %s -o map.obcm", extract, style));
    const cJSON *views =
        member(parse_json(run(format("cat \"$ROOT\"/test/bench/%s.json", cameras))), "cameras");
    const char *list = "";
    int count = 0;
    for (const cJSON *view = views->child; view; view = view->next) {
        for (int heading = 0; heading < 360; heading += 125)
            list = format("%s,{'name': '%d', 'lat': %f, 'lon': %f, 'mpp': %f, 'heading': %d}", list,
                          count++, number(view, "lat"), number(view, "lon"), number(view, "mpp"),
                          heading);
    }
    write_text("cams.json", format("{'defaults': {'labels': false}, 'cameras': [%s]}", list + 1));
    run("obc-render -q --cam cams.json -o cpu && OBC_GL_NOSS=1 obc-render -q --cam cams.json "
        "--engine gl -o gl");
    for (int i = 0; i < count; i++) {
        const obc_image cpu = load_png(format("cpu/%d.png", i));
        const obc_image gl = load_png(format("gl/%d.png", i));
        const double share = share_alike_off_edges(&cpu, &gl);
        const size_t unlike = count_unlike(&cpu, &gl);
        require(share >= 0.995 && unlike < 240 * 320 / 8,
                "view %d: %.4f alike off the edges, and %zu pixels differ", i, share, unlike);
    }
}

static const char *const STYLES[] = {"default", "\"$ROOT\"/test/bench/style.json"};
static const char *const REGIONS[] = {"aachen", "liechtenstein", "san-francisco-downtown"};

TEST_EACH(the_sample_agrees_with_the_devices_renderer, STYLES)
{
    compare_engines("helsinki", "\"$ROOT\"/examples/helsinki.osm.pbf", STYLES[_i]);
}

DATA_TEST_EACH(the_bench_views_agree_with_the_devices_renderer, REGIONS)
{
    for (size_t i = 0; i < G_N_ELEMENTS(STYLES); i++)
        compare_engines(REGIONS[_i], format("\"$OBC_DATA\"/osm/%s.osm.pbf", REGIONS[_i]),
                        STYLES[i]);
}

TEST(hills_and_ground_without_data_agree_with_the_devices_renderer)
{
    write_tile("S01E000.hgt", 0, -1, 1201, rolling_hills_m);
    write_text("style.json", "{'background': '#AFA', 'no_data': '#F00', 'relief': {'shadow': "
                             "'#88F', 'light': '#FFF', 'strength': 2}, 'layers': ["
                             "{'name': 'a', 'geometry': 'line', 'color': '#000', 'z': 1, "
                             "'width_px': 3, 'match': {'ele': {'multiple_of': 200}}}]}");
    run("obcm-build -q S01E000.hgt --style style.json --bbox 0.4,-0.6,0.6,-0.4 -o map.obcm");
    for (int round = 0; round < 8; round++) {
        const char *keys =
            format("'lat': -0.5, 'lon': 0.596, 'mpp': %d, 'heading': %d, 'relief': %s",
                   1 << round % 7, round * 50, round < 7 ? "true" : "false");
        const obc_image cpu = shoot("map.obcm", keys).image;
        const obc_image gl = shoot("map.obcm --engine gl", keys).image;
        size_t unlike = 0;
        for (size_t i = 0; i < (size_t)240 * 320 * 3; i++)
            unlike += abs(cpu.rgb[i] - gl.rgb[i]) > 12;
        require(unlike < 240 * 320 * 3 / 25, "round %d: %zu values differ", round, unlike);
    }
}

/* Stars take the quick way, and tangles and holes GLU's. */
static void add_random_area(test_scene *made, int round)
{
    obc_point points[40];
    const uint32_t count = (uint32_t)random_in(3, round % 4 == 1 ? 7 : 40);
    for (uint32_t i = 0; i < count; i++) {
        const double angle = 2 * G_PI * (round % 4 == 2 ? 2 : -1) * i / count;
        const double radius = random_in(300, 1400);
        points[i] =
            round % 2 ? (obc_point){random_in(-6, 6) * 250, random_in(-6, 6) * 200}
                      : (obc_point){(int32_t)(radius * cos(angle)), (int32_t)(radius * sin(angle))};
    }
    test_feature *area = scene_add(made, 0, points, count);
    if (round % 4 == 3)
        area->marks[count / 2] |= OBC_MARK_RING_END;
}

TEST(any_rings_are_filled_by_the_even_odd_rule)
{
    obc_gl *engine = engine_with(plain_settings());
    const obc_gl_view view = view_of(0, 0, TEN_UDEG_MPP, 10);
    frame expected = frame_new(400, 300);
    for (int round = 0; round < 400; round++) {
        test_scene *made = scene_new();
        scene_add_layer(made, OBC_AREA, 0xF800, 0)->pattern =
            round % 7 ? OBC_PATTERN_NONE : (uint32_t)(round / 7) & 7U;
        add_random_area(made, round);
        draw(&expected, &made->scene, view.camera, OBC_MODE_COMPLETE);
        obc_gl_map *map = obc_gl_map_new(engine, &made->scene, NULL, NULL);
        const obc_image seen = picture_of(map, &view);
        const obc_image cpu = image_of(&expected);
        const double share = share_alike_off_edges(&cpu, &seen);
        require(share > 0.999 && count_unlike(&cpu, &seen) < 400, "round %d: %f alike, %zu differ",
                round, share, count_unlike(&cpu, &seen));
        obc_gl_map_free(map);
    }
}

/* Sixteen bridge levels of sixteen cased layers need several blocks of uniforms. */
TEST(wide_dashed_offset_and_stacked_lines_agree_with_the_devices)
{
    static const obc_width_stop stops[] = {{1, 14 * 256}, {1, 20 * 256}};
    test_scene *made = scene_new();
    for (uint16_t layer = 0; layer < 16; layer++) {
        obc_style *style =
            scene_add_layer(made, OBC_LINE, (obc_rgb565)(0x1111 * layer + 0x421), (int16_t)layer);
        style->stops = stops;
        style->stop_count = 1;
        style->offset_stop_count = layer % 4 == 1;
        style->is_dashed = layer % 3 == 0;
        style->has_color2 = layer != 0;
        style->color2 = (obc_rgb565)~style->color;
        for (int32_t level = OBC_MIN_BRIDGE_LEVEL; level <= OBC_MAX_BRIDGE_LEVEL; level++) {
            const obc_point at = {random_in(-3000, 3000), random_in(-3000, 3000)};
            const obc_point points[] = {at,
                                        {at.x + 400, at.y + random_in(-100, 100)},
                                        {at.x + 700, at.y + random_in(-200, 200)}};
            test_feature *line = scene_add(made, layer, points, 3);
            line->candidate.bridge_level = (int8_t)level;
            line->along_udeg = (uint32_t)random_in(0, 100000);
        }
    }
    obc_gl_map *map = obc_gl_map_new(engine_with(plain_settings()), &made->scene, NULL, NULL);
    frame expected = frame_new(400, 300);
    for (int heading = 0; heading < 360; heading += 50) {
        const obc_gl_view view = view_of(0, 0, TEN_UDEG_MPP, heading);
        draw(&expected, &made->scene, view.camera, OBC_MODE_COMPLETE);
        const obc_image cpu = image_of(&expected);
        const obc_image seen = picture_of(map, &view);
        ck_assert_double_gt(share_alike_off_edges(&cpu, &seen), 0.999);
        ck_assert_uint_lt(count_unlike(&cpu, &seen), 400 * 300 / 50);
    }
    ck_assert_uint_gt(obc_gl_map_stats(map)->draw_calls, 16);
}

static const uint32_t FACTORS[] = {1, 2, 3};

TEST_EACH(batching_depth_and_separate_passes_change_no_pixel, FACTORS)
{
    const obc_scene *scene = &map_of_sample()->map.scene;
    const obc_gl_view view = view_of(HELSINKI, 1.1F, 33);
    obc_image first = {0};
    uint64_t draw_calls[4] = {0};
    for (uint32_t way = 0; way < 4; way++) {
        const obc_gl_settings settings = {
            .supersample = FACTORS[_i], .symbol_size = 1, .uses_depth = way & 2U};
        obc_gl *engine = engine_with(settings);
        engine->merges_draws = way & 1U;
        obc_gl_map *map = obc_gl_map_new(engine, scene, NULL, NULL);
        const obc_image all = picture_of(map, &view);
        draw_calls[way] = obc_gl_map_stats(map)->draw_calls;
        first = way == 0 ? all : first;
        ck_assert_uint_eq(count_unlike(&first, &all), 0);

        blank_frame(&view);
        obc_gl_map_draw(map, OBC_GL_BASE, &(obc_gl_target){0});
        const obc_image base = read_frame();
        obc_gl_map_draw(map, OBC_GL_TEXT, &(obc_gl_target){0});
        const obc_image both = read_frame();
        ck_assert_uint_gt(count_unlike(&base, &all), 1000);
        ck_assert_uint_eq(count_unlike(&both, &all), 0);
        obc_gl_map_free(map);
    }
    ck_assert_uint_gt(draw_calls[0], 30);
    ck_assert_uint_eq(draw_calls[2], draw_calls[0]);
    ck_assert_uint_lt(draw_calls[1], 15);
    ck_assert_uint_le(draw_calls[3], draw_calls[1]);
}

TEST_EACH(the_base_pass_stays_in_its_region, FACTORS)
{
    obc_gl_settings settings = plain_settings();
    settings.supersample = FACTORS[_i];
    obc_gl_map *map =
        obc_gl_map_new(engine_with(settings), &map_of_sample()->map.scene, NULL, NULL);
    const obc_gl_view view = view_of(HELSINKI, 1, 0);
    settle(map, &view);
    blank_frame(&view);
    obc_gl_map_draw(map, OBC_GL_BASE, &(obc_gl_target){0});
    obc_image expected = read_frame();

    const obc_box patches[] = {
        {{-20, 10}, {150, 120}}, {{150, 40}, {390, 999}}, {{500, 0}, {600, 9}}};
    for (int32_t i = 0; i < 400 * 300; i++) {
        const obc_box pixel_box = {{i % 400, i / 400}, {i % 400 + 1, i / 400 + 1}};
        if (!obc_box_covers(patches[0], pixel_box) && !obc_box_covers(patches[1], pixel_box))
            obc_rgb_store(expected.rgb + (size_t)3 * (size_t)i, BLANK_RGB);
    }
    blank_frame(&view);
    obc_gl_map_draw(map, OBC_GL_BASE, &(obc_gl_target){.clip_px = patches, .clip_count = 3});
    const obc_image seen = read_frame();
    /* A supersampled patch is drawn from another corner, which rounds a few samples otherwise. */
    ck_assert_uint_le(count_unlike(&expected, &seen), FACTORS[_i] > 1 ? 150 : 0);
}

static size_t count_colors(const obc_image *image)
{
    g_autoptr(GHashTable) colors = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < (size_t)image->width_px * image->height_px; i++)
        g_hash_table_add(colors, GUINT_TO_POINTER(obc_rgb_load(image->rgb + 3 * i)));
    return g_hash_table_size(colors);
}

TEST(only_a_settled_view_is_smoothed_and_with_a_box_filter)
{
    test_scene *made = scene_new();
    scene_add_layer(made, OBC_AREA, 0xFFFF, 0);
    scene_add_box(made, 0, (obc_box){{-900, -700}, {800, 600}});
    for (uint32_t factor = 2; factor <= OBC_GL_MAX_SUPERSAMPLE; factor++) {
        obc_gl_settings settings = plain_settings();
        settings.supersample = factor;
        obc_gl_map *map = obc_gl_map_new(engine_with(settings), &made->scene, NULL, NULL);
        obc_gl_view view = view_of(0, 0, TEN_UDEG_MPP, 17);
        const obc_image settled = picture_of(map, &view);
        view.is_moving = true;
        const obc_image moving = picture_of(map, &view);
        ck_assert_uint_eq(count_colors(&settled), factor * factor + 1);
        ck_assert_uint_eq(count_colors(&moving), 2);
    }
}

/* A millimetre at a time, the ink's centre moves by a fiftieth of a pixel, whichever scene it is
 * in. */
TEST(nothing_jitters_at_5_cm_a_pixel_far_from_the_origin)
{
    const obc_point far = {179654321, -77812345};
    test_scene *made = scene_new();
    scene_add_layer(made, OBC_AREA, 0xFFFF, 0);
    made->scene.bounds = obc_box_grow((obc_box){far, far}, 1000);
    scene_add(
        made, 0,
        (obc_point[]){{far.x - 90, far.y - 20}, {far.x + 110, far.y - 7}, {far.x + 13, far.y + 31}},
        3);
    obc_gl_settings settings = plain_settings();
    settings.supersample = 2;
    obc_gl_map *map = obc_gl_map_new(engine_with(settings), &made->scene, NULL, NULL);
    double first_px = 0;
    for (int32_t step = 0; step < 60; step++) {
        const double north_m = step < 30 ? step * 0.001 : 6 + step * 0.001;
        const obc_gl_view view =
            view_of(far.y / 1e6 + (north_m - 3) / 111320, far.x / 1e6, 0.05F, 0);
        const obc_image seen = picture_of(map, &view);
        double ink = 0;
        double moment = 0;
        for (size_t i = 0; i < (size_t)400 * 300; i++) {
            ink += seen.rgb[3 * i];
            moment += floor((double)i / 400) * seen.rgb[3 * i];
        }
        first_px = step == 0 ? moment / ink : first_px;
        assert_near(moment / ink - first_px, north_m / 0.05, 0.03);
    }
    ck_assert_uint_eq(obc_gl_map_stats(map)->builds_requested, 2);
}

/* Where the CPU hides a label at the frame's edge, the engine draws it. */
TEST(labels_lie_where_the_devices_do_at_any_heading)
{
    test_map *sample = map_of_sample();
    obc_gl_map *map = obc_gl_map_new(engine_with(plain_settings()),
                                     &map_load("sample.obcm")->map.scene, NULL, NULL);
    frame with_text = frame_new(400, 300);
    frame bare = frame_new(400, 300);
    obc_scene unlabelled = sample->map.scene;
    unlabelled.visit_labels = NULL;
    for (int heading = 0; heading < 360; heading += 40) {
        const obc_gl_view view = view_of(HELSINKI, 2, heading);
        draw(&with_text, &sample->map.scene, view.camera, OBC_MODE_COMPLETE);
        draw(&bare, &unlabelled, view.camera, OBC_MODE_COMPLETE);
        const obc_image seen = picture_of(map, &view);
        double dark = 0;
        double agreed = 0;
        for (size_t i = 0; i < (size_t)400 * 300; i++) {
            const bool is_ink = with_text.pixels[i] == 0 && bare.pixels[i] != 0;
            dark += is_ink;
            agreed += is_ink && seen.rgb[3 * i + 1] < 150;
        }
        require(dark > 300 && agreed > 0.9 * dark, "heading %d: %g of %g", heading, agreed, dark);
    }
    ck_assert_uint_eq(obc_gl_map_stats(map)->builds_requested, 1);
}

DATA_TEST(a_world_maps_labels_do_not_depend_on_where_its_scene_was_built)
{
    run("obcm-build -q \"$OBC_DATA\"/shp/natural-earth --style world -o world.obcm");
    obc_gl *engine = engine_with(plain_settings());
    obc_gl_map *panned = obc_gl_map_new(engine, &map_load("world.obcm")->map.scene, NULL, NULL);
    obc_gl_map *fresh = obc_gl_map_new(engine, &map_load("world.obcm")->map.scene, NULL, NULL);
    obc_gl_view view = view_of(55, 20, 15000, 0);
    view.camera.width_px = 1100;
    view.camera.height_px = 750;
    settle(panned, &view);
    view.camera.lat_ndeg = 45 * OBC_NDEG_PER_DEGREE;
    const obc_image after_pan = picture_of(panned, &view);
    const obc_image at_once = picture_of(fresh, &view);
    ck_assert_uint_eq(obc_gl_map_stats(panned)->builds_requested, 1);
    ck_assert_uint_lt(count_unlike(&after_pan, &at_once), 100);
}

static const char *const MERCATOR_VIEWS[] = {"'zoom': 14.5", "'zoom': 17, 'heading': 40",
                                             "'zoom': 19", "'zoom': 16, 'scale': 2"};

TEST_EACH(mercator_agrees_with_the_devices_renderer, MERCATOR_VIEWS)
{
    run("obcm-build -q \"$ROOT\"/examples/helsinki.osm.pbf --no-routing -o map.obcm");
    write_text("cams.json", format("[{'name': 'a', 'lat': 60.1706, 'lon': 24.9432, 'size': [600, "
                                   "600], 'labels': false, %s}]",
                                   MERCATOR_VIEWS[_i]));
    run("obc-render -q --cam cams.json -o cpu && OBC_GL_NOSS=1 obc-render -q --cam cams.json "
        "--engine gl -o gl");
    const obc_image cpu = load_png("cpu/a.png");
    const obc_image gl = load_png("gl/a.png");
    ck_assert_double_ge(share_alike_off_edges(&cpu, &gl), 0.995);
}

static const char *const WORLD_VIEWS[] = {"'lat': 70, 'zoom': 2", "'lat': 10, 'zoom': 0",
                                          "'lat': -60, 'zoom': 3, 'heading': 30",
                                          "'lat': 20, 'mpp': 30000"};

TEST_EACH(a_world_map_wraps_as_in_the_devices_renderer, WORLD_VIEWS)
{
    write_text("a.csv",
               "WKT\n'POLYGON((-175 -70,-100 -70,-100 80,-175 80,-175 -70))'\n'POLYGON((120 "
               "-65,178 -65,178 75,120 75,120 -65))'\n'POLYGON((0 0,40 0,40 40,0 40,0 0))'\n");
    write_text("cams.json",
               format("[{'name': 'a', 'lon': 179, 'size': [700, 500], %s}]", WORLD_VIEWS[_i]));
    run("obcm-build -q a.csv --style plain && obc-render -q --cam cams.json -o cpu && "
        "OBC_GL_NOSS=1 obc-render -q --cam cams.json --engine gl -o gl");
    const obc_image cpu = load_png("cpu/a.png");
    const obc_image gl = load_png("gl/a.png");
    ck_assert_double_ge(share_alike_off_edges(&cpu, &gl), 0.995);
}
