/* Themes, extended styles, trying a style, and supersampling. */
#include "support/pictures.h"
#include "support/sketch.h"

#define VIEW "'lat': 0.005, 'lon': 0.005"
#define BASE                                                                                       \
    "{'lods': [{'max_mpp': null}, {'max_mpp': 4}], 'layers': ["                                    \
    "{'name': 'lake', 'geometry': 'area', 'match': {'natural': 'water'}, 'color': '#00F'},"        \
    "{'name': 'road', 'geometry': 'line', 'match': {'highway': '*'}, 'color': '#F00', 'color2': "  \
    "'#000', 'width_px': 4, 'z': 1}],"                                                             \
    "'themes': {'night': {'background': '#000', 'colors': {'#0000FF': '#005', '#000055': "         \
    "'#FFF'}, 'layers': {'road': {'color': '#0F0'}},"                                              \
    "'overlays': {'rider': '#FF0'}}}}"

static void build_base(void)
{
    run("mkdir styles");
    write_text("styles/base.json", BASE);
    sketch_begin("0 0 10 10");
    sketch_box("natural=water", 4, 4, 6, 6);
    sketch_way("highway=primary", "3 5.5, 7 5.5");
    sketch_way("highway=track", "3 3, 7 4");
    sketch_build("--style styles/base.json");
}

TEST(a_theme_travels_in_the_map)
{
    build_base();
    const obc_image night =
        shoot("sketch.obcm", VIEW ", 'color': 'device', 'theme': 'night', 'rider': true").image;
    ck_assert_uint_eq(color_at(night, 0, 0), 0x000000);
    ck_assert_uint_eq(color_at(night, 120, 190), 0x000055);
    ck_assert_uint_eq(color_at(night, 120, 132), 0x00FF00);
    ck_assert_uint_eq(color_at(night, 120, 160), 0xFFFF00);

    write_text("cams.json", "[{'name': 'a', " VIEW "}, {'name': 'b', 'theme': 'night', " VIEW
                            "}, {'name': 'c', 'theme': 'day', " VIEW "}]");
    run("obc-render -q -j1 --cam cams.json && cmp frames/a.png frames/c.png && ! cmp frames/a.png "
        "frames/b.png");
    refuse(1, "has no theme \"nihgt\"; did you mean \"night\"?",
           "obc-render sketch.obcm --theme nihgt");
}

TEST(a_style_overrides_its_base_by_name)
{
    build_base();
    write_text(
        "styles/middle.json",
        "{'extends': 'base.json', 'layers': [{'name': 'road', 'color': '#0FF', 'color2': null}]}");
    write_text(
        "top.json",
        "{'extends': 'styles/middle.json', 'themes': {'night': {'background': '#500'}}, 'layers': "
        "[{'name': 'lake', 'remove': true},"
        "{'name': 'track', 'geometry': 'line', 'match': {'highway': 'track'}, 'color': '#F0F'}]}");
    sketch_build("--style top.json");
    const obc_image day = shoot("sketch.obcm", VIEW).image;
    obc_box road;
    find_color(day, 0x00FFFF, &road);
    ck_assert_int_eq(road.max.y - road.min.y + 1, 4);
    ck_assert_uint_gt(find_color(day, 0xFF00FF, NULL), 100);
    ck_assert_uint_eq(find_color(day, 0x0000FF, NULL) + find_color(day, 0x000000, NULL), 0);
    const obc_image night =
        shoot("sketch.obcm", VIEW ", 'theme': 'night', 'color': 'device'").image;
    ck_assert_uint_eq(color_at(night, 0, 0), 0x550000);
    ck_assert_uint_eq(color_at(night, 120, 132), 0x00FF00);
}

static const struct {
    const char *style;
    const char *message;
} WRONG[] = {
    {"{'extends': './s.json'}", "goes round in a circle"},
    {"{'extends': 'defualt'}", "did you mean \"default\""},
    {"{'extends': 'default', 'layers': [{'name': 'biulding', 'color': '#000'}]}",
     "did you mean \"building\""},
    {"{'extends': 'default', 'themes': {'dusk': {'layers': {'stret': {}}}}}",
     "did you mean \"street\""},
    {"{'extends': 'default', 'themes': {'dusk': {'colors': {'white': '#000'}}}}",
     "\"white\" is not a colour"},
    {"{'extends': 'default', 'themes': {'day': {}}}", "the style's own colours"},
    {"{'extends': 'default', 'layers': [{'name': 'street', 'label': '@relation:ref'}]}",
     "if the layer has a \"relation\""},
    {"{'extends': 'default', 'layers': [{'name': 'water', 'offset': 3}]}", "only a line"},
    {"{'extends': 'default', 'layers': [{'name': 'water', 'icon': 'water'}]}",
     "needs \"geometry\": \"point\""},
};

TEST_EACH(a_slip_in_a_style_is_named, WRONG)
{
    write_text("s.json", WRONG[_i].style);
    refuse(1, WRONG[_i].message, "obcm-build \"$ROOT\"/examples/helsinki.osm.pbf --style s.json");
}

TEST(trying_a_look_gives_what_a_new_build_does)
{
    write_text(
        "s.json",
        "{'extends': 'default', 'background': '#FFA', 'overlays': {'hud': '#00F'}, 'layers': ["
        "{'name': 'building', 'color': '#A55', 'z': 70}, {'name': 'street', 'width_px': [[3, 4], "
        "[1, 9]]},"
        "{'name': 'path', 'dash': [8, 8]}, {'name': 'road-name', 'label_color': '#F00'}]}");
    write_text("cams.json", "{'defaults': {'lat': 60.172, 'lon': 24.945, 'hud': true}, 'cameras': "
                            "[{'mpp': 1}, {'mpp': 2, 'theme': 'night'}]}");
    run("for s in default s.json; do obcm-build -q \"$ROOT\"/examples/helsinki.osm.pbf --style $s "
        "-o $s.obcm; obc-render -q --cam cams.json $s.obcm -o of-$s; done");
    ck_assert_str_eq(run("obc-render -q --cam cams.json default.obcm --style s.json -o tried 2>&1"),
                     "");
    run("obc-diff of-s.json tried && ! obc-diff of-default tried");
}

static const struct {
    const char *change;
    const char *warning;
} REBUILDS[] = {
    {"'layers': [{'name': 'road', 'match': {'highway': 'primary'}}]",
     "to be built again: \"road\""},
    {"'layers': [{'name': 'road', 'label': 'name'}]", "to be built again: \"road\""},
    {"'layers': [{'name': 'lake', 'remove': true}]", "to be built again: \"lake\""},
    {"'layers': [{'name': 'wood', 'geometry': 'area', 'match': {}, 'color': '#0F0'}]",
     "a new layer needs the map to be built again: \"wood\""},
    {"'lods': [{'max_mpp': null}, {'max_mpp': 3}]", "a change to the levels"},
};

TEST_EACH(trying_says_which_changes_need_a_new_build, REBUILDS)
{
    build_base();
    write_text("s.json", format("{'extends': 'styles/base.json', %s}", REBUILDS[_i].change));
    assert_has(run("obc-render -q sketch.obcm --style s.json 2>&1"), REBUILDS[_i].warning);
}

TEST(supersampling_smooths_edges_and_changes_nothing_else)
{
    run("obcm-build -q \"$ROOT\"/examples/helsinki.osm.pbf -o map.obcm && cp "
        "\"$ROOT\"/examples/ride.gpx .");
    const char *keys = "'lat': 60.172, 'lon': 24.945, 'heading': 20, 'size': [480, 480], 'hud': "
                       "true, 'route': 'ride.gpx', 'rider': true";
    const photo hard = shoot("map.obcm", keys);
    const photo smooth = shoot("map.obcm", format("%s, 'supersample': 2", keys));
    ck_assert_uint_eq(smooth.image.width_px, 480);
    ck_assert_double_eq(number(smooth.stats, "lod"), number(hard.stats, "lod"));
    assert_near(number(smooth.stats, "labels_drawn"), number(hard.stats, "labels_drawn"), 1);
    ck_assert_uint_gt(find_color(smooth.image, 0xFF80FF, NULL),
                      10 * find_color(hard.image, 0xFF80FF, NULL));
    double difference = 0;
    for (size_t i = 0; i < (size_t)480 * 480 * 3; i++)
        difference += abs(smooth.image.rgb[i] - hard.image.rgb[i]) / (480 * 480 * 3.0);
    assert_near(difference, 7, 5);

    write_text("cams.json", "[{'fit': 'map', 'supersample': 2, 'color': 'device'}]");
    refuse(1, "is for true colour", "obc-render --cam cams.json");
}

static const char *const SHIPPED[] = {"road", "offroad"};

TEST_EACH(a_shipped_style_builds_without_a_warning_and_has_its_own_look, SHIPPED)
{
    ck_assert_str_eq(
        run(format("for s in default %s; do obcm-build -q \"$ROOT\"/examples/helsinki.osm.pbf "
                   "--style $s -o $s.obcm 2>&1 | grep -v coast; "
                   "obc-render -q $s.obcm --at 60.172,24.945 --mpp 2 --theme night; done; ! cmp -s "
                   "default.png %s.png",
                   SHIPPED[_i], SHIPPED[_i])),
        "");
}
