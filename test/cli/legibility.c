/* Whether real towns have enough names, and whether another program can read them. */
#include "support/pictures.h"

enum { ENLARGEMENT = 4, MOST_SAMPLES = 90 };

static const struct {
    const char *file;
    const char *language;
    double lat;
    double lon;
    double reach_deg;
    double least_labels;
} TOWNS[] = {
    {"aachen.osm.pbf", "deu", 50.775, 6.085, 0.008, 4},
    {"volos.osm", "ell", 39.361, 22.950, 0.002, 4},
    /* The extract is hardly larger than a frame, and has a dozen streets with long names. */
    {"moscow.osm.pbf", "rus", 55.761, 37.639, 0.001, 1.5},
};

static const cJSON *draw_all(const char *cameras)
{
    write_text("cams.json",
               format("{'defaults': {'color': 'device'}, 'cameras': [%s]}", cameras + 1));
    return parse_json(
        run("obc-render -q --cam cams.json map.obcm --stats - | paste -sd, | sed 's/.*/[&]/'"));
}

static double coordinate(const cJSON *line, int point, int axis)
{
    return cJSON_GetArrayItem(cJSON_GetArrayItem(line, point), axis)->valuedouble;
}

/* A camera on some of the straight labels, turned so that each is level. */
static const char *aim_at_labels(const cJSON *labels, const char **texts, size_t *count)
{
    const char *cameras = "";
    const int stride = cJSON_GetArraySize(labels) / (3 * MOST_SAMPLES / 2) + 1;
    int seen = 0;
    for (const cJSON *label = labels->child; label && *count < MOST_SAMPLES; label = label->next) {
        const cJSON *line = member(member(label, "geometry"), "coordinates");
        const cJSON *properties = member(label, "properties");
        if (!cJSON_IsArray(line->child) || cJSON_GetArraySize(line) != 2 || seen++ % stride != 0)
            continue;
        const double lat = (coordinate(line, 0, 1) + coordinate(line, 1, 1)) / 2;
        const double east =
            (coordinate(line, 1, 0) - coordinate(line, 0, 0)) * cos(lat * G_PI / 180);
        cameras =
            format("%s,{'name': '%zu', 'lat': %.7f, 'lon': %.7f, 'mpp': %f, 'heading': %f}",
                   cameras, *count, lat, (coordinate(line, 0, 0) + coordinate(line, 1, 0)) / 2,
                   fmin(number(properties, "max_mpp") * 0.99, 1),
                   -atan2(coordinate(line, 1, 1) - coordinate(line, 0, 1), east) * 180 / G_PI);
        texts[(*count)++] = member(properties, "text")->valuestring;
    }
    return cameras;
}

static void cut_out(const cJSON *stats, const char *text, size_t index)
{
    const cJSON *box = NULL;
    for (const cJSON *label = member(stats, "labels")->child; label; label = label->next) {
        const cJSON *its = member(label, "box");
        if (g_str_equal(member(label, "text")->valuestring, text) &&
            abs(its->child->valueint + cJSON_GetArrayItem(its, 2)->valueint / 2 - 120) < 3 &&
            abs(its->child->next->valueint + cJSON_GetArrayItem(its, 3)->valueint / 2 - 160) < 3)
            box = its;
    }
    require(box, "%s is not in the middle of its frame", text);
    const obc_image frame = load_png(format("frames/%zu.png", index));
    g_auto(obc_image) large = {0};
    obc_image_resize(&large, (uint32_t)cJSON_GetArrayItem(box, 2)->valueint * ENLARGEMENT,
                     (uint32_t)cJSON_GetArrayItem(box, 3)->valueint * ENLARGEMENT);
    for (uint32_t i = 0; i < large.width_px * large.height_px * 3; i++) {
        uint32_t sum = 0;
        for (uint32_t sample = 0; sample < ENLARGEMENT * ENLARGEMENT; sample++) {
            const uint32_t x = (uint32_t)box->child->valueint +
                               (i / 3 % large.width_px + sample % ENLARGEMENT) / ENLARGEMENT;
            const uint32_t y = (uint32_t)box->child->next->valueint +
                               (i / 3 / large.width_px + sample / ENLARGEMENT) / ENLARGEMENT;
            sum += obc_image_row(&frame, y)[3 * x + i % 3];
        }
        large.rgb[i] = (uint8_t)(sum / (ENLARGEMENT * ENLARGEMENT));
    }
    g_autoptr(GBytes) png = obc_png_encode(&large);
    write_bytes(format("cut-%02zu.png", index), g_bytes_get_data(png, NULL), g_bytes_get_size(png));
}

static const char *letters_of(const char *text)
{
    g_autoptr(GRegex) others = g_regex_new("[^\\p{L}\\p{N}]", 0, 0, NULL);
    g_autofree char *apart = g_utf8_normalize(text, -1, G_NORMALIZE_NFD);
    g_autofree char *letters = g_regex_replace_literal(others, apart, -1, 0, "", 0, NULL);
    return keep(g_utf8_casefold(letters, -1), g_free);
}

/* The street shows at the ends of a name's two lines, and may be read as letters between them. */
static bool has_every_word(const char *reading, const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " -", 0);
    const char *rest = letters_of(reading);
    for (char **word = words; *word && rest; word++)
        rest = strstr(rest, letters_of(*word));
    return rest != NULL;
}

DATA_TEST_EACH(a_town_has_names_that_tesseract_can_read, TOWNS)
{
    run(format("obcm-build --no-routing -q \"$OBC_DATA\"/osm/%s -o map.obcm", TOWNS[_i].file));
    const char *cameras = "";
    for (int i = 0; i < 100; i++)
        cameras = format("%s,{'lat': %f, 'lon': %f, 'mpp': %f, 'heading': %d}", cameras,
                         TOWNS[_i].lat + TOWNS[_i].reach_deg * random_in(-100, 100) / 100,
                         TOWNS[_i].lon + TOWNS[_i].reach_deg * random_in(-100, 100) / 100,
                         1 + i / 50.0, random_in(0, 359));
    double named = 0;
    for (const cJSON *stats = draw_all(cameras)->child; stats; stats = stats->next)
        named += cJSON_GetArraySize(member(stats, "labels")) / 100.0;

    const char *texts[MOST_SAMPLES];
    size_t count = 0;
    const cJSON *labels =
        member(parse_json(run("obcm-build --dump map.obcm | sed -n '/^],/,$p' | sed '1s/^],/{/'")),
               "labels");
    const cJSON *frames = draw_all(aim_at_labels(labels, texts, &count));
    for (size_t i = 0; i < count; i++)
        cut_out(cJSON_GetArrayItem(frames, (int)i), texts[i], i);
    g_auto(GStrv) readings = g_strsplit(
        run(format(
            "ls cut-*.png >list && OMP_THREAD_LIMIT=1 tesseract list - -l %s --psm 6 2>/dev/null",
            TOWNS[_i].language)),
        "\f", 0);
    size_t right = 0;
    for (size_t i = 0; i < count && readings[i]; i++)
        right += has_every_word(readings[i], texts[i]);
    require(named >= TOWNS[_i].least_labels && count >= 5 && right * 5 >= count * 4,
            "%.1f names a frame; %zu of %zu were read", named, right, count);
}
