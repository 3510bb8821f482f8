/* OpenBikeComputer's format. The bytes here are the vectors of its reference. */
#include "host/files/map_file.h"
#include "support/pictures.h"
#include "support/sketch.h"

#define PLAIN_READER "python3 $ROOT/test/cli/upstream.py "
#define SAMPLE "$ROOT/examples/helsinki.osm.pbf"

enum { WHOLE_BYTES = 569 };

/* "XX*n" is a byte n times, and "@n" goes to that place. */
static size_t put_hex(uint8_t *bytes, size_t at, const char *text)
{
    for (char *end = NULL; *text; text = end + strspn(end, " ")) {
        if (*text == '@') {
            at = strtoul(text + 1, &end, 10);
            continue;
        }
        const int byte = (int)strtoul(text, &end, 16);
        const size_t count = *end == '*' ? strtoul(end + 1, &end, 10) : 1;
        memset(bytes + at, byte, count);
        at += count;
    }
    return at;
}

static uint8_t *whole_vector(void)
{
    uint8_t *bytes = memset(keep(g_malloc(WHOLE_BYTES), g_free), 0xFF, WHOLE_BYTES);
    put_hex(
        bytes, 0,
        "4F 42 43 4D 13 40 42 0F 00 40 42 0F 00 50 69 0F 00 50 69 0F 00 "
        "05 00 00 00 01 06 00 00 00 00 F8 0A 00 00 00 12 00 00 00 04 00*24 23 00 00 00 00 F8 "
        "@80 01 0A 32 A6 F9 04 01 00 00 @96 00 00 80 7F 08 00 00 00 01 00 00 00 00 10 01 00 00 00 "
        "@128 00 00 00 00 00 00 00 00 01 00 00 00 @144 0A 00 02 00 00 00 00 64 64 FF @160 07 00 02 "
        "01 11 00*11 02 11 00*11 03 11 00*11 04 11 00*11 05 11 00*11 06 11 00*11 08 11 00*11 11 "
        "00*5 "
        "@272 00 00 @288 23 00*11 23 00*7 00 02 15 00 00 00 04 00 23 00*11 "
        "@336 52 6F 61 64 FF*8 10*40 00*4 47 72 61 76 65 6C FF*6 10*40 00*4 4D 54 42 FF*9 10*40 "
        "00*4 "
        "54 6F 75 72 69 6E 67 FF*5 10*40 00*4 01 0A 32 A6 F9 04 01 00 00");
    return bytes;
}

TEST(the_whole_vector_opens_and_no_part_of_it_does)
{
    const uint8_t *bytes = whole_vector();
    for (size_t size = 0; size < WHOLE_BYTES; size++)
        require(!passes_check(bytes, size), "a cut at %zu", size);
    ck_assert(passes_check(bytes, WHOLE_BYTES));
    assert_has(run("obcm-build --dump a.obcm"),
               "\"style-10\"},\"geometry\":{\"type\":\"LineString\",\"coordinates\":[[1,1],[1.0001,"
               "1.0001]]");
    assert_has(run("obcm-build --info a.obcm --json"),
               "\"format\":\"upstream\",\"format_version\":19,\"bounds\":[1,1,1.01,1.01]");
    refuse(1, "upstream's format, which --route",
           "obcm-build -q --check a.obcm --route $ROOT/examples/ride.gpx");
    refuse(1, "upstream's format, which --style", "obc-render a.obcm --style road");
}

/* One for each of the reader's checks. */
static const char *const DAMAGE[] = {
    "@40 0A",           "@25 00",  "@25 11",     "@41 06",  "@41 06 00 00 00 70",
    "@21 04",           "@65 05",  "@561 0B",    "@81 00",  "@81 FF",
    "@26 24",           "@100 04", "@108 01 40", "@136 70", "@128 01",
    "@128 00 00 00 80", "@32 04",  "@161 01 10", "@164 30", "@168 01 00 00 00 02",
    "@254 00",          "@258 20", "@36 23",     "@300 00", "@308 00 01",
    "@310 23",          "@314 00", "@314 09",    "@288 30", "@316 30",
    "@145 10",          "@145 04", "@146 00",    "@146 09", "@153 0A",
    "@144 0B"};

TEST(check_finds_what_upstreams_reader_would_refuse)
{
    for (size_t i = 0; i < G_N_ELEMENTS(DAMAGE); i++) {
        uint8_t *bytes = whole_vector();
        put_hex(bytes, 0, DAMAGE[i]);
        require(!passes_check(bytes, WHOLE_BYTES), "%s passes", DAMAGE[i]);
    }
}

/* Byte 27 of the routing directory is reserved in version 19, and at most 111 in version 20. */
TEST(version_20_has_a_limit_on_the_routing_graphs_scale)
{
    uint8_t *bytes = whole_vector();
    put_hex(bytes, 0, "@315 70");
    ck_assert(passes_check(bytes, WHOLE_BYTES));
    put_hex(bytes, 0, "@4 14");
    ck_assert(!passes_check(bytes, WHOLE_BYTES));
    put_hex(bytes, 0, "@315 6F");
    ck_assert(passes_check(bytes, WHOLE_BYTES));
    assert_has(run("obcm-build --info a.obcm --json"), "\"format_version\":20,");
}

TEST(version_20_is_written_and_read_like_19_but_for_its_number)
{
    ck_assert(!strstr(run("obcm-build " SAMPLE " --format upstream-20 -o 20.obcm 2>&1"), "Early"));
    assert_has(run("obcm-build " SAMPLE " --format upstream-19 -o 19.obcm 2>&1"), "Early firmware");
    ck_assert_str_eq(run("cmp -l 19.obcm 20.obcm | xargs"), "5 23 24\n");
    run(PLAIN_READER
        "20.obcm >places.json && for map in 19 20; do obcm-build --check $map.obcm && "
        "obcm-build --dump $map.obcm -o $map.json && obc-render -q $map.obcm --theme night || "
        "exit; done; cmp 19.json 20.json && obc-diff 19.png 20.png");
}

static const uint8_t OTHER_VERSIONS[] = {0, 9, 21, 0x80, 0x82};

TEST_EACH(any_other_version_is_refused_by_number, OTHER_VERSIONS)
{
    uint8_t *bytes = whole_vector();
    bytes[4] = OTHER_VERSIONS[_i];
    write_bytes("a.obcm", bytes, WHOLE_BYTES);
    refuse(1, format("format version %u cannot be read", bytes[4]), "obc-render a.obcm");
}

/* Of version 10 or 11, at 0, 0, with the reference's three styles and a green one, and one feature.
 */
static obc_map_file *map_with(int version, const char *feature)
{
    uint8_t bytes[256];
    memset(bytes, 0xFF, sizeof bytes);
    const size_t start = put_hex(
        bytes, 0,
        format(
            "4F 42 43 4D %02X 00*8 00 00 02 00 00 00 02 00 28 00 00 00 01 49 00 00 00 00 F8 00*8 "
            "04 0A 32 A6 F9 04 01 00 00 03 00 1F 00 02 0E 10 84 07 08 55 AD 01 37 00 00 14 01 E0 "
            "07 01 00 00 00 "
            "00 00 80 7F 5B 00 00 00 01 00 00 00 40 00 01 00 00 00 00*4 %s",
            version, version == 10 ? "" : "00*4 40 00 00 00"));
    put_hex(bytes, start, feature);
    write_bytes("a.obcm", bytes, start + 64);
    return keep(obc_map_file_open("a.obcm", NULL), (GDestroyNotify)obc_map_file_close);
}

#define SQUARE_WITH_HOLE                                                                           \
    "[[[0,0],[100,0],[100,100],[0,100],[0,0]],[[20,20],[20,80],[80,80],[80,20],[20,20]]]"

static const struct {
    int version;
    const char *bytes;
    const char *udeg;
} FEATURES[] = {
    {11, "0A 00 02 00 00 00 00 64 64", "[[0,0],[100,100]]"},
    {11, "07 01 02 F4 01 F4 01 0C FE 0C FE", "[[500,500],[0,0]]"},
    {11, "03 01 03 00 00 00 00 00 00 6C 6B 00 00 6C 6B", "[[0,0],[0,27500],[0,55000]]"},
    {11, "14 06 04 00 00 00 00 64 00 00 64 9C 00 01 04 00 14 14 3C 00 00 3C C4 00",
     SQUARE_WITH_HOLE},
    {11, "0A 08 02 00 70 11 01 00 05 00 00 00 64 64", "[[70000,5],[70100,105]]"},
    {10, "0A 02 00 00 00 00 00 00 00 00 00 00 64 64", "[[0,0],[100,100]]"},
    /* With each ring's first point repeated, as older files have it. */
    {10, "14 05 00 00*8 06 64 00 00 64 9C 00 00 9C 01 05 00 14 14 3C 00 00 3C C4 00 00 C4",
     SQUARE_WITH_HOLE},
};

TEST_EACH(a_feature_is_read_as_the_reference_says, FEATURES)
{
    ck_assert(map_with(FEATURES[_i].version, FEATURES[_i].bytes));
    const char *found =
        run("obcm-build --dump a.obcm | python3 -c 'import json, sys; "
            "print(json.dumps(json.load(sys.stdin, "
            "parse_float=lambda text: round(float(text) * "
            "1e6))[\"features\"][0][\"geometry\"][\"coordinates\"]), end=\"\")' | tr -d ' '");
    ck_assert_str_eq(found, FEATURES[_i].udeg);
}

TEST(a_style_is_read_as_the_reference_says)
{
    const obc_scene *scene = map_with(11, "FF")->scene;
    const obc_style *solid = &scene->styles[1];
    const obc_style *striped = &scene->styles[3];
    const obc_style *terrain = &scene->styles[5];
    ck_assert(solid->z == 50 && solid->color == 0xF9A6 && solid->priority == 2 &&
              !solid->is_dashed && !solid->has_color2);
    ck_assert(striped->z == 0 && striped->priority == 3 && striped->is_dashed &&
              striped->has_color2 && striped->color2 == 0x8410);
    ck_assert(terrain->z == 8 && terrain->priority == 4 && terrain->is_dashed &&
              terrain->category == OBC_CATEGORY_OTHER);
    ck_assert_int_eq(obc_style_width_px(solid, obc_scale_at(10)), 4);
    ck_assert_int_eq(obc_style_width_px(terrain, obc_scale_at(0.5F)), 1);
    ck_assert_uint_eq(scene->background, 0x001F);
    ck_assert_int_eq(obc_style_width_px(&map_with(10, "FF")->scene->styles[5], obc_scale_at(0.5F)),
                     6);
}

/* The format holds all of this style, so only the cuts at its leaves can move a pixel. */
#define COMMON_STYLE                                                                               \
    "{'background': '#FFA', 'lods': [{}, {'max_mpp': 5}, {'max_mpp': 1.5}], 'layers': ["           \
    "{'name': 'park', 'geometry': 'area', 'match': {'leisure': '*'}, 'color': '#5F5', 'z': -300}," \
    "{'name': 'sea', 'geometry': 'area', 'match': {'natural': 'sea'}, 'color': '#5AF', 'z': 2},"   \
    "{'name': 'building', 'geometry': 'area', 'match': {'building': '*'}, 'color': '#AAA', "       \
    "'color2': '#555', 'z': 3, 'max_mpp': 1.5},"                                                   \
    "{'name': 'path', 'geometry': 'line', 'match': {'highway': 'footway', 'tunnel': null, "        \
    "'bridge': null}, 'color': '#F00', 'width_px': 1, 'z': 4},"                                    \
    "{'name': 'road', 'geometry': 'line', 'match': {'highway': '*', 'tunnel': null, 'bridge': "    \
    "null}, 'color': '#FFF', 'color2': '#000', 'z': 500}],"                                        \
    "'themes': {'night': {'background': '#000', 'colors': {'#AAA': '#005'}}}}"

TEST(a_region_looks_the_same_from_our_format_and_every_version_of_theirs)
{
    write_text("style.json", COMMON_STYLE);
    write_text("cams.json",
               "{'defaults': {'lat': 60.1745, 'lon': 24.947, 'size': [500, 500]}, 'cameras': "
               "[{'name': 'near', 'mpp': 0.4, 'heading': 33},"
               "{'name': 'town', 'mpp': 1.4, 'heading': 200}, {'name': 'far', 'mpp': 3}, {'name': "
               "'all', 'mpp': 1.5, 'size': [1000, 1600], 'lat': 60.171}]}");
    run("obcm-build -q " SAMPLE
        " --style style.json -o ours.obcm && obc-render -q --cam cams.json ours.obcm -o ours && "
        "obcm-build -q " SAMPLE " --style style.json --format upstream-19 -o 19.obcm && obc-render "
        "-q --cam cams.json 19.obcm -o 19");
    run("obc-diff ours 19 --only '[ntf]*' --tolerance 300 && obc-diff ours 19 --tolerance 1000");
    run("for map in ours 19; do obc-render -q $map.obcm --at 60.17,24.944 --mpp 1 --theme night; "
        "done; obc-diff ours.png 19.png --tolerance 100");

    /* Version 10 has no exact widths, so there only the geometry is the same. */
    run("for version in 11 13 14 18; do " PLAIN_READER
        "19.obcm $version old.obcm && obcm-build --check old.obcm && obc-render -q --cam cams.json "
        "old.obcm -o old && obc-diff 19 old || exit; done");
    run(PLAIN_READER "19.obcm 10 10.obcm && obcm-build --dump 10.obcm -o 10.json && obcm-build "
                     "--dump old.obcm | cmp 10.json");
}

TEST(a_map_that_is_cut_short_is_drawn_as_far_as_it_goes)
{
    write_text("style.json", COMMON_STYLE);
    write_text("cams.json", "[{'name': 'far', 'fit': 'map', 'mpp': 4}, "
                            "{'name': 'near', 'fit': 'map', 'mpp': 1, 'size': [1000, 1600]}]");
    run("obcm-build -q " SAMPLE " --style style.json --format upstream-19 -o whole.obcm && "
        "obc-render -q --cam cams.json whole.obcm -o whole && "
        "head -c $(($(wc -c <whole.obcm) * 2 / 3)) whole.obcm >part.obcm");
    refuse(1, "truncated", "obcm-build --check part.obcm");
    refuse(1, "truncated", "obc-render -q --cam cams.json part.obcm -o part");
    run("obc-diff whole/far.png part/far.png");
    const cJSON *whole = member(parse_json(read_bytes("whole/manifest.json", NULL)), "frames");
    const cJSON *part = member(parse_json(read_bytes("part/manifest.json", NULL)), "frames");
    assert_near(number(part->child->next, "features_drawn") /
                    number(whole->child->next, "features_drawn"),
                0.5, 0.4);
}

TEST(places_keep_their_ids_and_get_names_that_the_format_can_spell)
{
    write_text("a.osm", "<osm><bounds minlat='-1' minlon='-1' maxlat='0' maxlon='0'/>"
                        "<node id='1' lat='-.5' lon='-.5'><tag k='place' v='town'/><tag k='name' "
                        "v='Łódź-Brașov / Лодзь'/><tag k='population' v='12,345'/></node>"
                        "<node id='2' lat='-.4' lon='-.5'><tag k='place' v='city'/><tag k='name' "
                        "v='Москва'/><tag k='name:en' v='Məskʻva'/></node>"
                        "<node id='3' lat='-.3' lon='-.5'><tag k='place' v='hamlet'/><tag k='name' "
                        "v='北京'/></node>"
                        "<node id='4' lat='-.2' lon='-.5'><tag k='natural' v='peak'/><tag k='name' "
                        "v='Aääääääääääääää'/><tag k='ele' v='-40 ft'/></node>"
                        "<node id='-5' lat='-.1' lon='-.5'><tag k='amenity' v='cafe'/><tag "
                        "k='name' v='Café Größe'/></node>"
                        "<node id='6' lat='-.6' lon='-.6'/><node id='7' lat='-.6' "
                        "lon='-.59'/><node id='8' lat='-.59' lon='-.6'/>"
                        "<way id='9000000000'><nd ref='6'/><nd ref='7'/><nd ref='8'/><nd "
                        "ref='6'/><tag k='tourism' v='camp_site'/></way></osm>");
    const result built = shell("obcm-build a.osm --format upstream-19");
    assert_has(built.err, "cannot hold 1 place: peaks and settlements need names in Latin letters");
    assert_has(built.err, "cannot hold street names");
    assert_has(built.err, "© OpenStreetMap");
    assert_has(run(PLAIN_READER "a.obcm"),
               "[[5, \"\", 65535, 2, 9000000000], [19, \"Aäääääääääää\", 65524, 1, 4], [21, "
               "\"Mesk'va\", 65535, 1, 2], "
               "[22, \"Łódź-Brasov\", 123, 1, 1], [26, \"Cafe Grosse\", 65535, 1, ");
    assert_has(run("obcm-build --dump a.obcm"),
               "{\"layer\":\"town\",\"text\":\"Łódź-Brasov\",\"population\":12300},\"geometry\":{"
               "\"type\":\"Point\",\"coordinates\":[-0.5,-0.5]");

    write_text("style.json",
               "{'extends': 'default', 'layers': [{'name': 'food', 'remove': true}]}");
    ck_assert(
        !strstr(run("obcm-build -q a.osm --format upstream-19 --style style.json && " PLAIN_READER
                    "a.obcm"),
                "Cafe"));
}

TEST(what_exceeds_a_features_limits_is_cut_up_and_loses_no_area)
{
    sketch_begin("-300 -200 300 200");
    GString *members = g_string_new(NULL);
    g_string_printf(members, "outer=%d", sketch_box("", -290, -190, 290, 190));
    for (int i = 0; i < 90; i++) {
        const double x = i < 50 ? 2 * i - 280 : 5 * i - 200;
        g_string_append_printf(members, " inner=%d", sketch_box("", x, i % 7, x + 1, i % 7 + 1));
    }
    sketch_multipolygon("natural=water", keep(g_string_free(members, false), g_free));
    sketch_way("highway=path", "-400 -100, 400 100");
    sketch_way("highway=path", "-300 -200, -300 -199");
    sketch_build(PLAIN_STYLE " --format upstream-19");
    run(PLAIN_READER "sketch.obcm");
    double area = 0;
    double length = 0;
    for (int id = 2; id < 7; id++) {
        const layer_dump layer = dump_layer("sketch.obcm", format("style-%d", id));
        area += layer.area;
        length += layer.area > 0 ? 0 : layer.length;
    }
    assert_near(area, 580 * 380 - 90, 2);
    assert_near(length, hypot(600, 150) + 1, 0.3);

    refuse(1, "cannot cross the 180th meridian",
           "obcm-build -q sketch.osm --bbox -0.2,-1,-0.3,1 --format upstream-19");
    refuse(2, "--format is obcm, upstream-19 or upstream-20",
           "obcm-build sketch.osm --format upstream-21");
}

static const char *const REAL_INPUTS[] = {"osm/monaco.osm.pbf", "osm/moscow.osm.pbf",
                                          "osm/taipei-overpass.osm",
                                          "osm/san-francisco-downtown.osm.pbf"};

DATA_TEST_EACH(real_maps_keep_every_rule_of_the_format, REAL_INPUTS)
{
    run(format("obcm-build -q $OBC_DATA/%s --format upstream-19 -o a.obcm && obcm-build --check "
               "a.obcm && " PLAIN_READER "a.obcm",
               REAL_INPUTS[_i]));
}
