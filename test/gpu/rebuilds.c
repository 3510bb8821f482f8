/* When scenes are built, and what that costs. */
#include <stdatomic.h>

#include "gpu/fixture.h"

/* The frame is 400 by 300, so its corners lie 250 px out and the coverage 312 px. */
static const struct {
    double north_px; /* at 1.8 m/px */
    double zoom;     /* from there; the level serves 1.2 to 3 */
    const char *keys;
    bool rebuilds;
} GESTURE[] = {
    {0, 0, "", true},
    {40, 0, ", 'moving': true", false},
    {40, 0, ", 'moving': true, 'heading': 77", false},
    {0, 0, ", 'categories': ['base']", false},
    {0, 0, ", 'labels': false", false},
    {85, 0, ", 'moving': true", false},
    {95, 0, ", 'moving': true", true},
    {95, 0.29, "", false},
    {95, 0.55, ", 'moving': true", false},
    {95, 0.55, "", true},
    /* Out of the band but not the coverage, and then out of both. */
    {95, 0.24, ", 'moving': true", false},
    {95, 0.2, ", 'moving': true", true},
    /* That was built for 0.05. */
    {95, -0.2, "", false},
    {95, 0.34, "", false},
    {95, 0.36, "", true},
    {95, 0.36, ", 'theme': 'night', 'moving': true", true},
    {95, 0.36, ", 'theme': 'night', 'size': [399, 300]", true},
    {95, 0.6, ", 'theme': 'night', 'size': [399, 300], 'moving': true", true}, /* another level */
    {95, 1.55, ", 'theme': 'night', 'size': [399, 300], 'moving': true", false},
    {95, 1.65, ", 'theme': 'night', 'size': [399, 300], 'moving': true", true},
    /* Far past the finest level, a view that stays is left alone. */
    {95, 6, "", true},
    {95, 6, "", false},
};

TEST(a_gesture_rebuilds_exactly_when_the_policy_says)
{
    map_of_sample();
    const char *cameras = "";
    for (size_t i = 0; i < G_N_ELEMENTS(GESTURE); i++)
        cameras = format("%s,{'lat': %.8f, 'mpp': %.6f%s}", cameras,
                         60.17 + GESTURE[i].north_px * 1.8 / 111320, 1.8 * exp2(-GESTURE[i].zoom),
                         GESTURE[i].keys);
    write_text(
        "cams.json",
        format("{'defaults': {'lon': 24.944, 'size': [400, 300]}, 'cameras': [%s]}", cameras + 1));
    const char *command =
        "obc-render -q --engine gl --cam cams.json --stats - | paste -sd, | sed 's/.*/[&]/'";
    const cJSON *stats = parse_json(run(command))->child;
    bool is_awaited = false;
    for (size_t i = 0; i < G_N_ELEMENTS(GESTURE); i++, stats = stats->next) {
        const bool is_moving = strstr(GESTURE[i].keys, "moving");
        require(cJSON_IsTrue(member(stats, "rebuilt")) == GESTURE[i].rebuilds, "frame %zu", i);
        require((number(stats, "bytes_uploaded") > 0) ==
                    (is_awaited || (GESTURE[i].rebuilds && !is_moving)),
                "the upload of frame %zu", i);
        is_awaited = GESTURE[i].rebuilds && is_moving;
        ck_assert(number(stats, "draw_calls") > 0 && number(stats, "triangles") > 0);
    }
    run("obc-render -q --engine gl --cam cams.json -o again && obc-diff frames again");
}

static struct {
    obc_scene inner;
    atomic_bool is_held;
    atomic_uint visits;
    atomic_uint redraws;
} gate;

static void visit_when_let(void *source, const obc_query *query, obc_faults *faults)
{
    gate.visits++;
    while (gate.is_held)
        g_usleep(1000);
    gate.inner.visit(source, query, faults);
}

static void count_redraw(void *context)
{
    ++*(atomic_uint *)context;
}

TEST(the_old_scene_draws_while_the_worker_builds_and_only_the_newest_request_waits)
{
    gate.inner = map_of_sample()->map.scene;
    obc_scene scene = gate.inner;
    scene.visit = visit_when_let;
    obc_gl *engine = engine_with(plain_settings());
    obc_gl_map *map = obc_gl_map_new(engine, &scene, count_redraw, &gate.redraws);
    obc_gl_view view = view_of(60.17, 24.944, 1, 0);
    ck_assert_int_eq(obc_gl_map_update(map, &view), OBC_OK);
    const obc_gl_stats *stats = obc_gl_map_stats(map);
    ck_assert(stats->features > 100 && gate.redraws == 0);

    gate.is_held = true;
    const uint32_t first_lod = stats->lod;
    for (int step = 1; step <= 4; step++) {
        view.camera.mpp *= 2;
        ck_assert_int_eq(obc_gl_map_update(map, &view), OBC_OK);
        while (gate.visits < 2)
            g_usleep(1000);
        const uint64_t triangles = stats->triangles;
        blank_frame(&view);
        obc_gl_map_draw(map, OBC_GL_ALL, &(obc_gl_target){0});
        ck_assert(stats->lod == first_lod && stats->triangles > triangles);
    }
    gate.is_held = false;
    settle(map, &view);
    ck_assert(stats->builds_requested == 5 && gate.visits == 3 && gate.redraws == 2);
    ck_assert_uint_eq(stats->lod, obc_scene_pick_lod(&scene, 16));
    obc_gl_map_free(map);
    obc_gl_free(engine);
}

TEST(maps_share_the_atlas)
{
    map_of_sample();
    obc_gl *engine = engine_with(plain_settings());
    const obc_gl_view view = view_of(60.17, 24.944, 2, 0);
    obc_gl_map *maps[2];
    obc_image pictures[2];
    for (size_t i = 0; i < 2; i++) {
        maps[i] = obc_gl_map_new(engine, &map_load("sample.obcm")->map.scene, NULL, NULL);
        pictures[i] = picture_of(maps[i], &view);
    }
    ck_assert_uint_eq(count_unlike(&pictures[0], &pictures[1]), 0);
    ck_assert_uint_gt(obc_gl_map_stats(maps[0])->bytes_uploaded,
                      obc_gl_map_stats(maps[1])->bytes_uploaded + 20000);
}
