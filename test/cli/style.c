#include "support/sketch.h"

#define LINE "'geometry': 'line', 'color': '#fff'"
#define AREA "'geometry': 'area', 'color': '#fff'"
#define OPEN "0 0, 1 0"
#define CLOSED "0 0, 1 0, 1 1, 0 0"

/* The layers that a way ends up in, sorted. A far road keeps the map from being empty. */
static const char *layers_for(const char *layers, const char *tags, const char *points,
                              const char *dump_options)
{
    write_text("style.json",
               format("{'lods': [{'max_mpp': null}, {'max_mpp': 10}, {'max_mpp': 2}], 'layers': "
                      "[{'name': '-', 'match': {'far': 'yes'}, " LINE "}, %s]}",
                      layers));
    sketch_begin(NULL);
    sketch_way("far=yes", "5 5, 6 6");
    sketch_way(tags, points);
    sketch_build("--style style.json");
    return run(format("obcm-build --dump sketch.obcm %s | grep -o '\"layer\":\"[a-z]' | cut -c10 | "
                      "sort | tr -d '\\n'",
                      dump_options));
}

static const char *const MATCHES[][3] = {
    {"{}", "", "a"},
    {"{'k': 'v', 'l': 'w'}", "k=v l=w", "a"},
    {"{'k': 'v', 'l': 'w'}", "k=v", ""},
    {"[{'k': 'v'}, {'l': 'w'}]", "l=w", "a"},
    {"{'k': ['u', 'v']}", "k=v", "a"},
    {"{'k': ['u', 'v']}", "k=V", ""},
    {"{'k': '*'}", "k=v", "a"},
    {"{'k': '*'}", "k=no", ""},
    {"{'k': null}", "l=w", "a"},
    {"{'k': null}", "k=no", ""},
    {"{'k': {'not': ['v']}}", "l=w", "a"},
    {"{'k': {'not': ['v']}}", "k=v", ""},
    {"{'k': {'min': 2, 'max': 7}}", "k=7%", "a"},
    {"{'k': {'min': 2, 'max': 7}}", "k=7.1m", ""},
    {"{'k': {'max': -1}}", "k=-2", "a"},
    {"{'k': {'max': 1}}", "k=up", ""},
    {"{'k': 2}", "k=2", "a"},
    {"{'名': 'Ж&'}", "名=Ж&amp;", "a"},
};

TEST_EACH(matching, MATCHES)
{
    ck_assert_str_eq(layers_for(format("{'name': 'a', 'match': %s, " LINE "}", MATCHES[_i][0]),
                                MATCHES[_i][1], OPEN, ""),
                     MATCHES[_i][2]);
}

static const char *const CLOSED_WAYS[][2] = {
    {"natural=x", "al"},        {"highway=x", "el"},        {"barrier=x", "el"},
    {"railway=x", "el"},        {"railway=platform", "al"}, {"highway=x area=yes", "ao"},
    {"natural=x area=no", "l"},
};

TEST_EACH(what_a_closed_way_is, CLOSED_WAYS)
{
    static const char layers[] = "{'name': 'a', 'match': {}, " AREA
                                 "}, {'name': 'e', 'match': {}, 'enclosed': true, " AREA "},"
                                 "{'name': 'l', 'match': {}, " LINE
                                 "}, {'name': 'o', 'match': {}, 'outline': true, " LINE "}";
    ck_assert_str_eq(layers_for(layers, CLOSED_WAYS[_i][0], CLOSED, ""), CLOSED_WAYS[_i][1]);
}

TEST(each_level_takes_its_first_match_unless_that_continues)
{
    static const char layers[] =
        "{'name': 'a', 'match': {}, 'max_mpp': 2, 'continue': true, " LINE "},"
        "{'name': 'b', 'match': {}, 'max_mpp': 10, 'min_mpp': 2, " LINE "},"
        "{'name': 'c', 'match': {}, " LINE "}, {'name': 'd', 'match': {}, " LINE "}";
    ck_assert_str_eq(layers_for(layers, "k=v", OPEN, "--lod 0"), "c");
    ck_assert_str_eq(layers_for(layers, "k=v", OPEN, "--lod 1"), "b");
    ck_assert_str_eq(layers_for(layers, "k=v", OPEN, "--lod 2"), "ac");
}

static const char *const BAD_STYLES[][2] = {
    {"{'layer': []}", "unknown key \"layer\"; did you mean \"layers\"?"},
    {"{'layers': []}", "must have 1 to 256"},
    {"{'layers': [{'name': 'a', 'match': {}, 'wieght': 2, " LINE "}]}",
     "layer 1 (\"a\"): unknown key \"wieght\"; did you mean \"weight\"?"},
    {"{'layers': [{'name': 'a', " LINE "}]}", "\"match\" is missing"},
    {"{'layers': [{'name': 'a', 'match': {}, 'geometry': 'line', 'color': 'red'}]}",
     "a colour such as"},
    {"{'layers': [{'name': 'a', 'match': {}, 'geometry': 'polygon', 'color': '#fff'}]}",
     "\"area\" or \"line\""},
    {"{'layers': [{'name': 'a', 'match': {}, 'priority': 5, " LINE "}]}", "from 1 to 4"},
    {"{'layers': [{'name': 'a', 'match': {}, 'width_px': [[1, 2], [1, 3]], " LINE "}]}",
     "each scale once"},
    {"{'layers': [{'name': 'a', 'match': {}, 'dash': [0, 1], " LINE "}]}", "[on, off]"},
    {"{'layers': [{'name': 'a', 'match': {'k': true}, " LINE "}]}", "\"k\" must be a string"},
    {"{'layers': [{'name': 'a', 'match': {'k': {'mn': 1}}, " LINE "}]}", "\"min\""},
    {"{'layers': [{'name': 'a', 'match': {'@layr': 'x'}, " LINE "}]}", "did you mean \"@layer\""},
    {"{'lods': [{'max_mpp': 5}, {'max_mpp': 30}], 'layers': []}",
     "level 1: levels run from coarse to fine"},
};

TEST_EACH(a_bad_style_is_named_and_leaves_the_old_map, BAD_STYLES)
{
    write_text("style.json", BAD_STYLES[_i][0]);
    refuse(1, BAD_STYLES[_i][1],
           "echo OBCM >map.obcm; obcm-build \"$ROOT\"/examples/helsinki.osm.pbf --style style.json "
           "-o map.obcm");
    ck_assert_str_eq(run("ls -A; cat map.obcm"), "map.obcm\nstyle.json\nOBCM\n");
}

TEST(the_styles_for_the_device_use_only_the_panels_colours)
{
    ck_assert_str_eq(
        run("grep -ohE '#[0-9A-Fa-f]{3,6}' \"$ROOT\"/styles/{default,*road,world}.json | grep -cvE "
            "'#(00|55|AA|FF){3}' || true"),
        "0\n");
    refuse(1, "did you mean \"world\"",
           "obcm-build \"$ROOT\"/examples/helsinki.osm.pbf --style wrold");
}

TEST(the_default_style_has_streets_paths_and_buildings_in_time)
{
    sketch_begin(NULL);
    sketch_way("highway=residential", "0 0, 4 0");
    sketch_way("highway=path", "0 1, 4 1");
    sketch_box("building=yes", 1, 0.4, 1.2, 0.6);
    sketch_build("");
    write_text("cams.json",
               "[{'fit': 'map', 'mpp': 10}, {'fit': 'map', 'mpp': 5}, {'fit': 'map', 'mpp': 1.2}]");
    ck_assert_str_eq(
        run("obc-render --cam cams.json --stats - | grep -o 'features_drawn\":.' | cut -d: -f2"),
        "1\n2\n3\n");
}
