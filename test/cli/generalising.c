#include "support/drawing.h"
#include "support/sketch.h"

#define CASED_ROADS                                                                                \
    "{'lods': [{'max_mpp': null}, {'max_mpp': 5}], 'layers': [{'name': 'road', 'match': {}, "      \
    "'geometry': 'line', 'color': '#fff', 'color2': '#000'}]}"

TEST(lines_are_stitched_but_not_across_a_bridge_that_shows)
{
    write_text("style.json", CASED_ROADS);
    sketch_begin(NULL);
    sketch_way("", "0.2 0, 0 0");
    sketch_way("", "0.2 0, 0.4 0");
    sketch_way("bridge=yes layer=2", "0.4 0, 0.6 0");
    sketch_way("", "0.8 0, 0.6 0");
    sketch_way("", "0.6 0, 0.8 0");
    sketch_build("--style style.json");
    ck_assert_uint_eq(dump_layer("sketch.obcm --lod 0", "road").points, 2);
    ck_assert_uint_eq(dump_layer("sketch.obcm", "road").count, 3);
    assert_has(run("obcm-build --dump sketch.obcm"), "\"bridge_level\":2");
}

TEST(one_way_streets_keep_their_direction)
{
    write_text("style.json", CASED_ROADS);
    sketch_begin(NULL);
    sketch_way("oneway=yes", "0 0, 0.2 0");
    sketch_way("oneway=yes", "0.6 0, 0.4 0");
    sketch_way("oneway=yes", "0.4 0, 0.2 0");
    sketch_build("--style style.json");
    const char *dump = run("obcm-build --dump sketch.obcm");
    assert_has(dump, "[[0,0],[0.0002,0]]");
    assert_has(dump, "[[0.0006,0],[0.0002,0]]");
}

TEST(a_side_road_stays_on_its_main_road)
{
    sketch_begin(NULL);
    sketch_way("highway=x", "0 0, 10 0.1, 20 0.1, 30 0");
    sketch_way("highway=x", "10 0.1, 10 9");
    sketch_build(PLAIN_STYLE);
    const layer_dump roads = dump_layer("sketch.obcm --lod 0", "road");
    ck_assert_uint_eq(roads.points, 5);
    ck_assert_int_eq(GEOSGetNumGeometries_r(test_geos(), roads.all), 3);
}

static void sketch_parcels(const char *tags, double pitch, double side)
{
    sketch_begin("-1 -1 9 9");
    for (int32_t row = 0; row < 40; row++) {
        for (int32_t column = 0; column < 40; column++)
            sketch_box(tags, column * pitch, row * pitch, column * pitch + side,
                       row * pitch + side);
    }
}

static const double PARCEL_SIDES[] = {0.2, 0.18};

TEST_EACH(a_forest_of_small_parcels_does_not_vanish, PARCEL_SIDES)
{
    sketch_parcels("landuse=forest", 0.2, PARCEL_SIDES[_i]);
    sketch_build(PLAIN_STYLE);
    const layer_dump wood = dump_layer("sketch.obcm --lod 0", "wood");
    ck_assert_uint_eq(wood.count, 1);
    assert_near(wood.area, 64, 4);
}

TEST(outlined_areas_are_never_merged)
{
    write_text("style.json", "{'lods': [{'max_mpp': null}, {'max_mpp': 5}, {'max_mpp': 2}], "
                             "'layers': [{'name': 'house', "
                             "'match': {}, 'geometry': 'area', 'color': '#fff', 'color2': '#000', "
                             "'color2_max_mpp': 3}]}");
    sketch_parcels("building=yes", 0.2, 0.2);
    sketch_build("--style style.json");
    ck_assert_uint_eq(dump_layer("sketch.obcm --lod 0", "house").count, 1);
    ck_assert_uint_eq(dump_layer("sketch.obcm --lod 1", "house").count, 1600);
}

TEST(merging_areas_that_overlap_leaves_no_hole)
{
    sketch_begin(NULL);
    sketch_box("landuse=forest", 0, 0, 8, 8);
    sketch_box("landuse=forest", 0, 0, 8, 4);
    sketch_box("landuse=forest", 8, 0, 12, 8);
    sketch_build(PLAIN_STYLE);
    assert_near(dump_layer("sketch.obcm --lod 1", "wood").area, 96, 0.5);
}

TEST(an_area_of_a_few_pixels_is_kept_and_a_speck_is_not)
{
    sketch_begin(NULL);
    sketch_box("natural=water", 0, 0, 0.54, 0.54);
    sketch_box("natural=water", 5, 5, 5.2, 5.2);
    sketch_build(PLAIN_STYLE);
    ck_assert_uint_eq(dump_layer("sketch.obcm --lod 0", "water").count, 1);
    ck_assert_uint_eq(dump_layer("sketch.obcm --lod 1", "water").count, 2);
}

TEST(what_is_too_large_for_the_device_is_split)
{
    g_autoptr(GString) zigzag = g_string_new("0 0");
    g_autoptr(GString) members = g_string_new("outer=2");
    for (int32_t i = 1; i <= 5000; i++)
        g_string_append_printf(zigzag, ",%f %f", i / 500.0, i % 2 * -0.1);
    sketch_begin(NULL);
    sketch_way("highway=x", zigzag->str);
    sketch_way("", format("%s,10 10,0 10,0 0", zigzag->str));
    for (int32_t i = 0; i < 1600; i++)
        g_string_append_printf(members, " inner=%d",
                               sketch_box("", 1 + i % 40 * 0.2, 1 + floor(i / 40.0) * 0.2,
                                          1.1 + i % 40 * 0.2, 1.1 + floor(i / 40.0) * 0.2));
    sketch_multipolygon("natural=water", members->str);
    sketch_build(PLAIN_STYLE);
    assert_near(dump_layer("sketch.obcm", "road").length, 500.1, 1);
    assert_near(dump_layer("sketch.obcm", "water").area, 100.5 - 16, 0.1);
}

static const char *const EXTRACTS[] = {
    "osm/aachen.osm.pbf",
    "osm/andorra.osm.pbf",
    "osm/copenhagen.osm.pbf",
    "osm/editor-save.osm",
    "osm/liechtenstein.osm.pbf",
    "osm/london-city.osm.pbf",
    "osm/malta.osm.pbf",
    "osm/monaco-lz4.osm.pbf",
    "osm/moscow.osm.pbf",
    "osm/san-francisco-downtown.osm.pbf",
    "osm/santa-maria.osm.gz",
    "osm/taipei-overpass.osm",
    "osm/volos.osm",
    "sample/helsinki.osm.pbf",
};

static void pick_feature(void *context, const obc_candidate *candidate)
{
    obc_point *chosen = context;
    if (random_in(0, chosen[1].x++) == 0)
        chosen[0] = obc_box_centre(candidate->box);
}

/* Views are centred on random features, so that they gather where the map is dense, and are at the
 * coarse end of each level, where it is fullest. */
DATA_TEST_EACH(the_default_style_fits_the_panels_budget, EXTRACTS)
{
    static obc_renderer renderer;
    run(format(
        "obcm-build --no-routing \"$OBC_DATA\"/%s -o map.obcm && obcm-build --check map.obcm",
        EXTRACTS[_i]));
    const obc_scene *scene = &map_load("map.obcm")->map.scene;
    const frame panel = frame_new(240, 320);
    for (uint32_t lod = 1; lod < scene->lod_count; lod++) {
        for (size_t i = 0; i < 30; i++) {
            obc_point chosen[2] = {obc_box_centre(scene->bounds), {0, 0}};
            scene->visit(
                scene->source,
                &(obc_query){lod, obc_region_from_box(scene->bounds), pick_feature, chosen},
                &(obc_faults){0});
            const obc_camera camera = camera_at(chosen[0].y / 1e6, chosen[0].x / 1e6,
                                                scene->lod_max_mpp[lod], random_in(0, 359), &panel);
            ck_assert_int_eq(obc_render_begin(&renderer, scene, &camera, OBC_MODE_BUDGET), OBC_OK);
            require(renderer.stats.features_dropped == 0, "%u dropped at %d, %d in level %u",
                    renderer.stats.features_dropped, chosen[0].y, chosen[0].x, lod);
        }
    }
}
