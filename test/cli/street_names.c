/* Whether a rider in a real town can see which street this is. */
#include "support/pictures.h"
#include "support/sketch.h"

/* The boxes are built up, and lie inside their extracts. */
static const struct {
    const char *file;
    const char *box; /* west, south, east and north */
} TOWNS[] = {
    {"aachen.osm.pbf", "6.06,50.76,6.12,50.79"},
    {"copenhagen.osm.pbf", "12.56,55.67,12.595,55.69"},
    {"london-city.osm.pbf", "-0.112,51.512,-0.095,51.522"},
    {"san-francisco-downtown.osm.pbf", "-122.418,37.775,-122.39,37.796"},
    {"monaco.osm.pbf", "7.412,43.727,7.437,43.75"},
    {"moscow.osm.pbf", "37.634,55.7595,37.6435,55.763"},
    {"volos.osm", "22.947,39.359,22.964,39.369"},
    {"santa-maria.osm.gz", "-53.825,-29.7,-53.807,-29.692"},
};

/* The closest view has the least margin, and so needs the most frames. */
static const struct {
    double mpp;
    double least_share;
    int frame_count;
} SCALES[] = {{0.5, 0.85, 600}, {1, 0.85, 150}, {2, 0.85, 150}, {4, 0.7, 100}};

static const char *const LAYOUTS[] = {
    "'anchor': [0.5, 0.5]",
    "'anchor': [0.5, 0.75], 'hud': true",
};

typedef struct {
    double lon;
    double lat;
} position;

typedef VEC(position) position_list;

static position position_of(const cJSON *pair)
{
    return (position){pair->child->valuedouble, pair->child->next->valuedouble};
}

/* Returns a point for about every metre of named street. They come from osmium, so that a street
 * which the style leaves out still counts. */
static position_list street_points(const char *file, const char *box)
{
    double edges[4];
    g_auto(GStrv) numbers = g_strsplit(box, ",", 0);
    for (size_t i = 0; i < G_N_ELEMENTS(edges); i++)
        edges[i] = g_ascii_strtod(numbers[i], NULL);
    const cJSON *streets = parse_json(
        run(format("osmium tags-filter \"$OBC_DATA\"/osm/%s w/highway=primary,secondary,tertiary,"
                   "unclassified,residential,living_street,pedestrian -o streets.pbf && "
                   "osmium export streets.pbf --geometry-types linestring -f geojson",
                   file)));
    position_list points = {0};
    for (const cJSON *street = member(streets, "features")->child; street; street = street->next) {
        const cJSON *tags = member(street, "properties");
        if (!cJSON_HasObjectItem(tags, "name") || cJSON_HasObjectItem(tags, "tunnel"))
            continue;
        for (const cJSON *pair = member(member(street, "geometry"), "coordinates")->child;
             pair->next; pair = pair->next) {
            const position a = position_of(pair);
            const position b = position_of(pair->next);
            const int metres =
                (int)(111320 * hypot((b.lon - a.lon) * cos(a.lat * G_PI / 180), b.lat - a.lat));
            for (int i = 0; i < metres; i++) {
                const position at = {a.lon + (b.lon - a.lon) * i / metres,
                                     a.lat + (b.lat - a.lat) * i / metres};
                if (at.lon > edges[0] && at.lat > edges[1] && at.lon < edges[2] &&
                    at.lat < edges[3])
                    vec_push(&points, at);
            }
        }
    }
    keep(points.items, g_free);
    return points;
}

static bool names_a_street(const cJSON *stats)
{
    static const char *const layers[] = {"road-name", "street-name", "street-name-far", NULL};
    for (const cJSON *label = member(stats, "labels")->child; label; label = label->next) {
        if (g_strv_contains(layers, member(label, "layer")->valuestring))
            return true;
    }
    return false;
}

static double share_named(position_list points, double mpp, int frame_count, const char *layout)
{
    g_autoptr(GString) cameras = g_string_new(NULL);
    for (int i = 0; i < frame_count; i++) {
        const position at = points.items[random_in(0, (int32_t)points.count - 1)];
        g_string_append_printf(cameras, ",{'lat': %.7f, 'lon': %.7f, 'heading': %d}", at.lat,
                               at.lon, random_in(0, 359));
    }
    write_text("cams.json", format("{'defaults': {'color': 'device', 'rider': true, 'mpp': %f, %s},"
                                   "'cameras': [%s]}",
                                   mpp, layout, cameras->str + 1));
    const cJSON *frames = parse_json(
        run("obc-render -q --cam cams.json map.obcm --no-png --stats stats.json >/dev/null && "
            "paste -sd, stats.json | sed 's/.*/[&]/'"));
    ck_assert_int_eq(cJSON_GetArraySize(frames), frame_count);
    double named = 0;
    for (const cJSON *stats = frames->child; stats; stats = stats->next)
        named += names_a_street(stats);
    return named / frame_count;
}

/* With $SHOW_FIGURES set, this prints what it measures. */
DATA_TEST_EACH(most_frames_of_a_ride_in_town_name_a_street, TOWNS)
{
    run(format("obcm-build -q --no-routing \"$OBC_DATA\"/osm/%s -o map.obcm", TOWNS[_i].file));
    const position_list points = street_points(TOWNS[_i].file, TOWNS[_i].box);
    ck_assert_uint_gt(points.count, 1000);
    bool holds = true;
    const char *shares = TOWNS[_i].file;
    for (size_t i = 0; i < G_N_ELEMENTS(SCALES); i++) {
        shares = format("%s; at %g m/px", shares, SCALES[i].mpp);
        for (size_t j = 0; j < G_N_ELEMENTS(LAYOUTS); j++) {
            const double share =
                share_named(points, SCALES[i].mpp, SCALES[i].frame_count, LAYOUTS[j]);
            holds &= share >= SCALES[i].least_share;
            shares = format("%s %.0f", shares, 100 * share);
        }
    }
    if (getenv("SHOW_FIGURES"))
        g_printerr("%s\n", shares);
    require(holds, "too few frames in a hundred name a street in %s", shares);
}

static const char *const NAMES[][2] = {
    {"Fleet&#32;Street", "Fleet St"},
    {"Street&#32;Farm&#32;Road", "Street Farm Rd"},
    {"Avenue", "Avenue"},
    {"Avenue&#32;Foch", "Av. Foch"},
    {"Avenue&#32;Road", "Avenue Rd"},
    {"Pontstraße", "Pontstr."},
    {"Karl-Marx-Straße", "Karl-Marx-Str."},
    {"Mainstreet", "Mainstreet"},
    {"улица&#32;Покровка", "ул. Покровка"},
    {"Старый&#32;переулок", "Старый пер."},
    {"Армянский&#32;переулок", "Армянский"},
    {"Чистопрудный&#32;бульвар", "Чисто-прудный"},
};

static photo show_street(const char *name, const char *keys)
{
    sketch_begin("0 0 10 10");
    sketch_way(format("highway=residential name=%s", name), "4.1 5, 5.9 5");
    write_text("style.json", format("{'layers': [{'name': 'name', 'geometry': 'line', 'match': {}, "
                                    "'label': 'name', 'repeat_px': 2000 %s}]}",
                                    keys));
    sketch_build("--style style.json");
    return shoot("sketch.obcm", "'lat': 0.005, 'lon': 0.005, 'mpp': 0.5");
}

TEST_EACH(a_compact_label_abbreviates_the_kind_of_street, NAMES)
{
    ck_assert_str_eq(label_texts(show_street(NAMES[_i][0], ", 'label_compact': true")),
                     format("%s;", NAMES[_i][1]));
}

TEST(only_a_compact_label_is_abbreviated_or_set_on_two_lines)
{
    const char *name = "Martin&#32;Luther&#32;King&#32;Boulevard";
    const photo plain = show_street(name, "");
    const photo compact = show_street(name, ", 'label_compact': true");
    ck_assert_str_eq(label_texts(plain), "Martin Luther King Boulevard;");
    obc_box one_line;
    obc_box two_lines;
    find_color(plain.image, 0, &one_line);
    find_color(compact.image, 0, &two_lines);
    ck_assert_int_lt(one_line.max.y - one_line.min.y, 15);
    ck_assert_int_gt(two_lines.max.y - two_lines.min.y, 20);
    ck_assert_int_lt(two_lines.max.x - two_lines.min.x, 90);
}

TEST(the_name_of_the_street_ahead_reads_upwards_though_the_heading_wobbles)
{
    show_street("L_______", ", 'label_size': 30");
    for (int i = 0; i < 10; i++) {
        const photo taken =
            shoot("sketch.obcm", format("'lat': 0.005, 'lon': 0.005, 'mpp': 0.5, 'heading': %d",
                                        90 + 180 * (i % 2) + 5 * (i / 2 - 2)));
        /* The stem of the L is the longest run of ink in any row. */
        int32_t stem_y = 0;
        for (int32_t y = 0, longest = 0; y < 320; y++) {
            int32_t inked = 0;
            for (int32_t x = 0; x < 240; x++)
                inked += color_at(taken.image, x, y) < 0x800000;
            stem_y = inked > longest ? y : stem_y;
            longest = MAX(longest, inked);
        }
        ck_assert_int_gt(stem_y, 180);
    }
}
