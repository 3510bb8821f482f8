#include "support/drawing.h"
#include "support/sketch.h"

#define ISLAND "-20 -20, 20 -20, 20 20, -20 20, -20 -20"

typedef struct {
    const char *coasts[3];
    double sea_area;
    const char *warning;
} coast_case;

/* The bounds are -50 to 50, and a town lies just north of 0, 0. Land is on a coast's left. */
static const coast_case CASES[] = {
    {{"-60 -10, 0 -10", "0 -10, 60 -10"}, 4000, NULL},
    {{"-50 -10, 50 -10"}, 4000, NULL},
    {{"-48 -10, 47 -10"}, 4000, NULL},
    {{"-30 -35, 25 -35"}, 1500, "the coastline ends"},
    {{"-60 -10, -1 -10", "1 -10, 60 -10"}, 4000, NULL},
    {{"-60 -10, -10 -10", "10 -10, 60 -10"}, 4000, "has a gap"},
    {{"-60 -10, -5 -10", "5 -10, -5 -10", "5 -10, 60 -10"}, 4000, NULL},
    {{"-60 -10, -45 -10", "60 -10, -45 -10"}, 4000, NULL},
    {{"60 -10, -60 -10"}, 0, "a town under water"},
    {{ISLAND}, 8400, NULL},
    {{"-20 -20, 20 -20, 20 20, -20 20, -20 -18"}, 8400, NULL},
    {{"-20 -20, -20 20, 20 20, 20 -20, -20 -20"}, 0, "a town under water"},
    {{ISLAND, "30 30, 30 40, 40 40, 40 30, 30 30"}, 8300, NULL},
    {{"-60 -10, 60 -10", "60 30, -60 30"}, 6000, NULL},
    {{"-60 -10, 60 -10", "30 30, 40 30, 40 40, 30 40, 30 30"}, 4000, "contradict each other"},
    {{"-60 -10, 0 -10, 0 -60, 10 -60, 10 -10, 60 -10"}, 3600, NULL},
    {{"-60 -70, 60 -70"}, 0, NULL},
};

static void add_town(double x, double y, int32_t houses)
{
    for (int32_t i = 0; i < houses; i++)
        sketch_box("building=yes", x + i * 0.1, y, x + i * 0.1 + 0.05, y + 0.1);
}

TEST_EACH(the_sea_is_where_the_coast_says_and_never_over_the_town, CASES)
{
    const coast_case *row = &CASES[_i];
    sketch_begin("-50 -50 50 50");
    for (size_t i = 0; i < G_N_ELEMENTS(row->coasts) && row->coasts[i]; i++)
        sketch_way("natural=coastline", row->coasts[i]);
    add_town(0, 5, 10);
    const char *warnings = sketch_build(PLAIN_STYLE);
    const layer_dump sea = dump_layer("sketch.obcm", "sea");
    assert_near(sea.area, row->sea_area, 2);
    ck_assert(!covers(sea, 0, 5));
    if (row->warning) {
        assert_has(warnings, row->warning);
        assert_has(warnings, "water polygons shapefile");
    } else {
        ck_assert_str_eq(warnings, "");
    }
}

TEST(a_village_whose_island_is_missing_stays_dry)
{
    sketch_begin("-50 -50 50 50");
    sketch_way("natural=coastline", "-60 -10, 60 -10");
    add_town(0, 5, 100);
    add_town(0, -30, 6);
    add_town(20, -30, 1);
    add_town(30, -11, 8);
    assert_has(sketch_build(PLAIN_STYLE), "would stand in the sea");
    const layer_dump sea = dump_layer("sketch.obcm", "sea");
    ck_assert(!covers(sea, 0, -30) && covers(sea, 20, -30) && covers(sea, 30, -11));
}

/* The coast's ends are near each other and far from the bounds, but it is no island. */
TEST(a_guess_never_leads_through_the_town)
{
    sketch_begin("-90 -90 90 90");
    sketch_way("natural=coastline", "-8 8, -30 -30, 30 -30, 8 8");
    add_town(-3, 5, 1);
    add_town(3, 12, 1);
    sketch_build(PLAIN_STYLE);
    const layer_dump sea = dump_layer("sketch.obcm", "sea");
    ck_assert(covers(sea, 0, -50) && !covers(sea, 3, 12) && !covers(sea, -3, 5));
}

TEST(no_sea_is_invented_beyond_the_declared_bounds)
{
    sketch_begin("-50 -50 50 50");
    sketch_way("natural=coastline", ISLAND);
    sketch_build(PLAIN_STYLE " --bbox -1,-1,1,1");
    assert_near(dump_layer("sketch.obcm", "sea").area, 8400, 50);
}

/* Cut as osmium does by default: ways run on past the box, and no bounds are declared. */
static const char *const CUTS[][2] = {
    {"copenhagen", "12.5786,55.673,12.5999,55.6893"},
    {"malta", "14.4894,35.8701,14.5245,35.8971"},
    {"san-francisco-downtown", "-122.402,37.775,-122.383,37.796"},
};

DATA_TEST_EACH(an_extract_without_bounds_has_the_sea_of_the_whole_file, CUTS)
{
    const char *whole = format("\"$OBC_DATA\"/osm/%s.osm.pbf", CUTS[_i][0]);
    run(format("osmium extract -b %s %s -o cut.osm.pbf", CUTS[_i][1], whole));
    run(format("obcm-build --no-routing %s --bbox %s -o whole.obcm " PLAIN_STYLE, whole,
               CUTS[_i][1]));
    run(format("obcm-build --no-routing cut.osm.pbf --bbox %s " PLAIN_STYLE, CUTS[_i][1]));
    const layer_dump sea = dump_layer("whole.obcm", "sea");
    const GEOSGeometry *differs =
        keep_geometry(GEOSSymDifference_r(test_geos(), sea.all, dump_layer("cut.obcm", "sea").all));
    assert_near(area_of(differs) / sea.area, 0, 0.02);
}

DATA_TEST(a_sea_file_replaces_the_derived_sea_only_where_it_has_some)
{
    run("ln -s \"$OBC_DATA\"/* . && obcm-build --no-routing osm/{monaco,malta}.osm.pbf "
        "shp/web-mercator-water "
        "-o two.obcm " PLAIN_STYLE);
    ck_assert(covers(dump_layer("two.obcm --lod 0", "sea"), 14550, 35950));
}

TEST(a_box_inside_the_extract_may_be_all_sea)
{
    sketch_begin("-50 -50 50 50");
    sketch_way("natural=coastline", ISLAND);
    sketch_build(PLAIN_STYLE " --bbox 0.03,0.03,0.04,0.04");
    assert_near(dump_layer("sketch.obcm", "sea").area, 100, 0.2);
}

typedef struct {
    const char *input;
    double sea[3][2];
    double land[3][2];
} real_coast;

static const real_coast REAL_COASTS[] = {
    {"osm/malta",
     {{35.95, 14.55}, {35.81, 14.3}, {36.1, 14.12}},
     {{35.88, 14.43}, {36.045, 14.24}, {36.011, 14.336}}},
    {"osm/monaco",
     {{43.72, 7.44}, {43.6, 7.5}, {43.74, 7.45}},
     {{43.7395, 7.42}, {43.748, 7.412}, {43.7335, 7.414}}},
    {"osm/copenhagen",
     {{55.693, 12.6042}, {55.6385, 12.547}, {55.6665, 12.5725}},
     {{55.68, 12.57}, {55.65, 12.605}, {55.691, 12.616}}},
    {"osm/san-francisco-downtown",
     {{37.796, -122.384}, {37.78, -122.383}, {37.793, -122.387}},
     {{37.785, -122.405}, {37.772, -122.395}, {37.795, -122.415}}},
    {"sample/helsinki",
     {{60.1772, 24.9445}, {60.1765, 24.9465}, {60.178, 24.943}},
     {{60.168, 24.942}, {60.178, 24.9505}, {60.173, 24.94}}},
};

DATA_TEST_EACH(real_coasts_have_sea_and_land_in_the_right_places, REAL_COASTS)
{
    const real_coast *row = &REAL_COASTS[_i];
    write_text("style.json", "{'background': '#000', 'lods': [{'max_mpp': null}, {'max_mpp': 30}, "
                             "{'max_mpp': 10}, {'max_mpp': 3}, {'max_mpp': 1}],"
                             " 'layers': [{'name': 'sea', 'match': {'natural': 'sea'}, 'geometry': "
                             "'area', 'color': '#fff'}]}");
    run(format("obcm-build --no-routing \"$OBC_DATA\"/%s.osm.pbf --style style.json -o map.obcm",
               row->input));
    const test_map *built = map_load("map.obcm");
    frame seen = frame_new(1, 1);
    for (size_t i = 0; i < 30; i++) {
        const bool is_sea = i % 6 < 3;
        const double *at = is_sea ? row->sea[i % 3] : row->land[i % 3];
        draw(&seen, &built->map.scene,
             camera_at(at[0], at[1], (float[]){40, 20, 5, 2, 0.5F}[i / 6], 0, &seen),
             OBC_MODE_BUDGET);
        require((seen.pixels[0] != 0) == is_sea, "%g, %g in level %zu", at[0], at[1], i / 6);
    }
}

DATA_TEST(monacos_derived_sea_agrees_with_the_water_polygons)
{
    run("cd \"$OBC_DATA\" && obcm-build osm/monaco.osm.pbf -o "
        "\"$OLDPWD\"/derived.obcm " PLAIN_STYLE);
    ck_assert_str_eq(run("cd \"$OBC_DATA\" && obcm-build -q osm/monaco.osm.pbf "
                         "shp/web-mercator-water -o \"$OLDPWD\"/given.obcm " PLAIN_STYLE " 2>&1"),
                     "");
    ck_assert_str_eq(run("obcm-build --info given.obcm | grep Bounds"),
                     run("obcm-build --info derived.obcm | grep Bounds"));
    GEOSContextHandle_t context = test_geos();
    const GEOSGeometry *differs = keep_geometry(GEOSSymDifference_r(
        context, dump_layer("derived.obcm", "sea").all, dump_layer("given.obcm", "sea").all));
    const GEOSGeometry *town =
        keep_geometry(GEOSGeom_createRectangle_r(context, 7.4086, 43.72, 7.445, 43.7529));
    assert_near(area_of(keep_geometry(GEOSIntersection_r(context, differs, town))) / area_of(town),
                0, 0.02);
    assert_near(area_of(differs) / dump_layer("given.obcm", "sea").area, 0, 0.01);
}
