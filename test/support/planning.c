#include "support/planning.h"

#include "obc/ground.h"
#include "support/sketch.h"

planned plan_in(test_map *loaded, obc_plan_request request, size_t memory_bytes)
{
    static byte_list file;
    file.count = 0;
    request.output = obc_route_output_to(&file);
    g_autofree uint8_t *memory = g_malloc(memory_bytes);
    memset(memory, 0xA5, MIN(memory_bytes, OBC_PLANNER_BYTES));
    obc_planner *planner = obc_planner_in(memory, memory_bytes);
    planned done = {.state = OBC_PLAN_WORKING};
    obcm_clear_cache(&loaded->map);
    obcm_take_counters(&loaded->map);
    obc_plan_start(planner, &loaded->map, &request);
    while (done.state == OBC_PLAN_WORKING) {
        done.state = obc_plan_step(planner);
        const obcm_counters counters = obcm_take_counters(&loaded->map);
        done.sectors += (uint32_t)(counters.bytes_read / OBCM_SECTOR_BYTES);
        done.most_reads_in_a_step = MAX(done.most_reads_in_a_step, counters.reads);
    }
    done.result = obc_plan_outcome(planner);
    done.file = file;
    return done;
}

planned plan(test_map *loaded, obc_plan_request request)
{
    return plan_in(loaded, request,
                   request.profile == OBC_PROFILE_SHORTEST ? 4 << 20 : OBC_PLANNER_BYTES);
}

planned plan_between(test_map *loaded, obc_point from, obc_point to, obc_profile profile)
{
    return plan(loaded, (obc_plan_request){.profile = profile,
                                           .stops_udeg = (obc_point[]){from, to},
                                           .stop_count = 2});
}

test_route *route_planned(planned done)
{
    require(done.state == OBC_PLAN_DONE, "%s", obc_plan_state_text(done.state));
    byte_list copy = {0};
    vec_append(&copy, done.file.items, done.file.count);
    return route_in(copy);
}

static void print_cue(void *context, const obc_cue *cue)
{
    static const char *const turns[] = {"straight",     "slight-left", "left",        "sharp-left",
                                        "slight-right", "right",       "sharp-right", "u-turn",
                                        "roundabout",   "arrive"};
    static const char *const travels[] = {"", " pushed", " ferry"};
    GString *text = context;
    g_string_append_printf(text, "%s%s%s%s%s%s %u", text->len ? ", " : "", turns[cue->turn],
                           cue->exit ? format(" %u", cue->exit) : "", cue->name[0] ? " " : "",
                           cue->name, travels[cue->travel], (cue->along_cm + 50) / 100);
}

static void visit_all(const test_route *route, obc_route_query *query)
{
    obc_faults faults = {0};
    route->file.route.visit(route->file.route.source, query, &faults);
    require(obc_faults_status(&faults) == OBC_OK, "the route cannot be read");
}

const char *cues_of(const test_route *route)
{
    GString *text = g_string_new("");
    obc_stretch_scratch scratch;
    obc_route_query query;
    obc_route_query_init(&query, &scratch, text);
    query.cue = print_cue;
    visit_all(route, &query);
    return keep(g_string_free(text, false), g_free);
}

static void add_stretch(void *context, obc_stretch stretch)
{
    const uint32_t repeated = !stretch.starts_segment;
    vec_append((route_points *)context, stretch.points + repeated, stretch.count - repeated);
}

route_points points_of(const test_route *route)
{
    route_points points = {0};
    obc_stretch_scratch scratch;
    obc_route_query query;
    obc_route_query_init(&query, &scratch, &points);
    query.stretch = add_stretch;
    visit_all(route, &query);
    keep(points.items, free);
    return points;
}

plain_graph *plain_graph_of(test_map *loaded, obc_profile profile)
{
    enum { CACHE_BYTES = OBC_FEWEST_CACHED_SECTORS * OBCM_SECTOR_BYTES };
    plain_graph *plain = keep(g_new0(plain_graph, 1), g_free);
    obc_graph *graph = &plain->graph;
    uint8_t *cache = keep(g_malloc(CACHE_BYTES), g_free);
    ck_assert(obc_graph_open(graph, &loaded->map, profile, cache + CACHE_BYTES));
    for (uint32_t sector = 0; sector < graph->street_sector_count; sector++) {
        for (uint32_t row = 0; row < obc_graph_edge_count(graph, sector); row++) {
            obc_edge edge;
            obc_edge_line line;
            obc_graph_edge(graph, obc_edge_id_of(sector, row), &edge);
            obc_graph_line(graph, obc_edge_id_of(sector, row), OBC_FORWARD, &line);
            if (edge.ends[0] >> OBC_SLOT_BITS == sector) {
                vec_push(&plain->edges, edge);
                vec_push(&plain->lines, line);
            }
        }
    }
    ck_assert_int_eq(graph->sectors.fault, OBC_OK);
    keep(plain->edges.items, free);
    keep(plain->lines.items, free);
    plain->node_count = (size_t)graph->street_sector_count << OBC_SLOT_BITS;
    plain->is_blocked = keep(g_new0(bool, plain->edges.count), g_free);
    plain->first_exits = keep(g_new0(uint32_t, plain->node_count), g_free);
    plain->next_exits = keep(g_new0(uint32_t, 2 * plain->edges.count), g_free);
    for (uint32_t exit = 0; exit < 2 * plain->edges.count; exit++) {
        uint32_t *first = &plain->first_exits[plain->edges.items[exit / 2].ends[exit % 2]];
        plain->next_exits[exit] = *first;
        *first = exit + 1;
    }
    return plain;
}

static bool passes_close(const obc_edge_line *line, obc_point at)
{
    for (uint32_t i = 0; i + 1 < line->count; i++) {
        const obc_point a = line->points[i];
        const obc_point b = line->points[i + 1];
        const double east = b.x - a.x;
        const double north = b.y - a.y;
        const double share =
            (east * (at.x - a.x) + north * (at.y - a.y)) / (east * east + north * north + 1e-9);
        const double kept = CLAMP(share, 0, 1);
        if (fabs(a.x + kept * east - at.x) < 12 && fabs(a.y + kept * north - at.y) < 12)
            return true;
    }
    return false;
}

obc_point random_junction(const plain_graph *plain)
{
    const uint32_t cut_off = obc_cut_off_bit(plain->graph.profile, OBC_START) |
                             obc_cut_off_bit(plain->graph.profile, OBC_GOAL);
    for (;;) {
        const obc_edge *own = &plain->edges.items[random_in(0, (int32_t)plain->edges.count - 1)];
        const obc_point at = own->ends_udeg[0];
        bool is_fit = !(own->cut_off & cut_off) && own->traits.way.way_class != OBC_WAY_FERRY &&
                      own->traits.way.passage[OBC_FORWARD] == OBC_PASSAGE_RIDDEN;
        for (size_t i = 0; i < plain->edges.count && is_fit; i++) {
            const obc_edge *edge = &plain->edges.items[i];
            if (obc_point_equal(edge->ends_udeg[0], at) || obc_point_equal(edge->ends_udeg[1], at))
                is_fit = edge->traits.length_dm > 10;
            else if (obc_separation(edge->ends_udeg[0].y, at.y) < 5000)
                is_fit = !passes_close(&plain->lines.items[i], at);
        }
        if (is_fit)
            return at;
    }
}

static int compare_entries(const void *a, const void *b)
{
    return COMPARE((uintptr_t)a, (uintptr_t)b);
}

static void reach(GTree *queue, uint32_t *costs, uint32_t node, uint32_t cost)
{
    if (cost >= costs[node])
        return;
    costs[node] = cost;
    g_tree_insert(queue, GSIZE_TO_POINTER((gsize)cost << 32 | node), NULL); /* NOLINT */
}

uint32_t *plain_costs_from(const plain_graph *plain, obc_point from)
{
    uint32_t *costs = keep(g_new(uint32_t, plain->node_count), g_free);
    memset(costs, 0xFF, plain->node_count * sizeof *costs);
    g_autoptr(GTree) queue = g_tree_new(compare_entries);
    for (size_t i = 0; i < 2 * plain->edges.count; i++) {
        if (obc_point_equal(plain->edges.items[i / 2].ends_udeg[i % 2], from))
            reach(queue, costs, plain->edges.items[i / 2].ends[i % 2], 0);
    }
    while (g_tree_nnodes(queue) > 0) {
        const void *entry = g_tree_node_key(g_tree_node_first(queue));
        const uint32_t node = (uint32_t)(uintptr_t)entry;
        g_tree_remove(queue, entry);
        for (uint32_t next = plain->first_exits[node]; next; next = plain->next_exits[next - 1]) {
            const obc_edge *edge = &plain->edges.items[(next - 1) / 2];
            const obc_direction direction = (obc_direction)((next - 1) % 2);
            const uint32_t cost = obc_edge_cost(&plain->graph.weights, &edge->traits, direction);
            if (cost != OBC_NO_COST && !plain->is_blocked[(next - 1) / 2])
                reach(queue, costs, edge->ends[obc_reverse(direction)], costs[node] + cost);
        }
    }
    return costs;
}

uint32_t plain_cost_at(const plain_graph *plain, const uint32_t *costs, obc_point at)
{
    uint32_t least = OBC_NO_COST;
    for (const obc_edge *edge = plain->edges.items; edge < plain->edges.items + plain->edges.count;
         edge++) {
        for (size_t i = 0; i < 2; i++)
            least =
                obc_point_equal(edge->ends_udeg[i], at) ? MIN(least, costs[edge->ends[i]]) : least;
    }
    return least;
}

test_map *sketch_map(const char *options)
{
    sketch_build(format(PLAIN_STYLE " -o sketch.obcm %s", options));
    return map_load("sketch.obcm");
}

static double jitter(int32_t a, int32_t b)
{
    return (double)(obc_scramble((uint32_t)(a * 1000 + b)) % 500) / 1000;
}

void sketch_town(int32_t side)
{
    static const char *const kinds[] = {
        "highway=residential",
        "highway=residential",
        "highway=residential oneway=yes",
        "highway=residential oneway=-1 foot=no",
        "highway=primary",
        "highway=tertiary surface=sett",
        "highway=cycleway",
        "highway=track",
        "highway=path mtb:scale=2",
        "highway=footway",
        "highway=steps",
        "highway=service access=destination",
    };
    sketch_begin(NULL);
    for (int32_t i = 0; i < 2 * side * side; i++) {
        const int32_t from[] = {i / 2 % side, i / 2 / side};
        const int32_t to[] = {from[0] + i % 2, from[1] + 1 - i % 2};
        if (random_in(0, 5) == 0)
            continue;
        sketch_way(
            format("%s name=Street%d", kinds[random_in(0, G_N_ELEMENTS(kinds) - 1)], from[i % 2]),
            format("%g %g, %g %g, %g %g", from[0] + jitter(from[0], from[1]),
                   from[1] + jitter(-from[0], from[1]),
                   (from[0] + to[0]) / 2.0 + random_in(200, 300) / 1e3,
                   (from[1] + to[1]) / 2.0 + random_in(200, 300) / 1e3,
                   to[0] + jitter(to[0], to[1]), to[1] + jitter(-to[0], to[1])));
    }
}
