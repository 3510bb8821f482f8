/* Web Mercator, tiles and posters, against the formula and against GDAL. */
#include "support/pictures.h"

static void build_sample(void)
{
    run("python3 \"$ROOT\"/test/hills.py . && obcm-build -q \"$ROOT\"/examples/helsinki.osm.pbf "
        "*.hgt --no-routing -o m.obcm");
}

/* These give pixels from the world's top left corner. */
static double mercator_x(double lon, double zoom)
{
    return (lon / 360 + 0.5) * 256 * exp2(zoom);
}

static double mercator_y(double lat, double zoom)
{
    return (0.5 - log(tan(G_PI / 4 + lat * G_PI / 360)) / (2 * G_PI)) * 256 * exp2(zoom);
}

static double latitude_at(double y_px, double zoom)
{
    return atan(sinh(G_PI * (1 - 2 * y_px / (256 * exp2(zoom))))) * 180 / G_PI;
}

static const struct {
    double lat;
    double lon;
} KNOWN[] = {{80, 15.123456},
             {-79.987654, -120.5},
             {50.775346, 6.083887},
             {0.000123, 179.999},
             {-33.856784, 151.215297}};

/* The camera looks a third of the frame past the point, so a wrong scale would show. */
TEST_EACH(a_point_lands_where_the_formula_says_at_every_zoom, KNOWN)
{
    write_text("a.csv", format("lat,lon\n%.6f,%.6f\n", KNOWN[_i].lat, KNOWN[_i].lon));
    run("obcm-build -q a.csv --style plain");
    GString *script = g_string_new("[");
    for (int zoom = 0; zoom <= 19; zoom++) {
        const double lat =
            latitude_at(mercator_y(KNOWN[_i].lat, zoom) + (KNOWN[_i].lat > 0 ? 80 : -80), zoom);
        g_string_append_printf(
            script, "%s{'name': '%d', 'lat': %.10f, 'lon': %.10f, 'zoom': %d, 'size': [240, 240]}",
            zoom ? "," : "", zoom, lat,
            remainder(KNOWN[_i].lon + 70 * 360 / mercator_x(180, zoom), 360), zoom);
    }
    write_text("c.json", keep(g_string_free(g_string_append_c(script, ']'), false), g_free));
    run("obc-render -q --cam - a.obcm <c.json");
    for (int zoom = 0; zoom <= 19; zoom++) {
        obc_box dot;
        require(find_color(load_png(format("frames/%d.png", zoom)), 0x186DB5, &dot) > 0,
                "no dot at zoom %d", zoom);
        assert_near((dot.min.x + dot.max.x + 1) / 2.0, 50, 1);
        assert_near((dot.min.y + dot.max.y + 1) / 2.0, KNOWN[_i].lat > 0 ? 40 : 200, 1);
    }
}

static const struct {
    int zoom;
    int scale;
} QUARTETS[] = {{18, 1}, {15, 1}, {16, 2}, {17, 1}, {19, 1}};

TEST_EACH(four_tiles_equal_one_frame_with_its_names, QUARTETS)
{
    const int zoom = QUARTETS[_i].zoom;
    const int scale = QUARTETS[_i].scale;
    const int x = (int)round(mercator_x(24.944, zoom) / 256);
    const int y = (int)round(mercator_y(60.17, zoom) / 256);
    const double lon = x * 360 / exp2(zoom) - 180;
    const double lat = latitude_at(256.0 * y, zoom);
    build_sample();
    run(format("obc-render -q m.obcm --tiles %d --scale %d --bbox %f,%f,%f,%f", zoom, scale,
               lon - 1e-4, lat - 1e-4, lon + 1e-4, lat + 1e-4));
    ck_assert_str_eq(run("find tiles -name '*.png' | wc -l"), "4\n");
    const photo whole =
        shoot("m.obcm", format("'lat': %.10f, 'lon': %.10f, 'zoom': %d, 'scale': %d, 'size': [%d, "
                               "%d], 'supersample': 2, 'cut_labels': true",
                               lat, lon, zoom + scale - 1, scale, 512 * scale, 512 * scale));
    ck_assert_double_gt(number(whole.stats, "labels_drawn"), 0);
    const int side = 256 * scale;
    for (int i = 0; i < 4; i++) {
        const obc_image tile =
            load_png(format("tiles/%d/%d/%d.png", zoom, x - 1 + i % 2, y - 1 + i / 2));
        ck_assert_int_eq(tile.width_px, side);
        for (int at = 0; at < side * side; at++)
            require(color_at(tile, at % side, at / side) ==
                        color_at(whole.image, i % 2 * side + at % side, i / 2 * side + at / side),
                    "tile %d differs at %d,%d", i, at % side, at / side);
    }
}

static const char *const WORLD_SCALES[] = {"'zoom': 3", "'mpp': 20000"};

TEST_EACH(a_world_map_goes_on_across_the_180th_meridian, WORLD_SCALES)
{
    write_text("a.csv", "WKT,name\n'LINESTRING(-180 0,-170 0)',\n'LINESTRING(170 0,180 "
                        "0)',\n'LINESTRING(-100 50,0 50,100 50)',\nPOINT(-172 9),East\n");
    run("obcm-build -q a.csv --style plain");
    const photo seen =
        shoot("a.obcm", format("'lat': 0, 'lon': 179, 'size': [300, 200], %s", WORLD_SCALES[_i]));
    ck_assert_uint_ne(color_at(seen.image, 110, 100) & color_at(seen.image, 110, 99), 0xFFFFFF);
    ck_assert_uint_ne(color_at(seen.image, 200, 100) & color_at(seen.image, 200, 99), 0xFFFFFF);
    ck_assert_str_eq(label_texts(seen), "East;");
}

#define LIST_TILES(folder) "(cd " folder " && find . -name '*.png' | sort | xargs md5sum)"

TEST(parts_and_a_resumed_run_give_the_same_tiles_as_one_run)
{
    build_sample();
    const result whole = shell("obc-render m.obcm --tiles 12-16 -o whole");
    const long count = strtol(run("find whole -name '*.png' | wc -l"), NULL, 10);
    assert_has(whole.err, format("Drawing %ld tiles", count));
    run("for part in 1 3; do obc-render -q m.obcm --tiles 12-16 --part $part/3 -j1 -o parts; done");
    run("tile=$(find parts -name '*.png' | head -1); truncate -s -5 $tile");
    assert_has(shell("obc-render m.obcm --tiles 12-16 -o parts").err,
               format("Wrote %ld tiles", (count + 1) / 3 + 1));
    ck_assert_str_eq(run(LIST_TILES("parts")), run(LIST_TILES("whole")));
    assert_has(shell("obc-render m.obcm --tiles 12-16 --theme night -o parts").err,
               format("Wrote %ld tiles to parts\n", count));
}

TEST(gdal_reads_the_mbtiles_in_which_equal_tiles_are_stored_once)
{
    write_text("a.csv", "WKT\n'POLYGON((6 50,6.2 50,6.2 50.1,6 50.1,6 50))'\n");
    run("obcm-build -q a.csv --style plain --attribution \"<b>O'Neil</b>\\\"); DROP TABLE map; "
        "--\" -o \"it's.obcm\" && "
        "{ obc-render -q it*.obcm --tiles 14 --part 1/2 -o a.mbtiles & obc-render -q it*.obcm "
        "--tiles 14 --part 2/2 -o a.mbtiles; wait; } && "
        "obc-render -q it*.obcm --tiles 12-14 -o a.mbtiles && obc-render -q it*.obcm --tiles "
        "12-14");
    ck_assert_str_eq(run("sqlite3 a.mbtiles 'SELECT count(*) FROM tiles'"),
                     run("find tiles -name '*.png' | wc -l"));
    ck_assert_str_eq(run("sqlite3 a.mbtiles 'SELECT count(*) FROM images'"),
                     run(LIST_TILES("tiles") "| cut -c-32 | sort -u | wc -l"));
    ck_assert_str_eq(run("sqlite3 a.mbtiles \"SELECT value FROM metadata WHERE name IN ('name', "
                         "'attribution', 'minzoom') ORDER BY name\""),
                     "&lt;b&gt;O&apos;Neil&lt;/b&gt;&quot;); DROP TABLE map; --\n12\nit's\n");
    ck_assert_str_eq(member(parse_json(run("cat tiles/tiles.json")), "name")->valuestring, "it's");
    ck_assert_str_eq(run("gdallocationinfo -valonly -wgs84 a.mbtiles 6.001 50.099"),
                     run("gdallocationinfo -valonly -wgs84 a.mbtiles 6.1 50.05"));
    ck_assert_str_eq(run("gdallocationinfo -valonly -wgs84 a.mbtiles 6.199 50.001"),
                     "189\n215\n239\n255\n");
}

TEST(tiles_without_data_are_skipped_but_a_name_goes_on_into_the_next)
{
    write_text("a.csv", "lat,lon,name\n10.1,0.0001,Greenwich\n40.1,60.1,Far\n");
    run("obcm-build -q a.csv --style plain && obc-render -q a.obcm --tiles 10");
    ck_assert_str_eq(run("ls tiles/10"), "511\n512\n682\n");
}

TEST(a_huge_job_is_counted_first_and_other_files_are_never_replaced)
{
    write_text("a.csv", "WKT\n'POLYGON((-170 -80,170 -80,170 80,-170 80,-170 -80))'\n");
    run("obcm-build -q a.csv --style plain");
    refuse(2, "at most a billion", "obc-render a.obcm --tiles 0-20");
    assert_has(shell("timeout 1 obc-render -q a.obcm --tiles 11 -o big.mbtiles").err,
               "Drawing up to 3,");
    ck_assert_str_eq(run("sqlite3 -readonly big.mbtiles 'PRAGMA integrity_check'"), "ok\n");
    refuse(1, "no data within", "obc-render -q a.obcm --tiles 9 --bbox 175,0,176,1");
    refuse(2, "not a tile that obc drew",
           "mkdir -p tiles/0/0; echo mine >tiles/0/0/0.png; obc-render -q a.obcm --tiles 0");
    refuse(
        2, "not an MBTiles file that obc wrote",
        "sqlite3 b.mbtiles 'CREATE TABLE tiles (a)'; obc-render -q a.obcm --tiles 0 -o b.mbtiles");
    refuse(2, "the first and the last zoom", "obc-render a.obcm --tiles 5-3");
}

static const char *const POSTERS[] = {"--size 400x300", "--zoom 12",
                                      "--zoom fit --size 400x400 --heading 30",
                                      "--mpp 30 --heading 200"};

TEST_EACH(gdal_finds_a_point_where_the_world_file_puts_it, POSTERS)
{
    write_text("a.csv", "lat,lon\n60.02,24.03\n");
    run(format("obcm-build -q a.csv --style plain && obc-render -q a.obcm --bbox 24,60,24.1,60.05 "
               "--world-file %s",
               POSTERS[_i]));
    obc_box dot;
    ck_assert(find_color(load_png("a.png"), 0x186DB5, &dot) > 0);
    char *rest = NULL;
    const double x_px =
        g_ascii_strtod(run("echo 24.03 60.02 | gdaltransform -i -t_srs EPSG:4326 a.png"), &rest);
    /* The device's projection puts an icon up to a pixel right and down. */
    const double bias_px = strstr(POSTERS[_i], "zoom") ? 0 : 0.5;
    assert_near((dot.min.x + dot.max.x + 1) / 2.0, x_px + bias_px, 0.7);
    assert_near((dot.min.y + dot.max.y + 1) / 2.0, g_ascii_strtod(rest, NULL) + bias_px, 0.7);
}

TEST(a_poster_has_its_legend_and_credit_in_their_corners_and_the_map_between)
{
    build_sample();
    run("obc-render -q m.obcm --legend --mpp 2");
    const char *view = "'lat': 60.17, 'lon': 24.944, 'size': [1400, 1000]";
    const obc_image legend = load_png("m-legend.png");
    const obc_image bare = shoot("m.obcm", view).image;
    const obc_image poster =
        shoot("m.obcm", format("%s, 'legend': true, 'credit': true", view)).image;
    obc_box credit = obc_box_empty();
    for (int32_t y = 0; y < 1000; y++) {
        for (int32_t x = 0; x < 1400; x++) {
            if (x >= 7 && y >= 7 && x - 7 < (int32_t)legend.width_px &&
                y - 7 < (int32_t)legend.height_px)
                require(color_at(poster, x, y) == color_at(legend, x - 7, y - 7),
                        "the legend differs");
            else if (x > (int32_t)legend.width_px + 8 &&
                     color_at(poster, x, y) != color_at(bare, x, y))
                credit = obc_box_add(credit, (obc_point){x, y});
        }
    }
    ck_assert(credit.min.y > 980 && credit.max.x - credit.min.x > 200);
}

TEST(the_parts_of_a_script_share_a_folder)
{
    write_text("a.csv", "lat,lon\n60.02,24.03\n");
    write_text(
        "c.json",
        "{'defaults': {'fit': 'map'}, 'cameras': [{'name': 'a'}, {'name': 'b'}, {'name': 'c'}]}");
    ck_assert_str_eq(run("obcm-build -q a.csv --style plain && for k in 1 2 3 4; do obc-render -q "
                         "--cam c.json --part $k/4; ls frames/*.png 2>/dev/null | wc -l; done"),
                     "0\n1\n2\n3\n");
}
