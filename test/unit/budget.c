/* What happens when the view holds more than the buffers do. */
#include "support/drawing.h"

enum { COLUMNS = 120, FEATURES = COLUMNS * COLUMNS };

/* Squares of one pixel on every second pixel. The colour is the priority. */
static test_scene *collisions(const uint32_t percent_up_to[3])
{
    test_scene *made = scene_new();
    for (uint8_t priority = 1; priority <= 4; priority++)
        scene_add_layer(made, OBC_AREA, priority, (int16_t)-priority)->priority = priority;
    for (int32_t i = 0; i < FEATURES; i++) {
        const uint32_t draw_percent = (uint32_t)random_in(0, 99);
        const int layer = (draw_percent >= percent_up_to[0]) + (draw_percent >= percent_up_to[1]) +
                          (draw_percent >= percent_up_to[2]);
        const obc_point corner = {i % COLUMNS * 20 - 1200, i / COLUMNS * 20 - 1200};
        scene_add_box(made, (uint16_t)layer, (obc_box){corner, {corner.x + 10, corner.y + 10}});
    }
    return made;
}

static const uint32_t MIXES[][3] = {{5, 10, 15}, {5, 10, 60}, {10, 50, 70}, {100, 100, 100}};

TEST_EACH(drops_follow_priority_and_spread_evenly, MIXES)
{
    test_scene *made = collisions(MIXES[_i]);
    frame seen = frame_new(240, 240);
    frame other = frame_new(240, 240);
    const obc_camera camera = camera_at(0, 0, TEN_UDEG_MPP, 0, &seen);
    draw(&seen, &made->scene, camera, OBC_MODE_BUDGET);
    ck_assert_uint_eq(seen.stats.features_drawn, OBC_FRAME_WORDS / (OBC_SLOT_WORDS + 4));
    ck_assert_uint_eq(seen.stats.features_drawn + seen.stats.features_dropped, FEATURES);
    ck_assert_uint_eq((size_t)240 * 240 - count_color(&seen, 0), seen.stats.features_drawn);
    /* One budget's worth until the view turns out not to fit, and then the winners alone. */
    ck_assert_uint_eq(made->decode_count, (uintmax_t)2 * seen.stats.features_drawn);

    size_t offered[5] = {0};
    for (size_t i = 0; i < FEATURES; i++)
        offered[made->features.items[i].candidate.layer + 1]++;
    bool has_lost = false;
    for (obc_rgb565 priority = 1; priority <= 4; priority++) {
        ck_assert(!has_lost || count_color(&seen, priority) == 0);
        has_lost |= count_color(&seen, priority) < offered[priority];
    }
    size_t quarters[4] = {0};
    for (int32_t i = 0; i < 240 * 240; i++)
        quarters[i % 240 / 120 + i / 240 / 120 * 2] += seen.pixels[i] != 0;
    for (size_t i = 0; i < 4; i++)
        assert_near(quarters[i], seen.stats.features_drawn / 4.0, 90);

    made->visits_backwards = true;
    draw(&other, &made->scene, camera, OBC_MODE_BUDGET);
    ck_assert_uint_eq(count_differences(&seen, &other), 0);
    draw(&other, &made->scene, camera, OBC_MODE_COMPLETE);
    ck_assert_uint_eq(other.stats.features_dropped, 0);
    ck_assert_uint_eq(other.stats.features_drawn, FEATURES);
    for (obc_rgb565 priority = 1; priority <= 4; priority++)
        ck_assert_uint_eq(count_color(&other, priority), offered[priority]);
}

TEST(the_same_features_are_dropped_from_another_heading)
{
    test_scene *made = collisions(MIXES[0]);
    bool kept[2][FEATURES] = {{false}};
    frame seen = frame_new(400, 400);
    for (size_t i = 0; i < 2; i++) {
        made->was_decoded = kept[i];
        draw(&seen, &made->scene,
             camera_at(0, 1e-5 * (double)i, TEN_UDEG_MPP, 20.0 * (double)i, &seen),
             OBC_MODE_BUDGET);
        ck_assert_uint_gt(seen.stats.features_dropped, 0);
    }
    ck_assert_mem_eq(kept[0], kept[1], FEATURES);
}

TEST(admission_stops_at_the_first_feature_that_does_not_fit)
{
    test_scene *made = scene_new();
    scene_add_layer(made, OBC_LINE, 1, 0)->priority = 1;
    scene_add_layer(made, OBC_AREA, 2, 0)->priority = 2;
    scene_add_box(made, 1, (obc_box){{100, 100}, {200, 200}});
    static const obc_point long_line[2000] = {{10, 10}};
    for (size_t i = 0; i <= OBC_FRAME_WORDS / 2000; i++)
        scene_add(made, 0, long_line, 2000);
    frame seen = frame_new(100, 100);
    draw(&seen, &made->scene, camera_at(0, 0, TEN_UDEG_MPP, 0, &seen), OBC_MODE_BUDGET);
    ck_assert_uint_eq(seen.stats.features_dropped, 2);
    ck_assert_uint_eq(count_color(&seen, 2), 0);
}

TEST(each_kind_of_fault_has_its_counter_and_draws_nothing)
{
    static const obc_status statuses[] = {OBC_ERR_READ,      OBC_ERR_READ,      OBC_ERR_READ,
                                          OBC_ERR_MALFORMED, OBC_ERR_MALFORMED, OBC_OK,
                                          OBC_ERR_STRUCTURE};
    test_scene *made = scene_new();
    scene_add_layer(made, OBC_AREA, 1, 0);
    for (int32_t i = 0; i < (int32_t)G_N_ELEMENTS(statuses); i++)
        scene_add_box(made, 0, (obc_box){{i * 50, 0}, {i * 50 + 30, 30}})->decode_status =
            statuses[i];
    scene_add_box(made, 0, (obc_box){{-90, 0}, {-10, 30}})->candidate.point_count =
        OBC_MAX_FEATURE_POINTS + 1;
    scene_add_box(made, 0, (obc_box){{5000, 0}, {5030, 30}});

    frame seen = frame_new(100, 100);
    draw(&seen, &made->scene, camera_at(0, 0, TEN_UDEG_MPP, 0, &seen), OBC_MODE_BUDGET);
    ck_assert_int_eq(seen.status, OBC_ERR_READ);
    ck_assert_mem_eq(&seen.stats.faults, (&(obc_faults){1, 2, 1, 3}), sizeof(obc_faults));
    ck_assert_uint_eq(seen.stats.features_drawn, 1);
    ck_assert_uint_eq(seen.stats.features_dropped, 0);
    ck_assert_uint_eq(count_color(&seen, 1), 9);
    ck_assert_uint_eq(made->decode_count, G_N_ELEMENTS(statuses));
}

static test_scene *random_scene(size_t count)
{
    test_scene *made = scene_new();
    for (obc_rgb565 i = 1; i <= 12; i++) {
        obc_style *style =
            scene_add_layer(made, i % 3 ? OBC_LINE : OBC_AREA, i, (int16_t)random_in(0, 5));
        style->weight_q8 = (uint16_t)random_in(50, 400);
        style->has_color2 = random_in(0, 1);
        style->color2 = (obc_rgb565)(100 + i);
        style->is_dashed = i % 3 && random_in(0, 2) == 0;
    }
    for (size_t i = 0; i < count; i++) {
        obc_point points[6] = {{random_in(-1500, 1500), random_in(-1500, 1500)}};
        const int32_t reach = i % 200 ? 60 : 20000;
        for (size_t j = 1; j < 6; j++)
            points[j] = (obc_point){points[0].x + random_in(-reach, reach),
                                    points[0].y + random_in(-reach, reach)};
        test_feature *feature =
            scene_add(made, (uint16_t)random_in(0, 11), points, (uint32_t)random_in(2, 6));
        feature->candidate.bridge_level = (int8_t)random_in(-1, 1);
        feature->marks[0] = i % 2 ? OBC_MARK_CUT : 0;
    }
    return made;
}

/* Complete mode is held to the plain path by drawing tiles that are each small enough for it. */
TEST(streaming_gives_the_pixels_of_a_larger_buffer)
{
    for (int32_t round = 0; round < 4; round++) {
        test_scene *made = random_scene(12000);
        frame whole = frame_new(240, 240);
        const obc_camera camera = camera_at(0, 0, TEN_UDEG_MPP, round * 31, &whole);
        draw(&whole, &made->scene, camera, OBC_MODE_COMPLETE);
        ck_assert_uint_gt(whole.stats.walks, 3);

        obc_viewport view;
        obc_viewport_init(&view, &camera, 0);
        for (int32_t tile = 0; tile < 16; tile++) {
            const obc_point corner = {tile % 4 * 60, tile / 4 * 60};
            const obc_region near = obc_viewport_region(
                &view, obc_box_grow((obc_box){{corner.x * 16, corner.y * 16},
                                              {corner.x * 16 + 960, corner.y * 16 + 960}},
                                    100));
            test_scene *part = scene_new();
            memcpy(part->styles, made->styles, sizeof made->styles);
            part->scene.layer_count = made->scene.layer_count;
            for (size_t i = 0; i < made->features.count; i++) {
                test_feature feature = made->features.items[i];
                feature.candidate.token = part->features.count;
                if (obc_region_touches(&near, feature.candidate.box))
                    vec_push(&part->features, feature);
            }
            frame plain = frame_new(240, 240);
            draw(&plain, &part->scene, camera, OBC_MODE_BUDGET);
            ck_assert_uint_eq(plain.stats.features_dropped, 0);
            for (int32_t y = corner.y; y < corner.y + 60; y++)
                require(memcmp(&plain.pixels[y * 240 + corner.x], &whole.pixels[y * 240 + corner.x],
                               120) == 0,
                        "tile %d, row %d", tile, y);
        }
    }
}

TEST(bands_and_tiles_equal_the_whole_frame)
{
    static obc_renderer renderer;
    for (int32_t round = 0; round < 24; round++) {
        test_scene *made = random_scene(round % 3 ? 300 : 9000);
        const obc_render_mode mode = round % 2 ? OBC_MODE_COMPLETE : OBC_MODE_BUDGET;
        frame whole = frame_new(200, 260);
        frame tiled = frame_new(200, 260);
        const obc_camera camera = camera_at(0, 0, TEN_UDEG_MPP, random_in(0, 359), &whole);
        draw(&whole, &made->scene, camera, mode);

        ck_assert_int_eq(obc_render_begin(&renderer, &made->scene, &camera, mode), OBC_OK);
        obc_surface tile = tiled.surface;
        tile.width_px = random_in(30, 250);
        tile.height_px = random_in(1, 50);
        for (tile.top_px = 0; tile.top_px < 260; tile.top_px += tile.height_px) {
            for (tile.left_px = 0; tile.left_px < 200; tile.left_px += tile.width_px) {
                obc_surface clipped = tile;
                clipped.width_px = MIN(tile.width_px, 200);
                clipped.pixels = (uint8_t *)&tiled.pixels[tile.top_px * 200 + tile.left_px];
                require(obc_render_draw(&renderer, &clipped) == OBC_OK, "round %d", round);
            }
        }
        ck_assert_uint_eq(count_differences(&whole, &tiled), 0);
    }
}
