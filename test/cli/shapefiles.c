#include <shapefil.h>

#include "support/sketch.h"

typedef struct {
    int type;
    int part_count;
    int starts[3];
    int point_count;
    double x[15];
    double y[15];
    const char *name;
} record;

/* A square, a hole wound the same way, and an island far off: 36 - 16 + 1. */
static const record LAKE = {SHPT_POLYGON,
                            3,
                            {0, 5, 10},
                            15,
                            {1, 5, 5, 1, 1, 0, 6, 6, 0, 0, 8, 9, 9, 8, 8},
                            {1, 1, 5, 5, 1, 0, 0, 6, 6, 0, 8, 8, 9, 9, 8},
                            "lake"};

static void write_shapefile(const char *stem, const record *records, int count, double scale)
{
    SHPHandle shapes = SHPCreate(stem, records[0].type);
    DBFHandle table = DBFCreateEx(stem, NULL);
    DBFAddField(table, "name", FTString, 20, 0);
    DBFAddField(table, "rank", FTDouble, 10, 3);
    for (int i = 0; i < count; i++) {
        record scaled = records[i];
        for (int j = 0; j < scaled.point_count; j++) {
            scaled.x[j] *= scale;
            scaled.y[j] *= scale;
        }
        SHPObject *object =
            SHPCreateObject(scaled.type, -1, scaled.part_count, scaled.starts, NULL,
                            scaled.point_count, scaled.x, scaled.y, scaled.x, scaled.y);
        SHPWriteObject(shapes, -1, object);
        SHPDestroyObject(object);
        DBFWriteStringAttribute(table, i, 0, scaled.name);
        DBFWriteDoubleAttribute(table, i, 1, 5);
        DBFMarkRecordDeleted(table, i, g_str_equal(scaled.name, "deleted"));
    }
    SHPClose(shapes);
    DBFClose(table);
}

static void write_style(const char *match)
{
    write_text("style.json",
               format("{'layers': [{'name': 'a', 'match': %s, 'geometry': 'area', 'color': '#000'},"
                      "{'name': 'l', 'match': %s, 'geometry': 'line', 'color': '#000'}]}",
                      match, match));
}

static const char *const PACKAGINGS[] = {
    "obcm-build lakes.shp",
    "obcm-build lakes.*",
    "mkdir -p all/inner && mv lakes.* all/inner && touch all/._x.shp && obcm-build all/",
    "for e in shp dbf; do mv lakes.$e lakes.${e^^}; done; mv lakes.shx LAKES.Shx; obcm-build "
    "lakes.SHP",
    "mkdir -p d __MACOSX tmp && mv lakes.* d && touch __MACOSX/._lakes.shp && zip -qr A.ZIP d "
    "__MACOSX && TMPDIR=$PWD/tmp obcm-build A.ZIP",
};

TEST_EACH(a_shapefile_is_read_from_a_file_a_folder_or_a_zip, PACKAGINGS)
{
    write_shapefile("lakes", &LAKE, 1, 1e-3);
    write_style("{'@layer': 'lakes', 'name': 'lake', 'rank': '5'}");
    run(format("%s --style style.json -o map.obcm", PACKAGINGS[_i]));
    assert_near(dump_layer("map.obcm", "a").area, 21, 0.05);
    ck_assert_str_eq(run("find . -name '.obc*'"), "");
}

static const int LINE_TYPES[] = {SHPT_ARC, SHPT_ARCZ, SHPT_ARCM};

TEST_EACH(parts_stay_apart_and_null_and_deleted_records_are_skipped, LINE_TYPES)
{
    const record records[] = {
        {LINE_TYPES[_i], 2, {0, 2}, 4, {0, 1, 5, 5}, {0, 0, 0, 2}, "two parts"},
        {SHPT_NULL, 0, {0}, 0, {0}, {0}, "null"},
        {LINE_TYPES[_i], 1, {0}, 2, {0, 4}, {1, 1}, "deleted"},
    };
    write_shapefile("lines", records, 3, 1e-3);
    write_style("{}");
    run("obcm-build lines.shp --style style.json");
    assert_near(dump_layer("lines.obcm", "l").length, 3, 0.01);
}

TEST(metres_need_a_prj_or_crs)
{
    write_shapefile("lakes", &LAKE, 1, 111.3195);
    write_style("{}");
    refuse(1, "is not in degrees, and there is no .prj file; name its coordinate system with --crs",
           "obcm-build lakes.shp --style style.json");
    refuse(2, "not a coordinate system", "obcm-build lakes.shp --style style.json --crs EPSG:1");
    run("obcm-build lakes.shp --style style.json --crs EPSG:3857");
    assert_near(dump_layer("lakes.obcm", "a").area, 21, 0.05);

    /* This zone's false origin is on the equator, 4.4887 degrees west of its meridian. */
    write_text("lakes.prj", "\xEF\xBB\xBFPROJCS['WGS_1984_UTM_Zone_31N',GEOGCS['GCS_WGS_1984',"
                            "DATUM['D_WGS_1984',SPHEROID['WGS_1984',"
                            "6378137.0,298.257223563]],PRIMEM['Greenwich',0.0],UNIT['Degree',0."
                            "0174532925199433]],PROJECTION["
                            "'Transverse_Mercator'],PARAMETER['False_Easting',500000.0],PARAMETER['"
                            "False_Northing',0.0],PARAMETER["
                            "'Central_Meridian',3.0],PARAMETER['Scale_Factor',0.9996],PARAMETER['"
                            "Latitude_Of_Origin',0.0],UNIT['Meter',1.0]]\r\n");
    assert_has(run("obcm-build lakes.shp --style style.json && obcm-build --info lakes.obcm"),
               "longitude -1.4887 to");
    refuse(1, ".prj file is not understood",
           "echo 'PROJCS[' >lakes.prj; obcm-build lakes.shp --style style.json");
}

/* In a Mercator centred on 180 degrees, with vertices on that meridian. */
TEST(a_reprojected_shape_may_cross_the_180th_meridian)
{
    const record island = {SHPT_POLYGON,          1,       {0}, 7, {-3, 0, 3, 3, 0, -3, -3},
                           {0, 0, 0, 2, 2, 2, 0}, "island"};
    write_shapefile("island", &island, 1, 111.3195);
    write_style("{}");
    run("obcm-build island.shp --style style.json --crs '+proj=merc +lon_0=180 +a=6378137 "
        "+b=6378137'");
    assert_near(dump_layer("island.obcm", "a").area, 12, 0.05);
}

static const char *const ENCODINGS[][4] = {
    {"S\xE3o", "São", "", ""},
    {"S\xC3\xA3o", "São", "UTF-8\r\n", ""},
    {"S\xC3\xA3o\xC3", "São", "65001", ""},
    {"\xC6\xF3\xEA", "Жук", "ANSI 1251", ""},
    {"\xA3\xF3\x64\xBC", "Łódź", "88592", ""},
    {"\xA3\xF3\x64\xBC", "Łódź", "28592", ""},
    {"S\xE3o", "São", "Windows 1252", ""},
    {"S\xC3\xA3o", "São", "1252", "--encoding utf-8"},
};

TEST_EACH(text_is_converted_from_its_encoding, ENCODINGS)
{
    record lake = LAKE;
    lake.name = ENCODINGS[_i][0];
    write_shapefile("lakes", &lake, 1, 1e-3);
    if (ENCODINGS[_i][2][0])
        write_text("lakes.cpg", ENCODINGS[_i][2]);
    write_style(format("{'name': '%s'}", ENCODINGS[_i][1]));
    run(format("obcm-build lakes.shp --style style.json %s", ENCODINGS[_i][3]));
}

TEST(text_in_another_encoding_than_declared_is_a_warning)
{
    record lake = LAKE;
    lake.name = "S\xE3o Paulo";
    write_shapefile("lakes", &lake, 1, 1e-3);
    write_text("lakes.cpg", "UTF-8");
    write_style("{}");
    assert_has(shell("obcm-build lakes.shp --style style.json").err,
               "not in its declared encoding");
    refuse(2, "a code such as EPSG:3857", "obcm-build lakes.shp --style style.json --crs WGS");
}

static const char *const DAMAGE[][2] = {
    {"rm lakes.shx", "no .shx file"},
    {"truncate -s -9 lakes.shp", "shape 0 is damaged or truncated"},
    {"truncate -s 50 lakes.shx", "damaged or truncated"},
    {"truncate -s -9 lakes.dbf", ".dbf file is truncated"},
    {"echo Klingon >lakes.cpg", "--encoding"},
    {"true", "the commonest tags are @layer=lakes (1), name=lake (1)"},
};

TEST_EACH(a_bad_shapefile_is_named, DAMAGE)
{
    write_shapefile("lakes", &LAKE, 1, 1e-3);
    refuse(1, DAMAGE[_i][1], format("%s; obcm-build lakes.shp", DAMAGE[_i][0]));
}

TEST(an_empty_result_is_blamed_on_its_true_cause)
{
    write_shapefile("shops", &(record){SHPT_POINT, 0, {0}, 1, {3}, {4}, "shop"}, 1, 1);
    refuse(1, "the commonest tags are @layer=shops (1), name=shop (1), rank=5 (1); see them all",
           "obcm-build shops.shp");
    write_text("shops.osm", "<osm><node id='1' lat='1' lon='1'><tag k='a' v='b'/></node></osm>");
    refuse(1, "the commonest tags are a=b (1); see them all", "obcm-build shops.osm");

    write_shapefile("lakes", &LAKE, 1, 1);
    write_style("{}");
    refuse(1, "the data is at latitude 0.0000 to 9.0000",
           "obcm-build lakes.shp --style style.json --bbox 20,20,21,21");

    record surface = LAKE;
    surface.type = SHPT_MULTIPATCH;
    write_shapefile("roofs", &surface, 1, 1);
    assert_has(shell("obcm-build roofs.shp --style style.json").err, "are 3D surfaces");
}

DATA_TEST(real_shapefiles_build)
{
    run("obcm-build \"$OBC_DATA\"/shp/geofabrik-malta && obcm-build "
        "\"$OBC_DATA\"/shp/natural-earth --style world");
    ck_assert_uint_gt(dump_layer("geofabrik-malta.obcm --lod 4", "primary").count, 50);
    const layer_dump land = dump_layer("natural-earth.obcm --lod 0", "land");
    ck_assert(covers(land, 10000, 50000) && covers(land, 0, -85000) &&
              !covers(land, -30000, 30000));
    write_text(
        "fiji.gpx",
        "<gpx><rte><rtept lat='-16.8' lon='179.9'/><rtept lat='-16.8' lon='-179.9'/></rte></gpx>");
    run("obcm-build \"$OBC_DATA\"/shp/natural-earth/ne_50m_{land,ocean}.shp --style world --around "
        "fiji.gpx -o fiji.obcm && obcm-build --check fiji.obcm --route fiji.gpx");
    refuse(1, "--style world", "obcm-build \"$OBC_DATA\"/shp/natural-earth/ne_50m_land.shp");

    write_style("{'NM_BAIR': 'Jardim Atlântico'}");
    run("obcm-build \"$OBC_DATA\"/shp/latin1-olinda --style style.json");
    write_style("{}");
    run("obcm-build \"$OBC_DATA\"/shp/z-and-m/storms_xyzm_feature.shp --style style.json");
    refuse(1, "--crs", "obcm-build \"$OBC_DATA\"/shp/z-and-m/brklinz.shp --style style.json");
}
