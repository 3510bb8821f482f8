/* Frames against a reference that shares no code with the toolchain: osmium assembles the geometry,
 * and GEOS says which pixels are more than 2 px inside or outside each feature. */
#include "support/drawing.h"
#include "support/sketch.h"

enum { WIDTH = 240, HEIGHT = 320, UNSURE = -1, MARGIN_PX = 2 };

typedef struct {
    const char *input;
    double lat;
    double lon;
} place;

typedef struct {
    double lat;
    double lon;
    double mpp;
    double turn;
    int32_t expected[WIDTH * HEIGHT];
} view;

static int to_screen(double *x, double *y, void *context)
{
    const view *eye = context;
    const double east = (*x - eye->lon) * cos(eye->lat * G_PI / 180) * 111320 / eye->mpp;
    const double north = (*y - eye->lat) * 111320 / eye->mpp;
    *x = WIDTH / 2.0 + east * cos(eye->turn) - north * sin(eye->turn);
    *y = HEIGHT / 2.0 - east * sin(eye->turn) - north * cos(eye->turn);
    return 1;
}

static void paint_buffer(view *eye, const GEOSGeometry *shape, double distance_px, int32_t value)
{
    GEOSContextHandle_t context = test_geos();
    const GEOSGeometry *area = keep_geometry(GEOSBuffer_r(context, shape, distance_px, 4));
    double box[4];
    if (GEOSisEmpty_r(context, area) ||
        !GEOSGeom_getExtent_r(context, area, &box[0], &box[1], &box[2], &box[3]))
        return;
    const GEOSPreparedGeometry *index = GEOSPrepare_r(context, area);
    for (int32_t y = MAX((int32_t)box[1], 0); y < MIN(box[3], HEIGHT); y++) {
        for (int32_t x = MAX((int32_t)box[0], 0); x < MIN(box[2], WIDTH); x++) {
            if (eye->expected[y * WIDTH + x] == value)
                continue;
            GEOSGeometry *centre = GEOSGeom_createPointFromXY_r(context, x + 0.5, y + 0.5);
            if (GEOSPreparedIntersects_r(context, index, centre) == 1)
                eye->expected[y * WIDTH + x] = value;
            GEOSGeom_destroy_r(context, centre);
        }
    }
    GEOSPreparedGeom_destroy_r(context, index);
}

static int32_t color_of(const cJSON *text)
{
    const uint64_t rgb = g_ascii_strtoull(text->valuestring + 1, NULL, 16);
    return (int32_t)((rgb >> 19) << 11 | (rgb >> 10 & 63) << 5 | (rgb >> 3 & 31));
}

/* Every match in the bench style is one key with a value or a list of them. */
static bool matches(const cJSON *layer, const cJSON *tags)
{
    const cJSON *test = member(layer, "match")->child;
    const char *value = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(tags, test->string));
    if (value && cJSON_IsString(test))
        return g_str_equal(test->valuestring, "*") ? !g_str_equal(value, "no")
                                                   : g_str_equal(test->valuestring, value);
    for (const cJSON *option = test->child; value && option; option = option->next) {
        if (g_str_equal(option->valuestring, value))
            return true;
    }
    return false;
}

typedef struct {
    const cJSON *tags;
    const GEOSGeometry *shape;
    const char *kind;
} source_feature;

typedef VEC(source_feature) source_list;

/* osmium gives a closed way as both kinds, unless it has an area tag. */
static source_list export_features(const char *input)
{
    run(format("osmium export %s -f geojsonseq -x print_record_separator=false -a type "
               "--geometry-types=linestring,polygon -o all.json",
               input));
    GEOSGeoJSONReader *reader = GEOSGeoJSONReader_create_r(test_geos());
    source_list all = {0};
    char *rest = read_bytes("all.json", NULL);
    for (char *line = NULL; (line = strtok_r(rest, "\n", &rest));) {
        const cJSON *json = parse_json(line);
        const cJSON *tags = member(json, "properties");
        const bool is_line =
            g_str_equal(member(member(json, "geometry"), "type")->valuestring, "LineString");
        const bool is_linear = cJSON_HasObjectItem(tags, "highway") ||
                               cJSON_HasObjectItem(tags, "barrier") ||
                               cJSON_HasObjectItem(tags, "railway");
        if (is_line || !is_linear || cJSON_HasObjectItem(tags, "area") ||
            g_str_equal(member(tags, "@type")->valuestring, "relation"))
            vec_push(&all, (source_feature){tags,
                                            keep_geometry(GEOSGeoJSONReader_readGeometry_r(
                                                test_geos(), reader, line)),
                                            is_line ? "line" : "area"});
    }
    GEOSGeoJSONReader_destroy_r(test_geos(), reader);
    keep(all.items, g_free);
    return all;
}

static const cJSON *first_match(const cJSON *style, const source_feature *feature, double mpp)
{
    const cJSON *layer = NULL;
    cJSON_ArrayForEach (layer, member(style, "layers")) {
        if (g_str_equal(member(layer, "geometry")->valuestring, feature->kind) &&
            matches(layer, feature->tags) &&
            (!cJSON_HasObjectItem(layer, "max_mpp") || mpp <= number(layer, "max_mpp")))
            break;
    }
    return layer;
}

static void paint_reference(view *eye, const cJSON *style, source_list all)
{
    GEOSContextHandle_t context = test_geos();
    for (size_t i = 0; i < G_N_ELEMENTS(eye->expected); i++)
        eye->expected[i] = color_of(member(style, "background"));
    const cJSON **layers = keep(g_new0(const cJSON *, all.count), g_free);
    for (size_t i = 0; i < all.count; i++)
        layers[i] = first_match(style, &all.items[i], eye->mpp);

    /* The bench style lists its layers by z. */
    const cJSON *layer = NULL;
    cJSON_ArrayForEach (layer, member(style, "layers")) {
        const double radius_px =
            cJSON_HasObjectItem(layer, "weight")
                ? CLAMP(round(number(layer, "weight") * pow(10 / eye->mpp, 0.6)), 1, 12) / 2
                : 0;
        VEC(GEOSGeometry *) visible = {0};
        for (size_t i = 0; i < all.count; i++) {
            if (layers[i] != layer)
                continue;
            const GEOSGeometry *whole =
                keep_geometry(GEOSGeom_transformXY_r(context, all.items[i].shape, to_screen, eye));
            vec_push(&visible, keep_geometry(GEOSClipByRect_r(context, whole, -20, -20, WIDTH + 20,
                                                              HEIGHT + 20)));
        }
        for (size_t i = 0; i < visible.count; i++)
            paint_buffer(eye, visible.items[i], radius_px + MARGIN_PX, UNSURE);
        for (size_t i = 0; i < visible.count; i++)
            paint_buffer(eye, visible.items[i], radius_px - MARGIN_PX,
                         color_of(member(layer, "color")));
        vec_free(&visible);
    }
}

static const place PLACES[] = {
    {"\"$OBC_DATA\"/osm/aachen.osm.pbf", 50.775, 6.085},
    {"\"$OBC_DATA\"/osm/liechtenstein.osm.pbf", 47.14, 9.521},
};

DATA_TEST_EACH(frames_agree_with_geos_on_the_source_geometry, PLACES)
{
    /* Each scale is at the fine end of its level, where the geometry is least exact. */
    static const double specs[][2] = {{0.3, 0},    {0.8, 35},   {1.21, 90},
                                      {3.01, 200}, {5.01, 313}, {10.01, 180}};
    const place *site = &PLACES[_i];
    run(format("obcm-build --no-routing %s --style \"$ROOT\"/test/bench/style.json -o map.obcm",
               site->input));
    const test_map *built = map_load("map.obcm");
    const cJSON *style = parse_json(run("cat \"$ROOT\"/test/bench/style.json"));
    const source_list all = export_features(site->input);
    frame seen = frame_new(WIDTH, HEIGHT);
    static view eye;
    for (size_t spec = 0; spec < G_N_ELEMENTS(specs); spec++) {
        eye = (view){.lat = site->lat,
                     .lon = site->lon,
                     .mpp = specs[spec][0],
                     .turn = specs[spec][1] * G_PI / 180};
        paint_reference(&eye, style, all);
        draw(&seen, &built->map.scene,
             camera_at(eye.lat, eye.lon, (float)eye.mpp, specs[spec][1], &seen), OBC_MODE_COMPLETE);
        size_t checked = 0;
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            checked += eye.expected[i] != UNSURE;
            require(eye.expected[i] == UNSURE || eye.expected[i] == seen.pixels[i],
                    "at %g m/px, %d, %d is %04x, not %04x", eye.mpp, i % WIDTH, i / WIDTH,
                    seen.pixels[i], eye.expected[i]);
        }
        ck_assert_uint_gt(checked, WIDTH * HEIGHT / 8);
    }
}
