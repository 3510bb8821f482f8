/* The search against a plain scan, what it costs, and what it does when the card fails. */
#include "base/checksum.h"
#include "base/ground.h"
#include "support/finding.h"

static const find_record *random_record(const record_list *all)
{
    return &all->records.items[random_in(0, (int32_t)all->records.count - 1)];
}

static obc_find_request request_near(const record_list *all)
{
    const obc_point at = record_position(all, random_record(all));
    return (obc_find_request){
        .has_position = true,
        .position_udeg = {obc_longitude_near(at.x + random_in(-3000, 3000), 0),
                          at.y + random_in(-3000, 3000)}};
}

static char *random_name(const record_list *all)
{
    const find_record *record = random_record(all);
    while (record->names_bytes == 0)
        record = random_record(all);
    return g_strdelimit(format("%.*s", (int)record->names_bytes, record->names), "\n", '\0');
}

/* Returns the starts of one to three of a name's words, in any order. */
static char *random_query(const record_list *all)
{
    g_auto(GStrv) words = g_strsplit(random_name(all), " ", 0);
    char *text = "";
    for (int32_t left = random_in(0, 1) ? 1 : random_in(2, 3); left > 0; left--) {
        const char *word = words[random_in(0, (int32_t)g_strv_length(words) - 1)];
        const int32_t letters = random_in(1, 12);
        g_autofree char *start = g_utf8_substring(word, 0, MIN(letters, g_utf8_strlen(word, -1)));
        text = format("%s %s", text, start);
    }
    /* Sometimes nothing matches, and the text is respelt. */
    return random_in(0, 9) ? text : format("%s 77b", text);
}

static uint32_t random_kind(void)
{
    return OBC_FIND_BIT(random_in(OBC_FIND_CITY, OBC_FIND_STOP));
}

static void compare_searches(test_map *map, const record_list *all, uint32_t count)
{
    /* The rarest word is the one that is then dropped. */
    search_and_compare(map, all, (obc_find_request){.text = "pizza 77b"});
    for (uint32_t i = 0; i < count; i++) {
        obc_find_request request = request_near(all);
        request.capacity = (uint32_t)random_in(1, 20);
        if (i % 5 == 0) {
            request.kinds = random_kind();
            request.kinds |= random_kind();
        } else {
            request.text = random_query(all);
            request.has_position = i % 5 > 1;
        }
        if (i % 10 >= 8 || i % 10 == 5) {
            obc_point corners[4];
            for (size_t j = 0; j < G_N_ELEMENTS(corners); j++) {
                corners[j] = request_near(all).position_udeg;
                corners[j].x = obc_longitude_near(corners[j].x, all->header.origin_udeg.x);
            }
            request.route = &route_through(corners, 4, 20000)->file.route;
            request.from_cm = (uint32_t)random_in(0, (int32_t)request.route->length_cm / 2);
            request.corridor_m = (uint32_t)random_in(20, 600);
        }
        search_and_compare(map, all, request);
    }
}

TEST(find_agrees_with_a_scan_of_the_sample)
{
    test_map *map = map_of_sample();
    compare_searches(map, all_records(map), 400);
}

/* Returns how far a place is from the line between two points, and how far along it, in metres. */
static double off_line_m(const obc_point ends[2], obc_point place, double *along_m)
{
    const double north_m = 0.11132;
    const double east_m = north_m * cos(place.y * 1e-6 * G_PI / 180);
    const double line[2] = {(ends[1].x - ends[0].x) * east_m, (ends[1].y - ends[0].y) * north_m};
    const double to[2] = {(place.x - ends[0].x) * east_m, (place.y - ends[0].y) * north_m};
    const double length_m = hypot(line[0], line[1]);
    *along_m = CLAMP((to[0] * line[0] + to[1] * line[1]) / length_m, 0, length_m);
    return hypot(to[0] - line[0] * *along_m / length_m, to[1] - line[1] * *along_m / length_m);
}

TEST(find_along_a_route_agrees_with_plain_geometry)
{
    test_map *map = map_of_sample();
    const record_list *all = all_records(map);
    for (uint32_t i = 0; i < 100; i++) {
        const obc_point ends[2] = {request_near(all).position_udeg,
                                   request_near(all).position_udeg};
        obc_find_request request = {.kinds = OBC_FIND_BIT(OBC_FIND_FOOD),
                                    .route = &route_through(ends, 2, 300)->file.route,
                                    .corridor_m = (uint32_t)random_in(10, 150)};
        request.from_cm = (uint32_t)random_in(0, (int32_t)request.route->length_cm / 2);
        const search_result found = search_map(map, request);
        double along_m = 0;
        for (const obc_found *place = found.items; place < found.items + found.count; place++) {
            assert_near(place->distance_cm / 100.0, off_line_m(ends, place->at_udeg, &along_m), 2);
            assert_near(place->along_cm / 100.0, along_m, 8);
            ck_assert(place->distance_cm <= request.corridor_m * 100 &&
                      place->along_cm >= request.from_cm);
        }
        const double last_m = found.count == 10 ? along_m : INFINITY;
        uint32_t sure = 0;
        for (size_t j = 0; j < all->records.count; j++) {
            const find_record *record = &all->records.items[j];
            sure +=
                record->kinds & request.kinds &&
                off_line_m(ends, record_position(all, record), &along_m) < request.corridor_m - 2 &&
                along_m > request.from_cm / 100.0 + 16 && along_m < last_m - 16;
        }
        require(found.count >= sure + (found.count == 10), "%u found of %u", found.count, sure);
    }
}

static int compare_counts(const void *a, const void *b)
{
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

typedef struct {
    uint32_t median;
    uint32_t most;
} press_cost;

/* A rider types the first twelve letters of each of many names. The cache is cold at a name's first
 * letter, and with search_map at every one. */
static press_cost type_names(test_map *map, const record_list *all,
                             search_result (*search)(test_map *, obc_find_request))
{
    VEC(uint32_t) sectors = {0};
    for (uint32_t i = 0; i < 200; i++) {
        const char *name = random_name(all);
        obc_find_request request = request_near(all);
        obcm_clear_cache(&map->map);
        for (glong letters = 1; letters <= MIN(g_utf8_strlen(name, -1), 12); letters++) {
            g_autofree char *typed = g_utf8_substring(name, 0, letters);
            request.text = typed;
            const search_result found = search(map, request);
            require(found.state == OBC_FIND_DONE, "%s is not done", typed);
            vec_push(&sectors, found.sectors);
        }
    }
    vec_sort(&sectors, compare_counts);
    const press_cost cost = {sectors.items[sectors.count / 2], sectors.items[sectors.count - 1]};
    vec_free(&sectors);
    return cost;
}

static const char *const EXTRACTS[] = {"aachen.osm.pbf", "malta.osm.pbf", "volos.osm",
                                       "moscow.osm.pbf --lang en", "taipei-overpass.osm"};

DATA_TEST_EACH(find_agrees_with_a_scan_of_an_extract_and_is_cheap, EXTRACTS)
{
    run(format(
        "obcm-build -q --style \"$ROOT\"/test/data/plain.json -o a.obcm \"$OBC_DATA\"/osm/%s",
        EXTRACTS[_i]));
    test_map *map = map_load("a.obcm");
    const record_list *all = all_records(map);
    compare_searches(map, all, 100);

    const press_cost cold = type_names(map, all, search_map);
    const press_cost warm = type_names(map, all, search_again);
    const uint64_t bytes = map->map.sections[OBCM_SECTION_PLACES].size;
    if (getenv("SHOW_FIGURES"))
        printf("%s: %u places in %d bytes; median and most sectors for a key: cold %u and %u, "
               "warm %u and %u\n",
               EXTRACTS[_i], all->header.place_count, (int)bytes, cold.median, cold.most,
               warm.median, warm.most);
    fflush(stdout);
    require(cold.median <= 16 && cold.most <= 150 && warm.median <= 4,
            "the search has become dearer");
    require(_i > 0 || bytes <= 220000, "the index has grown");
}

static char *invented_word(void)
{
    static const char *const syllables[] = {
        "ha",  "hau", "ber", "sch",  "al",  "kir", "lin", "mü", "ro",   "wei", "en",  "dor",
        "tal", "sta", "gen", "bach", "pfa", "ul",  "zo",  "ne", "feld", "ig",  "ost", "ju"};
    char *word = "";
    for (int32_t left = random_in(2, 4); left > 0; left--)
        word = format("%s%s", word, syllables[random_in(0, G_N_ELEMENTS(syllables) - 1)]);
    return word;
}

/* The country is 900 km wide and lies across the 180th meridian. Each village has a Hauptstraße, a
 * tap, an inn and seven other streets. */
static test_map *map_of_a_country(uint32_t villages)
{
    g_autoptr(GString) xml = g_string_new("<osm version='0.6'>");
    for (uint32_t i = 0, id = 0; i < villages; i++) {
        const obc_point centre = {random_in(174000000, 186000000), random_in(46000000, 54000000)};
        for (uint32_t j = 0; j < 11; j++) {
            static const char *const tags[] = {"place' v='village", "highway' v='residential",
                                               "amenity' v='drinking_water", "amenity' v='pub"};
            const char *name = j == 1 ? "Hauptstraße"
                               : j == 2
                                   ? ""
                                   : format("%s%s%s", j == 3 ? "Gasthof " : "", invented_word(),
                                            j > 3 ? (j % 2 ? " Straße" : "weg") : "");
            const int32_t x = obc_longitude_near(centre.x + random_in(-8000, 8000), 0);
            g_string_append_printf(
                xml,
                "<node id='%u' lat='%.6f' lon='%.6f'><tag k='%s'/><tag k='name' v='%s'/></node>",
                ++id, (centre.y + random_in(-5000, 5000)) / 1e6, x / 1e6,
                j == 0 && i % 20 == 0 ? "place' v='town" : tags[j < 4 ? j : 1], name);
        }
    }
    write_text("country.osm", g_string_append(xml, "</osm>")->str);
    write_text("towns.json", "{'layers': [{'name': 'a', 'geometry': 'point', 'color': '#000', "
                             "'match': {'place': 'town'}}]}");
    run("obcm-build -q country.osm --style towns.json");
    return map_load("country.obcm");
}

/* $VILLAGES makes the country larger. */
TEST(find_is_bounded_in_a_large_country)
{
    const char *villages = g_getenv("VILLAGES");
    test_map *map =
        map_of_a_country(villages ? (uint32_t)g_ascii_strtoull(villages, NULL, 10) : 5000);
    const record_list *all = all_records(map);
    compare_searches(map, all, 20);
    static const char *const texts[] = {"h", "s", "ha", "haupt", "hauptstraße", "gasthof k", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        uint32_t most = 0;
        for (uint32_t j = 0; j < 30; j++) {
            obc_find_request request = request_near(all);
            request.text = texts[i];
            request.kinds = texts[i] ? 0 : OBC_FIND_BIT(OBC_FIND_WATER);
            request.has_position = j > 0 || !texts[i];
            const search_result found =
                j < 3 ? search_and_compare(map, all, request) : search_map(map, request);
            require(found.state == OBC_FIND_DONE && found.count == 10, "query %zu fell short", i);
            most = MAX(most, found.sectors);
            /* The position is in a village, whose own street and tap must come first. */
            require(j == 0 || (i != 4 && texts[i]) || found.items[0].distance_cm < 250000,
                    "not near");
        }
        if (getenv("SHOW_FIGURES"))
            printf("%s: at most %u sectors, among %u places\n", texts[i] ? texts[i] : "water", most,
                   all->header.place_count);
        fflush(stdout);
        require(most <= 80, "query %zu read %u sectors", i, most);
    }
}

static bool are_same(const search_result *a, const search_result *b)
{
    return a->state == b->state && a->count == b->count &&
           memcmp(a->items, b->items, a->count * sizeof *a->items) == 0;
}

static void fail_each_read(test_map *map, test_route *route, test_storage *storage,
                           obc_find_request request)
{
    obcr_clear_cache(&route->file);
    storage->reads = 0;
    const search_result right = search_map(map, request);
    const uint32_t reads = storage->reads;
    require(right.count > 0 && reads > 0, "nothing to fail");
    for (uint32_t i = 0; i < reads; i++) {
        obcr_clear_cache(&route->file);
        storage->reads = 0;
        storage->fail_from = i;
        storage->fail_to = i + 1;
        const search_result failed = search_map(map, request);
        require(failed.state == OBC_FIND_READ_FAILED && failed.count == 0, "read %u passed", i);
        storage->fail_from = storage->fail_to = 0;
        const search_result again = search_map(map, request);
        require(are_same(&again, &right), "read %u had a lasting effect", i);
    }
}

TEST(find_reports_each_failed_read_and_each_damaged_sector)
{
    test_map *map = map_of_sample();
    const obc_box bounds = obcm_scene(&map->map)->bounds;
    test_route *route = route_through((obc_point[]){bounds.min, bounds.max}, 2, 100);
    const uint32_t food = OBC_FIND_BIT(OBC_FIND_FOOD);
    const obc_find_request requests[] = {
        {.kinds = food, .route = &route->file.route, .corridor_m = 100},
        {.kinds = food, .has_position = true, .position_udeg = obc_box_centre(bounds)},
        {.text = "k"},
        {.text = "helsingin k"},
    };
    fail_each_read(map, route, &route->storage, requests[0]);
    const obcm_section *section = &map->map.sections[OBCM_SECTION_PLACES];
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++) {
        fail_each_read(map, route, &map->storage, requests[i]);
        const search_result right = search_map(map, requests[i]);
        uint32_t noticed = 0;
        for (uint64_t at = 0; at < section->size; at += OBCM_SECTOR_BYTES) {
            uint8_t *byte = map->storage.bytes + section->offset + at + random_in(0, 511);
            *byte ^= 0x10;
            const search_result found = search_map(map, requests[i]);
            *byte ^= 0x10;
            noticed += found.state == OBC_FIND_DAMAGED && found.count == 0;
            require(found.state == OBC_FIND_DAMAGED || are_same(&found, &right), "a wrong result");
        }
        ck_assert_uint_eq(noticed, right.sectors);
    }
}

TEST(find_is_safe_on_sectors_that_lie)
{
    test_map *map = map_of_sample();
    const record_list *all = all_records(map);
    const obcm_section *section = &map->map.sections[OBCM_SECTION_PLACES];
    uint8_t *index = map->storage.bytes + section->offset;
    const uint8_t *sound = keep(g_memdup2(index, section->size), g_free);
    const obc_box bounds = obcm_scene(&map->map)->bounds;
    const test_route *route = route_through((obc_point[]){bounds.min, bounds.max}, 2, 1000);
    uint32_t damaged = 0;
    for (uint32_t i = 0; i < 1500; i++) {
        memcpy(index, sound, section->size);
        for (uint32_t j = 0; j < 30; j++) {
            uint8_t *sector =
                index + (size_t)OBCM_SECTOR_BYTES *
                            (size_t)random_in(0, (int32_t)(section->size / OBCM_SECTOR_BYTES) - 1);
            sector[random_in(4, j % 2 ? 40 : 511)] = (uint8_t)random_in(0, 255);
            const uint32_t checksum =
                GUINT32_TO_LE(obc_checksum(sector + 4, OBCM_SECTOR_BYTES - 4, 0));
            memcpy(sector, &checksum, sizeof checksum);
        }
        obc_find_request request = request_near(all);
        request.text = i % 3 ? random_query(all) : NULL;
        request.kinds = request.text ? 0 : random_kind();
        request.route = i % 4 ? NULL : &route->file.route;
        request.corridor_m = 300;
        damaged += search_map(map, request).state == OBC_FIND_DAMAGED;
    }
    require(damaged > 100, "only %u searches met damage", damaged);
}

TEST(find_refuses_bad_requests)
{
    test_map *map = map_of_sample();
    const uint32_t water = OBC_FIND_BIT(OBC_FIND_WATER);
    const obc_find_request requests[] = {
        {.has_position = true},
        {.kinds = water},
        {.kinds = OBC_FIND_BIT(OBC_FIND_STREET), .has_position = true},
        {.text = "a", .kinds = 1U << 31},
        {.text = "a", .capacity = OBC_MAX_FOUND + 1},
        {.text = "a", .has_position = true, .position_udeg = {0, 91000000}},
        {.text = "a", .route = &(obc_route){0}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++)
        ck_assert_int_eq(search_map(map, requests[i]).state, OBC_FIND_BAD_REQUEST);
    ck_assert_ptr_null(obc_finder_in((uint8_t[8]){0}, 8));
    obc_find_start(NULL, &map->map, requests);
    ck_assert_int_eq(obc_find_step(NULL), OBC_FIND_BAD_REQUEST);
    const search_result blank = search_map(map, (obc_find_request){.text = " ?! "});
    require(blank.state == OBC_FIND_DONE && blank.count == 0, "punctuation matched");
}
