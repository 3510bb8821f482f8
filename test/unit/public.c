/* What the public headers promise an outsider's firmware, beyond drawing a map. */
#include "obc.h"

#include "base/checksum.h"
#include "display/memory_panel.h"
#include "host/codec/image.h"
#include "support/drawing.h"

enum { WHITE = 0xFFFF, RED = 0xF800, GREEN = 0x07E0 };

static void use_broken_map(obcm_map *map, obc_renderer *renderer)
{
    frame seen = frame_new(8, 8);
    const obc_camera camera = camera_at(0, 0, 1, 0, &seen);
    char text[OBCM_THEME_NAME_BYTES + 1] = "old";
    bool is_covered = true;
    ck_assert(obcm_credit(map, text, sizeof text) == OBC_ERR_ARGUMENT && text[0] == '\0');
    ck_assert(obcm_covers(map, (obc_point){0, 0}, &is_covered) == OBC_ERR_ARGUMENT && !is_covered);
    ck_assert(obcm_theme_count(map) == 0 && obcm_id(map) == 0);
    ck_assert_int_eq(obcm_use_theme(map, 0), OBC_ERR_ARGUMENT);
    ck_assert_int_eq(obcm_theme_name(map, 0, text), OBC_ERR_ARGUMENT);
    obcm_clear_cache(map);
    obcm_take_counters(map);
    ck_assert_int_eq(obc_render(renderer, obcm_scene(map), &camera, OBC_MODE_BUDGET, &seen.surface),
                     OBC_ERR_ARGUMENT);
}

static void use_broken_route(obcr_file *file, obc_renderer *renderer)
{
    const obc_route *route = obcr_route(file);
    obc_trail *trail = obc_trail_in(keep(g_malloc(OBC_TRAIL_BYTES), g_free), OBC_TRAIL_BYTES);
    obc_follower follower;
    obc_point at = {0, 0};
    obc_follower_init(&follower, 0);
    ck_assert(obcr_id(file) == 0 && obc_route_length_cm(route) == 0);
    ck_assert_int_eq(obc_route_locate(route, 0, &at), OBC_ERR_ARGUMENT);
    ck_assert_int_eq(obc_follower_update(&follower, route, at), OBC_ERR_ARGUMENT);
    ck_assert_int_eq(obc_trail_retrace(trail, route, 100), OBC_ERR_ARGUMENT);
    obcr_clear_cache(file);
    obcr_take_counters(file);

    frame seen = frame_new(8, 8);
    const obc_camera camera = camera_at(0, 0, 1, 0, &seen);
    obc_render_begin(renderer, &scene_new()->scene, &camera, OBC_MODE_BUDGET);
    ck_assert_int_eq(obc_overlay_draw(renderer, &(obc_overlay){.route = route}, &seen.surface),
                     route ? OBC_ERR_ARGUMENT : OBC_OK);
}

static obc_renderer *new_renderer(void)
{
    void *memory = memset(keep(g_malloc(OBC_RENDERER_BYTES), g_free), 0xA5, OBC_RENDERER_BYTES);
    return obc_renderer_in(memory, OBC_RENDERER_BYTES);
}

TEST(a_renderer_that_was_not_made_or_has_no_frame_gives_errors)
{
    frame seen = frame_new(8, 8);
    const obc_camera camera = camera_at(0, 0, 1, 0, &seen);
    const obc_scene *scene = &scene_new()->scene;
    obc_renderer *const renderers[] = {obc_renderer_in(seen.pixels, 128), new_renderer()};
    ck_assert_ptr_null(renderers[0]);
    for (size_t i = 0; i < G_N_ELEMENTS(renderers); i++) {
        obc_renderer *renderer = renderers[i];
        ck_assert_int_eq(obc_render_draw(renderer, &seen.surface), OBC_ERR_ARGUMENT);
        ck_assert_int_eq(obc_overlay_draw(renderer, &(obc_overlay){0}, &seen.surface),
                         OBC_ERR_ARGUMENT);
        obc_render_read_ahead(renderer, &camera, 512);
        ck_assert_uint_eq(obc_frame_stats(renderer)->features_drawn, 0);
        ck_assert_int_eq(obc_frame_pixel_at(renderer, (obc_point){9, 9}).x, 0);
        ck_assert_int_eq(obc_frame_position_at(renderer, (obc_point){9, 9}).x, 0);
    }
    ck_assert_int_eq(obc_render_begin(NULL, scene, &camera, OBC_MODE_BUDGET), OBC_ERR_ARGUMENT);
    ck_assert_int_eq(obc_render(NULL, scene, &camera, OBC_MODE_BUDGET, &seen.surface),
                     OBC_ERR_ARGUMENT);
    ck_assert_int_eq(obc_render(renderers[1], scene, &camera, OBC_MODE_BUDGET, NULL),
                     OBC_ERR_ARGUMENT);
    ck_assert_int_eq(obc_render_begin(renderers[1], scene, NULL, OBC_MODE_BUDGET),
                     OBC_ERR_ARGUMENT);
    ck_assert_int_eq(obc_render_begin(renderers[1], scene, &camera, OBC_MODE_BUDGET), OBC_OK);
    ck_assert_int_eq(obc_overlay_draw(renderers[1], NULL, &seen.surface), OBC_ERR_ARGUMENT);
    obc_render_read_ahead(renderers[1], NULL, 512);
}

TEST(files_that_were_not_made_or_did_not_open_give_errors)
{
    obc_renderer *renderer = new_renderer();
    use_broken_map(NULL, renderer);
    use_broken_route(NULL, renderer);
    use_broken_map(obcm_map_in(keep(g_malloc(OBCM_MAP_BYTES), g_free), OBCM_MAP_BYTES), renderer);
    use_broken_route(obcr_file_in(keep(g_malloc(OBCR_FILE_BYTES), g_free), OBCR_FILE_BYTES),
                     renderer);
    obc_trail_add(NULL, (obc_point){0, 0});
    obc_trail_break(NULL);

    /* Each read of opening fails in turn, in an object that has been open before. */
    test_map *map = map_of_sample();
    test_route *route = route_through((obc_point[]){{0, 0}, {900, 0}}, 2, 100);
    const obc_storage route_storage = route->file.cache.storage;
    for (uint32_t read = 0;; read++) {
        map->storage.reads = route->storage.reads = 0;
        map->storage.fail_from = route->storage.fail_from = read;
        map->storage.fail_to = route->storage.fail_to = UINT32_MAX;
        if (obcr_open(&route->file, route_storage, route->cache, sizeof route->cache) != OBC_OK)
            use_broken_route(&route->file, renderer);
        if (map_reopen(map, OBCM_CACHE_BYTES) == OBC_OK) {
            ck_assert_uint_gt(read, 4);
            break;
        }
        use_broken_map(&map->map, renderer);
    }
}

TEST(a_display_that_failed_to_start_sends_nothing)
{
    frame seen = frame_new(8, 8);
    obc_display display;
    memset(&display, 0xA5, sizeof display);
    ck_assert_int_eq(obc_display_init(&display, &seen.surface, NULL, (obc_presenter){0}, 0),
                     OBC_ERR_ARGUMENT);
    obc_display_invalidate(&display);
    ck_assert(!obc_display_present(&display, 0) && !obc_display_hold(&display, 300));
    ck_assert_uint_eq(obc_display_hash(&display, NULL), 0);
}

TEST(a_mismatch_of_the_small_profile_does_not_link)
{
    static const char *const makers[] = {"obc_renderer_in", "obcm_map_in", "obcr_file_in"};
    run("for profile in OBC_SMALL USUAL; do cc -r -D$profile -I$ROOT/include -I$ROOT/lib "
        "$ROOT/lib/{base,raster,scene,obcm,render}/*.c -o $profile.o || exit; done");
    for (size_t i = 0; i < G_N_ELEMENTS(makers); i++) {
        write_text("user.c",
                   format("#include <obc.h>\nint main(void) { return !!%s(0, 0); }\n", makers[i]));
        assert_has(shell("cc -DOBC_SMALL -I$ROOT/include user.c USUAL.o").err,
                   format("%s_with_OBC_SMALL", makers[i]));
        assert_has(shell("cc -I$ROOT/include user.c OBC_SMALL.o").err, makers[i]);
        run("cc -DOBC_SMALL -I$ROOT/include user.c OBC_SMALL.o && ./a.out");
    }
}

TEST(the_version_number_is_that_of_the_text)
{
    g_auto(GStrv) parts = g_strsplit(OBC_VERSION, ".", -1);
    uint64_t expected = 0;
    for (char **part = parts; *part; part++)
        expected = expected * 100 + g_ascii_strtoull(*part, NULL, 10);
    ck_assert_uint_eq(OBC_VERSION_NUMBER, expected);
}

enum { BLOCK_COUNT = 1500 };

static bool read_bytes_at(void *bytes, uint64_t offset, void *buffer, uint32_t size)
{
    memcpy(buffer, (const uint8_t *)bytes + offset, size);
    return true;
}

/* Returns how many of the blocks had to be read. */
static uint32_t get_each(obcm_cache *cache, const obcm_block *blocks)
{
    for (size_t i = 0; i < BLOCK_COUNT; i++) {
        const obcm_block block = blocks[i * 7 % BLOCK_COUNT];
        const uint8_t *bytes = NULL;
        require(obcm_cache_get(cache, block, OBCM_BLOCK_CHUNK, &bytes) == OBC_OK &&
                    memcmp(bytes, (const uint8_t *)cache->storage.context + block.offset,
                           block.size) == 0,
                "block %zu is wrong", i);
    }
    return obcm_cache_take_counters(cache).reads;
}

TEST(a_cache_uses_all_the_memory_that_it_is_given)
{
    static uint8_t file[BLOCK_COUNT * 1536];
    static obcm_block blocks[BLOCK_COUNT];
    uint32_t file_bytes = 0;
    for (size_t i = 0; i < BLOCK_COUNT; file_bytes += blocks[i++].size) {
        blocks[i] = (obcm_block){file_bytes, 512 * (uint32_t)random_in(1, 3)};
        memcpy(file + file_bytes + 4, &i, sizeof i);
        const uint32_t checksum = obc_checksum(file + file_bytes + 4, blocks[i].size - 4, 0);
        memcpy(file + file_bytes, &checksum, sizeof checksum);
    }
    for (int round = 0; round < 30; round++) {
        const uint32_t size =
            round == 0 ? file_bytes / 2 * 3 : (uint32_t)random_in(OBCM_MIN_CACHE_BYTES, 400000);
        /* The memory is exactly as large as stated, and has any alignment. */
        const uint32_t skew = (uint32_t)random_in(0, 7);
        uint8_t *memory = memset(keep(g_malloc(size + skew), g_free), 0xA5, size + skew);
        obcm_cache cache;
        obcm_cache_init(&cache, (obc_storage){read_bytes_at, file, file_bytes}, memory + skew,
                        size);
        ck_assert_uint_eq(get_each(&cache, blocks), BLOCK_COUNT);
        const uint32_t read_again = get_each(&cache, blocks);
        require(round > 0 || read_again == 0, "%u blocks were evicted", read_again);

        memset(memory, 0x5A, size + skew);
        obcm_cache_clear(&cache);
        ck_assert_uint_eq(get_each(&cache, blocks), BLOCK_COUNT);
    }
}

TEST(raising_the_version_of_routes_leaves_maps_alone)
{
    run("cp $ROOT/test/promise/0.2.0/*.obc[mr] . && cp -r $ROOT/{include,lib} . && "
        "sed -i 's/OBCR_VERSION 0x81/OBCR_VERSION 0x82/' lib/obcm/route_format.h && "
        "cc -Iinclude -Ilib $ROOT/test/promise/0.2.0/library.c "
        "lib/{base,raster,scene,obcm,render,display,plan,find}/*.c");
    /* That program uses the map first, and must get as far as the route. */
    assert_has(shell("./a.out").err, "obcr_open(");
}

TEST(distances_and_bearings_agree_with_the_sphere)
{
    const double per_udeg = M_PI / 180e6;
    for (int round = 0; round < 5000; round++) {
        const obc_point from = {random_in(-180000000, 180000000), random_in(-69000000, 69000000)};
        const int32_t reach = round % 2 ? 600000 : 3000;
        obc_point to = {from.x + random_in(-reach, reach), from.y + random_in(-reach, reach)};
        const double east = (to.x - from.x) * per_udeg;
        const double a = from.y * per_udeg;
        const double b = to.y * per_udeg;
        to.x += to.x < -180000000 ? 360000000 : 0;
        to.x -= to.x > 180000000 ? 360000000 : 0;
        const double haversine = pow(sin((b - a) / 2), 2) + cos(a) * cos(b) * pow(sin(east / 2), 2);
        const double true_cm = 2 * asin(sqrt(haversine)) * 637813700;
        assert_near(obc_distance_cm(from, to), true_cm, true_cm / 1000 + 23);
        const double true_deg =
            atan2(sin(east) * cos(b), cos(a) * sin(b) - sin(a) * cos(b) * cos(east)) * 180 / M_PI;
        if (true_cm > 1000)
            assert_near(remainder(obc_bearing_mdeg(from, to) / 1e3 - true_deg, 360), 0, 0.3);
    }
    ck_assert_uint_eq(obc_distance_cm((obc_point){0, 0}, (obc_point){INT32_MIN, INT32_MAX}), 0);
}

TEST(panning_brings_the_ground_at_that_step_to_the_anchor)
{
    frame seen = frame_new(240, 320);
    obc_renderer *renderer = new_renderer();
    const obc_scene *scene = &scene_new()->scene;
    for (int round = 0; round < 300; round++) {
        obc_camera camera = camera_at(random_in(-70, 70), random_in(-180, 180),
                                      (float)random_in(1, 30), random_in(0, 359), &seen);
        const obc_point step = {random_in(-99, 99), random_in(-99, 99)};
        obc_render_begin(renderer, scene, &camera, OBC_MODE_BUDGET);
        ck_assert_int_eq(obc_camera_pan(&camera, step), OBC_OK);
        const obc_point at =
            obc_frame_pixel_at(renderer, (obc_point){(int32_t)(camera.lon_ndeg / 1000),
                                                     (int32_t)(camera.lat_ndeg / 1000)});
        assert_near(at.x, 120 + step.x, 1);
        assert_near(at.y, 160 + step.y, 1);
    }
}

static const obc_pixel_format HASHED[] = {OBC_PIXELS_RGB222, OBC_PIXELS_RGB565_LE,
                                          OBC_PIXELS_RGB565_BE, OBC_PIXELS_MONO_MSB_FIRST,
                                          OBC_PIXELS_MONO_LSB_FIRST};

TEST_EACH(a_displays_hash_is_the_desktops_of_what_the_panel_shows, HASHED)
{
    enum { WIDTH = 48, HEIGHT = 130 };
    static uint8_t pixels[2][2 * WIDTH * HEIGHT];
    for (size_t i = 0; i < sizeof pixels[0]; i++)
        pixels[0][i] = (uint8_t)random_in(0, HASHED[_i] == OBC_PIXELS_RGB222 ? 63 : 255);
    obc_frame drawn;
    obc_frame panel;
    obc_display display;
    obc_row_state rows[HEIGHT];
    obc_surface_init(&drawn, HASHED[_i], pixels[0], WIDTH, HEIGHT);
    obc_surface_init(&panel, HASHED[_i], pixels[1], WIDTH, HEIGHT);
    obc_display_init(&display, &drawn, rows, obc_memory_panel_presenter(&panel), RED);
    obc_display_present(&display, 400);
    /* The desktop has only one order of bytes, and one of bits. */
    for (size_t i = 0; i < sizeof pixels[1]; i++) {
        if (panel.format == OBC_PIXELS_RGB565_BE && i % 2 == 0)
            memcpy(&pixels[1][i], (uint8_t[]){pixels[1][i + 1], pixels[1][i]}, 2);
        for (uint32_t bit = 0, byte = pixels[1][i];
             panel.format == OBC_PIXELS_MONO_LSB_FIRST && bit < 8; bit++)
            pixels[1][i] = (uint8_t)(pixels[1][i] * 2U | (byte >> bit & 1));
    }
    panel.format = panel.format == OBC_PIXELS_RGB565_BE ? OBC_PIXELS_RGB565_LE : panel.format;
    panel.format =
        panel.format == OBC_PIXELS_MONO_LSB_FIRST ? OBC_PIXELS_MONO_MSB_FIRST : panel.format;
    g_auto(obc_image) image = {0};
    obc_image_from_surface(&image, &panel);
    ck_assert_uint_eq(obc_display_hash(&display, (uint8_t[3 * WIDTH]){0}), obc_image_hash(&image));
}

static obc_box box_of_color(const frame *seen, obc_rgb565 color)
{
    obc_box box = {{INT32_MAX, INT32_MAX}, {-1, -1}};
    for (int32_t i = 0; i < seen->width * seen->height; i++) {
        if (seen->pixels[i] == color)
            box = obc_box_add(box, (obc_point){i % seen->width, i / seen->width});
    }
    return box;
}

static test_scene *scene_with_labels(const obc_text_label *labels, uint32_t count)
{
    test_scene *made = scene_new();
    for (int i = 0; i < 2; i++) {
        obc_style *style = scene_add_layer(made, OBC_POINT, 0, 0);
        style->label_color = i == 0 ? RED : GREEN;
        style->halo_color = WHITE;
        style->label_px_q4 = 16 * 16;
        style->category = i == 0 ? OBC_CATEGORY_OTHER : OBC_CATEGORY_STANDARD;
    }
    obc_scene_set_text_labels(&made->scene, labels, count);
    return made;
}

TEST(a_scenes_own_labels_are_centred_and_the_first_wins_a_collision)
{
    const obc_text_label labels[] = {
        {"HHH", {300, 200}, 0}, {"HHH", {400, 150}, 1}, {"HHH", {-990, 0}, 1}, {"", {0, 0}, 1}};
    const obc_scene *scene = &scene_with_labels(labels, G_N_ELEMENTS(labels))->scene;
    frame seen = frame_new(200, 200);
    obc_camera camera = camera_at(0, 0, TEN_UDEG_MPP, 0, &seen);
    draw(&seen, scene, camera, OBC_MODE_BUDGET);
    const obc_point centre = obc_box_centre(box_of_color(&seen, RED));
    assert_near(centre.x, 130, 2);
    assert_near(centre.y, 80, 2);
    ck_assert(count_color(&seen, GREEN) == 0 && seen.stats.labels_drawn == 1);

    camera.hidden_categories = 1 << OBC_CATEGORY_OTHER;
    draw(&seen, scene, camera, OBC_MODE_BUDGET);
    ck_assert(count_color(&seen, RED) == 0 && count_color(&seen, GREEN) > 0);

    const obc_text_label bad[] = {{NULL, {0, 0}, 0}, {"a", {0, 0}, 2}, {"a", {0, INT32_MAX}, 0}};
    draw(&seen, &scene_with_labels(bad, G_N_ELEMENTS(bad))->scene, camera, OBC_MODE_BUDGET);
    ck_assert(seen.status == OBC_ERR_MALFORMED && seen.stats.faults.malformed_features == 3);
}

TEST(a_scenes_own_labels_in_bands_equal_the_whole_frame)
{
    obc_text_label labels[60];
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        labels[i] = (obc_text_label){
            format("g%zu", i), {random_in(-1100, 1100), random_in(-1100, 1100)}, (uint16_t)(i % 2)};
    const obc_scene *scene = &scene_with_labels(labels, G_N_ELEMENTS(labels))->scene;
    frame whole = frame_new(200, 200);
    frame banded = frame_new(200, 200);
    const obc_camera camera = camera_at(0, 0, TEN_UDEG_MPP, 30, &whole);
    draw(&whole, scene, camera, OBC_MODE_BUDGET);
    obc_renderer *renderer = new_renderer();
    obc_render_begin(renderer, scene, &camera, OBC_MODE_BUDGET);
    obc_surface band = banded.surface;
    for (band.height_px = 8; band.top_px < 200; band.top_px += 8, band.pixels += (size_t)8 * 400) {
        obc_render_draw(renderer, &band);
        obc_overlay_draw(renderer, &(obc_overlay){.shows_labels = true}, &band);
    }
    ck_assert_uint_gt(whole.stats.labels_drawn, 10);
    ck_assert_uint_eq(obc_frame_stats(renderer)->labels_drawn, whole.stats.labels_drawn);
    ck_assert_uint_eq(count_differences(&whole, &banded), 0);
}
