/* Derived keys, lists, templates and the warnings about a style, as its author meets them. */
#include "support/pictures.h"
#include "support/sketch.h"

#define LINE "'geometry': 'line', 'color': '#000'"
#define VIEW "'lat': 0.005, 'lon': 0.005, 'mpp': 1"

/* Returns the warnings. */
static const char *build(const char *layers)
{
    write_text("style.json", format("{'layers': [%s]}", layers));
    return sketch_build("--style style.json");
}

static const struct {
    const char *match;
    const char *tags;
    bool holds;
} MATCHES[] = {
    {"'@bicycle': 'no'", "highway=trunk motorroad=yes", true},
    {"'@bicycle': '*'", "highway=trunk motorroad=yes", false},
    {"'@cycle_left': '*'", "highway=proposed cycleway=lane", false},
    {"'@state': null, 'highway': '*'", "highway=path", true},
    {"'shop': 'sports'", "shop=bicycle;sports", true},
    {"'shop': 'bicycle;sports'", "shop=bicycle;sports", true},
    {"'shop': 'sport'", "shop=bicycle;sports", false},
    {"'shop': {'not': 'bicycle'}", "shop=bicycle;sports", false},
    {"'name': 'Eat'", "name=Eat;Drink", false},
    {"'alt_name:de': 'Eat'", "alt_name:de=Eat;Drink", false},
};

TEST_EACH(styles_match_derived_keys_and_the_entries_of_lists, MATCHES)
{
    sketch_begin("0 0 10 10");
    sketch_way("far=yes", "1 1, 2 1");
    sketch_way(MATCHES[_i].tags, "4 5, 6 5");
    build(format("{'name': 'far', 'match': {'far': '*'}, " LINE
                 "}, {'name': 'a', 'match': {%s}, " LINE "}",
                 MATCHES[_i].match));
    ck_assert_int_eq(dump_layer("sketch.obcm", "a").count > 0, MATCHES[_i].holds);
}

DATA_TEST(geofabriks_roads_get_derived_keys_from_their_columns)
{
    write_text("derived.json", "{'layers': [{'name': 'a', " LINE ", 'match': "
                               "{'@highway': 'track', '@paved': 'yes'}}, {'name': 'b', " LINE
                               ", 'match': {'@oneway': 'forward', '@bridge': null}}]}");
    write_text("columns.json",
               "{'layers': [{'name': 'a', " LINE ", 'match': {'fclass': 'track_grade1'}}, "
               "{'name': 'b', " LINE ", 'match': {'oneway': 'F', 'bridge': 'F', 'fclass': {'not': "
               "['footway', 'pedestrian', 'steps', 'bridleway']}}}]}");
    run("for s in derived columns; do obcm-build $OBC_DATA/shp/geofabrik-malta --style $s.json "
        "-o $s.obcm && obcm-build --dump $s.obcm >$s.txt; done; cmp derived.txt columns.txt");
    ck_assert_uint_gt(dump_layer("derived.obcm", "b").count, 10);
}

static const char *const LABELS[][3] = {
    {"'label': '{name} ({ele} m)'", "name=Top ele=1234.6", "Top (1235 m);"},
    {"'label': '{name} ({ele} m)'", "name=Top ele=1000ft", "Top (305 m);"},
    {"'label': '{name} ({ele} m)'", "name=Top", "Top;"},
    {"'label': '{name} ({ele} m)'", "x=y", ""},
    {"'label': ['name', '{ele} m']", "name=Top ele=5", "Top 5 m;"},
    {"'label': '{name}\\n{ele} m'", "ele=5", "5 m;"},
    {"'label': 'ref'", "ref=A1;;E60", "A1/E60;"},
    {"'label': 'ref'", "ref=none", ""},
    {"'label': 'name', 'shield': true", "name=a;b", "a;b;"},
};

TEST_EACH(labels_follow_their_templates_and_split_only_numbers, LABELS)
{
    sketch_begin("0 0 10 10");
    sketch_node(format("natural=peak %s", LABELS[_i][1]), 5, 5);
    build(format("{'name': 'a', 'geometry': 'point', 'icon': 'peak', 'match': {}, %s}",
                 LABELS[_i][0]));
    ck_assert_str_eq(label_texts(shoot("sketch.obcm", VIEW)), LABELS[_i][2]);
}

TEST(a_shield_names_each_real_number_once_and_stays_short)
{
    static const char *const refs[] = {"XXX", "DFR", "D4;DFR", "Aachen-Julich"};
    sketch_begin("0 0 10 10");
    const int way = sketch_way("highway=track", "3 5, 7 5");
    for (size_t i = 0; i < G_N_ELEMENTS(refs); i++)
        sketch_relation(format("type=route route=bicycle ref=%s", refs[i]), format("=%d", way));
    build("{'name': 'a', 'relation': {'route': 'bicycle'}, 'label': '@relation:ref', "
          "'shield': true, " LINE "}");
    ck_assert_str_eq(label_texts(shoot("sketch.obcm", "'fit': 'map', 'mpp': 3")), "DFR/D4;");
}

static const char *const MISTAKES[][2] = {
    {"'match': {'@surfce': 'paved'}", "did you mean \"@surface\""},
    {"'match': {'@surface': {'not': 'pavd'}}", "is never \"pavd\"; did you mean \"paved\""},
    {"'match': {'@oneway': 'no'}", "write null"},
    {"'match': {}, 'label': '{name} ({ele m)'", "a { is never closed"},
    {"'match': {}, 'label': '{@relation:ref}'", "if the layer has a \"relation\""},
    {"'match': {}, 'label': 'a\\nb\\nc\\nd'", "an array of up to 3"},
    {"'match': {}, 'label': '{a}{b}{c}{d}{e}{f}{g}{h}{i}'", "at most 8 tags"},
    {"'match': {}, 'legend': true", "a caption such as"},
};

TEST_EACH(a_mistake_in_a_key_or_a_template_is_refused, MISTAKES)
{
    write_text("style.json", format("{'layers': [{'name': 'a', " LINE ", %s}]}", MISTAKES[_i][0]));
    refuse(1, MISTAKES[_i][1], "obcm-build \"$ROOT\"/examples/helsinki.osm.pbf --style style.json");
}

/* The second entry is empty where there must be no warning. */
static const char *const WARNINGS[][2] = {
    {"'match': {'higway': 'track'}", "no key \"higway\"; did you mean \"highway\"?"},
    {"'match': {'Highway': '*'}", "did you mean \"highway\"?"},
    {"'match': {'highway': 'trakc'}", "no highway=trakc; did you mean \"track\"?"},
    {"'relation': {'route': 'bicyle'}", "did you mean \"bicycle\"?"},
    {"'match': {'highway': 'trunk'}", "layer \"a\" matched no line; check its tags"},
    {"'match': {'tracktype': 'grade1'}", "matched no line; check its tags"},
    {"'match': {'highway': 'path'}", "the earlier layer \"first\" takes its objects"},
    {"'match': {'highway': 'trunk'}, 'optional': true", ""},
    {"'match': {'highway': ['track', 'trakc']}", ""},
    {"'match': {'contour': 'elevation'}", ""},
    {"'match': {}, 'max_mpp': 2", "\"max_mpp\": 2 falls between levels, and acts as 1.2;"},
    {"'match': {}, 'max_mpp': 5000", "acts as 400;"},
    {"'match': {}, 'min_mpp': 4", "\"min_mpp\": 4 falls between levels, and acts as 3;"},
    {"'match': {}, 'min_mpp': 0.5", "acts as 0;"},
    {"'match': {}, 'min_mpp': 1.2, 'max_mpp': 16", ""},
    {"'match': {}, 'min_mpp': 0", ""},
    {"'match': {}, 'max_mpp': 1", "is in no level"},
};

static void sketch_two_ways(void)
{
    sketch_begin("0 0 10 10");
    sketch_way("highway=path", "4 4, 6 4");
    sketch_relation("type=route route=bicycle",
                    format("=%d", sketch_way("highway=track tracktype=grade2", "4 5, 6 5")));
}

TEST_EACH(a_layer_that_cannot_do_what_its_author_meant_gets_one_warning, WARNINGS)
{
    sketch_two_ways();
    const char *said = build(format("{'name': 'first', 'match': {'highway': 'path'}, " LINE
                                    "}, {'name': 'a', " LINE ", %s}",
                                    WARNINGS[_i][0]));
    assert_has(said, WARNINGS[_i][1]);
    ck_assert_str_eq(said + (WARNINGS[_i][1][0] ? strcspn(said, "\n") + 1 : 0), "");
}

TEST(a_slip_is_named_even_if_it_leaves_the_map_empty)
{
    sketch_two_ways();
    sketch_write("ways.osm");
    write_text("style.json", "{'layers': [{'name': 'a', 'match': {'higway': '*'}, " LINE "}]}");
    const result failed = shell("obcm-build ways.osm --style style.json");
    ck_assert_int_eq(failed.status, 1);
    assert_has(failed.err, "did you mean \"highway\"?");
}

TEST(layers_that_come_from_a_built_in_style_get_no_warnings)
{
    sketch_two_ways();
    ck_assert_str_eq(sketch_build(""), "");
    ck_assert_str_eq(sketch_build("--style \"$ROOT\"/styles/offroad.json"), "");
    write_text("style.json", "{'extends': 'default', 'layers': [{'name': 'building', 'z': 3}]}");
    ck_assert_str_eq(sketch_build("--style style.json"), "");
    write_text("style.json",
               "{'extends': 'default', 'layers': [{'name': 'building', 'match': {'hut': '*'}}]}");
    assert_has(sketch_build("--style style.json"), "layer \"building\" matched no area");
}

TEST(a_service_area_is_an_area_without_saying_so)
{
    sketch_begin("0 0 10 10");
    sketch_box("highway=services", 1, 1, 2, 2);
    sketch_box("highway=rest_area", 3, 1, 4, 2);
    sketch_box("highway=service", 5, 1, 6, 2);
    build("{'name': 'a', 'geometry': 'area', 'color': '#000', 'match': {'highway': '*'}},"
          "{'name': 'b', 'match': {'highway': '*'}, " LINE "}");
    assert_near(dump_layer("sketch.obcm", "a").area, 2, 0.01);
    assert_near(dump_layer("sketch.obcm", "b").length, 4, 0.01);
}

TEST(an_islet_without_a_coastline_stays_dry)
{
    sketch_begin("0 0 10 10");
    sketch_way("natural=coastline", "-1 5, 11 5");
    sketch_box("place=islet", 1, 1, 2, 2);
    sketch_multipolygon("place=islet", format("outer=%d", sketch_box("", 3, 1, 4, 2)));
    sketch_box("place=islet", 6, 4, 7, 6);
    sketch_box("place=locality", 8, 1, 9, 2);
    ck_assert_str_eq(sketch_build(PLAIN_STYLE), "");
    const layer_dump sea = dump_layer("sketch.obcm", "sea");
    assert_near(sea.area, 48, 0.05);
    ck_assert(!covers(sea, 1.5, 1.5) && !covers(sea, 3.5, 1.5));
}
