/* What the built-in styles show, and what styles that extend them can rely on. */
#include "host/style/load.h"
#include "support/pictures.h"
#include "support/sketch.h"

static const char *const STYLES[] = {"default", "road", "offroad", "mono", "world", "chart"};
static const char *const COLOR_STYLES[] = {"default", "road", "offroad"};

static void free_style(void *style)
{
    style_clear(style);
    g_free(style);
}

static map_style *loaded(const char *name)
{
    g_autoptr(GError) error = NULL;
    map_style *style = keep(g_new0(map_style, 1), free_style);
    require(style_load(style, name, &error), "%s", error->message);
    return style;
}

/* Returns the number of layers if there is no such layer. */
static size_t index_of(const map_style *style, const char *name)
{
    size_t index = 0;
    while (index < style->layers.count && !g_str_equal(style->layers.items[index].name, name))
        index++;
    return index;
}

static map_style *extended(const char *base, const char *layers, const char *theme_layers)
{
    write_text("mine.json",
               format("{'extends': '%s', 'layers': [%s], 'themes': {'mine': {'layers': {%s}}}}",
                      base, layers, theme_layers));
    return loaded("mine.json");
}

/* The file has each layer of release 0.1.0, with its min_mpp and max_mpp. */
TEST_EACH(a_style_can_still_change_or_remove_each_layer_of_the_first_release, STYLES)
{
    const cJSON *old_layers =
        member(parse_json(run("cat \"$ROOT\"/test/data/layers-0.1.0.json")), STYLES[_i]);
    ck_assert_int_gt(cJSON_GetArraySize(old_layers), 10);
    const char *changes = "";
    const char *colors = "";
    const char *ranges[2] = {"", ""};
    const char *removals = "{'name': 'mine', 'geometry': 'line', 'match': {}, 'color': '#000'}";
    for (const cJSON *old = old_layers->child; old; old = old->next) {
        const double max_mpp = cJSON_IsNull(old->child->next) ? 1e5 : old->child->next->valuedouble;
        changes = format("%s,{'name': '%s', 'color': '#F00'}", changes, old->string);
        colors = format("%s,'%s': {'color': '#00F'}", colors, old->string);
        ranges[0] = format("%s,{'name': '%s', 'max_mpp': %f}", ranges[0], old->string,
                           old->child->valuedouble + 0.1);
        ranges[1] =
            format("%s,{'name': '%s', 'min_mpp': %f}", ranges[1], old->string, max_mpp - 0.1);
        removals = format("%s,{'name': '%s', 'remove': true}", removals, old->string);
    }
    const map_style *changed = extended(STYLES[_i], changes + 1, colors + 1);
    const map_style *emptied = extended(STYLES[_i], removals, "");
    for (const cJSON *old = old_layers->child; old; old = old->next) {
        const size_t index = index_of(changed, old->string);
        ck_assert_uint_eq(changed->themes.items[0].colors[index][0], obc_rgb565_from_888(0xFF0000));
        ck_assert_uint_eq(vec_last(&changed->themes).colors[index][0], obc_rgb565_from_888(0xFF));
        ck_assert_uint_eq(index_of(emptied, old->string), emptied->layers.count);
    }
    /* Any range of scales that was allowed then is allowed now. */
    ck_assert_ptr_nonnull(freopen("warnings.txt", "w", stderr));
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++)
        extended(STYLES[_i], ranges[i] + 1, "");
}

TEST(a_layer_does_not_inherit_a_pattern_or_dashes_that_its_own_keys_rule_out)
{
    const map_style *mine = extended("default",
                                     "{'name': 'building', 'geometry': 'line', 'outline': true},"
                                     "{'name': 'one-way', 'line_style': 'solid'}",
                                     "");
    ck_assert(!mine->layers.items[index_of(mine, "building")].paint.pattern);
    ck_assert(!mine->layers.items[index_of(mine, "one-way")].paint.is_dashed);
}

TEST_EACH(a_layer_that_is_newer_than_that_release_gives_way_to_its_namesake, STYLES)
{
    const cJSON *old_layers =
        member(parse_json(run("cat \"$ROOT\"/test/data/layers-0.1.0.json")), STYLES[_i]);
    const map_style *base = loaded(STYLES[_i]);
    for (size_t i = 0; i < base->layers.count; i++) {
        const char *name = base->layers.items[i].name;
        if (name[0] == '@' || cJSON_HasObjectItem(old_layers, name))
            continue;
        const map_style *mine = extended(
            STYLES[_i],
            format("{'name': '%s', 'geometry': 'area', 'match': {}, 'color': '#000'}", name), "");
        ck_assert_uint_eq(mine->layers.count, base->layers.count);
        require(index_of(mine, name) == 0 && isinf(mine->layers.items[0].max_mpp),
                "%s is not replaceable", name);
    }
}

TEST_EACH(no_way_has_the_contours_colour_and_no_building_the_waters, COLOR_STYLES)
{
    const map_style *style = loaded(COLOR_STYLES[_i]);
    for (const style_theme *theme = style->themes.items; theme <= &vec_last(&style->themes);
         theme++) {
        const obc_rgb565 contour = theme->colors[index_of(style, "contour")][0];
        for (size_t i = 0; i < style->layers.count; i++) {
            const style_layer *layer = &style->layers.items[i];
            if (layer->paint.kind == OBC_LINE && !layer->paint.is_label_only)
                require((theme->colors[i][0] == contour) ==
                            (strstr(layer->name, "contour") != NULL),
                        "%s by %s", layer->name, theme->name);
        }
        const obc_rgb888 building =
            obc_rgb888_from_565(theme->colors[index_of(style, "building")][0]);
        require((building & 0xFF) <= (building >> 16), "buildings are blue by %s", theme->name);
    }
}

TEST_EACH(ground_without_data_looks_like_no_other_in_any_theme, STYLES)
{
    const map_style *style = loaded(STYLES[_i]);
    const size_t index = index_of(style, "@no-data");
    ck_assert_uint_lt(index, style->layers.count);
    for (const style_theme *theme = style->themes.items; theme <= &vec_last(&style->themes);
         theme++) {
        ck_assert_uint_ne(theme->colors[index][0], theme->background);
        for (size_t i = 0; i < style->layers.count; i++) {
            const style_layer *layer = &style->layers.items[i];
            if (layer->paint.kind == OBC_AREA && !layer->paint.pattern && layer->name[0] != '@')
                require(theme->colors[i][0] != theme->colors[index][0], "%s by %s", layer->name,
                        theme->name);
        }
    }
}

TEST(a_road_without_a_name_shows_its_number_close_up)
{
    sketch_begin("0 0 10 10");
    sketch_way("highway=secondary ref=S1", "1 5.3, 9 5.3");
    sketch_way("highway=secondary ref=S2 name=Ridgeway", "1 4.7, 9 4.7");
    sketch_build("");
    const char *texts = label_texts(
        shoot("sketch.obcm", "'lat': 0.005, 'lon': 0.005, 'mpp': 1, 'size': [500, 320]"));
    ck_assert(strstr(texts, "S1;") && strstr(texts, "Ridgeway;") && !strstr(texts, "S2"));
}

/* The tags of a way, and all the layers that draw it at the device's first scale. */
static const char *const WAYS[][2] = {
    {"highway=residential cycleway:left=lane", "cycle-lane-left street"},
    {"highway=primary cycleway=track oneway=yes", "cycle-lane-right one-way primary"},
    {"highway=residential junction=roundabout", "one-way street"},
    {"highway=residential oneway=-1", "one-way-reversed street"},
    {"highway=residential oneway=yes cycleway=opposite", "street"},
    {"highway=residential bicycle_road=yes", "cycle-street"},
    {"highway=residential surface=gravel;dirt", "street unpaved"},
    {"highway=residential surface=sett", "cobbles street"},
    {"highway=pedestrian", "pedestrian-street"},
    {"highway=cycleway surface=dirt", "cycleway-unpaved"},
    {"highway=cycleway mtb:type=downhill", "downhill-trail"},
    {"highway=track surface=asphalt", "track-paved"},
    {"highway=steps", "steps"},
    {"route=ferry", "ferry"},
    {"highway=primary bicycle=no", "no-bicycles primary"},
    {"highway=trunk motorroad=yes", "motorway no-bicycles"},
    {"highway=track vehicle=no", "no-bicycles track"},
    {"highway=cycleway access=no", "cycleway no-bicycles"},
    {"highway=tertiary access=no", "no-bicycles tertiary"},
    {"highway=footway bicycle=no", "footpath"},
    {"highway=path bicycle=no", "footpath"},
    {"highway=path bicycle=yes tunnel=yes", "path"},
    {"highway=footway bicycle=yes tunnel=yes", "path"},
    {"highway=service bicycle=yes tunnel=yes", "service-far"},
    {"highway=service bicycle=yes tunnel=yes layer=-3", "service-far"},
    {"highway=service tunnel=yes layer=-3", ""},
    {"highway=pedestrian bicycle=yes tunnel=yes", "pedestrian-street"},
    {"highway=proposed cycleway=lane bicycle=no", ""},
    {"highway=construction cycleway=lane", ""},
};

/* The level that serves 2 m/px. */
#define FIRST_LEVEL "--lod 9"

static const char *layers_drawn(void)
{
    ck_assert_str_eq(sketch_build(""), "");
    return run("obcm-build --dump sketch.obcm " FIRST_LEVEL " | grep -o '\"layer\":\"[^\"]*' | "
               "cut -c10- | LC_ALL=C sort -u | paste -sd' ' | tr -d '\\n'");
}

TEST_EACH(the_default_style_shows_what_a_way_is_to_a_cyclist, WAYS)
{
    sketch_begin("0 0 10 10");
    const int way = sketch_way(WAYS[_i][0], "4 5, 6 5");
    if (!WAYS[_i][1][0] && !strstr(WAYS[_i][0], "tunnel"))
        sketch_relation("type=route route=bicycle", format("=%d", way));
    sketch_box("building=yes", 4, 6, 4.2, 6.2);
    ck_assert_str_eq(layers_drawn(), g_strchomp(format("building %s", WAYS[_i][1])));
}

static const char *const PLACES[][2] = {
    {"shop=bicycle;sports", "bike-shop"}, {"mountain_pass=yes name=Col ele=2000", "pass"},
    {"tourism=hostel", "lodging"},        {"amenity=fuel", "fuel"},
    {"natural=spring", "spring"},         {"natural=spring drinking_water=yes", "drinking-water"},
    {"highway=services", "square"},
};

TEST_EACH(the_default_style_shows_where_a_cyclist_can_stop, PLACES)
{
    sketch_begin("0 0 10 10");
    sketch_box(format("area=yes %s", PLACES[_i][0]), 4, 4, 5, 5);
    ck_assert_str_eq(layers_drawn(), PLACES[_i][1]);
}

static const char *const BENCH_PLACES[] = {"aachen", "liechtenstein", "san-francisco-downtown"};

DATA_TEST_EACH(the_device_drops_nothing_in_the_benchmarks_views, BENCH_PLACES)
{
    const char *dropped =
        run(format("obcm-build --no-routing -q \"$OBC_DATA\"/osm/%1$s.osm.pbf -o map.obcm && for "
                   "heading in 0 35; do "
                   "sed \"s/\\\"defaults\\\": {/&\\\"heading\\\": $heading, /\" "
                   "\"$ROOT\"/test/bench/%1$s.json "
                   ">cams.json && obc-render -q --cam cams.json map.obcm --stats -; done | "
                   "grep -o 'features_dropped\":[0-9]*' | cut -d: -f2 | paste -sd' '",
                   BENCH_PLACES[_i]));
    ck_assert_str_eq(dropped, "0 0 0 0 0 0 0 0 0 0 0 0 0 0\n");
}
