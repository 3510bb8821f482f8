/* obc-render --legend. */
#include "host/frames/legend.h"
#include "host/frames/legend_entries.h"
#include "support/hills.h"
#include "support/pictures.h"
#include "support/sketch.h"

#define OLD_MAP "\"$ROOT\"/test/promise/0.1.0/village.obcm"

static const char STYLE[] =
    "{'lods': [{'max_mpp': null}, {'max_mpp': 4}], 'layers': ["
    "{'name': 'peak', 'geometry': 'point', 'match': {'natural': 'peak'}, 'icon': 'peak', "
    "'color': '#F0F', 'max_mpp': 4},"
    "{'name': 'old_wood', 'geometry': 'area', 'match': {'landuse': '*'}, 'color': '#0F0', "
    "'pattern': 'hatch'},"
    "{'name': 'street', 'geometry': 'line', 'match': {'highway': 'minor'}, 'color': '#FF0', "
    "'color2': '#F00', 'max_mpp': 4, 'width_px': [[4, 2], [1, 6]], 'legend': 'Rue étroite'},"
    "{'name': 'street-far', 'geometry': 'line', 'match': {'highway': 'minor'}, 'color': '#0FF'},"
    "{'name': 'hidden', 'geometry': 'line', 'match': {'highway': 'major'}, 'color': '#A50', "
    "'legend': false},"
    "{'name': 'absent', 'geometry': 'line', 'match': {'highway': 'none'}, 'color': '#50A', "
    "'optional': true},"
    "{'name': 'foot-path-far', 'geometry': 'line', 'match': {'highway': 'trail'}, "
    "'color': '#00F', 'min_mpp': 4, 'dash': [4, 4], 'width_px': 1}],"
    "'themes': {'night': {'background': '#000', 'colors': {'#FF0': '#5A5'}}}}";

static void build_sketch(void)
{
    sketch_begin("0 0 10 10");
    sketch_way("highway=minor", "1 5, 9 5");
    sketch_way("highway=major", "1 2, 9 2");
    sketch_way("highway=trail", "1 1, 9 1");
    sketch_box("landuse=forest", 1, 6, 4, 9);
    sketch_node("natural=peak", 7, 7);
    write_text("style.json", STYLE);
    ck_assert_str_eq(sketch_build("--style style.json"), "");
}

static const char *captions(const char *path, float mpp)
{
    g_autoptr(obc_map_file) file = obc_map_file_open(path, NULL);
    obc_legend_entries entries = {0};
    ck_assert(obc_legend_entries_find(&entries, file, mpp, NULL));
    const char *all = "";
    for (size_t i = 0; i < entries.count; i++)
        all = format("%s%s;", all, entries.items[i].caption);
    obc_legend_entries_clear(&entries);
    return all;
}

static obc_image legend_of(const char *arguments)
{
    run(format("obc-render --legend %s -o legend.png", arguments));
    return load_png("legend.png");
}

static size_t count_of(obc_image image, obc_rgb888 color)
{
    return find_color(image, color, &(obc_box){0});
}

static int32_t rows_of(obc_image image, obc_rgb888 color)
{
    obc_box box;
    ck_assert_uint_gt(find_color(image, color, &box), 0);
    return box.max.y - box.min.y;
}

TEST(a_legend_lists_what_the_map_has_once_under_a_readable_name)
{
    build_sketch();
    ck_assert_str_eq(captions("sketch.obcm", 0), "Rue étroite;Foot path;Old wood;Peak;");
    ck_assert_str_eq(captions("sketch.obcm", 2), "Rue étroite;Old wood;Peak;");
    ck_assert_str_eq(captions("sketch.obcm", 8), "Rue étroite;Foot path;Old wood;");
}

TEST(samples_look_as_they_do_on_the_map)
{
    build_sketch();
    for (int mpp = 1; mpp <= 3; mpp += 2) {
        const obc_image map =
            shoot("sketch.obcm", format("'lat': 0.005, 'lon': 0.005, 'mpp': %d", mpp)).image;
        const obc_image legend = legend_of(format("sketch.obcm --mpp %d", mpp));
        ck_assert_int_eq(rows_of(legend, 0xFFFF00), rows_of(map, 0xFFFF00));
        ck_assert_int_eq(rows_of(legend, 0xFF0000), rows_of(map, 0xFF0000));
    }
    const obc_image all = legend_of("sketch.obcm");
    const obc_image peak = shoot("sketch.obcm", "'lat': 0.007, 'lon': 0.007, 'mpp': 1").image;
    ck_assert_uint_eq(count_of(all, 0xFF00FF), count_of(peak, 0xFF00FF));
    /* Half of the dashed line is gaps, and most of the hatched area. */
    assert_near(count_of(all, 0x0000FF), OBC_LEGEND_SAMPLE_PX / 2.0, 3);
    ck_assert(count_of(all, 0x00FF00) > 100 && count_of(all, 0x00FF00) < 400);
    ck_assert_uint_eq(count_of(all, 0x00FFFF), 0);
    ck_assert_uint_gt(count_of(all, 0x000000), 200);
}

TEST(the_sample_of_hill_shading_is_lit_from_the_north_west)
{
    write_tile("N00E000.hgt", 0, 0, 1201, rolling_hills_m);
    write_text("style.json", "{'relief': {'shadow': '#00F', 'light': '#F00'}, 'layers': [{'name': "
                             "'contour', 'geometry': 'line', 'match': {}, 'color': '#0F0'}]}");
    run("obcm-build -q N00E000.hgt --bbox 0.1,0.1,0.12,0.12 --style style.json -o hills.obcm");
    ck_assert_str_eq(captions("hills.obcm", 0), "Contour;Hills, lit from the north-west;");
    const obc_image legend = legend_of("hills.obcm --color device");
    obc_box light;
    obc_box shadow;
    ck_assert_uint_gt(find_color(legend, 0xFF0000, &light), 10);
    ck_assert_uint_gt(find_color(legend, 0x0000FF, &shadow), 100);
    ck_assert(light.min.x < shadow.min.x && light.max.x < shadow.max.x &&
              light.max.y < shadow.max.y);
    ck_assert_int_le(shadow.max.x - light.min.x, OBC_LEGEND_SAMPLE_PX);
}

TEST(a_legend_takes_a_theme_colours_a_scale_and_a_style)
{
    build_sketch();
    const obc_image plain = legend_of("sketch.obcm");
    const obc_image night = legend_of("sketch.obcm --theme night --color device");
    ck_assert_uint_eq(color_at(night, 0, 0), 0x000000);
    ck_assert_uint_eq(count_of(night, 0x55AA55), count_of(plain, 0xFFFF00));
    ck_assert_uint_gt(count_of(night, 0xFFFFFF), 200);
    const obc_image mono = legend_of("sketch.obcm --color mono");
    ck_assert_uint_eq(count_of(mono, 0) + count_of(mono, 0xFFFFFF),
                      (size_t)mono.width_px * mono.height_px);
    const obc_image dense = legend_of("sketch.obcm --scale 2");
    ck_assert_uint_eq(dense.height_px, 2 * (size_t)plain.height_px);
    ck_assert_uint_eq(count_of(dense, 0xFF00FF), 4 * count_of(plain, 0xFF00FF));
    write_text("other.json", "{'extends': 'style.json', 'layers': [{'name': 'street', "
                             "'color': '#0FF'}]}");
    ck_assert_uint_eq(count_of(legend_of("sketch.obcm --style other.json"), 0x00FFFF),
                      count_of(plain, 0xFFFF00));
}

TEST(a_legend_can_be_drawn_on_part_of_a_larger_picture)
{
    build_sketch();
    const obc_image whole = legend_of("sketch.obcm");
    g_autoptr(obc_map_file) file = obc_map_file_open("sketch.obcm", NULL);
    obc_frame_spec spec;
    obc_frame_spec_init(&spec);
    g_autoptr(obc_legend) legend = obc_legend_new(file, &spec, NULL);
    g_auto(obc_image) band = {0};
    obc_image_resize(&band, 100, 40);
    for (int round = 0; round < 20; round++) {
        const obc_point at = {random_in(-200, 120), random_in(-120, 60)};
        memset(band.rgb, 0x11, (size_t)3 * band.width_px * band.height_px);
        ck_assert(obc_legend_draw(legend, &band, at, NULL));
        for (int32_t i = 0; i < 100 * 40; i++) {
            const obc_point from = {i % 100 - at.x, i / 100 - at.y};
            const bool is_in =
                (uint32_t)from.x < whole.width_px && (uint32_t)from.y < whole.height_px;
            require(color_at(band, i % 100, i / 100) ==
                        (is_in ? color_at(whole, from.x, from.y) : 0x111111),
                    "pixel %d differs at %d,%d", i, at.x, at.y);
        }
    }
}

TEST(older_maps_and_upstreams_have_a_legend_too)
{
    run("cp " OLD_MAP " . && obc-render village.obcm --legend && "
        "obc-render village.obcm --legend -o - | cmp - village-legend.png");
    ck_assert_str_eq(captions("village.obcm", 0),
                     "Fence;Cycle route;One way;Street;Rail;Lake;Orchard;Tap;Village;");
    run("obcm-build -q \"$ROOT\"/test/promise/0.1.0/village.osm --format upstream-20 -o up.obcm");
    ck_assert_uint_gt(legend_of("up.obcm").height_px, 60);
}

TEST(a_legend_refuses_what_it_cannot_do)
{
    refuse(2, "--heading is for frames", "obc-render " OLD_MAP " --heading 9 --mpp 2 --legend");
    refuse(2, "--cam is for frames", "obc-render --legend --cam cams.json");
    refuse(2, "name a map", "obc-render --legend");
    refuse(1, "night", "obc-render " OLD_MAP " --legend --theme nihgt");
    refuse(1, "cut.obcm", "head -c -600 " OLD_MAP " >cut.obcm; obc-render cut.obcm --legend");
    ck_assert(!exists("cut-legend.png"));
}
