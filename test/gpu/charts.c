/* Charts in the GPU engine. */
#include "support/charts.h"

#include "gpu/fixture.h"

TEST(both_engines_draw_the_same_chart)
{
    static const char *const keys[] = {
        "'heading': 0", "'heading': 50, 'theme': 'night'",
        "'categories': ['base'], 'labels': false",
        "'scale': 2, 'chart': {'safety_contour_m': 2, 'simplified_points': true}"};
    run("python3 \"$ROOT\"/test/cells.py . && obcm-build -q . -o m.obcm");
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const char *camera =
            format("'lat': 0.015, 'lon': 0.02, 'zoom': 15, 'size': [900, 800], %s", keys[i]);
        const obc_image expected = shoot("m.obcm", camera).image;
        const obc_image seen = shoot("m.obcm --engine gl", camera).image;
        ck_assert_double_gt(share_alike_off_edges(&expected, &seen), 0.995);
        const obc_rgb888 color = chart_color("day", i == 0 ? "LITGN" : "ISDNG");
        const obc_box boxes[] = {box_round_color(expected, color), box_round_color(seen, color)};
        ck_assert(i == 1 || (!obc_box_is_empty(boxes[0]) &&
                             obc_box_covers(obc_box_grow(boxes[0], 4), boxes[1]) &&
                             obc_box_covers(obc_box_grow(boxes[1], 4), boxes[0])));
    }
}

TEST(settings_build_a_scene_and_categories_do_not)
{
    run("python3 \"$ROOT\"/test/cells.py . && obcm-build -q . -o m.obcm");
    write_text("c.json", "{'defaults': {'lat': 0.015, 'lon': 0.02, 'mpp': 8, 'size': [600, 400]}, "
                         "'cameras': [{'name': 'a'}, "
                         "{'name': 'b', 'categories': ['base']}, {'name': 'c', 'mpp': 9.3}, "
                         "{'name': 'd', 'chart': {'deep_m': 5}}, {'name': 'e', 'theme': 'dusk'}]}");
    ck_assert_str_eq(run("obc-render -q --cam c.json --engine gl --stats - | grep -o "
                         "'rebuilt\":[a-z]*' | cut -d: -f2 | xargs"),
                     "true false false true true\n");
    /* The buoy has left by its SCAMIN in the third frame. */
    const obc_rgb888 water = chart_color("day", "DEPDW");
    ck_assert(color_at(load_png("frames/a.png"), 413, 335) != water &&
              color_at(load_png("frames/b.png"), 413, 335) == water &&
              color_at(load_png("frames/c.png"), 398, 316) == water);
}

DATA_TEST(a_harbour_takes_few_draw_calls)
{
    run("obcm-build -q \"$OBC_DATA\"/enc/US5MD1MC -o m.obcm");
    const photo taken = shoot("m.obcm --engine gl",
                              "'lat': 38.972, 'lon': -76.47, 'mpp': 2.5, 'size': [1920, 1080]");
    ck_assert_double_le(number(taken.stats, "draw_calls"), 40);
    ck_assert_double_gt(number(taken.stats, "labels_drawn"), 200);
}
