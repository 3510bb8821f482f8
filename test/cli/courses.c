/* Routes in the formats that people have them in. */
#include "support/sketch.h"

static const cJSON *info_of(const char *file)
{
    return parse_json(
        run(format("obcm-build -q %s -o made.obcr && obcm-build --info --json made.obcr", file)));
}

/* Gives the cues of made.obcr as in "left Main 111, ", and its waypoints as in "Well water, ". */
static const char *marks(void)
{
    const char *text = "";
    for (const cJSON *feature =
             member(parse_json(run("obcm-build --dump made.obcr")), "features")->child;
         feature; feature = feature->next) {
        const cJSON *keys = member(feature, "properties");
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(keys, "name"));
        const char *kind = cJSON_GetStringValue(cJSON_GetObjectItem(keys, "kind"));
        if (cJSON_HasObjectItem(keys, "turn"))
            text = format("%s%s %s%s%.0f, ", text, member(keys, "turn")->valuestring,
                          name ? name : "", name ? " " : "", number(keys, "at_m"));
        else if (!g_str_equal(member(keys, "layer")->valuestring, "route"))
            text = format("%s%s %s, ", text, name, kind ? kind : "plain");
    }
    return text;
}

#define TCX_POINT(lat, lon, height)                                                                \
    "<Trackpoint><Position><LatitudeDegrees>" #lat "</LatitudeDegrees><LongitudeDegrees>" #lon     \
    "</LongitudeDegrees></Position><AltitudeMeters>" #height "</AltitudeMeters></Trackpoint>"
#define TCX_MARK(name, lat, lon, type)                                                             \
    "<CoursePoint><Name>" name "</Name><Position><LatitudeDegrees>" #lat                           \
    "</LatitudeDegrees><LongitudeDegrees>" #lon "</LongitudeDegrees></Position><PointType>" type   \
    "</PointType></CoursePoint>"
#define KML(geometry)                                                                              \
    "<kml xmlns='http://www.opengis.net/kml/2.2' xmlns:gx='http://www.google.com/kml/ext/2.2'>"    \
    "<Document><name>Töölö</name><Folder><Placemark><name>Well</name><Point><coordinates>"      \
    "10.001,1.001</coordinates></Point></Placemark><Placemark>" geometry                           \
    "</Placemark></Folder></Document></kml>"

/* Each goes 222.6 m east and as far north, and climbs from 100 m to 130 m. */
static const struct {
    const char *name;
    const char *text;
    const char *marks;
} COURSES[] = {
    {"a.gpx",
     "<gpx><metadata><name>Töölö</name></metadata><wpt lat='1.001' lon='10.001'><name>Well</name>"
     "<sym>Drinking Water</sym></wpt><rte><rtept lat='1' lon='10'><ele>100</ele></rtept>"
     "<rtept lat='1' lon='10.002'><ele>110</ele><desc>Turn left onto "
     "Main</desc><sym>Left</sym></rtept>"
     "<rtept lat='1.002' lon='10.002'><ele>130</ele></rtept></rte></gpx>",
     "Well water, left Main 223, "},
    {"a.tcx",
     "<TrainingCenterDatabase><Courses><Course><Name>Töölö</Name><Track>" TCX_POINT(
         1, 10,
         100) "<Trackpoint><Time>2026-01-01T00:00:00Z</Time></Trackpoint>" TCX_POINT(1, 10.002, 110)
         TCX_POINT(1.002, 10.002, 130) "</Track>" TCX_MARK("Well", 1.001, 10.001, "Water")
             TCX_MARK("Main", 1, 10.002, "Left") "</Course></Courses></TrainingCenterDatabase>",
     "Well water, left Main 223, "},
    {"a.kml",
     KML("<LineString><coordinates>\n\t10,1,100 10.002, 1, "
         "110\n10.002,1.002,130</coordinates></LineString>"),
     "Well plain, "},
    {"a.kml",
     KML("<gx:Track><gx:coord>10 1 100</gx:coord><gx:coord>10.002 1 110</gx:coord>"
         "<gx:coord>10.002 1.002 130</gx:coord></gx:Track>"),
     "Well plain, "},
    {"a.geojson",
     "{'features': [{'geometry': {'coordinates': [[[10, 1, 100], [10.002, 1, 110], [10.002, 1.002, "
     "130]]], 'type': 'MultiLineString'}, 'properties': {'name': 'Töölö'}}, {'properties': "
     "{'name': "
     "'Well'}, 'geometry': {'type': 'Point', 'coordinates': [10.001, 1.001]}}], 'type': "
     "'FeatureCollection'}",
     "Well plain, "},
};

TEST_EACH(each_format_keeps_its_name_heights_waypoints_and_cues, COURSES)
{
    const char *name = COURSES[_i].name;
    write_text(name, COURSES[_i].text);
    const cJSON *info = info_of(name);
    ck_assert_str_eq(member(info, "name")->valuestring, "Töölö");
    assert_near(number(info, "length_m"), 445.25, 0.1);
    ck_assert(number(info, "heights") == 3 && number(info, "ascent_m") == 30);
    ck_assert_str_eq(marks(), COURSES[_i].marks);
    run(format("gzip -k %s && zip -q b.kmz %s && cp %s download && "
               "for file in %s.gz b.kmz download; do obcm-build -q $file -o b.obcr && cmp b.obcr "
               "made.obcr || exit; done",
               name, name, name, name));
}

TEST(what_the_planner_writes_is_read_back_with_its_cues)
{
    sketch_begin("-5 -5 15 15");
    sketch_way("highway=residential", "0 0, 4 0, 8 0");
    sketch_way("highway=residential name=Main", "4 -1, 4 0, 4 4");
    sketch_build("");
    for (const char *const *name = (const char *[]){"a.gpx", "a.fit", "a.geojson", NULL}; *name;
         name++) {
        run(format("obc-route -q sketch.obcm --from 0,0.001 --to 0.004,0.004 -o %s", *name));
        assert_near(number(info_of(*name), "length_m"), 779.2, 0.2);
        assert_has(marks(), "left Main 334, ");
        run(format("obc-render -q sketch.obcm --route %s && obc-route -q sketch.obcm --along %s",
                   *name, *name));
    }
}

TEST(waypoints_alone_are_a_route_without_a_line)
{
    write_text("huts.gpx",
               "<gpx><wpt lat='1' lon='2'><name>A</name></wpt><wpt lat='3' lon='2'/></gpx>");
    const cJSON *info = info_of("huts.gpx");
    ck_assert(number(info, "length_m") == 0 && number(info, "waypoints") == 2);
}

TEST(a_zip_with_one_route_is_that_route_and_a_track_is_not_repeated_as_waypoints)
{
    run("gpsbabel -i gpx -f \"$ROOT\"/examples/ride.gpx -o kml -F ride.kml && zip -q ride.zip "
        "ride.kml && obcm-build -q ride.zip");
    ck_assert_double_eq(number(info_of("ride.obcr"), "waypoints"),
                        number(info_of("\"$ROOT\"/examples/ride.gpx"), "waypoints"));
}

TEST(several_files_make_a_route_each_or_none)
{
    write_text("a.gpx", COURSES[0].text);
    write_text("a.tcx", COURSES[1].text);
    write_text("b.kml", COURSES[2].text);
    refuse(1, "c.fit: this is not a route", "echo hello >c.fit; obcm-build a.gpx c.fit -o card/");
    ck_assert(!exists("card"));
    refuse(2, "-o takes a folder", "obcm-build a.gpx b.kml -o both.obcr");
    ck_assert_str_eq(run("obcm-build -q a.gpx a.tcx b.kml -o card/ && ls card"),
                     "a.gpx.obcr\na.tcx.obcr\nb.obcr\n");
}

static const struct {
    const char *make;
    const char *message;
} BAD_FILES[] = {
    {"head -c -40 good.fit >bad", "the FIT file is damaged or truncated"},
    {"cp good.fit bad; printf x | dd of=bad bs=1 seek=200 conv=notrunc status=none",
     "the FIT file is damaged"},
    {"zip -q - good.fit | head -c 200 >bad", "the zip is damaged or truncated"},
    {"echo >a.txt; zip -q - a.txt >bad", "holds no route"},
    {"cp good.fit other.fit; zip -q - good.fit other.fit >bad", "holds 2 routes"},
    {"echo '<kml><Placemark><LineString><coordinates>1,95 "
     "2,3</coordinates></LineString></Placemark></kml>' >bad",
     "bad: line 1: a latitude is beyond 90 degrees"},
    {"echo '{\"type\": \"LineString\", \"coordinates\": [[385000, 6672000], [385100, 6672000]]}' "
     ">bad",
     "WGS 84"},
    {"echo '{\"type\": \"FeatureCollection\", \"features\": []}' >bad", "has no track"},
};

TEST_EACH(a_bad_route_is_named, BAD_FILES)
{
    run("gpsbabel -i gpx -f \"$ROOT\"/examples/ride.gpx -o garmin_fit -F good.fit");
    run(BAD_FILES[_i].make);
    refuse(1, BAD_FILES[_i].message, "obcm-build bad -o bad.obcr");
}

/* GDAL reads GeoJSON, and GPSBabel the rest. A recording's pauses are part of its line. */
#define INDEPENDENT_LENGTH                                                                         \
    "case $file in *.fit) kind=garmin_fit;; *.tcx) kind=gtrnctr;; *.km?) kind=kml;; *) "           \
    "kind=gpx;; esac; "                                                                            \
    "case $file in *.kmz) unzip -p $file '*.kml' -x '__MACOSX/*' 2>/dev/null;; "                   \
    "*.geojson) ogr2ogr -f GPX -dsco GPX_USE_EXTENSIONS=YES -lco FORCE_GPX_TRACK=YES -select "     \
    "name /vsistdout/ $file;; *) cat $file;; esac >plain; "                                        \
    "gpsbabel -t -i $kind -f plain -o gpx -F - | awk -F'\"' -v joins=$([ $kind = garmin_fit ] && " \
    "echo 1) '/<trkseg>/ && !joins { seen = 0 } "                                                  \
    "/<trkpt/ { if (seen) sum += sqrt(($2 - y)^2 + (($4 - x) * cos($2 * 0.0174533))^2); "          \
    "x = $4; y = $2; seen = 1 } END { print sum * 111319.49 }'"

DATA_TEST(every_real_file_has_the_length_that_another_reader_finds)
{
    g_auto(GStrv) files =
        g_strsplit(run("ls \"$OBC_DATA\"/routes/*.* | grep -v '\\.md$'"), "\n", 0);
    ck_assert_uint_gt(g_strv_length(files), 20);
    for (char **file = files; **file; file++) {
        const double length_m =
            g_ascii_strtod(run(format("file=%s; %s", *file, INDEPENDENT_LENGTH)), NULL);
        const double ours_m = number(info_of(*file), "length_m");
        require(length_m > 80 && fabs(ours_m - length_m) < 1 + length_m / 5000,
                "%s is %g m, not %g m", *file, ours_m, length_m);
        if (strstr(*file, "/brouter"))
            assert_has(marks(), "right 88, left 226, ");
        if (strstr(*file, "rwgps-cues"))
            assert_has(marks(), "left Alpine Roa 2393, right Portola Ro 4240, ");
    }
}
