#include "host/codec/image.h"
#include "support/sketch.h"

#define CAMERA "'lat': 0, 'lon': 0"

/* A lake north-east of 0, 0. */
static void build_lake(void)
{
    sketch_begin("-2 -2 2 2");
    sketch_box("natural=water", 0, 0, 1, 1);
    sketch_build(PLAIN_STYLE);
}

static obc_rgb888 color_at(const char *name, uint32_t x, uint32_t y)
{
    g_auto(obc_image) image = {0};
    require(obc_png_read(&image, name, NULL), "cannot read %s", name);
    return obc_rgb_load(obc_image_row(&image, y) + (size_t)3 * x);
}

TEST(the_sample_has_its_golden_hashes_with_any_number_of_threads)
{
    run("sh \"$ROOT\"/test/golden.sh \"$(dirname \"$(command -v obc-render)\")\" .");
}

TEST(a_script_gives_pictures_and_a_manifest)
{
    build_lake();
    run("mkdir 'my maps' && mv sketch.obcm 'my maps'");
    write_text("my maps/cams.json",
               "{'defaults': {" CAMERA
               ", 'mpp': 2, 'size': [200, 100]}, 'cameras': [{'name': 'north'}, {'name': 'east', "
               "'heading': 90, 'color': 'device'}, {'name': 'low', 'anchor': [0, 1]}, {'name': "
               "'Übersicht 1', 'fit': 'map'}]}");
    run("obc-render --cam 'my maps/cams.json'");
    ck_assert_uint_eq(color_at("frames/north.png", 110, 40), 0x00FFFF);
    ck_assert_uint_eq(color_at("frames/north.png", 90, 40), 0);
    ck_assert_uint_eq(color_at("frames/east.png", 90, 40), 0x00FFFF);
    ck_assert_uint_eq(color_at("frames/low.png", 54, 45), 0x00FFFF);
    ck_assert_uint_eq(color_at("frames/low.png", 57, 45), 0);
    ck_assert_uint_eq(color_at("frames/Übersicht 1.png", 124, 25), 0x00FFFF);
    ck_assert_uint_eq(color_at("frames/Übersicht 1.png", 125, 25), 0);
    ck_assert_int_eq(read_bytes("frames/north.png", NULL)[25], 3); /* a palette */

    const cJSON *manifest = parse_json(read_bytes("frames/manifest.json", NULL));
    const cJSON *first = member(manifest, "frames")->child;
    assert_has(run("obc-render --version"), member(manifest, "version")->valuestring);
    ck_assert_str_eq(member(first, "file")->valuestring, "north.png");
    ck_assert(number(first, "width") == 200 && number(first, "height") == 100 &&
              number(first, "lod") == 2);
    ck_assert(number(first, "features_drawn") == 1 && number(first, "features_dropped") == 0);
    run("obc-diff frames/manifest.json frames");
    run("obc-render --cam 'my maps/cams.json' --no-png -o bare && cmp {bare,frames}/manifest.json "
        "&& [ ! -e bare/north.png ]");
}

TEST(a_single_frame_shows_the_whole_map_unless_told)
{
    build_lake();
    run("obc-render sketch.obcm && obc-render sketch.obcm --at -0.001,0 --mpp 4 --size 80x90 "
        "--heading -90 -o 'a b.png'");
    ck_assert_uint_eq(color_at("sketch.png", 179, 101), 0x00FFFF);
    ck_assert_uint_eq(color_at("sketch.png", 181, 101), 0);
    ck_assert_uint_eq(color_at("a b.png", 75, 55), 0x00FFFF);
    run("obc-render sketch.obcm -o - | cmp - sketch.png");
}

TEST(a_run_removes_only_its_own_stale_frames)
{
    build_lake();
    write_text("both.json", "[{'name': 'a', " CAMERA "}, {'name': 'b', " CAMERA "}]");
    write_text("one.json", "[{'name': 'a', " CAMERA ", 'mpp': 3}]");
    run("obc-render --cam both.json && touch frames/mine.png && obc-render --cam one.json");
    ck_assert_str_eq(run("ls -A frames"), "a.png\nmanifest.json\nmine.png\n");
    assert_has(run("obc-render --cam both.json --no-png 2>&1"),
               "1 of its older pictures no longer");
    ck_assert(exists("frames/a.png"));

    write_text("frames/manifest.json", "{'frames': [{'name': '../sketch', 'hash': '0'}]}");
    run("touch sketch.png && obc-render --cam one.json && [ -e sketch.png ]");
    write_text("frames/manifest.json", "{'name': 'a web app'}");
    refuse(1, "belongs to something else", "obc-render --cam one.json");
    refuse(2, "belongs to something else",
           "obc-render -q --cam one.json -o new && obc-diff frames new --accept");
    refuse(2, "would overwrite",
           "obc-render --cam one.json -o new --stats new/../new/manifest.json");
    run("obc-render --cam one.json -o fresh --stats fresh/stats.jsonl");
}

TEST(stats_count_sectors_and_cold_frames_read_again)
{
    build_lake();
    write_text("cams.json", "[{" CAMERA "}, {" CAMERA "}]");
    const cJSON *warm = parse_json(run("obc-render --cam cams.json --stats s && tail -1 s"));
    const cJSON *cold = parse_json(run("obc-render --cam cams.json --cold --stats - | tail -1"));
    ck_assert_str_eq(member(warm, "name")->valuestring, "camera-000002");
    ck_assert(number(warm, "bytes_read") == 0 && number(warm, "render_us") > 0);
    ck_assert(number(cold, "bytes_read") >= 512 && fmod(number(cold, "bytes_read"), 512) == 0);
    ck_assert(number(cold, "capacity_drops") + number(cold, "malformed_features") +
                  number(cold, "structural_failures") + number(cold, "read_failures") ==
              0);
}

TEST(a_camera_off_the_map_gets_a_warning_with_the_bounds)
{
    build_lake();
    assert_has(run("obc-render -q sketch.obcm --at 40,3 2>&1"),
               "latitude -0.0020 to 0.0020, longitude -0.0020 to 0.0020");
    ck_assert_str_eq(run("obc-render -q sketch.obcm --at 0.003,0 2>&1"), "");
}

static const char *const BAD_SCRIPTS[][2] = {
    {"", "empty"},
    {"{'cameras': [{'name': 'a', 'lat", "ends too soon"},
    {"[{'name': 'a', 'mpp': 1}]", "camera 1 (\"a\"): no position"},
    {"[{'name': 'a', 'lat': 1}]", "no position"},
    {"[{'lat': 91, 'lon': 0}]", "\"lat\" must be a number from -90 to 90, not 91"},
    {"[{'lat': 0, 'lon': -181}]", "\"lon\" must be"},
    {"[{'lat': '1', 'lon': 0}]", "not \"1\""},
    {"[{" CAMERA ", 'mpp': 0}]", "\"mpp\" must be"},
    {"[{" CAMERA ", 'size': [20000, 1]}]", "1 to 16384"},
    {"[{" CAMERA ", 'colour': 'true'}]", "did you mean \"color\""},
    {"[{'latitude': 0}]", "did you mean \"lat\""},
    {"[{" CAMERA ", 'lat': 1}]", "given twice"},
    {"[{'name': 'a', " CAMERA "}, {'name': 'a', " CAMERA "}]", "camera 1 has the same name"},
    {"[{'name': '../a', " CAMERA "}]", "out of the output folder"},
    {"[{'name': 'a\\u001b[2J', " CAMERA "}]", "a\\x1b[2J"},
    {"{'cameras': []}", "has 0 cameras"},
    {"{'map': 'absent.obcm', 'cameras': [{" CAMERA "}]}", "absent.obcm: cannot open"},
    {"[{" CAMERA "},\n]", "line 2, column 1: JSON allows no comma"},
    {"[{" CAMERA "}] x", "more after the last bracket"},
    {"[{" CAMERA ",}]", "JSON allows no comma"},
    {"[{'name': 'a\\\\u0000\\u0000b'}]", "column 20: text cannot hold \\u0000"},
    {"[ // here\n]", "line 1, column 3: JSON has no comments"},
    {"[{'lat': 50,7, 'lon': 6}]", "decimal point"},
    {"[{lat: 50}]", "column 3: keys and words need double quotes"},
    {"[{'lat': 50 'lon': 6}]", "a comma or colon is missing"},
    {"[{'name': 'caf\xE9'}]", "save the file as UTF-8"},
};

TEST_EACH(a_bad_script_is_named_and_leaves_the_old_frames, BAD_SCRIPTS)
{
    build_lake();
    write_text("cams.json", "\xEF\xBB\xBF[\r\n{'name': 'old', " CAMERA "}\r\n]");
    run("obc-render --cam cams.json && cp -r frames before");
    write_text("cams.json", BAD_SCRIPTS[_i][0]);
    refuse(1, BAD_SCRIPTS[_i][1], "obc-render --cam cams.json");
    run("diff -r frames before");
}

TEST(a_bad_map_is_named)
{
    build_lake();
    run("touch empty.obcm; head -c -1 sketch.obcm >short.obcm; { printf 'OBCM\\025'; tail -c +6 "
        "sketch.obcm; } >old.obcm");
    refuse(1, "empty.obcm: the file is empty", "obc-render empty.obcm");
    refuse(1, "stump.obcm: truncated",
           "head -c 500 sketch.obcm >stump.obcm; obc-render stump.obcm");
    refuse(1, "version 21", "obc-render old.obcm");
    refuse(1, "not an OBCM map", "obc-render sketch.osm");
    write_text("cams.json", "[{" CAMERA "}]");
    refuse(1, "5 are beside it", "obc-render --cam cams.json");
    ck_assert_str_eq(run("ls -A | grep -c -e png -e frames -e '^.obc' || true"), "0\n");

    /* Without routing, the map ends with something that is drawn. */
    sketch_build(PLAIN_STYLE " --no-routing");
    run("{ head -c -3 sketch.obcm; printf xyz; } >damaged.obcm");
    refuse(1, "damaged (1 bad block)", "obc-render -q damaged.obcm");
    ck_assert(exists("damaged.png"));
    refuse(1, "short.obcm: truncated", "obc-render -q short.obcm --mpp 40");
    run("obc-render sketch.obcm --mpp 40 && obc-diff sketch.png short.png");
}

TEST(a_full_disk_leaves_the_old_frames)
{
    build_lake();
    write_text("old.json", "[{'name': 'a', " CAMERA "}]");
    write_text("new.json", "[{'name': 'a', " CAMERA ", 'size': [9, 9]}, {'name': 'b', " CAMERA
                           ", 'size': [3000, 3000]}]");
    run("obc-render --cam old.json && cp -r frames before");
    refuse(1, "frames/b.png: cannot write", "ulimit -f 2; obc-render --cam new.json");
    run("diff -r frames before");
}

static const char *const MISUSES[][2] = {
    {"obc-render", "name a map"},
    {"obc-render m --headin", "needs a value"},
    {"obc-render m --colour true", "did you mean --color?"},
    {"obc-render m -x", "unknown option -x"},
    {"obc-render m --at 122,37", "the latitude comes first"},
    {"obc-render m --mpp 1,5", "decimal point"},
    {"obc-render m --size 0x5", "--size takes"},
    {"obc-render m -j 0", "-j takes"},
    {"obc-render cams.json", "use --cam cams.json"},
    {"obc-render --cam c --mpp 2", "set it in the script"},
    {"obcm-build", "name an OSM file"},
    {"touch a b; obcm-build a b", "name the map with -o"},
    {"touch a; obcm-build a -o a", "would be overwritten"},
    {"obcm-build a --bbox 1,2,3", "--bbox takes"},
    {"obcm-build a --bbox 1,5,3,4", "west, south, east, north"},
    {"obcm-build --info --dump a", "only one of"},
    {"obcm-build --info a --lod 1", "--lod goes with --dump"},
    {"echo '<osm/>' >a.osm; echo '<gpx/>' >tour.gpx; obcm-build a.osm tour.gpx -o b",
     "--around tour.gpx"},
    {"obc-diff a", "name the expected frames"},
    {"obc-diff a b --tolerance -1", "--tolerance takes"},
};

TEST_EACH(bad_usage_exits_with_2, MISUSES)
{
    refuse(2, MISUSES[_i][1], MISUSES[_i][0]);
}
