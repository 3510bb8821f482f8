/* Over an empty map, with 10 microdegrees to the pixel. */
#include "base/checksum.h"
#include "render/overlay.h"
#include "support/drawing.h"

enum {
    GROUND = 0x0841,
    MAGENTA = 0xF81F,
    WHITE = 0xFFFF,
    ORANGE = 0xFAA0,
    BLUE = 0x02BF,
    NAVY = 0x0015,
    GREEN = 0x0540,
    RED = 0xF800
};

static obc_renderer renderer;
static const obc_point EASTWARD[] = {{-9000, 0}, {9000, 0}};

static obc_status begin(const obc_camera *camera)
{
    test_scene *made = scene_new();
    made->scene.background = GROUND;
    return obc_render_begin(&renderer, &made->scene, camera, OBC_MODE_BUDGET);
}

static frame picture(const obc_overlay *overlay, double lon, float mpp, double heading)
{
    frame seen = frame_new(240, 320);
    const obc_camera camera = camera_at(0, lon, mpp, heading, &seen);
    begin(&camera);
    obc_render_draw(&renderer, &seen.surface);
    seen.status = obc_overlay_draw(&renderer, overlay, &seen.surface);
    seen.stats = renderer.stats;
    return seen;
}

static bool is_chevron(obc_rgb565 color)
{
    return color >> 11 >= 24 && (color >> 5 & 63) >= 32;
}

TEST(chevrons_point_ahead_at_any_heading_and_scale)
{
    const obc_point line[] = {{-9000000, 0}, {9000000, 0}};
    const obc_overlay overlay = {.route = &route_through(line, 2, 7000)->file.route};
    for (int round = 0; round < 100; round++) {
        const double heading = random_in(0, 359);
        const float mpp = (float)pow(2, random_in(-10, 80) / 10.0);
        const frame seen = picture(&overlay, 0, mpp, heading);
        const double spacing_px = exp2(ceil(log2(mpp * 5600.0))) / 100 / mpp;
        const double start_px = 9000000 * 0.11132 / mpp;
        /* Each chevron's tip, on the line's middle, is ahead of its wings. */
        double sums[2] = {0, 0};
        int counts[2] = {0, 0};
        for (int32_t i = 0; i < 240 * 320; i++) {
            const int32_t row = i / 240;
            const double x = i % 240 - 119.5;
            const double y = row - 159.5;
            const double along = x * cos(heading * G_PI / 180) - y * sin(heading * G_PI / 180);
            const double across = x * sin(heading * G_PI / 180) + y * cos(heading * G_PI / 180);
            if (!is_chevron(seen.pixels[i]) || fabs(along) > 110)
                continue;
            const double ahead = remainder(start_px + along, spacing_px);
            require(fabs(ahead) < 7, "round %d: a chevron is %g px from its place", round, ahead);
            sums[fabs(across) < 2] += ahead;
            counts[fabs(across) < 2]++;
        }
        require(counts[0] > 8 && sums[1] / counts[1] > sums[0] / counts[0] + 1.5, "round %d",
                round);
    }
}

TEST(the_route_and_its_marks_move_with_the_map)
{
    const obc_point line[] = {{-500, 0}, {900, 0}};
    const obc_overlay overlay = {.route = &route_through(line, 2, 130)->file.route};
    const frame first = picture(&overlay, 0, TEN_UDEG_MPP, 0);
    for (int32_t pan = 1; pan < 90; pan++) {
        const frame panned = picture(&overlay, pan * 1e-5, TEN_UDEG_MPP, 0);
        for (int32_t y = 145; y < 175; y++)
            require(memcmp(&panned.pixels[(size_t)y * 240], &first.pixels[y * 240 + pan],
                           sizeof(obc_rgb565) * (size_t)(240 - pan)) == 0,
                    "pan %d", pan);
    }
}

TEST(the_legs_of_a_hairpin_stay_apart_in_a_wide_view)
{
    static const int32_t cases[][2] = {{8, 36}, {16, 56}, {40, 130}}; /* m/px, and metres apart */
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const int32_t half_udeg = cases[i][1] * 9 / 2;
        const obc_point line[] = {
            {-90000, half_udeg}, {90000, half_udeg}, {90000, -half_udeg}, {-90000, -half_udeg}};
        const frame seen =
            picture(&(obc_overlay){.route = &route_through(line, 4, 900)->file.route}, 0,
                    (float)cases[i][0], 0);
        int32_t parted = 0;
        for (int32_t x = 0; x < 240; x++) {
            int32_t runs = 0;
            for (int32_t y = 150; y < 170; y++)
                runs += pixel(&seen, x, y) == MAGENTA && pixel(&seen, x, y - 1) != MAGENTA;
            parted += runs == 2;
        }
        ck_assert_int_gt(parted, 150);
    }
}

TEST(the_start_and_the_finish_are_marked_and_a_loop_has_both_in_one)
{
    const obc_point corners[] = {{-500, 0}, {0, 700}, {500, 0}, {-480, 0}};
    const frame open = picture(&(obc_overlay){.route = &route_through(corners, 3, 50)->file.route},
                               0, TEN_UDEG_MPP, 0);
    ck_assert(pixel(&open, 70, 160) == GREEN);
    ck_assert(pixel(&open, 170, 160) == 0 && pixel(&open, 174, 160) == WHITE);
    const frame loop = picture(&(obc_overlay){.route = &route_through(corners, 4, 50)->file.route},
                               0, TEN_UDEG_MPP, 0);
    ck_assert(pixel(&loop, 70, 160) == 0 && pixel(&loop, 74, 160) == WHITE);
    ck_assert(pixel(&loop, 70, 170) == GREEN && pixel(&loop, 170, 160) != 0);
}

static frame waypoint_picture(const obc_route_waypoint *waypoints, size_t count, double heading)
{
    obc_course course = {0};
    obc_course_add_point(&course.points, (obc_trackpoint){{90000, 0}, OBCM_NO_HEIGHT, true});
    for (size_t i = 0; i < count; i++)
        vec_push(&course.waypoints, waypoints[i]);
    return picture(&(obc_overlay){.route = &route_of(&course)->file.route, .shows_labels = true}, 0,
                   TEN_UDEG_MPP, heading);
}

TEST(each_kind_of_waypoint_has_an_icon_of_its_own)
{
    frame seen[OBC_WAYPOINT_KIND_COUNT + 1];
    for (obc_waypoint_kind kind = 0; kind <= OBC_WAYPOINT_KIND_COUNT; kind++)
        seen[kind] = waypoint_picture(&(obc_route_waypoint){{0, 0}, kind, ""}, 1, 0);
    for (size_t i = 0; i < OBC_WAYPOINT_KIND_COUNT; i++) {
        for (size_t j = 0; j < i; j++)
            require(count_differences(&seen[i], &seen[j]) > 20, "%zu and %zu", i, j);
    }
    /* A kind from a later release is plain. */
    ck_assert_uint_eq(count_differences(&seen[OBC_WAYPOINT_KIND_COUNT], &seen[0]), 0);
}

TEST(of_two_names_that_could_meet_the_same_one_shows_at_every_heading)
{
    const obc_route_waypoint both[] = {{{-350, 0}, OBC_WAYPOINT_LODGING, "Refugi de Coma"},
                                       {{450, 10}, OBC_WAYPOINT_WATER, "Font de la Navina"}};
    const obc_route_waypoint second[] = {{both[0].at_udeg, both[0].kind, ""}, both[1]};
    const obc_route_waypoint neither[] = {second[0], {both[1].at_udeg, both[1].kind, "東京"}};
    for (int heading = 0; heading < 360; heading += 25) {
        const frame seen[] = {waypoint_picture(both, 2, heading),
                              waypoint_picture(second, 2, heading),
                              waypoint_picture(neither, 2, heading)};
        ck_assert_uint_eq(count_differences(&seen[0], &seen[1]), 0);
        ck_assert_uint_gt(count_differences(&seen[1], &seen[2]), 600);
    }
}

TEST(the_overlays_stack_in_their_order)
{
    static obc_trail trail;
    obc_trail_init(&trail);
    obc_trail_add(&trail, (obc_point){-300, -900});
    obc_trail_add(&trail, (obc_point){-300, 300});
    obc_trail_break(&trail);
    obc_trail_add(&trail, (obc_point){-300, 900});
    const obc_overlay overlay = {
        .route = &route_through(EASTWARD, 2, 7000)->file.route,
        .skip_from_cm = (uint32_t)(8200 * 11.132),
        .skip_to_cm = (uint32_t)(9800 * 11.132),
        .detour = &route_through((obc_point[]){{-300, -500}, {-300, 500}}, 2, 100)->file.route,
        .trail = &trail,
        .rider = {OBC_RIDER_MOVING, {-300, 0}, 90000},
    };
    const frame seen = picture(&overlay, 0, TEN_UDEG_MPP, 0);
    static const int32_t expected[][3] = {
        {30, 160, MAGENTA}, {50, 160, ORANGE}, {50, 163, MAGENTA}, {230, 160, MAGENTA},
        {93, 130, BLUE},    {90, 140, NAVY},   {90, 90, GROUND},   {98, 160, RED},
        {80, 160, ORANGE},  {200, 160, 0},     {200, 165, ORANGE}, {200, 168, WHITE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        require(pixel(&seen, expected[i][0], expected[i][1]) == expected[i][2], "row %zu is %04x",
                i, pixel(&seen, expected[i][0], expected[i][1]));
    for (int32_t x = 110; x < 188; x++)
        ck_assert_uint_eq(pixel(&seen, x, 160), ORANGE); /* no chevrons */
}

TEST(the_rider_turns_with_the_course_and_the_map)
{
    obc_overlay overlay = {.rider = {OBC_RIDER_MOVING, {0, 0}, 200000}};
    const frame up = picture(&overlay, 0, 3, 200);
    const frame left = picture(&overlay, 0, 3, 290);
    ck_assert(pixel(&up, 120, 151) == RED && pixel(&up, 120, 166) == GROUND);
    ck_assert(pixel(&left, 111, 160) == RED && pixel(&left, 126, 160) == GROUND);
    overlay.rider.state = OBC_RIDER_STATIONARY;
    const frame still = picture(&overlay, 0, 3, 30);
    ck_assert_uint_eq(count_color(&still, RED), (size_t)2 * 7 * 7);
}

TEST(the_scale_bar_is_as_long_as_it_says)
{
    static const double bars[][2] = {{0.3, 20}, {1, 50}, {1.3, 100}, {14, 1000}, {900, 50000}};
    for (size_t i = 0; i < G_N_ELEMENTS(bars); i++) {
        const frame seen =
            picture(&(obc_overlay){.shows_hud = true, .off_route_cm = OBC_OFF_ROUTE_CM - 1}, 0,
                    (float)bars[i][0], 0);
        int32_t length = 0;
        while (pixel(&seen, 6 + length, 313) == 0)
            length++;
        assert_near(length, bars[i][1] / bars[i][0], 0.5);
        ck_assert_uint_eq(count_color(&seen, RED), 0);
    }
    const frame astray =
        picture(&(obc_overlay){.shows_hud = true, .off_route_cm = OBC_OFF_ROUTE_CM}, 0, 1, 90);
    ck_assert(count_color(&astray, RED) > 0 && pixel(&astray, 211, 20) == 0 &&
              pixel(&astray, 220, 11) == WHITE);
}

static test_route *tangle(void)
{
    obc_point corners[40];
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        corners[i] = (obc_point){random_in(-1500, 1500), random_in(-1500, 1500)};
    return route_through(corners, G_N_ELEMENTS(corners), 40);
}

TEST(overlays_in_bands_equal_the_whole_frame)
{
    for (uint32_t round = 0; round < 20; round++) {
        const obc_overlay overlay = {.route = &tangle()->file.route,
                                     .skip_to_cm = round % 2 * 40000,
                                     .rider = {OBC_RIDER_MOVING, {9, 9}, 5000},
                                     .shows_hud = true,
                                     .is_panning = true,
                                     .off_route_cm = 123456};
        const frame whole = picture(&overlay, 0, 0.9F, round * 19.0);
        frame banded = frame_new(240, 320);
        obc_surface band = banded.surface;
        for (band.height_px = 7; band.top_px < 320; band.top_px += 7) {
            band.pixels = (uint8_t *)&banded.pixels[(size_t)band.top_px * 240];
            obc_render_draw(&renderer, &band);
            obc_overlay_draw(&renderer, &overlay, &band);
        }
        ck_assert_uint_eq(count_differences(&whole, &banded), 0);
    }
}

TEST(a_failed_read_loses_one_stretch_for_one_frame)
{
    test_route *made = route_through(EASTWARD, 2, 10);
    const obc_overlay overlay = {.route = &made->file.route};
    const frame good = picture(&overlay, 0, 0.9F, 0);
    const uint32_t reads = made->storage.reads;
    size_t losses = 0;
    for (uint32_t read = 0; read < reads; read++) {
        obcm_cache_clear(&made->file.cache);
        made->storage = (test_storage){made->storage.bytes, made->storage.size, 0, read, read + 1};
        const frame seen = picture(&overlay, 0, 0.9F, 0);
        ck_assert_uint_eq(seen.stats.route_faults.read_failures, made->storage.reads > read);
        losses += seen.status == OBC_ERR_READ && count_differences(&good, &seen) > 0;
        made->storage.fail_to = 0;
        const frame next = picture(&overlay, 0, 0.9F, 0);
        ck_assert_uint_eq(count_differences(&good, &next), 0);
    }
    ck_assert_uint_gt(losses, 0);
}

TEST(a_long_route_is_read_only_where_it_shows)
{
    obc_course course = {0};
    for (int32_t i = -100000; i < 100000; i++)
        vec_push(&course.points,
                 (obc_trackpoint){{i * 130, (int32_t)(300 * sin(i / 7.0) + 2e6 * sin(i / 2e4))},
                                  OBCM_NO_HEIGHT,
                                  i == -100000});
    test_route *made = route_of(&course);
    static const float scales[] = {1, 30, 15000};
    for (size_t i = 0; i < G_N_ELEMENTS(scales); i++) {
        made->file.cache.counters.bytes_read = 0;
        const frame seen = picture(&(obc_overlay){.route = &made->file.route}, 0, scales[i], 0);
        ck_assert_uint_gt(count_color(&seen, MAGENTA), 250);
        ck_assert_uint_lt(made->file.cache.counters.bytes_read, 16000);
    }
}

TEST(of_many_waypoints_in_no_order_only_those_nearby_are_read)
{
    obc_course course = {0};
    obc_course_add_point(&course.points, (obc_trackpoint){{0, 0}, OBCM_NO_HEIGHT, true});
    for (int32_t i = 0; i < 1000; i++)
        vec_push(
            &course.waypoints,
            (obc_route_waypoint){{i * 383 % 1000 * 700 - 349500, 500}, OBC_WAYPOINT_WATER, "Well"});
    test_route *made = route_of(&course);
    made->file.cache.counters.bytes_read = 0;
    const frame seen = picture(&(obc_overlay){.route = &made->file.route, .shows_labels = true}, 0,
                               TEN_UDEG_MPP, 0);
    ck_assert_uint_gt(count_color(&seen, 0), 600);
    ck_assert_uint_lt(made->file.cache.counters.bytes_read, 4000);
}

TEST(any_bytes_in_a_route_are_safe)
{
    test_route *made = tangle();
    const obc_overlay overlay = {.route = &made->file.route, .detour = &made->file.route};
    frame seen = picture(&overlay, 0, 0.9F, 0);
    const obcm_cache_bank used = made->file.cache.first_bank;
    for (int32_t round = 0; round < 1500; round++) {
        const obcm_cache_entry entry = used.entries[random_in(0, (int32_t)used.count - 1)];
        uint8_t *bytes = made->storage.bytes + entry.offset;
        g_autofree uint8_t *before = g_memdup2(bytes, entry.size);
        for (size_t i = 0; i < 4; i++)
            bytes[random_in(4, entry.size - 1)] = (uint8_t)random_in(0, 255);
        const uint32_t checksum = GUINT32_TO_LE(obc_checksum(bytes + 4, entry.size - 4U, 0));
        memcpy(bytes, &checksum, 4);
        obcm_cache_clear(&made->file.cache);
        obc_overlay_draw(&renderer, &overlay, &seen.surface);
        memcpy(bytes, before, entry.size);
    }
    ck_assert_uint_gt(renderer.stats.route_faults.malformed_features, 100);
}
