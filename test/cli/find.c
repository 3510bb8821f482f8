/* obc-route's --find and --nearest, as a rider uses them. */
#include "support/drawing.h"
#include "support/sketch.h"

/* Tags are parted by spaces, so names have XML's code for one. */
static void build_town(void)
{
    sketch_begin(NULL);
    sketch_node("place=town name=Jülich name:en=Juliers population=33000", 0, 0);
    sketch_node("place=village name=Bad&#32;Au", 60, 0);
    sketch_way("highway=residential name=Jülich", "58 1, 59 1");
    for (int32_t x = 0; x < 20; x += 2)
        sketch_way(format("highway=primary name=%s", x % 4 ? "Große&#32;Straße" : "grossestrasse"),
                   format("%d 2, %d 2", x, x + 2));
    sketch_way("highway=residential name=Markt", "0 1, 1 1");
    sketch_way("highway=residential name=Markt", "60 2, 61 2");
    sketch_node("railway=station name=Nordbahnhof official_name=Nord&#32;Bf", 5, 5);
    sketch_box("building=yes name=Nordbahnhof", 5, 5.2, 5.2, 5.4);
    sketch_node("amenity=cafe name=L’Église-Saint-Éloi", 1, 3);
    sketch_node("amenity=cafe name=Ταβέρνα&#32;Βόλος name:en=Tavern", 2, 3);
    sketch_node("amenity=cafe name=Пельменная&#32;Ёлка", 3, 3);
    sketch_node("amenity=cafe name=臺北車站", 4, 3);
    sketch_node("amenity=cafe name=Col·legi", 5, 3);
    sketch_node("amenity=cafe name=&lt;b&gt;&quot;Quote\\&quot;&#x9B;", 6, 3);
    sketch_node("amenity=drinking_water", 10, 1);
    sketch_node("amenity=drinking_water access=private", 11, 0);
    sketch_node("amenity=drinking_water name=Far", 20, 5);
    sketch_node("tourism=camp_site drinking_water=yes name=Camp", 30, -2);
    sketch_build(PLAIN_STYLE);
    write_text("ride.gpx", "<gpx><trk><trkseg><trkpt lat='0' lon='0'/><trkpt lat='0' lon='0.04'/>"
                           "</trkseg></trk></gpx>");
}

static const cJSON *find(const char *arguments)
{
    return parse_json(run(format("obc-route sketch.obcm --json %s", arguments)));
}

static const char *text_of(const cJSON *place, const char *key)
{
    return member(place, key)->valuestring;
}

static const char *const SEARCHES[][2] = {
    {"--find julich --near 0.001,0.058", "town Jülich;street Jülich;"},
    {"--find JUELICH --count 1", "town Jülich;"},
    {"--find 'Ju\xCC\x88l' --nearest street", "street Jülich;"},
    {"--find juliers", "town Jülich;"},
    {"--find 'str gro'", "street Große Straße;"},
    {"--find 'Grossestr. 12a'", "street Große Straße;"},
    {"--find nordb", "station Nordbahnhof;"},
    {"--find 'nord bf'", "station Nordbahnhof;"},
    {"--find \"l'eglise saint eloi\"", "food L’Église-Saint-Éloi;"},
    {"--find eloi", "food L’Église-Saint-Éloi;"},
    {"--find ΒΟΛΟΣ", "food Ταβέρνα Βόλος;"},
    {"--find tavern", "food Ταβέρνα Βόλος;"},
    {"--find елка", "food Пельменная Ёлка;"},
    {"--find 台北", "food 臺北車站;"},
    {"--find 車站", "food 臺北車站;"},
    {"--find collegi", "food Col·legi;"},
    {"--find quote", "food <b>\"Quote\\\";"},
    {"--find arkt", ""},
    {"--find ''", ""},
    {"--nearest water --near 0,0.029", "camp Camp;water Far;water ;"},
    {"--nearest 'Town, village' --near 0,0.05", "village Bad Au;town Jülich;"},
    {"--nearest water --along ride.gpx", "water ;camp Camp;"},
    {"--nearest water --along ride.gpx --within-m 600", "water ;water Far;camp Camp;"},
    {"--nearest water --along ride.gpx --after-m 1200", "camp Camp;"},
    {"--nearest water --along ride.gpx --near 0.001,0.012", "camp Camp;"},
    {"--find markt --along ride.gpx", "street Markt;"},
};

TEST(find_gives_what_a_rider_expects)
{
    build_town();
    for (size_t i = 0; i < G_N_ELEMENTS(SEARCHES); i++) {
        const char *listed = "";
        for (const cJSON *place = find(SEARCHES[i][0])->child; place; place = place->next)
            listed = format("%s%s %s;", listed, text_of(place, "kind"), text_of(place, "name"));
        require(g_str_equal(listed, SEARCHES[i][1]), "%s gives %s", SEARCHES[i][0], listed);
    }
}

/* A thousandth of a degree is 111.3 m. */
TEST(find_says_where_a_place_is)
{
    build_town();
    const cJSON *camp = find("--nearest camp --along ride.gpx --after-m 100")->child;
    ck_assert(number(camp, "lat") == -0.002 && number(camp, "lon") == 0.03);
    assert_near(number(camp, "at_m"), 30 * 111.3, 5);
    assert_near(number(camp, "distance_m"), 2 * 111.3, 1);
    ck_assert_str_eq(text_of(find("--find markt --near 0,0.01")->child, "near"), "Jülich");
    ck_assert_str_eq(text_of(find("--find 'Markt, jül'")->child, "near"), "Jülich");
    const cJSON *market = find("--find 'markt 3 bad au' --near 0.002,0.0005")->child;
    ck_assert_str_eq(text_of(market, "near"), "Bad Au");
    assert_near(number(market, "distance_m"), 60 * 111.3, 56);
    ck_assert_str_eq(run("obc-route sketch.obcm --nearest water --near 0,0.01 --count 1"),
                     "   110 m  0.00100,0.01000  water     (no name), near Jülich\n");
}

static const char *const MISUSES[][2] = {
    {"--nearest watr --near 0,0", "did you mean \"water\""},
    {"--nearest '' --near 0,0", "knows no kind"},
    {"--nearest street --near 0,0", "only by name"},
    {"--nearest water", "--near, or a ride"},
    {"--near 0,0", "--find or --nearest"},
    {"--find bad au", "in quotes"},
    {"--find a --find b", "only once"},
    {"--find 'J\xFClich'", "UTF-8"},
    {"--find a --from 0,0", "starts from --near"},
    {"--find a -o a.gpx", "plans no route"},
    {"--find a --count 51", "--count"},
    {"--find a --within-m 5", "need the ride"},
    {"--find a --along ride.gpx --after-m 0 --near 0,0", "either"},
};

TEST(find_explains_a_misuse)
{
    for (size_t i = 0; i < G_N_ELEMENTS(MISUSES); i++)
        refuse(2, MISUSES[i][1], format("obc-route a.obcm %s", MISUSES[i][0]));
}

TEST(find_explains_why_it_has_no_answer)
{
    build_town();
    const result nothing = shell("obc-route sketch.obcm --find xyz --json");
    ck_assert(nothing.status == 0 && g_str_equal(nothing.out, "[]\n"));
    assert_has(nothing.err, "nothing found");
    assert_has(shell("obc-route sketch.obcm --nearest fuel --along ride.gpx").err, "within 300 m");
    assert_has(shell("obc-route sketch.obcm --find markt --near 0.05,0").err, "try 0,0.05");
    refuse(1, "past the end", "obc-route sketch.obcm --find a --along ride.gpx --after-m 5000");
    refuse(1, "no index of places", "obc-route $ROOT/test/promise/0.1.0/village.obcm --find a");
    run("obcm-build -q sketch.osm --no-routing -o bare.obcm " PLAIN_STYLE);
    refuse(1, "--no-routing", "obc-route bare.obcm --nearest water --near 0,0 --json");

    test_map *map = map_load("sketch.obcm");
    const obcm_section *section = &map->map.sections[OBCM_SECTION_PLACES];
    for (uint64_t at = 100; at < section->size; at += OBCM_SECTOR_BYTES) {
        map->storage.bytes[section->offset + at] ^= 1;
        write_bytes("damaged.obcm", map->storage.bytes, map->storage.size);
        map->storage.bytes[section->offset + at] ^= 1;
        const result damaged = shell("obc-route damaged.obcm --find markt --json");
        if (at > 2U * (size_t)OBCM_SECTOR_BYTES && damaged.status == 0)
            ck_assert_str_eq(damaged.out, run("obc-route sketch.obcm --find markt --json"));
        else
            require(damaged.status == 1 && !*damaged.out && strstr(damaged.err, "is damaged"),
                    "damage at %d: %s", (int)at, damaged.err);
        refuse(1, "damaged", "obcm-build --check damaged.obcm");
    }
}

TEST(a_long_street_is_found_near_wherever_the_rider_is)
{
    sketch_begin(NULL);
    sketch_way("highway=primary name=Long", "0 0, 80 0");
    sketch_build(PLAIN_STYLE);
    const cJSON *found = parse_json(run("obc-route sketch.obcm --find long --near 0,0.08 --json"));
    ck_assert_int_eq(cJSON_GetArraySize(found), 4);
    assert_near(number(found->child, "lon"), 0.07, 0.002);
}
