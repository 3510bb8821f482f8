#include "support/hills.h"
#include "support/pictures.h"
#include "support/sketch.h"

#define EVERY_100_M                                                                                \
    "{'lods': [{'max_mpp': null, 'detail_mpp': 5}], 'layers': [{'name': 'contour', 'geometry': "   \
    "'line', 'color': '#000', 'label': 'ele',"                                                     \
    "'match': {'contour': 'elevation', 'ele': {'multiple_of': 100}}}]}"

/* A cone of 450 m, on the border of two tiles, whose contours are circles 10 units apart. */
static double cone_m(double x, double y)
{
    return fmax(450 - 10 * hypot(x, y + 500), 20);
}

static double holed_cone_m(double x, double y)
{
    return x > 20 && fabs(y + 500) < 5 ? (double)NAN : cone_m(x, y);
}

static const int SIDES[] = {1201, 1801, 3601};

TEST_EACH(contours_cross_a_tiles_border_at_every_resolution, SIDES)
{
    write_text("style.json", EVERY_100_M);
    write_tile("s01w001.HGT", -1, -1, SIDES[_i], cone_m);
    write_tile("S01E000.hgt", 0, -1, SIDES[_i], cone_m);
    run("zip -qm1 east.zip S01E000.hgt && obcm-build -q s01w001.HGT east.zip --style style.json "
        "--bbox -0.1,-0.6,0.1,-0.4 -o cone.obcm");
    const layer_dump lines = dump_layer("cone.obcm", "contour");
    assert_near(lines.length, 2 * G_PI * (5 + 15 + 25 + 35), 3);
    const GEOSGeometry *joined = keep_geometry(GEOSLineMerge_r(test_geos(), lines.all));
    ck_assert_int_eq(GEOSGetNumGeometries_r(test_geos(), joined), 4);
    ck_assert_int_eq(GEOSisClosed_r(test_geos(), joined), 1);
    assert_has(
        label_texts(shoot("cone.obcm", "'lat': -0.5, 'lon': 0, 'mpp': 10, 'size': [500, 500]")),
        "300;");
}

TEST(a_void_leaves_a_gap_and_no_cliff)
{
    write_text("style.json", EVERY_100_M);
    write_tile("S01E000.hgt", 0, -1, 1201, holed_cone_m);
    run("gzip -1 S01E000.hgt && obcm-build -q S01E000.hgt.gz --style style.json");
    assert_near(dump_layer("S01E000.obcm", "contour").length, G_PI * (5 + 15 + 25 + 35) - 2 * 11,
                3);
}

static double depression_m(double x, double y)
{
    return fmin(10 * hypot(x - 500, y + 500) - 250, 40);
}

static double noisy_shore_m(double x, double y)
{
    return x < 500 ? 3 * sin(x * 3) * sin(y * 2) : x - 500;
}

TEST(land_below_the_sea_has_contours_and_a_noisy_shore_has_none)
{
    write_text("style.json", EVERY_100_M);
    const char *build =
        "obcm-build -q S01E000.hgt --style style.json --bbox 0.45,-0.55,0.55,-0.45 && "
        "obcm-build --dump S01E000.obcm | grep -o 'ele.:[-0-9]*' | cut -d: -f2 | sort -nu | xargs";
    write_tile("S01E000.hgt", 0, -1, 1201, depression_m);
    ck_assert_str_eq(run(build), "-200 -100 0\n");
    assert_near(dump_layer("S01E000.obcm", "contour").length, 2 * G_PI * (5 + 15 + 25), 25);
    write_tile("S01E000.hgt", 0, -1, 1201, noisy_shore_m);
    ck_assert_str_eq(run(build), "\n");
}

TEST(tiles_of_different_resolutions_meet_without_a_gap_or_a_step)
{
    write_text("style.json", EVERY_100_M);
    write_tile("S01W001.hgt", -1, -1, 1201, cone_m);
    write_tile("S01E000.hgt", 0, -1, 3601, cone_m);
    run("obcm-build -q *.hgt --style style.json --bbox -0.05,-0.55,0.05,-0.45 -o cone.obcm");
    const layer_dump lines = dump_layer("cone.obcm", "contour");
    assert_near(lines.length, 2 * G_PI * (5 + 15 + 25 + 35), 3);
    const GEOSGeometry *joined = keep_geometry(GEOSLineMerge_r(test_geos(), lines.all));
    ck_assert(GEOSGetNumGeometries_r(test_geos(), joined) == 4 &&
              GEOSisClosed_r(test_geos(), joined) == 1);
}

TEST(upstreams_format_gets_the_contours_as_lines)
{
    write_text("style.json", EVERY_100_M);
    write_tile("S01E000.hgt", 0, -1, 1201, cone_m);
    run("obcm-build -q S01E000.hgt --style style.json --bbox 0,-0.55,0.05,-0.45 --format "
        "upstream-20 && "
        "obcm-build --info S01E000.obcm --json >info.json");
    const cJSON *layer = member(parse_json(read_bytes("info.json", NULL)), "layers")->child;
    assert_near(dump_layer("S01E000.obcm", member(layer, "name")->valuestring).length,
                G_PI * (5 + 15 + 25 + 35), 3);
}

TEST(a_tile_that_is_wrong_is_named)
{
    sketch_begin("0 -510 10 -500");
    sketch_way("highway=primary", "1 -505, 9 -505");
    sketch_write("town.osm");
    write_tile("S01E000.hgt", 0, -1, 1201, cone_m);
    run("cp S01E000.hgt N42E001.hgt && cp S01E000.hgt heights.hgt && mkdir short && head -c 1000 "
        "S01E000.hgt >short/S01E000.hgt");
    assert_has(run("obcm-build -q town.osm S01E000.hgt N42E001.hgt 2>&1"),
               "N42E001.hgt: this elevation tile lies outside the map");
    assert_has(run("obcm-build --info town.obcm"), "Heights from SRTM");
    refuse(1, "short/S01E000.hgt: has 1000 bytes", "obcm-build town.osm short");
    refuse(1, "heights.hgt: only its name says where", "obcm-build town.osm heights.hgt");
    assert_has(run("obcm-build -q town.osm S01E000.hgt " PLAIN_STYLE " 2>&1"),
               "no layer matches contour=elevation");
}

static const struct {
    const char *street; /* the tile that is given covers 0 to 1000, and -1000 to 0 */
    const char *options;
    const char *missing;
} TILE_GAPS[] = {
    {"10 -500, -10 -500", "town.osm", "tile S01W001\n"},
    {"10 -500, 1010 -500, 1010 10", "town.osm", "tiles S01E001, N00E001\n"},
    {"10 -500, 1000 -500", "town.osm", NULL},
    {"10 -500, -10 -500", "town.osm --bbox 0.001,-0.6,0.1,-0.4", NULL},
    {"10 -500, 20 -500", "town.osm --bbox -3,-3,3,3", NULL},
    {"10 -500, 20 -500", "--bbox -0.1,-1,0.1,0", "tile S01W001\n"},
    {"10 -500, 20 -500", "", NULL},
};

TEST_EACH(a_missing_tile_is_named_if_the_map_has_land_there, TILE_GAPS)
{
    sketch_begin(NULL);
    sketch_way("highway=primary", "5 -520, 5 -480");
    sketch_way("highway=primary", TILE_GAPS[_i].street);
    sketch_write("town.osm");
    write_tile("S01E000.hgt", 0, -1, 1201, cone_m);
    const char *warnings =
        run(format("obcm-build -q S01E000.hgt %s -o a.obcm 2>&1", TILE_GAPS[_i].options));
    if (TILE_GAPS[_i].missing)
        assert_has(warnings, format("add the elevation %s", TILE_GAPS[_i].missing));
    else
        ck_assert_str_eq(warnings, "");
}

static double share_beyond(double cells, const GEOSGeometry *from, const GEOSGeometry *to,
                           const GEOSGeometry *within)
{
    GEOSContextHandle_t context = test_geos();
    const GEOSPreparedGeometry *index = GEOSPrepare_r(context, to);
    const GEOSGeometry *points = keep_geometry(GEOSGeom_extractUniquePoints_r(
        context, keep_geometry(GEOSIntersection_r(context, from, within))));
    double beyond = 0;
    ck_assert_int_gt(GEOSGetNumGeometries_r(context, points), 5000);
    for (int i = 0; i < GEOSGetNumGeometries_r(context, points); i++) {
        double distance = 0;
        GEOSPreparedDistance_r(context, index, GEOSGetGeometryN_r(context, points, i), &distance);
        beyond += distance > cells / 1200;
    }
    GEOSPreparedGeom_destroy_r(context, index);
    return beyond / GEOSGetNumGeometries_r(context, points);
}

static void add_lines(const cJSON *features, GString *text)
{
    for (const cJSON *feature = features->child; feature; feature = feature->next) {
        const cJSON *line = member(member(feature, "geometry"), "coordinates");
        obc_box box = obc_box_empty();
        for (const cJSON *point = line->child; point; point = point->next)
            box = obc_box_add(box, (obc_point){(int32_t)(point->child->valuedouble * 1e6),
                                               (int32_t)(point->child->next->valuedouble * 1e6)});
        /* A sample that only just reaches a height gives a ring too small to draw. */
        if (box.max.x - box.min.x + box.max.y - box.min.y < 400)
            continue;
        g_autofree char *printed = cJSON_PrintUnformatted(line);
        g_string_append_printf(text, "%s%s", text->len > 0 ? "," : "", printed);
    }
}

static GEOSGeometry *lines_from(const char *command)
{
    g_autoptr(GString) text = g_string_new(NULL);
    add_lines(member(parse_json(run(command)), "features"), text);
    GEOSGeoJSONReader *reader = GEOSGeoJSONReader_create_r(test_geos());
    GEOSGeometry *lines = GEOSGeoJSONReader_readGeometry_r(
        test_geos(), reader,
        format("{\"type\":\"MultiLineString\",\"coordinates\":[%s]}", text->str));
    GEOSGeoJSONReader_destroy_r(test_geos(), reader);
    return keep_geometry(lines);
}

DATA_TEST(andorras_contours_agree_with_gdals_to_within_a_cell)
{
    write_text("style.json", EVERY_100_M);
    run("obcm-build -q \"$OBC_DATA\"/dem/N42E001.hgt.zip --style style.json --bbox "
        "1.41,42.42,1.79,42.66 -o map.obcm && "
        "gdal_translate -q -projwin 1.41 42.66 1.79 42.42 "
        "/vsizip/\"$OBC_DATA\"/dem/N42E001.hgt.zip/N42E001.hgt part.tif && "
        "gdal_contour -q -i 100 -f GeoJSON part.tif gdal.json");
    const GEOSGeometry *ours = lines_from("obcm-build --dump map.obcm");
    const GEOSGeometry *theirs = lines_from("cat gdal.json");
    const GEOSGeometry *inner =
        keep_geometry(GEOSGeom_createRectangle_r(test_geos(), 1.42, 42.43, 1.78, 42.65));
    ck_assert_double_eq(share_beyond(1, ours, theirs, inner), 0);

    /* Smoothing takes the smallest rings off the summits. */
    ck_assert_double_lt(share_beyond(1, theirs, ours, inner), 0.01);
    ck_assert_double_lt(share_beyond(2, theirs, ours, inner), 0.005);
}

TEST(a_damaged_tile_in_a_folder_is_not_passed_over)
{
    sketch_begin(NULL);
    sketch_box("natural=water", 0, 0, 1, 1);
    sketch_write("sketch.osm");
    refuse(1, "N00E000.hgt.zip: cannot be unpacked",
           "mkdir dem; echo PK >dem/N00E000.hgt.zip; obcm-build -q sketch.osm dem");
}
