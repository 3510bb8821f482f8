/* Paint order and looks, in a frame of 100 by 100 with 10 microdegrees to the pixel. */
#include "support/drawing.h"

enum { RED = 0xF800, GREEN = 0x07E0, BLUE = 0x001F, WHITE = 0xFFFF, GREY = 0x8410 };

static const obc_point ACROSS[] = {{-400, 0}, {400, 0}};
static const obc_point UP[] = {{0, -400}, {0, 400}};

static obc_style *add_road(test_scene *made, obc_rgb565 color, int16_t z)
{
    static const obc_width_stop six_px = {1, 6 * 256};
    obc_style *style = scene_add_layer(made, OBC_LINE, color, z);
    style->stops = &six_px;
    style->stop_count = 1;
    style->color2 = GREY;
    style->has_color2 = true;
    return style;
}

/* The order of the visit must make no difference. */
static frame picture_of(test_scene *made)
{
    frame forwards = frame_new(100, 100);
    frame backwards = frame_new(100, 100);
    const obc_camera camera = camera_at(0, 0, TEN_UDEG_MPP, 0, &forwards);
    made->visits_backwards = true;
    draw(&backwards, &made->scene, camera, OBC_MODE_BUDGET);
    made->visits_backwards = false;
    draw(&forwards, &made->scene, camera, OBC_MODE_BUDGET);
    ck_assert_uint_eq(count_differences(&forwards, &backwards), 0);
    return forwards;
}

TEST(z_and_then_the_layer_decide_what_is_on_top)
{
    test_scene *made = scene_new();
    scene_add_layer(made, OBC_AREA, RED, 5);
    scene_add_layer(made, OBC_AREA, GREEN, -2);
    scene_add_layer(made, OBC_AREA, BLUE, -2);
    scene_add_box(made, 0, (obc_box){{0, 0}, {100, 100}});
    scene_add_box(made, 2, (obc_box){{0, 0}, {200, 200}});
    scene_add_box(made, 1, (obc_box){{0, 0}, {300, 300}});
    const frame seen = picture_of(made);
    ck_assert_uint_eq(count_color(&seen, RED), 100);
    ck_assert_uint_eq(count_color(&seen, BLUE), 300);
    ck_assert_uint_eq(count_color(&seen, GREEN), 500);
}

TEST(casings_lie_over_the_land_and_under_every_road)
{
    test_scene *made = scene_new();
    scene_add_layer(made, OBC_AREA, GREEN, 1);
    add_road(made, WHITE, 30);
    add_road(made, RED, 40);
    scene_add_box(made, 0, (obc_box){{-500, -500}, {500, 500}});
    scene_add(made, 1, ACROSS, 2);
    scene_add(made, 2, UP, 2);
    const frame junction = picture_of(made);
    ck_assert_uint_eq(pixel(&junction, 20, 46), GREY);
    ck_assert_uint_eq(pixel(&junction, 46, 50), WHITE);
    ck_assert_uint_eq(pixel(&junction, 50, 50), RED);

    made->features.items[1].candidate.bridge_level = 1;
    const frame flyover = picture_of(made);
    ck_assert_uint_eq(pixel(&flyover, 50, 50), WHITE);
    ck_assert_uint_eq(pixel(&flyover, 50, 46), GREY);
    ck_assert_uint_eq(pixel(&junction, 6, 50), GREY);
    ck_assert_uint_eq(pixel(&flyover, 6, 50), GREEN);

    made->features.items[1].candidate.bridge_level = 0;
    made->features.items[2].candidate.bridge_level = -1;
    const frame tunnel = picture_of(made);
    ck_assert_uint_eq(pixel(&tunnel, 50, 50), WHITE);
    ck_assert_uint_eq(pixel(&tunnel, 50, 20), 0x8000); /* half way to the black background */
}

TEST(casings_wait_for_the_finest_level_unless_told)
{
    test_scene *made = scene_new();
    made->scene.lod_max_mpp = (float[]){INFINITY, 1};
    made->scene.lod_count = 2;
    obc_style *road = add_road(made, WHITE, 0);
    scene_add(made, 0, ACROSS, 2);
    frame seen = picture_of(made);
    ck_assert_uint_eq(count_color(&seen, GREY), 0);
    road->color2_max_mpp = 2;
    seen = picture_of(made);
    ck_assert_uint_gt(count_color(&seen, GREY), 160);
}

TEST(outlines_follow_all_fills_and_leave_out_cuts)
{
    test_scene *made = scene_new();
    obc_style *house = scene_add_layer(made, OBC_AREA, RED, 1);
    house->color2 = BLUE;
    house->has_color2 = true;
    scene_add_layer(made, OBC_AREA, GREEN, 1);
    scene_add_box(made, 0, (obc_box){{-205, -205}, {5, 205}})->marks[3] = OBC_MARK_CUT;
    scene_add_box(made, 1, (obc_box){{-20, -300}, {300, 300}});
    const frame seen = picture_of(made);
    for (int32_t y = 31; y < 70; y++) {
        ck_assert_uint_eq(pixel(&seen, 50, y), BLUE);
        ck_assert_uint_eq(pixel(&seen, 29, y), RED);
    }
}

TEST(a_stripes_base_lies_under_all_its_dashes)
{
    test_scene *made = scene_new();
    add_road(made, RED, 1)->is_dashed = true;
    scene_add(made, 0, (obc_point[]){{-400, 0}, {-100, 0}}, 2)->marks[1] = OBC_MARK_CUT;
    test_feature *rest = scene_add(made, 0, (obc_point[]){{-100, 0}, {400, 0}}, 2);
    rest->marks[0] = OBC_MARK_CUT;
    rest->along_udeg = 300;
    const frame seen = picture_of(made);
    for (int32_t x = 10; x < 90; x++)
        ck_assert_uint_eq(pixel(&seen, x, 50), (x - 10) % 24 < 12 ? RED : GREY);
}

TEST(dashes_stay_on_the_ground_as_the_camera_pans)
{
    test_scene *made = scene_new();
    add_road(made, RED, 1)->is_dashed = true;
    scene_add(made, 0, (obc_point[]){{-90000, 0}, {90000, 0}}, 2);
    frame seen = frame_new(100, 100);
    for (int32_t pan = 0; pan < 60; pan++) {
        draw(&seen, &made->scene, camera_at(0, pan * 1e-5, TEN_UDEG_MPP, 0, &seen),
             OBC_MODE_BUDGET);
        for (int32_t x = 0; x < 100; x++)
            require(pixel(&seen, x, 50) == ((x + pan + 8950) % 24 < 12 ? RED : GREY),
                    "pan %d, x %d", pan, x);
    }
}

TEST(a_stroke_reaches_in_from_outside_the_frame)
{
    test_scene *made = scene_new();
    add_road(made, WHITE, 0);
    scene_add(made, 0, (obc_point[]){{-900, 530}, {900, 530}}, 2);
    const frame seen = picture_of(made);
    ck_assert_uint_eq(count_color(&seen, GREY), 100);
}

TEST(a_continent_can_be_seen_from_close_by)
{
    test_scene *made = scene_new();
    scene_add_layer(made, OBC_AREA, BLUE, 0);
    scene_add(made, 0, (obc_point[]){{-5000000, -5000000}, {5000000, 5000000}, {5000000, -5000000}},
              3);
    frame seen = frame_new(100, 100);
    draw(&seen, &made->scene, camera_at(0, 0, 0.01F, 0, &seen), OBC_MODE_BUDGET);
    assert_near(count_color(&seen, BLUE), 5000, 50);
    ck_assert_uint_eq(pixel(&seen, 99, 99), BLUE);
}
