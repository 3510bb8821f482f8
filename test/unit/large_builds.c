/* What lets a country be built in little memory, each against a plain version. */
#include "levels/junctions.h"
#include "osm/node_store.h"
#include "support/harness.h"

static size_t resident_bytes(void)
{
    return g_ascii_strtoull(strchr(read_bytes("/proc/self/statm", &(size_t){0}), ' '), NULL, 10) *
           4096;
}

static const char *const SPILL_FOLDERS[] = {".", "absent"};

TEST_EACH(a_spilled_array_keeps_its_items_and_leaves_the_process, SPILL_FOLDERS)
{
    enum { COUNT = 16 << 20, MOST_WAITS = 3000 };
    g_setenv("TMPDIR", SPILL_FOLDERS[_i], true);
    const size_t before = resident_bytes();
    VEC(uint64_t) numbers = {0};
    spill_pool *pool = spill_pool_new();
    vec_spill(&numbers, pool);
    for (uint64_t i = 0; i < COUNT; i++)
        vec_push(&numbers, i * i);
    for (uint64_t i = 0; i < COUNT; i++)
        require(numbers.items[i] == i * i, "item %zu", (size_t)i);
    const size_t limit = before + COUNT * sizeof *numbers.items * 7 / 8;
    for (int wait = 0; _i == 0 && wait < MOST_WAITS && resident_bytes() > limit; wait++)
        g_usleep(10000);
    ck_assert_int_eq(resident_bytes() <= limit, _i == 0);
    ck_assert_str_eq(run("ls -A . | grep -c obc || true"), "0\n");
    vec_free(&numbers);
    spill_pool_free(pool);
    ck_assert_msg(!strstr(read_bytes("/proc/self/maps", &(size_t){0}), ".obc-"),
                  "a file is still mapped");
}

static void check_resolving(const node_store *store, const osm_node *nodes, int32_t count)
{
    enum { REFS = 1000 };
    osm_ref refs[REFS] = {{.id = INT64_MIN}, {.id = INT64_MAX}, {.id = nodes[count - 1].id}};
    obc_point expected[REFS] = {OSM_NOWHERE, OSM_NOWHERE, nodes[count - 1].at};
    for (size_t i = 3; i < REFS; i++) {
        const osm_node *node = &nodes[random_in(0, count - 1)];
        refs[i].id = node->id + (i % 5 == 0);
        expected[i] = i % 5 == 0 ? OSM_NOWHERE : node->at;
    }
    node_store_resolve(store, refs, REFS);
    for (size_t i = 0; i < REFS; i++)
        require(obc_point_equal(refs[i].at, expected[i]), "ref %zu", i);
}

TEST(the_node_store_finds_each_id_and_no_other)
{
    enum { COUNT = 20000 };
    osm_node *nodes = keep(g_new(osm_node, COUNT), g_free);
    int64_t id = -(INT64_C(1) << 45);
    for (int32_t i = 0; i < COUNT; i++) {
        id += 2 + (random_in(0, 99) ? random_in(0, 1 << random_in(0, 17)) : INT64_C(1) << 40);
        nodes[i] = (osm_node){id, {i, -i}};
    }
    node_store store;
    node_store_fill(&store, nodes, COUNT);
    size_t hint = 0;
    for (int32_t round = 0; round < 3 * COUNT; round++) {
        const osm_node *node = &nodes[round < COUNT ? round : random_in(0, COUNT - 1)];
        require(obc_point_equal(node_store_find(&store, node->id, &hint), node->at) &&
                    obc_point_equal(node_store_find(&store, node->id + (round % 2 ? 1 : -1), &hint),
                                    OSM_NOWHERE),
                "round %d", round);
    }
    ck_assert(obc_point_equal(node_store_find(&store, INT64_MIN, &hint), OSM_NOWHERE));
    ck_assert(obc_point_equal(node_store_find(&store, INT64_MAX, &hint), OSM_NOWHERE));
    check_resolving(&store, nodes, COUNT);
    node_store_clear(&store);
}

enum { GRID_SIDE = 300, UNSEEN = 0, MEETS = -1 };

/* On a grid, a point's two neighbours fit one number. */
static void note_neighbours(path line, bool is_ring, int64_t *seen)
{
    for (size_t i = 0; i < line.count; i++) {
        const obc_point a = line.points[(i + line.count - 1) % line.count];
        const obc_point b = path_after(line, i);
        const int64_t ends[] = {a.y * GRID_SIDE + a.x, b.y * GRID_SIDE + b.x};
        const int64_t pair = 1 + (MIN(ends[0], ends[1]) << 20) + MAX(ends[0], ends[1]);
        int64_t *cell = &seen[(line.points[i].y * GRID_SIDE + line.points[i].x) * 2 + is_ring];
        *cell = (is_ring || (i > 0 && i + 1 < line.count)) && (*cell == UNSEEN || *cell == pair)
                    ? pair
                    : MEETS;
    }
}

TEST(junctions_are_where_paths_end_or_part)
{
    enum { COUNT = 20000, POINTS = 5 };
    static const layer_choice choices[] = {{.kind = OBC_LINE, .is_anywhere = true},
                                           {.kind = OBC_AREA, .is_anywhere = true}};
    g_auto(shape_list) shapes = {0};
    level_item *items = keep(g_new0(level_item, COUNT), g_free);
    int64_t *seen = keep(g_new0(int64_t, (size_t)2 * GRID_SIDE * GRID_SIDE), g_free);
    for (size_t i = 0; i < COUNT; i++) {
        obc_point points[POINTS] = {
            {random_in(0, GRID_SIDE - POINTS), random_in(0, GRID_SIDE - POINTS)}};
        for (size_t j = 1; j < POINTS; j++)
            points[j] = (obc_point){points[j - 1].x + 1, points[j - 1].y + !random_in(0, 3)};
        shape_list_add(&shapes, &choices[i % 2], (paths){points, &(uint32_t){POINTS}, 1});
        items[i].geometry = vec_last(&shapes);
        note_neighbours((path){points, POINTS}, i % 2, seen);
    }
    junction_set set;
    junctions_find(&set, items, COUNT, 3, NULL);
    for (size_t i = 0; i < (size_t)COUNT * POINTS; i++) {
        const obc_point at = shape_paths(items[i / POINTS].geometry).points[i % POINTS];
        require(junctions_has(&set, i) ==
                    (seen[(size_t)(at.y * GRID_SIDE + at.x) * 2 + i / POINTS % 2] == MEETS),
                "point %zu", i);
    }
    for (size_t i = 0; i < COUNT; i += JUNCTION_BLOCK_ITEMS)
        ck_assert_uint_eq(set.first_points[i / JUNCTION_BLOCK_ITEMS], i * POINTS);
    junctions_clear(&set);
}
