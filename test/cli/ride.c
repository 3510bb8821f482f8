#include "host/codec/image.h"
#include "support/sketch.h"

#define POINT(kind, lat, lon) "<" kind " lat='" #lat "' lon='" #lon "'/>"
#define TRACK(points) "<trk><trkseg>" points "</trkseg></trk>"

/* 222.64 m east, and as far north. */
#define CORNER POINT("trkpt", 0, 0) POINT("trkpt", 0, 0.002) POINT("trkpt", 0.002, 0.002)

static void set_scene(const char *style)
{
    sketch_begin("-5 -5 5 5");
    sketch_box("natural=water", -5, -5, -4, -4);
    sketch_build(style);
    write_text("ride.gpx",
               "<gpx><wpt lat='0.001' lon='0.001'><name>Caf\xC3\xA9 &amp; 'bar'</name></wpt>" TRACK(
                   CORNER) "</gpx>");
}

static size_t count_in(const char *name, obc_rgb888 color)
{
    g_auto(obc_image) image = {0};
    require(obc_png_read(&image, name, NULL), "cannot read %s", name);
    size_t count = 0;
    for (size_t i = 0; i < (size_t)image.width_px * image.height_px; i++)
        count += obc_rgb_load(image.rgb + 3 * i) == color;
    return count;
}

typedef struct {
    const char *body;
    double length_m;
    double points;
    double segments;
} gpx_case;

static const gpx_case GPX_CASES[] = {
    {TRACK(CORNER), 445.28, 3, 1},
    {"<rte>" POINT("rtept", 0, 0) POINT("rtept", 0, 0.001) "</rte>", 111.32, 2, 1},
    {"<rte>" POINT("rtept", 0, 0) POINT("rtept", 0.002, 0.002) "</rte>" TRACK(CORNER), 445.28, 3,
     1},
    {TRACK("") TRACK(CORNER "</trkseg><trkseg>" POINT("trkpt", 0, 1) POINT("trkpt", 0, 1.001)),
     556.6, 5, 2},
    {TRACK(POINT("trkpt", 0, 0) CORNER POINT("trkpt", 0.002, 0.002)), 445.28, 3, 1},
    {TRACK("<trkpt lon=' 0 ' lat='+0.0'><ele>3</ele><extensions><x:hr "
           "xmlns:x='x'>99</x:hr></extensions></trkpt>" POINT("trkpt", 1e-3, 0)),
     111.32, 2, 1},
    {TRACK(POINT("trkpt", 0, -179.999) POINT("trkpt", 0, 179.999)), 222.64, 2, 1},
    {TRACK(POINT("trkpt", 1, 1)), 0, 1, 1},
};

TEST_EACH(a_gpx_becomes_a_route, GPX_CASES)
{
    const gpx_case *row = &GPX_CASES[_i];
    write_text("my ride.GPX",
               format("\xEF\xBB\xBF<?xml version='1.0'?>\r\n<gpx version='1.0' xmlns='g'>%s</gpx>",
                      row->body));
    const cJSON *info =
        parse_json(run("obcm-build 'my ride.GPX' && obcm-build --info --json 'my ride.obcr'"));
    assert_near(number(info, "length_m"), row->length_m, 0.02);
    ck_assert(number(info, "points") == row->points && number(info, "segments") == row->segments);
}

#define NO_FIX POINT("trkpt", 0.0, 0.0)
#define STEP(lat) POINT("trkpt", lat, 8)

static const struct {
    const char *body;
    double length_km;
    double segments;
    const char *dropped;
} FALSE_POINTS[] = {
    {TRACK(STEP(47) NO_FIX STEP(47.001) STEP(47.002)), 0.22, 1, "1 point "},
    {TRACK(NO_FIX NO_FIX STEP(47) NO_FIX STEP(47.001) NO_FIX STEP(47.002) NO_FIX), 0.22, 1,
     "4 points"},
    {TRACK(STEP(47) STEP(47.001)) TRACK(NO_FIX STEP(47.01) STEP(47.011)) TRACK(NO_FIX), 0.22, 2,
     "2 points"},
    {POINT("wpt", 0, 0) TRACK(STEP(47) STEP(47.002)), 0.22, 1, "1 point "},
    {TRACK(STEP(47) STEP(-90) STEP(47.001) STEP(-89.999) STEP(47.002)), 0.22, 1, "2 points"},
    {TRACK(POINT("trkpt", 0, 179.999) NO_FIX POINT("trkpt", 0, -179.999)), 0.22, 1, "1 point "},
    /* These are true: a ride from 0, 0, a plan with long legs, and a trip there and back. */
    {TRACK(CORNER), 0.45, 1, NULL},
    {TRACK(NO_FIX POINT("trkpt", 0, 5) POINT("trkpt", 0, 10)), 1113.2, 1, NULL},
    {TRACK(STEP(47) STEP(48) STEP(47)), 222.64, 1, NULL},
};

TEST_EACH(a_point_without_a_fix_is_left_out, FALSE_POINTS)
{
    write_text("a.gpx", format("<gpx>%s</gpx>", FALSE_POINTS[_i].body));
    const char *warnings = run("obcm-build -q a.gpx 2>&1");
    if (FALSE_POINTS[_i].dropped)
        assert_has(warnings, format("a.gpx: left out %s", FALSE_POINTS[_i].dropped));
    else
        ck_assert_str_eq(warnings, "");
    const cJSON *info = parse_json(run("obcm-build --info --json a.obcr"));
    assert_near(number(info, "length_m") / 1000, FALSE_POINTS[_i].length_km, 0.01);
    ck_assert(number(info, "segments") == FALSE_POINTS[_i].segments);
    ck_assert(number(info, "waypoints") == 0);
}

TEST(a_route_file_draws_as_its_gpx_does)
{
    set_scene(PLAIN_STYLE);
    write_text("gpx.json", "[{'name': 'a', 'follow': 'ride.gpx', 'every_m': 200, 'route': true, "
                           "'trail': true, 'rider': true}]");
    run("obcm-build ride.gpx && sed s/ride.gpx/ride.obcr/ gpx.json >obcr.json && obc-render --cam "
        "gpx.json -o a && obc-render --cam obcr.json -o b && obc-diff a b");
    assert_has(run("obcm-build --dump ride.obcr"), "\"name\":\"Café & \\\"bar\\\"\"");
    run("obcm-build --check sketch.obcm --route ride.obcr && obcm-build --check ride.obcr");

    run("obc-render sketch.obcm --route ride.obcr --color device");
    /* Inside its casing the line is 9 px wide, and the marks and chevrons cover a tenth of it. */
    assert_near(count_in("sketch.png", 0xFF00FF), 2 * 208 * 9 * 0.9, 100);
    run("{ head -c 333 ride.obcr; printf x; tail -c +335 ride.obcr; } >bad.obcr; head -c 250 "
        "ride.obcr >short.obcr");
    refuse(1, "is damaged", "obcm-build --check bad.obcr");
    refuse(1, "bad.obcr: the file is damaged (",
           "obc-render -q sketch.obcm --route bad.obcr --mpp 0.5");
    refuse(1, "truncated", "obc-render sketch.obcm --route short.obcr");
}

TEST(following_makes_a_frame_every_so_many_metres)
{
    set_scene(PLAIN_STYLE);
    write_text(
        "cams.json",
        "{'defaults': {'mpp': 1, 'color': 'device'}, 'cameras': [{'name': 'bare', 'follow': "
        "'ride.gpx', 'every_m': 400},"
        "{'name': 'r', 'follow': 'ride.gpx', 'every_m': 111.32, 'rider': true, 'trail': true},"
        "{'name': 'same', 'lat': 0, 'lon': 0.001, 'heading': 90, 'rider': {'lat': 0, 'lon': 0.001, "
        "'course': 90}, 'trail': 'half.gpx'}]}");
    write_text("half.gpx", "<gpx>" TRACK(POINT("trkpt", 0, 0) POINT("trkpt", 0, 0.001)) "</gpx>");
    ck_assert_str_eq(run("obc-render --cam cams.json -j 1 && ls frames | tr '\\n' ' '"),
                     "bare-000000.png bare-000001.png manifest.json r-000000.png r-000001.png "
                     "r-000002.png r-000003.png r-000004.png same.png ");
    ck_assert_uint_eq(count_in("frames/bare-000001.png", 0), (size_t)240 * 320);
    run("obc-diff frames/r-000001.png frames/same.png");
    assert_near(count_in("frames/same.png", 0x0000AA), 3 * 108, 12);
    run("obc-render --cam cams.json -j 8 -o - | cmp - <(cat frames/*.png)");
}

TEST(stats_give_progress_and_the_rows_that_changed)
{
    set_scene(PLAIN_STYLE);
    write_text(
        "cams.json",
        "{'defaults': {'lat': 0, 'lon': 0.001, 'color': 'device', 'route': 'ride.gpx', 'rider': "
        "{'lat': -0.0005, 'lon': 0.001}},"
        "'cameras': [{}, {}, {'rider': false}, {'rider': false, 'hold': 1}, {'rider': false}]}");
    const cJSON *first = parse_json(run("obc-render --cam cams.json --stats s && head -1 s"));
    assert_near(number(first, "progress_m"), 111.32, 0.2);
    assert_near(number(first, "off_route_m"), 55.66, 0.2);
    ck_assert_str_eq(run("grep -o 'rows_changed\":[0-9]*' s | cut -d: -f2 | tr '\\n' ' '"),
                     "320 0 17 108 108 ");
}

TEST(a_style_may_recolour_the_overlays_and_the_bulge)
{
    write_text("style.json", "{'overlays': {'route': '#00FF00', 'bulge': '#FFFF00'}, 'layers': "
                             "[{'name': 'a', 'match': {}, 'geometry': 'area', 'color': '#000'}]}");
    set_scene("--style style.json");
    write_text("cams.json", "[{'name': 'a', 'fit': 'route', 'route': 'ride.gpx', 'hold': 1}]");
    run("obc-render --cam cams.json");
    ck_assert(count_in("frames/a.png", 0x00FF00) > 3000 && count_in("frames/a.png", 0xFF00FF) == 0);
    assert_near(count_in("frames/a.png", 0xFFFF00), 7 * 110 * 2 / 3.0, 40);
    ck_assert_uint_gt(count_in("frames/a.png", 0x005900), 700); /* the casing */
}

static const char *const BAD_RIDES[][2] = {
    {"'route': 'ride.gpx', 'detour': {'skip_m': [400, 900]}",
     "runs to 900 m, past the end of ride.gpx at 445 m"},
    {"'route': 'ride.gpx', 'detour': {'skip_m': [90, 40]}", "the smaller first"},
    {"'detour': {'skip_m': [4, 9]}", "needs the \"route\""},
    {"'trail': true", "goes with \"follow\""},
    {"'follow': 'ride.gpx'", "give only one of"},
    {"'route': 'absent.gpx'", "absent.gpx: cannot open"},
    {"'route': 'sketch.obcm'", "not a route in GPX, FIT"},
    {"'rider': {'lat': 0}", "\"lon\" is missing"},
    {"'hold': 2", "from 0 to 1"},
};

TEST_EACH(a_bad_ride_is_named, BAD_RIDES)
{
    set_scene(PLAIN_STYLE);
    write_text("cams.json", format("[{'lat': 0, 'lon': 0, %s}]", BAD_RIDES[_i][0]));
    refuse(1, BAD_RIDES[_i][1], "obc-render --cam cams.json");
    ck_assert(!exists("frames"));
}

TEST(a_route_elsewhere_is_a_warning_and_in_place_of_a_map_an_error)
{
    set_scene(PLAIN_STYLE);
    write_text("far.gpx", "<gpx>" TRACK(POINT("trkpt", 40, 40) POINT("trkpt", 41, 40)) "</gpx>");
    refuse(0, "lies outside sketch.obcm", "obc-render -q sketch.obcm --route far.gpx");
    refuse(2, "--around ride.gpx", "obcm-build ride.gpx -o map.obcm");
    refuse(2, "give the route with --route", "obc-render ride.gpx");
}

/* The lengths are those that GDAL measures on the ellipsoid. */
DATA_TEST(real_gpx_files_are_followed_to_their_end)
{
    set_scene(PLAIN_STYLE);
    static const struct {
        const char *name;
        double length_m;
    } files[] = {{"andorra-short", 677}, {"korita-recorded", 14914}, {"leipzig-rte-and-trk", 9568}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const cJSON *info = parse_json(run(format(
            "obcm-build \"$OBC_DATA\"/gpx/%s.gpx -o r.obcr && obcm-build --info --json r.obcr",
            files[i].name)));
        assert_near(number(info, "length_m"), files[i].length_m, files[i].length_m * 0.003);
        write_text("cams.json", "[{'follow': 'r.obcr', 'every_m': 10, 'route': true, 'rider': "
                                "true, 'size': [32, 32]}]");
        g_auto(GStrv) lines =
            g_strsplit(run("obc-render --cam cams.json --no-png --stats -"), "\n", 0);
        size_t astray = 0;
        for (size_t j = 0; lines[j][0]; j++)
            astray += fabs(number(parse_json(lines[j]), "progress_m") - 10 * (double)j) > 30;
        require(astray * 100 <= g_strv_length(lines), "%s: %zu frames are on the wrong leg",
                files[i].name, astray);
    }
}

TEST(a_waypoints_kind_is_read_as_each_maker_writes_it)
{
    static const char *const cases[][2] = {
        {"<sym>Drinking Water</sym>", "water"},
        {"<sym>Flag, Blue</sym><cmt>Turn left at the bar</cmt>", NULL},
        {"<sym>Skull and Crossbones</sym>", "danger"},
        {"<sym>Campground</sym><type>food</type>", "camp"},
        {"<type>FIRST_AID</type>", "aid"},
        {"<cmt>bike_shop</cmt><sym>Dot</sym><type>generic</type>", "repair"},
        {"<cmt>segment_start</cmt><sym>Dot</sym><type>generic</type>", NULL},
        {"<sym>ConvenienceStore</sym>", "shop"},
        {"<sym>Barrier</sym>", NULL},
        {"<sym>right</sym><type>Right</type>", "turn"},
        {"<extensions><locus:rtePointAction>7</locus:rtePointAction></extensions>", "turn"},
        {"<extensions><om:o><om:ext type='ICON'>1001</om:ext></om:o></extensions>", "turn"},
        {"<extensions><osmand:icon>tourism_hotel</osmand:icon></extensions>", "lodging"},
    };
    const char *waypoints = "";
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        waypoints =
            format("%s<wpt lat='1' lon='1'><name>Café</name>%s</wpt>", waypoints, cases[i][0]);
    write_text("kinds.gpx", format("<gpx>%s<rte><rtept lat='1' lon='1'/></rte></gpx>", waypoints));
    const cJSON *dump = parse_json(run("obcm-build -q kinds.gpx && obcm-build --dump kinds.obcr"));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const cJSON *properties = cJSON_GetObjectItem(
            cJSON_GetArrayItem(cJSON_GetObjectItem(dump, "features"), (int)i + 1), "properties");
        ck_assert_pstr_eq(cJSON_GetStringValue(cJSON_GetObjectItem(properties, "name")), "Café");
        ck_assert_pstr_eq(cJSON_GetStringValue(cJSON_GetObjectItem(properties, "kind")),
                          cases[i][1]);
    }
}
