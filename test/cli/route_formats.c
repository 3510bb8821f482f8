/* The files that obc-route writes, as GPSBabel and Python read them. */
#include "support/sketch.h"

#define ENDS "--from 60.168,24.941 --to 60.176,24.951"

typedef struct {
    double lat;
    double lon;
    double height_m;
} track_point;

typedef VEC(track_point) track;

static track track_in(const char *kind, const char *path)
{
    track points = {0};
    g_auto(GStrv) lines = g_strsplit(
        run(format(
            "gpsbabel -t -i %s -f %s -x nuketypes,waypoints -o unicsv,fields=lat+lon+altitude -F -",
            kind, path)),
        "\n", 0);
    for (GStrv line = lines + 1; **line; line++) {
        char *at = strchr(*line, ',');
        track_point point;
        point.lat = g_ascii_strtod(at + 1, &at);
        point.lon = g_ascii_strtod(at + 1, &at);
        point.height_m = *at == ',' ? g_ascii_strtod(at + 1, NULL) : 0;
        vec_push(&points, point);
    }
    keep(points.items, g_free);
    return points;
}

static void expect_line(track read, const cJSON *route)
{
    ck_assert_int_eq((int)read.count, cJSON_GetArraySize(member(route, "points")));
    const cJSON *point = member(route, "points")->child;
    for (size_t i = 0; i < read.count; i++, point = point->next) {
        assert_near(read.items[i].lat, point->child->valuedouble, 1.1e-6);
        assert_near(read.items[i].lon, point->child->next->valuedouble, 1.1e-6);
    }
}

TEST(every_format_has_the_line_its_heights_and_its_cues)
{
    run("python3 \"$ROOT\"/test/hills.py . && "
        "obcm-build -q \"$ROOT\"/examples/helsinki.osm.pbf N60E024.hgt -o map.obcm && "
        "for ending in obcr gpx fit geojson; do obc-route -q map.obcm " ENDS
        " -o ride.$ending; done");
    const cJSON *route = parse_json(run("obc-route map.obcm " ENDS " --json"));
    const track gpx = track_in("gpx", "ride.gpx");
    const track fit = track_in("garmin_fit", "ride.fit");
    expect_line(gpx, route);
    expect_line(fit, route);

    const cJSON *feature =
        member(parse_json(run("python3 -m json.tool ride.geojson")), "features")->child;
    const cJSON *position = member(member(feature, "geometry"), "coordinates")->child;
    double climbed_m = 0;
    for (size_t i = 0; i < gpx.count; i++, position = position->next) {
        assert_near(position->child->valuedouble, gpx.items[i].lon, 1e-7);
        assert_near(cJSON_GetArrayItem(position, 2)->valuedouble, gpx.items[i].height_m, 0.06);
        assert_near(fit.items[i].height_m, gpx.items[i].height_m, 0.21);
        climbed_m += i > 0 ? MAX(gpx.items[i].height_m - gpx.items[i - 1].height_m, 0) : 0;
    }
    ck_assert_double_gt(climbed_m, 10);
    assert_near(number(route, "ascent_m"), climbed_m, 0.2 * climbed_m + 4);

    const char *waypoints = run("gpsbabel -w -i gpx -f ride.gpx -o unicsv -F -");
    ck_assert_int_gt(cJSON_GetArraySize(member(route, "cues")), 3);
    for (const cJSON *cue = member(route, "cues")->child; cue; cue = cue->next) {
        feature = feature->next;
        for (const cJSON *key = cue->child; key; key = key->next)
            ck_assert(cJSON_Compare(key, member(member(feature, "properties"), key->string), true));
        waypoints = strstr(waypoints + 1, format("\"%s\"", member(cue, "turn")->valuestring));
        require(waypoints, "the GPX lacks the cue at %g m", number(cue, "at_m"));
    }
    run("obcm-build --check ride.obcr && obc-route map.obcm " ENDS " -o - | cmp - ride.obcr");
}

#define ODD_NAME "<b>\"Å&amp;\\'%s]]>"

TEST(a_name_with_quotes_and_markup_stays_text)
{
    sketch_begin("-5 -5 15 15");
    sketch_way("highway=residential", "0 0, 4 0, 8 0");
    sketch_way("highway=residential name=&lt;b&gt;&quot;Å&amp;amp;\\&apos;%s]]&gt;", "4 0, 4 4");
    sketch_build("");
    const char *command = "obc-route sketch.obcm --from 0,0 --to 0.004,0.004";
    assert_has(run(format("%s -o '<a>&.gpx'", command)), "Turn left onto " ODD_NAME "\n");
    ck_assert_str_eq(
        run("python3 -c 'import sys, xml.etree.ElementTree as xml; print(*(name.text for name in "
            "xml.parse(sys.argv[1]).iterfind(\".//{*}name\")), sep=\"|\")' '<a>&.gpx'"),
        "Turn left onto " ODD_NAME "|Arrive|<a>&\n");
    const cJSON *route = parse_json(run(format("%s --json -o a.geojson", command)));
    ck_assert_str_eq(member(member(route, "cues")->child, "name")->valuestring, ODD_NAME);
    ck_assert_str_eq(run("python3 -c 'import json; print(json.load(open(\"a.geojson\"))"
                         "[\"features\"][1][\"properties\"][\"name\"])'"),
                     ODD_NAME "\n");
    size_t size = 0;
    run(format("%s -o a.fit", command));
    const char *fit = read_bytes("a.fit", &size);
    ck_assert(memmem(fit, size, ODD_NAME, sizeof ODD_NAME));
}

static const struct {
    const char *ride;
    const char *map;
    int least_cues;
} RIDES[] = {
    {"gpx/andorra-short.gpx", "andorra", 2},
    {"gpx/korita-recorded.gpx", "monaco", 1},
};

DATA_TEST_EACH(a_real_ride_keeps_every_point_on_the_map_or_off_it, RIDES)
{
    run(format("cp \"$OBC_DATA\"/%s ride.gpx && obcm-build -q ride.gpx && "
               "obcm-build -q \"$OBC_DATA\"/osm/%s.osm.pbf -o map.obcm",
               RIDES[_i].ride, RIDES[_i].map));
    const cJSON *route = parse_json(run("obc-route map.obcm --along ride.gpx --json -o new.gpx"));
    ck_assert_int_ge(cJSON_GetArraySize(member(route, "cues")), RIDES[_i].least_cues);
    const track before = track_in("gpx", "ride.gpx");
    const track after = track_in("gpx", "new.gpx");
    size_t kept = 0;
    for (size_t i = 0; i < before.count; i++) {
        const track_point *point = &before.items[i];
        const bool is_kept = kept < after.count &&
                             fabs(after.items[kept].lat - point->lat) < 1.1e-6 &&
                             fabs(after.items[kept].lon - point->lon) < 1.1e-6;
        const bool is_repeat = i > 0 && fabs(point[-1].lat - point->lat) < 1.1e-6 &&
                               fabs(point[-1].lon - point->lon) < 1.1e-6;
        require(is_kept || is_repeat, "point %zu has moved", i);
        kept += is_kept;
    }
    ck_assert_uint_eq(kept, after.count);
}
