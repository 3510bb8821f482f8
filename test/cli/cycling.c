/* Routes from relations, lanes, arrows, bridges and tunnels. */
#include "support/pictures.h"
#include "support/sketch.h"

#define VIEW "'lat': 0.005, 'lon': 0.005, 'mpp': 1"

static void build(const char *layers)
{
    write_text("style.json",
               format("{'lods': [{'max_mpp': null}, {'max_mpp': 4}], 'layers': [%s]}", layers));
    ck_assert_str_eq(sketch_build("--style style.json"), "");
}

TEST(a_way_in_several_routes_is_taken_once_with_all_their_numbers)
{
    sketch_begin("0 0 10 10");
    const int shared = sketch_way("highway=track", "4 5, 6 5");
    const int hiking = sketch_way("highway=path", "4 7, 6 7");
    sketch_relation("type=route route=bicycle ref=12",
                    format("=%d forward=%d =999", shared, shared));
    sketch_relation("type=route route=bicycle ref=9", format("=%d", shared));
    sketch_relation("type=route route=bicycle ref=9", format("=%d", shared));
    sketch_relation("type=route route=bicycle", format("=%d", shared));
    sketch_relation("type=route route=hiking ref=H", format("=%d =%d", shared, hiking));
    build("{'name': 'route', 'geometry': 'line', 'relation': {'route': 'bicycle'}, 'match': {}, "
          "'color': '#00F', 'label': '@relation:ref', 'continue': true},"
          "{'name': 'way', 'geometry': 'line', 'match': {'highway': '*'}, 'color': '#000'}");
    assert_near(dump_layer("sketch.obcm", "route").length, 2, 0.01);
    assert_near(dump_layer("sketch.obcm", "way").length, 4, 0.01);
    ck_assert_str_eq(label_texts(shoot("sketch.obcm", "'lat': 0.005, 'lon': 0.005, 'mpp': 2")),
                     "9/12;");
    run("osmium cat sketch.osm -o same.pbf && obcm-build -q same.pbf --style style.json && cmp "
        "same.obcm sketch.obcm");
}

TEST(an_offset_line_keeps_to_its_own_ways_right)
{
    /* Head to head, which stitching would otherwise make one line. */
    sketch_begin("0 0 10 10");
    sketch_way("lane=yes", "4 5, 5 5");
    sketch_way("lane=yes", "6 5, 5 5");
    build("{'name': 'lane', 'geometry': 'line', 'match': {'lane': '*'}, 'color': '#00F', "
          "'width_px': 2, 'offset': 10}");
    for (int mpp = 1; mpp < 9; mpp += 5) {
        const obc_image seen =
            shoot("sketch.obcm", format("'lat': 0.005, 'lon': 0.005, 'mpp': %d", mpp)).image;
        ck_assert_uint_eq(color_at(seen, 110, 170), 0x0000FF);
        ck_assert_uint_eq(color_at(seen, 130, 150), 0x0000FF);
        ck_assert_uint_eq(color_at(seen, 110, 150) & color_at(seen, 130, 170) &
                              color_at(seen, 110, 160),
                          0xFFFFFF);
    }
}

TEST(an_offset_ring_stays_whole_across_its_cuts)
{
    const char *points = "9 5";
    for (int i = 1; i <= 12; i++)
        points =
            format("%s, %f %f", points, 5 + 4 * cos(i * G_PI / 6.5), 5 + 4 * sin(i * G_PI / 6.5));
    sketch_begin("0 0 10 10");
    sketch_way("lane=yes", points);
    build("{'name': 'lane', 'geometry': 'line', 'match': {'lane': '*'}, 'color': '#00F', "
          "'width_px': 3, 'offset': 30}");
    ck_assert_uint_gt(dump_layer("sketch.obcm", "lane").count, 4);
    const obc_image seen = shoot("sketch.obcm", VIEW ", 'size': [1100, 1100]").image;
    for (int degrees = 5; degrees < 327 * 4; degrees++) {
        bool is_hit = false;
        for (int radius = 440; radius < 500; radius++)
            is_hit |= color_at(seen, (int32_t)(550 + radius * cos(degrees * G_PI / 720)),
                               (int32_t)(550 - radius * sin(degrees * G_PI / 720))) == 0x0000FF;
        require(is_hit, "a gap at %.2f degrees", degrees / 4.0);
    }
}

static const struct {
    const char *oneway;
    int direction;
} ONE_WAYS[] = {{"oneway=yes", 1}, {"oneway=-1", -1}, {"oneway=yes oneway:bicycle=no", 0}};

TEST_EACH(arrows_point_the_way_that_a_bicycle_may_go, ONE_WAYS)
{
    sketch_begin("0 0 10 10");
    sketch_way(format("highway=residential %s", ONE_WAYS[_i].oneway), "0 5, 10 5");
    sketch_build("");
    const obc_image seen =
        shoot("sketch.obcm",
              "'lat': 0.005, 'lon': 0.005, 'mpp': 0.3, 'size': [200, 9], 'color': 'device'")
            .image;
    /* The barbs are at the front of the shaft. */
    int direction = 0;
    for (int32_t x = 10, length = 0; x < 190; x++) {
        length = color_at(seen, x, 4) == 0x000000 ? length + 1 : 0;
        if (length != 8)
            continue;
        int lean = 0;
        for (int32_t i = 0; i < 8; i++)
            lean += (color_at(seen, x - i, 2) == 0x000000) * (7 - 2 * i);
        direction = COMPARE(lean, 0);
    }
    ck_assert_int_eq(direction, ONE_WAYS[_i].direction);
}

TEST(flyovers_stack_by_layer_tunnels_are_muted_and_the_route_is_on_top)
{
    sketch_begin("0 0 10 10");
    sketch_way("highway=minor bridge=yes layer=2", "4 5, 6 5");
    sketch_way("highway=major bridge=yes layer=1", "5 4, 5 6");
    sketch_way("highway=major tunnel=yes", "4.5 4, 4.5 6");
    build("{'name': 'major', 'geometry': 'line', 'match': {'highway': 'major'}, 'color': '#F00', "
          "'color2': '#555', 'width_px': 10, 'z': 2},"
          "{'name': 'minor', 'geometry': 'line', 'match': {'highway': 'minor'}, 'color': '#FF0', "
          "'color2': '#555', 'bridge_color': '#000', 'width_px': 10, 'z': 1}");
    const obc_image seen = shoot("sketch.obcm", VIEW ", 'color': 'device'").image;
    ck_assert_uint_eq(color_at(seen, 120, 160), 0xFFFF00);
    ck_assert_uint_eq(color_at(seen, 120, 154), 0x000000);
    ck_assert_uint_eq(color_at(seen, 120, 150), 0xFF0000);
    ck_assert_uint_eq(color_at(seen, 64, 150), 0xFFAAAA);
    write_text("route.gpx", "<gpx><trk><trkseg><trkpt lat='0.004' lon='0.0045'/><trkpt lat='0.006' "
                            "lon='0.0045'/></trkseg></trk></gpx>");
    ck_assert_uint_eq(color_at(shoot("sketch.obcm", VIEW ", 'route': 'route.gpx'").image, 60, 160),
                      0xFF00FF);
}
