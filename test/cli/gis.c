/* The formats that GDAL reads. ogr2ogr and gdalwarp make the files, as they would for a user. */
#include "host/files/map_file.h"
#include "support/harness.h"

static const char SITE[] =
    "{'type': 'FeatureCollection', 'features': ["
    "{'type': 'Feature', 'properties': {'a long column of names': 'Öd'}, 'geometry': {'type': "
    "'Polygon', 'coordinates': ["
    "[[6.0, 50.0], [6.02, 50.0], [6.02, 50.01], [6.0, 50.01], [6.0, 50.0]], [[6.001, 50.001], "
    "[6.003, 50.001], [6.003, 50.003], [6.001, 50.001]]]}},"
    "{'type': 'Feature', 'properties': {'a long column of names': 'Weg'}, 'geometry': {'type': "
    "'LineString', 'coordinates': [[6.0, 50.013], [6.02, 50.015]]}},"
    "{'type': 'Feature', 'properties': {'a long column of names': 'Baum'}, 'geometry': {'type': "
    "'GeometryCollection', 'geometries': ["
    "{'type': 'Point', 'coordinates': [6.01, 50.018]}, {'type': 'LineString', 'coordinates': "
    "[[6.0, 50.02], [6.001, 50.02]]}]}}]}";

static const char *picture_of(const char *input)
{
    return run(format(
        "obcm-build -q %s --style plain -o m.obcm && obc-render -q m.obcm --size 500x600 --no-png",
        input));
}

TEST(mixed_geometry_is_the_same_map_in_every_format_and_coordinate_system)
{
    write_text("site.geojson", SITE);
    run("ogr2ogr site.gpkg site.geojson -t_srs EPSG:25832 && ogr2ogr site.fgb site.geojson -t_srs "
        "EPSG:3035 && "
        "ogr2ogr -f LIBKML -dsco NameField=x site.kml site.geojson -sql 'SELECT \"a long column of "
        "names\" AS name FROM site' 2>/dev/null && zip -q site.kmz site.kml && "
        "ogr2ogr site.csv site.geojson -lco GEOMETRY=AS_WKT && gzip -k site.geojson");
    const char *expected = picture_of("site.geojson");
    const char *stats = run("obc-render -q m.obcm --size 500x600 --no-png --stats -");
    assert_has(stats, "\"Öd\"");
    assert_has(stats, "\"Weg\"");
    assert_has(stats, "\"Baum\"");
    ck_assert_double_eq(number(parse_json(stats), "features_drawn"), 3);
    static const char *const others[] = {"site.gpkg", "site.fgb",        "site.kmz",
                                         "site.csv",  "site.geojson.gz", "- <site.fgb"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        require(g_str_equal(picture_of(others[i]), expected), "%s differs", others[i]);
}

DATA_TEST(a_real_shapefile_gives_the_same_picture_after_conversion)
{
    run("ogr2ogr o.geojson \"$OBC_DATA\"/shp/latin1-olinda/olinda1.shp -t_srs EPSG:4326 && ogr2ogr "
        "o.gpkg o.geojson -t_srs EPSG:31985 && "
        "ogr2ogr o.fgb o.geojson && ogr2ogr -lco ENCODING=UTF-8 o.shp o.geojson 2>/dev/null");
    const char *expected = picture_of("o.shp");
    ck_assert_str_eq(picture_of("o.geojson"), expected);
    ck_assert_str_eq(picture_of("o.gpkg"), expected);
    ck_assert_str_eq(picture_of("o.fgb"), expected);
}

TEST(areas_or_a_style_make_a_map_and_lines_alone_a_route)
{
    write_text("site.geojson", SITE);
    write_text("way.geojson", "{'type': 'LineString', 'coordinates': [[6, 50], [6.1, 50]]}");
    refuse(1, "--style plain", "obcm-build site.geojson");
    ck_assert_str_eq(
        run("obcm-build -q way.geojson && obcm-build -q way.geojson --style plain && ls way.obc?"),
        "way.obcm\nway.obcr\n");
}

TEST(each_layer_has_a_colour_of_its_own)
{
    write_text("a.csv", "lat,lon\n50,6\n");
    write_text("b.csv", "lat,lon\n50.1,6\n");
    const char *dump =
        run("obcm-build -q a.csv b.csv --style plain -o m.obcm && obcm-build --dump m.obcm");
    assert_has(dump, "points-1");
    assert_has(dump, "points-2");
}

#define CLEAN_TABLE "name,lat,lon\nAachen,50.77,-6.08\nKöln,50.93,6.96\n"

static const char *const SAVED_TABLES[] = {
    "\xEF\xBB\xBFName;Latitude;Longitude\r\nAachen;50,77;−6,08\r\n;;\r\n\r\nKöln;50,93;6,96\r\n;;",
    "sep=;\nOur towns;;\n\n;;\nLONG; LAT ;name\n-6.08°; 50.77 "
    ";Aachen\n6.96;50.93;Köln\nNA;NA;Bonn\n",
    "stop_name\tstop_lat\tstop_lon\nAachen\t50.77\t-6.08\nKöln\t50.93\t6.96\n",
    "'title','decimalLatitude','decimalLongitude',plate\n'Aachen','50,77','-6,08',,\nKöln,50.93,6."
    "96\n",
};

TEST_EACH(a_table_as_a_spreadsheet_saves_it_is_the_clean_one, SAVED_TABLES)
{
    write_text("a.csv", CLEAN_TABLE);
    const char *expected = picture_of("a.csv");
    write_text("a.csv", SAVED_TABLES[_i]);
    ck_assert_str_eq(picture_of("a.csv"), expected);
}

TEST(another_encoding_or_coordinate_system_is_taken_once_it_is_named)
{
    write_text("a.csv", CLEAN_TABLE);
    const char *expected = picture_of("a.csv");
    run("iconv -t CP1252 -f UTF-8 a.csv >b.csv && ogr2ogr c.csv a.csv -oo X_POSSIBLE_NAMES=lon -oo "
        "Y_POSSIBLE_NAMES=lat -select name "
        "-s_srs EPSG:4326 -t_srs EPSG:3857 -lco GEOMETRY=AS_XY");
    refuse(1, "b.csv: is not UTF-8 text", "obcm-build b.csv --style plain");
    refuse(1, "is not in degrees", "obcm-build c.csv --style plain");
    ck_assert_str_eq(picture_of("b.csv --encoding CP1252"), expected);
    ck_assert_str_eq(picture_of("c.csv --crs 3857"), expected);
}

static const struct {
    const char *make;
    const char *message;
} BAD_FILES[] = {
    {"printf 'name,lat,lon\\nA,50,77,6,08\\n' >bad.csv", "row 2 has more fields"},
    {"printf 'lat,lon\\n50,6\\n50 N,6\\n' >bad.csv", "row 3: \"lat\" must be a decimal number"},
    {"printf 'name,city\\nA,B\\n' >bad.csv", "it has \"name\", \"city\""},
    {"printf 'lat_1,lon_1,lat_2,lon_2\\n1,2,3,4\\n' >bad.csv", "both \"lat_1\" and \"lat_2\""},
    {"printf 'lat,lon,name\\n1,2,\"A' >bad.csv", "a quote is never closed"},
    {"head -c 400 site.geojson >bad.geojson", "damaged or truncated"},
    {"ogr2ogr a.gpkg site.geojson; head -c 30000 a.gpkg >bad.gpkg", "damaged or truncated"},
    {"ogr2ogr a.fgb site.geojson; head -c -30 a.fgb >bad.fgb", "truncated"},
    {"ogr2ogr a.kml site.geojson; head -c -90 a.kml >bad.kml", "damaged or truncated"},
    {"ogr2ogr a.fgb site.geojson -t_srs EPSG:25832; ogr2ogr bad.gpkg a.fgb -a_srs NONE",
     "names no coordinate system"},
    {"ogr2ogr bad.gpkg site.geojson -where 1=0", "its layer \"site\" is empty"},
    {"gdal_create -outsize 9 9 -bands 3 -a_srs EPSG:4326 -a_ullr 6 51 7 50 bad.tif",
     "is a picture"},
    {"gdal_create -outsize 9 9 -ot Int16 -a_ullr 6 51 7 50 bad.tif", "names no coordinate system"},
    {"gdal_create -outsize 900 900 -ot Int16 -burn 5 -a_srs EPSG:4326 -a_ullr 6 50.1 6.1 50 a.tif; "
     "head -c 90000 a.tif >bad.tif",
     "truncated"},
};

TEST_EACH(a_bad_file_is_named_with_its_cause, BAD_FILES)
{
    write_text("site.geojson", SITE);
    run(BAD_FILES[_i].make);
    const result built = shell("obcm-build bad.* --style plain -o m.obcm");
    ck_assert_int_eq(built.status, 1);
    assert_has(built.err, "bad.");
    assert_has(built.err, BAD_FILES[_i].message);
    ck_assert(!exists("m.obcm"));
}

/* Opening the pipe would hang, and so would waiting for the server, which never answers. */
TEST(no_input_leads_gdal_to_another_file_or_to_a_url)
{
    write_text("site.geojson", SITE);
    write_text(
        "trap.py",
        "import json, os, socket, sqlite3, subprocess\n"
        "server = socket.create_server(('127.0.0.1', 0))\n"
        "url = 'http://127.0.0.1:%d/a' % server.getsockname()[1]\n"
        "os.mkfifo('pipe.csv')\n"
        "pipe = os.path.abspath('pipe.csv')\n"
        "site = json.load(open('site.geojson'))\n"
        "for i, crs in enumerate([('link', {'href': url}), ('url', {'url': url}), ('name', "
        "{'name': url}), ('name', {'name': pipe}), ('name', {'name': '+init=' + pipe + ':1'}), "
        "('name', {'name': '+proj=longlat +ellps=bessel +nadgrids=' + pipe})]):\n"
        "    json.dump({**site, 'crs': {'type': crs[0], 'properties': crs[1]}}, "
        "open(f'in-{i}.geojson', 'w'))\n"
        "open('in-6.geojson', 'w').write(f'<OGRVRTDataSource><OGRVRTLayer "
        "name=pipe><SrcDataSource>{pipe}</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>')\n"
        "open('in-7.kml', "
        "'w').write(f'<kml><Document><NetworkLink><Link><href>{url}</href></Link></"
        "NetworkLink><Placemark><styleUrl>{pipe}#a</styleUrl><Point><coordinates>1,2</"
        "coordinates></Point></Placemark></Document></kml>')\n"
        "for module in 'VirtualText', 'VirtualOGR':\n"
        "    subprocess.run(['ogr2ogr', f'in-{module}.gpkg', 'site.geojson'], check=True)\n"
        "    with sqlite3.connect(f'in-{module}.gpkg') as base:\n"
        "        base.execute('PRAGMA writable_schema = ON')\n"
        "        base.execute('UPDATE sqlite_master SET rootpage = 0, sql = ? WHERE name = ?', "
        "(f'CREATE VIRTUAL TABLE site USING {module}({pipe!r}, CP1252)', 'site'))\n"
        "for name in sorted(n for n in os.listdir() if n.startswith('in-')):\n"
        "    print(name, subprocess.run(['obcm-build', name, '--style', 'plain'], "
        "timeout=20).returncode)\n"
        "server.setblocking(False)\n"
        "try: server.accept()\n"
        "except BlockingIOError: print('nobody called')\n");
    const char *report = run("python3 trap.py");
    assert_has(report, "in-7.kml 0");
    assert_has(report, "in-VirtualText.gpkg 1");
    assert_has(report, "nobody called");
}

TEST(only_these_formats_need_gdal_and_the_message_names_its_package)
{
    write_text("a.csv", CLEAN_TABLE);
    refuse(1, "install the package gdal-bin", "OBC_GDAL=absent.so obcm-build a.csv");
    ck_assert_str_eq(shell("LD_DEBUG=libs obcm-build -q \"$ROOT\"/examples/helsinki.osm.pbf "
                           "--no-routing 2>&1 | grep -c gdal")
                         .out,
                     "0\n");
}

/* The ground rises by a metre for every ten to the east, in two files that meet inside one degree.
 */
TEST(heights_come_from_projected_files_in_feet_where_they_belong)
{
    run("for part in 0 1; do awk -v part=$part 'BEGIN { print \"ncols 100\\nnrows "
        "100\\nxllcorner\", 500000 + 3000 * part, \"\\nyllcorner 5540000\\ncellsize 30\";"
        "for (i = 0; i < 10000; i++) print (i % 100 + 0.5 + 100 * part) * 3 / 0.3048 }' >$part.asc "
        "&& "
        "gdal_translate -q -a_srs EPSG:32632+8228 $part.asc $part.tif; done; obcm-build -q 0.tif "
        "1.tif -o m.obcm");
    g_autoptr(obc_map_file) file = obc_map_file_open("m.obcm", NULL);
    for (int east_m = 300; east_m < 6000; east_m += 1350) {
        const char *degrees = run(format(
            "echo %d 5541500 | gdaltransform -s_srs EPSG:32632 -t_srs EPSG:4326", 500000 + east_m));
        char *rest = NULL;
        const double lon = g_ascii_strtod(degrees, &rest);
        int32_t height_cm = 0;
        obcm_height_at(
            &file->map,
            (obc_point){(int32_t)(lon * 1e6), (int32_t)(g_ascii_strtod(rest, NULL) * 1e6)},
            &height_cm);
        assert_near(height_cm, east_m * 10, 160);
    }
    assert_near(file->scene->bounds.min.x, 9000000, 100);
}

DATA_TEST(a_geotiff_of_an_srtm_tile_draws_as_the_tile_does)
{
    run("unzip -q \"$OBC_DATA\"/dem/N43E007.hgt.zip && gdal_translate -q -co COMPRESS=DEFLATE -ot "
        "Float32 N43E007.hgt a.tif");
    ck_assert_str_eq(picture_of("\"$OBC_DATA\"/osm/monaco.osm.pbf a.tif"),
                     picture_of("\"$OBC_DATA\"/osm/monaco.osm.pbf N43E007.hgt"));
}
