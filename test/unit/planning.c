/* Routes between positions, against a plain search and against sums done by hand. */
#include "support/planning.h"

#include "graph/tables.h"
#include "obc/ground.h"
#include "support/hills.h"
#include "support/sketch.h"

static int compare_numbers(const void *a, const void *b)
{
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

typedef struct {
    uint32_t median;
    uint32_t worst;
} sector_counts;

static sector_counts compare_with_dijkstra(test_map *loaded, obc_profile profile, size_t side)
{
    const plain_graph *plain = plain_graph_of(loaded, profile);
    g_autofree obc_point *goals = g_new(obc_point, side);
    g_autofree uint32_t *sectors = g_new(uint32_t, side * side);
    for (size_t i = 0; i < side; i++)
        goals[i] = random_junction(plain);
    for (size_t i = 0; i < side; i++) {
        const obc_point from = random_junction(plain);
        const uint32_t *costs = plain_costs_from(plain, from);
        for (size_t j = 0; j < side; j++) {
            const planned done = plan_between(loaded, from, goals[j], profile);
            const uint32_t cost = plain_cost_at(plain, costs, goals[j]);
            require(cost == OBC_NO_COST ? done.state == OBC_PLAN_NOT_CONNECTED
                                        : done.state == OBC_PLAN_DONE && done.result.is_exact &&
                                              done.result.cost == cost,
                    "from %d,%d to %d,%d: %s at %u, not %u", from.y, from.x, goals[j].y, goals[j].x,
                    obc_plan_state_text(done.state), done.result.cost, cost);
            require(done.most_reads_in_a_step <= 16, "a step read %u sectors",
                    done.most_reads_in_a_step);
            sectors[i * side + j] = done.sectors;
        }
    }
    qsort(sectors, side * side, sizeof *sectors, compare_numbers);
    return (sector_counts){sectors[side * side / 2], sectors[side * side - 1]};
}

TEST(a_route_in_a_random_town_costs_what_a_plain_search_finds)
{
    write_tile("N00E000.hgt", 0, 0, 1201, rolling_hills_m);
    sketch_town(45);
    test_map *loaded = sketch_map("N00E000.hgt");
    for (obc_profile profile = 0; profile <= OBC_PROFILE_SHORTEST; profile++)
        compare_with_dijkstra(loaded, profile, 20);
}

static const char *const EXTRACTS[] = {"aachen.osm.pbf", "malta.osm.pbf", "liechtenstein.osm.pbf",
                                       "andorra.osm.pbf $OBC_DATA/dem/N42E001.hgt.zip"};

DATA_TEST_EACH(a_real_route_costs_what_a_plain_search_finds_and_reads_little, EXTRACTS)
{
    run(format("obcm-build -q " PLAIN_STYLE " $OBC_DATA/osm/%s -o real.obcm", EXTRACTS[_i]));
    test_map *loaded = map_load("real.obcm");
    for (obc_profile profile = 0; profile < OBC_PROFILE_SHORTEST; profile++) {
        const sector_counts sectors = compare_with_dijkstra(loaded, profile, 16);
        require(sectors.median <= 150 && sectors.worst <= 400, "%u and %u sectors", sectors.median,
                sectors.worst);
    }
    compare_with_dijkstra(loaded, OBC_PROFILE_SHORTEST, 6);
}

static void assert_route(planned done, double length_m, obc_point first, obc_point last)
{
    const route_points points = points_of(route_planned(done));
    assert_near(done.result.length_cm / 100.0, length_m, 1.5);
    assert_near(vec_last(&points).along_cm, done.result.length_cm, 0);
    assert_near(obc_distance_cm(points.items[0].at, first), 0, 50);
    assert_near(obc_distance_cm(vec_last(&points).at, last), 0, 50);
}

/* A block of 4 by 1, whose south side is one-way eastwards. */
static void sketch_block(void)
{
    sketch_begin("-30 -30 30 30");
    sketch_way("highway=residential oneway=yes", "0 0, 4 0");
    sketch_way("highway=residential", "4 0, 4 1, 0 1, 0 0");
}

static const struct {
    double from[2], to[2], first[2], last[2], units;
} SNAPS[] = {
    {{1, -0.3}, {3, 0.2}, {1, 0}, {3, 0}, 2},      {{3, 0.2}, {1, -0.3}, {3, 0}, {1, 0}, 8},
    {{3, 1.1}, {1, 0.9}, {3, 1}, {1, 1}, 2},       {{2, 1}, {2, 1}, {2, 1}, {2, 1}, 0},
    {{-1, -1}, {4.2, 0.5}, {0, 0}, {4, 0.5}, 4.5}, {{0.004, 0}, {0, 0.5}, {0, 0}, {0, 0.5}, 0.5},
    {{2, 9}, {4, 1}, {2, 1}, {4, 1}, 2},
};

TEST_EACH(a_route_starts_and_ends_at_the_nearest_point_of_a_way, SNAPS)
{
    sketch_block();
    assert_route(plan_between(sketch_map(""), sketched(SNAPS[_i].from[0], SNAPS[_i].from[1]),
                              sketched(SNAPS[_i].to[0], SNAPS[_i].to[1]), OBC_PROFILE_SHORTEST),
                 SNAPS[_i].units * 111.32, sketched(SNAPS[_i].first[0], SNAPS[_i].first[1]),
                 sketched(SNAPS[_i].last[0], SNAPS[_i].last[1]));
}

TEST(a_fragment_or_a_pavement_is_passed_over_but_an_island_has_its_own_routes)
{
    sketch_block();
    sketch_way("highway=residential", "1 1.5, 2 1.5");
    sketch_way("highway=footway", "4 1, 3 1.06, 2.5 1.06");
    sketch_way("highway=residential", "20 20, 21 20");
    test_map *loaded = sketch_map("");
    assert_route(plan_between(loaded, sketched(1.5, 1.5), sketched(3, 1.08), OBC_PROFILE_TOURING),
                 167, sketched(1.5, 1), sketched(3, 1));
    assert_route(plan_between(loaded, sketched(20, 20), sketched(21, 20), OBC_PROFILE_TOURING),
                 111.3, sketched(20, 20), sketched(21, 20));
}

TEST(a_route_passes_its_stops_in_order)
{
    sketch_block();
    const obc_point stops[] = {sketched(1, 1), sketched(3, 1), sketched(2, 1), sketched(0, 0.5)};
    const planned done =
        plan(sketch_map(""), (obc_plan_request){.stops_udeg = stops, .stop_count = 4});
    assert_route(done, 5.5 * 111.32, stops[0], stops[3]);
    ck_assert_str_eq(cues_of(route_planned(done)), "u-turn 223, arrive 612");
}

static double slope_m(double x, G_GNUC_UNUSED double y)
{
    return 100 + 6 * x;
}

TEST(a_route_tells_its_climb_and_how_far_it_is_pushed)
{
    write_tile("N00E000.hgt", 0, 0, 1201, slope_m);
    sketch_begin("0 0 30 30");
    sketch_way("highway=residential", "5 5, 15 5");
    sketch_way("highway=footway", "15 5, 16 5");
    sketch_way("highway=residential", "16 5, 25 5");
    test_map *loaded = sketch_map("N00E000.hgt");
    const planned up = plan_between(loaded, sketched(5, 5), sketched(25, 5), OBC_PROFILE_TOURING);
    assert_near(up.result.pushed_cm, 11132, 50);
    assert_near(up.result.ascent_m, 120, 8);
    int32_t height_cm = 0;
    obc_route_height_at(&route_planned(up)->file.route, up.result.length_cm / 2, &height_cm);
    assert_near(height_cm, 19000, 200);
    const planned down = plan_between(loaded, sketched(25, 5), sketched(5, 5), OBC_PROFILE_TOURING);
    ck_assert_uint_eq(down.result.ascent_m, 0);
    ck_assert_uint_lt(down.result.cost, up.result.cost);
}

static double mountainside_m(double x, G_GNUC_UNUSED double y)
{
    return 100 + 25 * x;
}

/* The path is a sixth as long as the road, and climbs at 22 %. */
TEST(a_loaded_bicycle_keeps_to_the_hairpins_where_a_mountain_bike_drops_down_the_path)
{
    write_tile("N00E000.hgt", 0, 0, 1201, mountainside_m);
    sketch_begin("0 0 30 30");
    sketch_way("highway=path", "5 5, 10 5");
    sketch_way("highway=residential", "5 5, 7.5 20, 10 5");
    test_map *loaded = sketch_map("N00E000.hgt");
    const obc_point ends[] = {sketched(5, 5), sketched(10, 5)};
    for (size_t i = 0; i < 2; i++)
        assert_near(
            plan_between(loaded, ends[i], ends[1 - i], OBC_PROFILE_TOURING).result.length_cm,
            338500, 1000);
    assert_near(plan_between(loaded, ends[1], ends[0], OBC_PROFILE_MOUNTAIN).result.length_cm,
                55660, 100);
}

/* The hub has more ways, points and letters than a sector holds, and the ring is one closed way. */
TEST(a_node_that_outgrows_a_sector_and_a_long_winding_way_are_cut_without_loss)
{
    sketch_begin(NULL);
    for (int spoke = 0; spoke < 40; spoke++) {
        g_autoptr(GString) points = g_string_new("0 0");
        for (int i = 1; i <= 60; i++) {
            const double angle = (spoke + 0.2 * (i % 2)) * G_PI / 20;
            g_string_append_printf(points, ", %.4f %.4f", i * cos(angle) / 6, i * sin(angle) / 6);
        }
        sketch_way(format("highway=residential name=%060d", spoke), points->str);
    }
    sketch_way("highway=residential", "10 0, 30 0, 30 1, 12 1, 10 0");
    test_map *loaded = sketch_map("");
    for (obc_profile profile = 0; profile <= OBC_PROFILE_SHORTEST; profile++)
        compare_with_dijkstra(loaded, profile, 8);
    assert_route(plan_between(loaded, sketched(29, 0), sketched(29, 1), OBC_PROFILE_ROAD), 334,
                 sketched(29, 0), sketched(29, 1));
}

TEST(a_route_crosses_the_180th_meridian)
{
    sketch_begin(NULL);
    sketch_way("highway=residential", "179998 0, 179999.5 0, -179999 0, -179998 0");
    const planned done = plan_between(sketch_map(""), sketched(-179998.5, 0.1),
                                      sketched(179998.5, 0), OBC_PROFILE_ROAD);
    assert_route(done, 334, sketched(-179998.5, 0), sketched(179998.5, 0));
}

TEST(each_hopeless_request_has_its_own_answer)
{
    sketch_block();
    sketch_way("highway=residential", "20 20, 28 20");
    test_map *loaded = sketch_map("");
    const obc_point stops[] = {sketched(0, 0), sketched(4, 1), sketched(2, 10.1), sketched(21, 20)};
    planned done = plan(loaded, (obc_plan_request){.stops_udeg = stops, .stop_count = 4});
    ck_assert(done.state == OBC_PLAN_FAR_FROM_WAYS && done.result.stop == 2);
    done = plan_between(loaded, stops[2], stops[0], OBC_PROFILE_ROAD);
    ck_assert(done.state == OBC_PLAN_FAR_FROM_WAYS && done.result.stop == 0);
    for (obc_profile profile = 0; profile <= OBC_PROFILE_SHORTEST; profile++) {
        done = plan_between(loaded, stops[0], stops[3], profile);
        ck_assert(done.state == OBC_PLAN_NOT_CONNECTED && done.result.stop == 1);
    }
    const obc_plan_request bad[] = {
        {.stops_udeg = stops, .stop_count = 1},
        {.stop_count = 2},
        {.stops_udeg = stops, .stop_count = 2, .profile = OBC_PROFILE_SHORTEST + 1},
        {.stops_udeg = (obc_point[]){{0, 0}, {0, 91000000}}, .stop_count = 2},
        {.task = OBC_PLAN_CUES},
        {.task = OBC_PLAN_DETOUR,
         .route = &route_through(stops, 2, 100)->file.route,
         .to_cm = 99999},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        ck_assert_int_eq(plan(loaded, bad[i]).state, OBC_PLAN_BAD_REQUEST);
    ck_assert_int_eq(obc_plan_step(NULL), OBC_PLAN_BAD_REQUEST);
    ck_assert_int_eq(
        plan_between(sketch_map("--no-routing"), stops[0], stops[1], OBC_PROFILE_ROAD).state,
        OBC_PLAN_NO_GRAPH);
}

TEST(a_search_that_outgrows_its_memory_says_that_it_may_not_be_exact)
{
    sketch_town(90);
    test_map *loaded = sketch_map("");
    const obc_plan_request request = {.profile = OBC_PROFILE_SHORTEST,
                                      .stops_udeg = (obc_point[]){sketched(2, 2), sketched(88, 88)},
                                      .stop_count = 2};
    const obc_plan_result best = plan(loaded, request).result;
    const planned hasty = plan_in(loaded, request, OBC_PLANNER_BYTES);
    ck_assert(best.is_exact && hasty.state == OBC_PLAN_DONE && !hasty.result.is_exact);
    ck_assert(hasty.result.cost >= best.cost && hasty.result.cost < best.cost * 3 / 2);
}

static obc_plan_request request_of(obc_plan_task task, test_map *loaded)
{
    static const obc_point stops[] = {
        {24938000, 60166000}, {24950000, 60176000}, {24940000, 60172000}};
    const test_route *ride =
        route_planned(plan_between(loaded, stops[0], stops[1], OBC_PROFILE_TOURING));
    return (obc_plan_request){.task = task,
                              .stops_udeg = task == OBC_PLAN_REJOIN ? stops + 2 : stops,
                              .stop_count = task == OBC_PLAN_REJOIN ? 1 : 3,
                              .route = &ride->file.route,
                              .from_cm = 60000,
                              .to_cm = 80000};
}

static const obc_plan_task TASKS[] = {OBC_PLAN_ROUTE, OBC_PLAN_DETOUR, OBC_PLAN_REJOIN,
                                      OBC_PLAN_CUES};

TEST_EACH(any_failed_read_ends_a_plan_as_such, TASKS)
{
    test_map *loaded = map_of_sample();
    const obc_plan_request request = request_of(TASKS[_i], loaded);
    obcr_file *ride = request.route->source;
    test_storage *const cards[] = {&loaded->storage, ride->cache.storage.context};
    for (size_t i = 0; i < (TASKS[_i] == OBC_PLAN_ROUTE ? 1 : 2); i++) {
        cards[i]->reads = 0;
        obcr_clear_cache(ride);
        ck_assert_int_eq(plan(loaded, request).state, OBC_PLAN_DONE);
        ck_assert_uint_gt(cards[i]->reads, 0);
        for (uint32_t read = cards[i]->reads; read-- > 0;) {
            *cards[i] = (test_storage){cards[i]->bytes, cards[i]->size, 0, read, read + 1};
            obcr_clear_cache(ride);
            const obc_plan_state state = plan(loaded, request).state;
            require(state == OBC_PLAN_READ_FAILED, "read %u: %s", read, obc_plan_state_text(state));
        }
        cards[i]->fail_to = 0;
    }
}

TEST_EACH(a_damaged_sector_is_reported_or_else_changes_nothing, TASKS)
{
    test_map *loaded = map_of_sample();
    const obc_plan_request request = request_of(TASKS[_i], loaded);
    const uint32_t id = obcr_id(&route_planned(plan(loaded, request))->file);
    const obcm_section *section = &loaded->map.sections[OBCM_SECTION_ROADS];
    size_t noticed = 0;
    for (uint64_t at = 0; at < section->size; at += OBCM_SECTOR_BYTES) {
        uint8_t *byte = loaded->storage.bytes + section->offset + at + random_in(0, 511);
        *byte ^= 0x10;
        const planned done = plan(loaded, request);
        noticed += done.state == OBC_PLAN_DAMAGED;
        ck_assert(done.state == OBC_PLAN_DAMAGED || obcr_id(&route_planned(done)->file) == id);
        *byte ^= 0x10;
    }
    ck_assert_uint_gt(noticed, 10);
}

/* Behind a sound checksum the planner cannot tell what is true, but it must come to an end. */
TEST_EACH(a_graph_of_nonsense_neither_crashes_nor_hangs, TASKS)
{
    test_map *loaded = map_of_sample();
    const obc_plan_request request = request_of(TASKS[_i], loaded);
    const obcm_section *section = &loaded->map.sections[OBCM_SECTION_ROADS];
    byte_list roads = {.items = loaded->storage.bytes + section->offset, .count = section->size};
    g_autofree uint8_t *sound = g_memdup2(roads.items, roads.count);
    size_t noticed = 0;
    for (int round = 0; round < 400; round++) {
        for (int i = 0; i <= round % 40; i++)
            roads.items[random_in(0, (int32_t)roads.count - 1)] ^= (uint8_t)(1U << random_in(0, 7));
        seal_sectors(&roads);
        noticed += plan(loaded, request).state == OBC_PLAN_DAMAGED;
        memcpy(roads.items, sound, roads.count);
    }
    ck_assert_uint_gt(noticed, 10);
}
