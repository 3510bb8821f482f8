#include "base/ground.h"
#include "render/store.h"
#include "support/drawing.h"

static obc_camera random_camera(const frame *target)
{
    obc_camera camera =
        camera_at(random_in(-89000, 89000) / 1000.00007, random_in(-179000, 179000) / 1000.00007,
                  (float)(0.01 * pow(1e7, random_in(0, 1000) / 1e3)),
                  random_in(-720000, 720000) / 1e3, target);
    camera.mpp = fmaxf(camera.mpp, OBC_MIN_MPP);
    camera.anchor_y = 0.75F;
    return camera;
}

TEST(projection_is_equirectangular_and_has_an_inverse)
{
    const frame target = frame_new(240, 320);
    for (int32_t round = 0; round < 20000; round++) {
        const obc_camera camera = random_camera(&target);
        obc_viewport view;
        ck_assert_int_eq(obc_viewport_init(&view, &camera, 0), OBC_OK);
        const obc_point screen = {random_in(0, 240 * 16), random_in(0, 320 * 16)};
        const obc_point ground = obc_viewport_to_ground(&view, screen);
        if (obc_magnitude(ground.x) == 1 << 30)
            continue;

        const double subpx_per_udeg = 16 * 0.11132 / camera.mpp;
        const double turn = camera.heading_mdeg / 1e3 * G_PI / 180;
        const double aspect = cos(fmin(fabs((double)camera.lat_ndeg / 1e9), 85) * G_PI / 180);
        const double east = (ground.x - (double)camera.lon_ndeg / 1e3) * aspect * subpx_per_udeg;
        const double north = (ground.y - (double)camera.lat_ndeg / 1e3) * subpx_per_udeg;
        const obc_point back = obc_viewport_to_screen(&view, ground);
        assert_near(back.x, 120 * 16 + east * cos(turn) - north * sin(turn), 0.51);
        assert_near(back.y, 240 * 16 - east * sin(turn) - north * cos(turn), 0.51);
        assert_near(hypot(back.x - screen.x, back.y - screen.y), 0, 0.8 + 0.72 * subpx_per_udeg);

        const obc_region region = obc_viewport_region(&view, (obc_box){back, back});
        require(obc_region_touches(&region, (obc_box){ground, ground}), "round %d is culled",
                round);
    }
}

TEST(culling_uses_the_rotated_view)
{
    const frame target = frame_new(200, 200);
    const obc_camera camera = camera_at(0, 0, TEN_UDEG_MPP, 45, &target);
    obc_viewport view;
    obc_viewport_init(&view, &camera, 0);
    const obc_region region = obc_viewport_region(&view, (obc_box){{0, 0}, {3200, 3200}});
    ck_assert(obc_region_touches(&region, (obc_box){{1300, 0}, {1350, 50}}));
    ck_assert(obc_box_touches(region.box, (obc_box){{900, 900}, {1000, 1000}}));
    ck_assert(!obc_region_touches(&region, (obc_box){{900, 900}, {1000, 1000}}));
}

TEST(the_camera_comes_to_the_maps_side_of_the_earth)
{
    const frame target = frame_new(200, 200);
    const obc_camera camera = camera_at(0, -179, 1, 0, &target);
    obc_viewport view;
    obc_viewport_init(&view, &camera, 179000000);
    ck_assert_int_eq(obc_viewport_to_screen(&view, (obc_point){181000000, 0}).x, 1600);
}

TEST(impossible_cameras_are_refused)
{
    const frame target = frame_new(200, 200);
    obc_camera cameras[] = {camera_at(91, 0, 1, 0, &target), camera_at(0, 0, 0, 0, &target),
                            camera_at(0, 0, NAN, 0, &target), camera_at(0, 0, 1, 0, &target)};
    cameras[3].width_px = OBC_MAX_FRAME_SIDE_PX + 1;
    obc_viewport view;
    for (size_t i = 0; i < G_N_ELEMENTS(cameras); i++)
        ck_assert_int_eq(obc_viewport_init(&view, &cameras[i], 0), OBC_ERR_ARGUMENT);
}

TEST(widths_follow_the_ramp_or_the_stops)
{
    obc_style style;
    obc_style_init(&style, OBC_LINE, 0);
    for (int32_t round = 0; round < 5000; round++) {
        const double mpp = 0.01 * pow(1e6, random_in(0, 1000) / 1e3);
        style.weight_q8 = (uint16_t)random_in(0, 2000);
        const double exact = CLAMP(style.weight_q8 / 256.0 * pow(10 / mpp, 0.6), 1, 12);
        assert_near(obc_style_width_px(&style, obc_scale_at((float)mpp)), exact, 0.501);
    }
    style.stops = (obc_width_stop[]){{30, 256}, {4, 3 * 256}, {1, 21 * 256}};
    style.stop_count = 3;
    ck_assert_int_eq(obc_style_width_px(&style, obc_scale_at(100)), 1);
    ck_assert_int_eq(obc_style_width_px(&style, obc_scale_at(4)), 3);
    ck_assert_int_eq(obc_style_width_px(&style, obc_scale_at(2)), 12);
    ck_assert_int_eq(obc_style_width_px(&style, obc_scale_at(0.1F)), 21);
    ck_assert_uint_eq(obc_style_rhythm(&style, 1).on_px, 4);
    ck_assert_uint_eq(obc_style_rhythm(&style, 3).off_px, 9);
    ck_assert_uint_eq(obc_style_rhythm(&style, 9).on_px, 12);
}

TEST(the_finest_level_that_serves_the_scale_is_picked)
{
    obc_scene scene;
    obc_scene_init(&scene);
    scene.lod_max_mpp = (float[]){INFINITY, 30, 1.2F};
    scene.lod_count = 3;
    ck_assert_uint_eq(obc_scene_pick_lod(&scene, 30.01F), 0);
    ck_assert_uint_eq(obc_scene_pick_lod(&scene, 30), 1);
    ck_assert_uint_eq(obc_scene_pick_lod(&scene, 1.2F), 2);
}

TEST(the_northing_is_the_formulas_and_can_be_undone)
{
    for (int i = 0; i < 20000; i++) {
        const int32_t lat_udeg = random_in(-OBC_MERCATOR_EDGE_UDEG, OBC_MERCATOR_EDGE_UDEG);
        const long double turns =
            asinhl(tanl(lat_udeg * 3.14159265358979323846L / 180e6L)) / 6.28318530717958647692L;
        assert_near(obc_northing(lat_udeg), (double)ldexpl(turns, OBC_PLANE_BITS), 2);
        require(obc_latitude_at(obc_northing(lat_udeg)) == lat_udeg, "%d does not come back",
                lat_udeg);
    }
}

TEST(near_points_are_projected_exactly_as_any_others)
{
    static obc_store store;
    static obc_point points[OBC_MAX_FEATURE_POINTS];
    static uint8_t marks[OBC_MAX_FEATURE_POINTS];
    const frame target = frame_new(240, 320);
    for (int32_t round = 0; round < 5000; round++) {
        obc_camera camera = random_camera(&target);
        camera.anchor_x = (float)random_in(0, 4) / 4;
        obc_viewport view;
        ck_assert_int_eq(obc_viewport_init(&view, &camera, 0), OBC_OK);
        obc_point ground[20] = {{0, 0}};
        obc_geometry line = {points, marks, OBC_MAX_FEATURE_POINTS, 0, 0};
        for (int32_t i = random_in(1, 20); i > 0; i--) {
            const int32_t reach = (OBC_NEAR_PX - 12) * OBC_SUBPX;
            const obc_point at = obc_viewport_to_ground(
                &view, (obc_point){120 * OBC_SUBPX + random_in(-reach, reach),
                                   160 * OBC_SUBPX + random_in(-reach, reach)});
            if (!obc_is_on_earth((obc_box){at, at}))
                continue;
            marks[line.count] = line.count % 4;
            ground[line.count] = points[line.count] = at;
            line.count++;
        }
        obc_store_open(&store, 1, &view);
        store.slots[0] = (obc_slot){.point_count = line.count & 0xFFFU};
        obc_store_put(&store, 0, &line, &view);
        obc_store_project(&store, &line);
        for (int32_t way = 0; way < 2; way++) {
            for (uint32_t i = 0; i < line.count; i++)
                require(obc_point_equal(points[i], obc_viewport_to_screen(&view, ground[i])) &&
                            marks[i] == i % 4,
                        "round %d, point %u", round, i);
            obc_store_get(&store, &store.slots[0], &line);
        }
    }
}
