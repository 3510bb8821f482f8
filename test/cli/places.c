/* Anywhere on the Earth, and along a tour. */
#include "support/drawing.h"
#include "support/sketch.h"

static const double PLACES[][2] = {{-53810, -29695}, {15600, 78200}, {166670, -77850}, {0, 0}};

TEST_EACH(a_square_on_the_ground_is_square_on_the_screen, PLACES)
{
    const double x = PLACES[_i][0];
    const double y = PLACES[_i][1];
    const double half_width = 0.5 / cos(y / 1000 * G_PI / 180);
    sketch_begin(NULL);
    sketch_box("landuse=forest", x - half_width, y - 0.5, x + half_width, y + 0.5);
    sketch_build(PLAIN_STYLE);
    frame seen = frame_new(200, 200);
    draw(&seen, &map_load("sketch.obcm")->map.scene,
         camera_at(y / 1000, x / 1000, TEN_UDEG_MPP, 0, &seen), OBC_MODE_BUDGET);
    ck_assert_uint_eq(count_color(&seen, 0x07E0), 10000);
    ck_assert(pixel(&seen, 50, 50) && pixel(&seen, 149, 149));
}

static const char *const PACIFIC_BOUNDS[][2] = {{NULL, "--bbox 179.99,-0.01,-179.99,0.01"},
                                                {NULL, ""},
                                                {"179990 -10 -179990 10", ""},
                                                {"-180000 -90000 180000 90000", ""}};

TEST_EACH(a_region_may_lie_across_the_180th_meridian, PACIFIC_BOUNDS)
{
    sketch_begin(PACIFIC_BOUNDS[_i][0]);
    sketch_box("landuse=forest", 179999.5, 0, -179999.5, 0.5);
    sketch_box("natural=water", -180000, -0.5, -179999.5, 0);
    sketch_way("highway=x", "179998 2, -179998 2");
    sketch_build(format(PLAIN_STYLE " %s", PACIFIC_BOUNDS[_i][1]));
    assert_near(dump_layer("sketch.obcm", "road").length, 4, 0.01);
    const cJSON *bounds = member(parse_json(run("obcm-build --info --json sketch.obcm")), "bounds");
    ck_assert(bounds->child->valuedouble > 179 && bounds->child->next->next->valuedouble < -179);

    frame seen = frame_new(200, 200);
    for (int32_t side = -1; side <= 1; side += 2) {
        draw(&seen, &map_load("sketch.obcm")->map.scene,
             camera_at(0, side * 179.9999, TEN_UDEG_MPP, 0, &seen), OBC_MODE_BUDGET);
        ck_assert_uint_eq(count_color(&seen, 0x07E0), 5000);
        ck_assert_uint_eq(count_color(&seen, 0x07FF), 2500);
    }
}

TEST(two_towns_far_apart_make_a_small_map)
{
    sketch_begin("-122410 37780 -122400 37790");
    sketch_way("natural=coastline", "-122420 37785, -122390 37785");
    sketch_write("west.osm");
    sketch_begin("24930 60160 24950 60170");
    sketch_way("highway=primary", "24935 60165, 24945 60166");
    run("sed -i -E 's/(id|ref)=\"/&7/' west.osm");
    sketch_write("east.osm");
    run("obcm-build west.osm east.osm -o both.obcm");
    test_map *both = map_load("both.obcm");
    ck_assert_uint_lt(both->storage.size, 30000);
    assert_near(dump_layer("both.obcm", "sea").area, 50, 5);
    bool is_covered = false;
    ck_assert(obcm_covers(&both->map, (obc_point){24940000, 60165000}, &is_covered) == OBC_OK &&
              is_covered);
    ck_assert(obcm_covers(&both->map, (obc_point){-50000000, 50000000}, &is_covered) == OBC_OK &&
              !is_covered);
}

/* A forest of 1 by 0.6 degrees, with a road across it every 0.1. */
static void sketch_country(void)
{
    sketch_begin("0 -300 1000 300");
    sketch_box("landuse=forest", 0, -300, 1000, 300);
    for (int32_t x = 0; x <= 1000; x += 100)
        sketch_way("highway=x", format("%d -300, %d 300", x, x));
    write_text("tour.gpx", "<g:gpx xmlns:g='x'><g:trk><g:trkseg><g:trkpt lat='0' "
                           "lon='0.1'/><g:trkpt lat='0' lon='0.3'/></g:trkseg>"
                           "<g:trkseg><g:trkpt lat='0' lon='0.7'/><g:trkpt lat='0.2' "
                           "lon='0.9'/></g:trkseg></g:trk></g:gpx>");
}

TEST(a_tours_map_keeps_only_the_corridor)
{
    sketch_country();
    sketch_build(PLAIN_STYLE " --around tour.gpx --radius-km 5");
    const layer_dump wood = dump_layer("sketch.obcm", "wood");
    ck_assert(covers(wood, 200, 44) && covers(wood, 200, -44) && covers(wood, 800, 100));
    ck_assert(!covers(wood, 200, 48) && !covers(wood, 500, 0) && !covers(wood, 900, 0));
    ck_assert_double_lt(dump_layer("sketch.obcm", "road").length, 700);
    assert_has(run("obcm-build --check sketch.obcm --route tour.gpx"), "all 53.7 km");

    write_text("on.gpx",
               "<gpx><rte><rtept lat='0' lon='0.1'/><rtept lat='0' lon='0.7'/></rte></gpx>");
    const result ran = shell("obcm-build --check sketch.obcm --route on.gpx");
    ck_assert_int_eq(ran.status, 1);
    require(g_regex_match_simple("not covered: km 2[89]\\.\\d to (59|60)\\.\\d, from 0.0", ran.out,
                                 0, 0),
            "%s", ran.out);
}

TEST(a_round_tour_smaller_than_its_corridor_leaves_no_hole)
{
    sketch_country();
    GString *loop = g_string_new("<gpx><rte>");
    for (int i = 0; i <= 60; i++)
        g_string_append_printf(loop, "<rtept lat='%.6f' lon='%.6f'/>",
                               0.025 * sin(i % 60 * G_PI / 30),
                               0.2 + 0.03 * cos(i % 60 * G_PI / 30));
    write_text("loop.gpx",
               format("%s</rte></gpx>", (char *)keep(g_string_free(loop, false), g_free)));
    sketch_build(PLAIN_STYLE " --around loop.gpx");
    const layer_dump wood = dump_layer("sketch.obcm", "wood");
    ck_assert(covers(wood, 200, 0) && covers(wood, 200, 25) && covers(wood, 230, 0));
}

static const char *const BAD_TOURS[][2] = {
    {"<gpx><trk/></gpx>", "no track or route points"},
    {"<gpx><trk><trkseg><trkpt lat='95' lon='0'/>", "lat must be a number from -90 to 90"},
    {"<gpx><trk><trkseg><trkpt lat='0' lon='0'/>", "truncated"},
    {"<svg/>", "not GPX, TCX or KML"},
    {"\x0E\x10\x01\x01\x01\x01\x01\x01.FIT", "FIT file is damaged"},
    {"<gpx><rte><rtept lat='40' lon='40'/></rte></gpx>", "does not come within 10 km"},
};

TEST_EACH(a_bad_tour_is_named, BAD_TOURS)
{
    sketch_country();
    sketch_write("in.osm");
    write_text("tour.gpx", BAD_TOURS[_i][0]);
    refuse(1, BAD_TOURS[_i][1], "obcm-build in.osm --around tour.gpx " PLAIN_STYLE);
}

DATA_TEST(a_real_tour_is_covered_by_its_corridor)
{
    run("ln -s \"$OBC_DATA\"/gpx \"$OBC_DATA\"/osm/andorra.osm.pbf . && obcm-build andorra.osm.pbf "
        "&&"
        " obcm-build andorra.osm.pbf --around gpx/andorra-short.gpx --radius-km 1 -o tour.obcm &&"
        " obcm-build --check tour.obcm --route gpx/andorra-short.gpx");
    ck_assert_uint_lt(map_load("tour.obcm")->storage.size,
                      map_load("andorra.obcm")->storage.size / 5);
    assert_has(shell("obcm-build --check tour.obcm --route gpx/leipzig-rte-and-trk.gpx").out,
               "not covered: km 0.0 to");
}
