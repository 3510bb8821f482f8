/* Labels as the library draws them, on the sample. */
#include "base/checksum.h"
#include "obcm/tree.h"
#include "render/overlay.h"
#include "support/drawing.h"

static obc_renderer renderer;

typedef struct {
    uint32_t text_id;
    obc_point ground;
    obc_box box_px;
    obc_point middle;
    bool is_upright;
} sighting;

typedef VEC(sighting) sightings;

static void note(void *list, const obc_label *label, obc_box box_px)
{
    vec_push((sightings *)list, (sighting){label->text_id, label->points[0], box_px,
                                           obc_frame_position_at(&renderer, obc_box_centre(box_px)),
                                           label->point_count == 1});
}

static sightings draw_labelled(frame *target, const obc_scene *scene, obc_camera camera,
                               obc_overlay overlay)
{
    sightings seen = {0};
    overlay.label_listener = &(obc_label_listener){note, &seen};
    obc_render_begin(&renderer, scene, &camera, OBC_MODE_BUDGET);
    obc_render_draw(&renderer, &target->surface);
    ck_assert_int_eq(obc_overlay_draw(&renderer, &overlay, &target->surface), OBC_OK);
    keep(seen.items, g_free);
    return seen;
}

static obc_camera anywhere(const frame *target)
{
    return camera_at(60.167 + random_in(0, 100) / 1e4, 24.938 + random_in(0, 140) / 1e4,
                     (float)pow(2, random_in(-170, 350) / 100.0), random_in(0, 3599) / 10.0,
                     target);
}

static struct {
    const obc_label_query *query;
    void (*visit)(void *source, const obc_label_query *query, obc_faults *faults);
    uint8_t *owners; /* for each pixel, the last label that painted it */
    uint8_t owner;
    uint32_t count;
    size_t painted;
} watch;

static void on_label(void *context, const obc_label *label)
{
    (void)context;
    watch.owner = (uint8_t)(++watch.count % 254 + 1);
    watch.query->found(watch.query->context, label);
}

static void visit_watched(void *source, const obc_label_query *query, obc_faults *faults)
{
    obc_label_query own = *query;
    own.found = on_label;
    watch.query = query;
    watch.visit(source, &own, faults);
    watch.owner = UINT8_MAX; /* whatever is drawn after the labels */
}

static void on_span(void *context, int32_t x, int32_t y, int32_t length, obc_rgb565 color)
{
    (void)context, (void)color;
    for (uint8_t *at = watch.owners + (size_t)y * 600 + x; watch.owner > 0 && length-- > 0;
         at++, watch.painted++) {
        require(*at == 0 || *at == watch.owner, "two labels share the pixel %d, %d", x, y);
        *at = watch.owner;
    }
}

/* Returns a surface that fails the test if two labels paint one pixel. */
static obc_surface watch_labels(obc_scene *scene, const frame *size)
{
    obc_surface surface;
    obc_surface_init_spans(&surface, on_span, NULL, size->width, size->height);
    watch.visit = scene->visit_labels;
    scene->visit_labels = visit_watched;
    watch.owners = (uint8_t *)size->pixels;
    return surface;
}

TEST(no_two_labels_share_a_pixel_at_any_scale_or_heading)
{
    obc_scene scene = map_of_sample()->map.scene;
    const frame size = frame_new(600, 600);
    const obc_surface surface = watch_labels(&scene, &size);
    for (int round = 0; round < 500; round++) {
        const obc_camera camera = anywhere(&size);
        memset(watch.owners, 0, (size_t)600 * 600);
        watch.owner = 0;
        ck_assert_int_eq(obc_render(&renderer, &scene, &camera, OBC_MODE_BUDGET, &surface), OBC_OK);
    }
    ck_assert_uint_gt(watch.painted, 5000000);
}

TEST(a_label_stays_in_its_box_and_the_box_in_the_frame)
{
    const obc_scene *scene = &map_of_sample()->map.scene;
    frame bare = frame_new(240, 320);
    frame named = frame_new(240, 320);
    for (int round = 0; round < 150; round++) {
        obc_camera camera = anywhere(&bare);
        camera.pixel_ratio = round % 3 ? 1 : (float)random_in(100, 250) / 100;
        draw_labelled(&bare, scene, camera, (obc_overlay){0});
        const sightings seen =
            draw_labelled(&named, scene, camera, (obc_overlay){.shows_labels = true});
        for (const sighting *label = seen.items; label && label < seen.items + seen.count;
             label++) {
            const obc_box box = label->box_px;
            require(obc_box_covers((obc_box){{0, 0}, {240, 320}}, box), "round %d: cut by the edge",
                    round);
            for (int32_t y = box.min.y; y < box.max.y; y++)
                memcpy(named.pixels + (size_t)y * 240 + box.min.x,
                       bare.pixels + (size_t)y * 240 + box.min.x,
                       2 * (size_t)(box.max.x - box.min.x));
        }
        ck_assert_uint_eq(count_differences(&bare, &named), 0);
    }
}

static void follow_label(void *line, const obc_label *label)
{
    for (uint32_t i = 0;
         label->point_count > 1 && label->text_id % 3 != 0 && i < label->point_count; i++)
        obc_course_add_point(line, (obc_trackpoint){label->points[i], OBCM_NO_HEIGHT, i == 0});
}

/* A route in many pieces, which lie right under most of the sample's street names, with waypoints
 * all about. */
static const obc_route *route_under_names(const obc_scene *scene, int waypoint_count)
{
    obc_course course = {0};
    obc_label scratch;
    scene->visit_labels(
        scene->source,
        &(obc_label_query){obc_scene_pick_lod(scene, 1), obc_region_from_box(scene->bounds),
                           OBC_SCALE_CODE_OF_1_MPP, &scratch, follow_label, &course.points, 0},
        &(obc_faults){0});
    for (int i = 0; i < waypoint_count; i++) {
        vec_push(&course.waypoints, (obc_route_waypoint){{random_in(24938000, 24952000),
                                                          random_in(60167000, 60177000)},
                                                         OBC_WAYPOINT_WATER,
                                                         "Ägypten WWW Quelle jetzt"});
        vec_last(&course.waypoints).name[random_in(2, 24)] = 0;
    }
    return &route_of(&course)->file.route;
}

TEST(labels_in_tiles_equal_the_whole_and_are_counted_once)
{
    const obc_scene *scene = &map_of_sample()->map.scene;
    frame whole = frame_new(400, 400);
    frame tiled = frame_new(400, 400);
    const obc_route *route = route_under_names(scene, 25);
    for (int round = 0; round < 40; round++) {
        obc_camera camera = anywhere(&whole);
        camera.pixel_ratio = round % 2 ? 1 : (float)random_in(100, 400) / 100;
        const obc_overlay overlay = {
            .route = round % 4 < 2 ? route : NULL, .shows_labels = true, .shows_hud = true};
        const size_t count = draw_labelled(&whole, scene, camera, overlay).count;
        obc_render_begin(&renderer, scene, &camera, OBC_MODE_BUDGET);
        obc_surface tile = tiled.surface;
        tile.width_px = random_in(90, 400);
        tile.height_px = random_in(3, 60);
        for (tile.top_px = 0; tile.top_px < 400; tile.top_px += tile.height_px) {
            for (tile.left_px = 0; tile.left_px < 400; tile.left_px += tile.width_px) {
                tile.pixels = (uint8_t *)(tiled.pixels + (size_t)tile.top_px * 400 + tile.left_px);
                obc_render_draw(&renderer, &tile);
                obc_overlay_draw(&renderer, &overlay, &tile);
            }
        }
        ck_assert_uint_eq(count_differences(&whole, &tiled), 0);
        ck_assert_uint_eq(renderer.stats.labels_drawn, count);
    }
}

/* Within what one step of the ride can bring to the frame's edge, the rider or the HUD. */
static bool has_excuse(obc_box box, int32_t step_px)
{
    const obc_box near = obc_box_grow(box, step_px);
    const obc_box obstacles[] = {
        {{107, 147}, {133, 173}}, {{206, 6}, {235, 35}}, {{4, 300}, {58, 316}}};
    bool is_near = !obc_box_covers((obc_box){{0, 0}, {240, 320}}, near);
    for (size_t i = 0; i < G_N_ELEMENTS(obstacles); i++)
        is_near |= obc_box_touches(near, obstacles[i]);
    return is_near;
}

TEST(on_a_ride_no_label_vanishes_or_moves_on_the_ground)
{
    const obc_scene *scene = &map_of_sample()->map.scene;
    frame seen = frame_new(240, 320);
    sightings before = {0};
    size_t followed = 0;
    for (int step = 0; step < 600; step++) {
        /* Up the screen, two pixels at a time. */
        const obc_point at = {24940000 + step * 18, 60167000 + (int32_t)(step * 15.56)};
        const obc_overlay overlay = {
            .shows_labels = true, .shows_hud = true, .rider = {OBC_RIDER_MOVING, at, 30000}};
        const sightings now =
            draw_labelled(&seen, scene, camera_at(at.y / 1e6, at.x / 1e6, 1, 30, &seen), overlay);
        for (size_t i = 0; i < before.count; i++) {
            const sighting old = before.items[i];
            size_t j = 0;
            while (j < now.count && !obc_point_equal(now.items[j].ground, old.ground))
                j++;
            require(j < now.count || has_excuse(old.box_px, 4), "step %d: a label vanished", step);
            if (j == now.count)
                continue;
            assert_near(now.items[j].box_px.min.x, old.box_px.min.x, 1);
            assert_near(now.items[j].box_px.min.y, old.box_px.min.y + 2, 1);
            followed++;
        }
        before = now;
    }
    ck_assert_uint_gt(followed, 2000);
}

TEST(labels_keep_clear_of_the_rider)
{
    const obc_scene *scene = &map_of_sample()->map.scene;
    frame target = frame_new(240, 320);
    const obc_camera camera = camera_at(60.17, 24.945, 2, 0, &target);
    obc_overlay overlay = {.shows_labels = true};
    const sightings seen = draw_labelled(&target, scene, camera, overlay);
    ck_assert_uint_ge(seen.count, 4);
    for (size_t i = 0; i < seen.count; i++) {
        const obc_point centre = obc_box_centre(seen.items[i].box_px);
        overlay.rider =
            (obc_rider){OBC_RIDER_STATIONARY, obc_frame_position_at(&renderer, centre), 0};
        ck_assert_uint_lt(draw_labelled(&target, scene, camera, overlay).count, seen.count);
    }
}

TEST(beside_a_route_no_label_shares_a_pixel_with_another_or_with_a_waypoint)
{
    obc_scene scene = map_of_sample()->map.scene;
    const obc_overlay overlay = {.route = route_under_names(&scene, 25), .shows_labels = true};
    const frame size = frame_new(600, 600);
    const obc_surface surface = watch_labels(&scene, &size);
    for (int round = 0; round < 300; round++) {
        const obc_camera camera = anywhere(&size);
        memset(watch.owners, 0, (size_t)600 * 600);
        obc_render_begin(&renderer, &scene, &camera, OBC_MODE_BUDGET);
        obc_overlay_draw_parts(&renderer, &overlay, &surface, OBC_OVERLAY_LABELS);
        obc_overlay_draw_parts(&renderer, &overlay, &surface, OBC_OVERLAY_MARKERS);
    }
    ck_assert_uint_gt(watch.painted, 3000000);
}

TEST(a_street_name_moves_off_the_route_and_most_still_show)
{
    obc_scene scene = map_of_sample()->map.scene;
    const obc_route *route = route_under_names(&scene, 0);
    frame line = frame_new(600, 600);
    frame named = frame_new(600, 600);
    size_t counts[2] = {0, 0};
    for (int round = 0; round < 60; round++) {
        obc_camera camera = anywhere(&line);
        camera.mpp = (float)random_in(50, 120) / 100;
        draw_labelled(&line, &scene, camera, (obc_overlay){.route = route});
        for (size_t has_route = 0; has_route < 2; has_route++) {
            const sightings seen = draw_labelled(
                &named, &scene, camera,
                (obc_overlay){.route = has_route ? route : NULL, .shows_labels = true});
            for (size_t i = 0; i < seen.count; i++) {
                const obc_box box = seen.items[i].box_px;
                counts[has_route] += !seen.items[i].is_upright;
                for (int32_t y = box.min.y; seen.items[i].is_upright && y < box.max.y; y++)
                    memset(&line.pixels[y * 600 + box.min.x], 0,
                           2 * (size_t)(box.max.x - box.min.x) * has_route);
            }
        }
        for (int32_t at = 0; at < 600 * 600; at++)
            require(line.pixels[at] != scene.inks.colors[OBC_INK_ROUTE] ||
                        named.pixels[at] == line.pixels[at],
                    "round %d: a name covers the route at pixel %d", round, at);
    }
    require(counts[1] > 200 && 10 * counts[1] > 6 * counts[0], "%zu of %zu", counts[1], counts[0]);
}

TEST(beside_a_route_a_label_has_one_place_in_any_frame_at_any_heading)
{
    const obc_scene *scene = &map_of_sample()->map.scene;
    const obc_overlay overlay = {.route = route_under_names(scene, 10), .shows_labels = true};
    frame poster = frame_new(1200, 1200);
    frame panel = frame_new(240, 320);
    size_t compared = 0;
    for (int round = 0; round < 12; round++) {
        const obc_camera wide = anywhere(&poster);
        const sightings all = draw_labelled(&poster, scene, wide, overlay);
        for (int view = 0; view < 12; view++) {
            obc_camera camera = wide;
            obc_camera_pan(&camera, (obc_point){random_in(-200, 200), random_in(-200, 200)});
            camera = camera_at((double)camera.lat_ndeg / 1e9, (double)camera.lon_ndeg / 1e9,
                               wide.mpp, random_in(0, 359), &panel);
            const sightings some = draw_labelled(&panel, scene, camera, overlay);
            size_t matched = 0;
            for (size_t i = 0; i < all.count; i++) {
                size_t j = 0;
                while (j < some.count &&
                       (some.items[j].text_id != all.items[i].text_id ||
                        !obc_point_equal(some.items[j].ground, all.items[i].ground)))
                    j++;
                const obc_point at = obc_frame_pixel_at(&renderer, all.items[i].middle);
                const obc_box box = all.items[i].box_px;
                const int32_t reach_px =
                    (int32_t)hypot(box.max.x - box.min.x, box.max.y - box.min.y) * 3 / 4 + 8;
                require(j < some.count ||
                            !obc_box_covers((obc_box){{0, 0}, {240, 320}},
                                            obc_box_grow((obc_box){at, at}, reach_px)),
                        "round %d: label %zu is missing", round, i);
                matched += j < some.count;
            }
            require(matched == some.count, "round %d: a label has another place", round);
            compared += matched;
        }
    }
    ck_assert_uint_gt(compared, 100);
}

static void reseal(test_map *loaded, obcm_block block)
{
    uint8_t *bytes = loaded->storage.bytes + block.offset;
    const uint32_t sum = GUINT32_TO_LE(obc_checksum(bytes + 4, block.size - 4, 0));
    memcpy(bytes, &sum, sizeof sum);
}

TEST(any_bytes_in_labels_symbols_and_themes_are_safe)
{
    test_map *loaded = map_of_sample();
    obcm_map *map = &loaded->map;
    VEC(obcm_block) blocks = {0};
    const obc_region all = obc_region_from_box(map->scene.bounds);
    obcm_walk walk;
    obcm_leaf leaf;
    obcm_walk_start(&walk, map, map->scene.lod_count - 2, OBCM_TREE_LABELS, &all);
    while (obcm_walk_next(&walk, &leaf, &(obc_faults){0}))
        vec_push(&blocks, leaf.block);
    const obcm_section *symbols = &map->sections[OBCM_SECTION_SYMBOLS];
    for (uint64_t at = 0; at < symbols->size; at += map->symbol_block_bytes)
        vec_push(&blocks, (obcm_block){symbols->offset + at, map->symbol_block_bytes});
    const obcm_section *themes = &map->sections[OBCM_SECTION_THEMES];
    vec_push(&blocks, (obcm_block){themes->offset, (uint32_t)themes->size / map->theme_count});

    frame seen = frame_new(500, 500);
    const obc_overlay overlay = {.route = route_under_names(&map->scene, 5), .shows_labels = true};
    size_t noticed = 0;
    for (int round = 0; round < 600; round++) {
        const obcm_block block = blocks.items[(size_t)round % blocks.count];
        g_autofree uint8_t *sound = g_memdup2(loaded->storage.bytes + block.offset, block.size);
        for (int i = 0; i < 12; i++)
            loaded->storage.bytes[block.offset + (size_t)random_in(4, (int32_t)block.size - 1)] =
                (uint8_t)random_in(0, 255);
        reseal(loaded, block);
        obcm_cache_clear(&map->cache);
        obcm_use_theme(map, 0);
        obc_camera camera = camera_at(60.172, 24.945, 2.5F / (float)(round % 4 + 1), round, &seen);
        camera.pixel_ratio = (float)(round % 4 + 1);
        draw(&seen, &map->scene, camera, OBC_MODE_BUDGET);
        obc_render_begin(&renderer, &map->scene, &camera, OBC_MODE_BUDGET);
        obc_overlay_draw_parts(&renderer, &overlay, &seen.surface, OBC_OVERLAY_LABELS);
        noticed += seen.status != OBC_OK;
        memcpy(loaded->storage.bytes + block.offset, sound, block.size);
    }
    ck_assert_uint_gt(noticed, 30);
    vec_free(&blocks);
}
