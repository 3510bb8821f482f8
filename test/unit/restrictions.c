/* Random turn restrictions in a grid of streets, against a search that applies them directly. */
#include "support/networks.h"

enum { SIDE = 4, GATE_COUNT = 4, NODE_COUNT = SIDE * SIDE + GATE_COUNT, CELL_M = 20 };
enum { RULE_COUNT = 14, MOST_RULE_NODES = 6, TOWN_COUNT = 60, BLOCK_CELLS = 4 };

/* Nodes are letters. The gates come last, and are dead ends where the rides start and end. */
typedef struct {
    char nodes[MOST_RULE_NODES + 1];
    bool is_only;
} rule;

typedef struct {
    char plan[SIDE * BLOCK_CELLS][(SIDE + 1) * BLOCK_CELLS];
    obc_point positions[NODE_COUNT];
    const char *ways[NODE_COUNT][NODE_COUNT];
    bool is_open[NODE_COUNT][NODE_COUNT];
    uint32_t degrees[NODE_COUNT];
    VEC(rule) rules;
    GString *objects;
} town;

static void add_street(town *place, int32_t from, int32_t to, int32_t oneway)
{
    const char *name = format("%c%c", 'a' + from, 'a' + to);
    place->ways[from][to] = place->ways[to][from] = name;
    place->is_open[from][to] = oneway != -1;
    place->is_open[to][from] = oneway != 1;
    place->degrees[from]++;
    place->degrees[to]++;
    g_string_append_printf(place->objects, "%s oneway=%d; ", name, oneway);
}

static void lay_streets(town *place)
{
    memset(place->plan, ' ', sizeof place->plan);
    for (size_t row = 0; row < G_N_ELEMENTS(place->plan); row++)
        place->plan[row][sizeof place->plan[0] - 1] = row + 1 < G_N_ELEMENTS(place->plan) ? '/' : 0;
    for (int32_t node = 0; node < SIDE * SIDE; node++) {
        const int32_t row = node / SIDE * BLOCK_CELLS + random_in(0, 2);
        place->plan[row][node % SIDE * BLOCK_CELLS + random_in(1, 3)] = (char)('a' + node);
        if (node % SIDE > 0 && random_in(0, 6) > 0)
            add_street(place, node - 1, node, random_in(-5, 5) / 5);
        if (node >= SIDE && random_in(0, 6) > 0)
            add_street(place, node, node - SIDE, random_in(-5, 5) / 5);
    }
    for (int32_t gate = SIDE * SIDE; gate < NODE_COUNT; gate++) {
        place->plan[gate - SIDE * SIDE][0] = (char)('a' + gate);
        add_street(place, gate, random_in(0, SIDE * SIDE - 1), 0);
    }
    for (int32_t node = 0; node < NODE_COUNT; node++)
        place->positions[node] = plan_position((char *)place->plan, CELL_M, (char)('a' + node));
}

/* It is a walk that meets no node twice, or else a turn back. */
static rule random_rule(const town *place)
{
    rule made = {{(char)('a' + random_in(0, NODE_COUNT - 1))}, random_in(0, 3) == 0};
    const size_t wanted = (size_t)MAX(random_in(0, MOST_RULE_NODES), 3);
    for (size_t count = 1, tries = 0; count < wanted && tries < 99; tries++) {
        const int32_t next = random_in(0, NODE_COUNT - 1);
        const bool turns_back = wanted == 3 && count == 2 && !made.is_only;
        if (place->is_open[made.nodes[count - 1] - 'a'][next] &&
            (turns_back || !strchr(made.nodes, 'a' + next)))
            made.nodes[count++] = (char)('a' + next);
    }
    return made;
}

static void add_rule(town *place)
{
    const rule made = random_rule(place);
    const size_t count = strlen(made.nodes);
    if (count < 3)
        return;
    for (size_t i = 1; i < count; i++) {
        g_string_append(place->objects, place->ways[made.nodes[i - 1] - 'a'][made.nodes[i] - 'a']);
        g_string_append(place->objects, i + 1 == count ? " "
                                        : count == 3   ? format(",%c,", made.nodes[1])
                                                       : ",");
    }
    const bool is_exempt = random_in(0, 5) == 0;
    g_string_append_printf(place->objects, "type=restriction restriction=%s_left_turn except=%s; ",
                           made.is_only ? "only" : "no", is_exempt ? "psv;bicycle" : "psv");
    if (!is_exempt)
        vec_push(&place->rules, made);
}

/* Where several orders start alike, a rider may obey any of them. */
static bool is_last_step_legal(const town *place, const char *trail)
{
    const size_t length = strlen(trail);
    for (size_t count = 3; count <= length; count++) {
        const char *end = trail + length - count;
        bool is_ordered = false;
        bool obeys = false;
        for (size_t i = 0; i < place->rules.count; i++) {
            const rule *one = &place->rules.items[i];
            if (!one->is_only && g_str_equal(one->nodes, end))
                return false;
            if (one->is_only && strncmp(one->nodes, end, count - 1) == 0 && one->nodes[count - 1]) {
                is_ordered = true;
                obeys |= one->nodes[count - 1] == end[count - 1];
            }
        }
        if (is_ordered && !obeys)
            return false;
    }
    return true;
}

typedef struct {
    char nodes[MOST_RULE_NODES + 1]; /* the last few */
    double length_m;
} trail;

static int compare_trails(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    return COMPARE(((const trail *)a)->length_m, ((const trail *)b)->length_m);
}

/* Gives the length of the shortest legal ride to each node. */
static void search(const town *place, int32_t start, bool turns_back_anywhere, double *lengths_m)
{
    g_autoptr(GSequence) queue = g_sequence_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < NODE_COUNT; i++)
        lengths_m[i] = INFINITY;
    g_sequence_append(queue, g_memdup2(&(trail){{(char)('a' + start)}, 0}, sizeof(trail)));
    while (!g_sequence_is_empty(queue)) {
        trail *last = g_sequence_get(g_sequence_get_begin_iter(queue));
        g_sequence_remove(g_sequence_get_begin_iter(queue));
        const trail so_far = *last;
        g_free(last);
        const size_t count = strlen(so_far.nodes);
        const int32_t at = so_far.nodes[count - 1] - 'a';
        lengths_m[at] = fmin(lengths_m[at], so_far.length_m);
        const bool is_new = g_hash_table_add(seen, g_strdup(so_far.nodes));
        for (int32_t to = 0; is_new && to < NODE_COUNT; to++) {
            trail next = so_far;
            next.nodes[count] = (char)('a' + to);
            const bool turns_back = count > 1 && next.nodes[count - 2] == next.nodes[count];
            if (!place->is_open[at][to] || !is_last_step_legal(place, next.nodes) ||
                (turns_back && !turns_back_anywhere && place->degrees[at] == 2))
                continue;
            if (count + 1 == MOST_RULE_NODES)
                memmove(next.nodes, next.nodes + 1, MOST_RULE_NODES);
            next.length_m += distance_m(place->positions[at], place->positions[to]);
            g_sequence_insert_sorted(queue, g_memdup2(&next, sizeof next), compare_trails, NULL);
        }
    }
}

/* The network may lack a node at which a street only bends, and nobody can then turn back there. So
 * a ride must lie between two lengths, which are nearly always the same. Returns how many rides the
 * restrictions have lengthened. */
static uint32_t check_town(town *place)
{
    write_plan("a.osm", (char *)place->plan, CELL_M, place->objects->str);
    const road_network *roads = network_of("a.osm", (network_options){0});
    const obc_weights *weights = builtin_weights(OBC_PROFILE_SHORTEST);
    town lawless = *place;
    lawless.rules.count = 0;
    uint32_t lengthened = 0;
    for (int32_t from = SIDE * SIDE; from < NODE_COUNT; from++) {
        double least_m[NODE_COUNT];
        double most_m[NODE_COUNT];
        double free_m[NODE_COUNT];
        search(place, from, true, least_m);
        search(place, from, false, most_m);
        search(&lawless, from, false, free_m);
        for (int32_t to = SIDE * SIDE; to < NODE_COUNT; to++) {
            const plain_ride ride =
                ride_between(roads, weights, place->positions[from], place->positions[to]);
            const double length_m = ride.is_found ? ride.length_m : (double)INFINITY;
            require(length_m >= least_m[to] - 1 && length_m <= most_m[to] + 1,
                    "%c to %c is %.0f m, not %.0f to %.0f, in %s", 'a' + from, 'a' + to, length_m,
                    least_m[to], most_m[to], place->objects->str);
            lengthened += least_m[to] > free_m[to] + 1;
        }
    }
    return lengthened;
}

TEST(every_ride_is_the_shortest_that_obeys_the_restrictions)
{
    uint32_t lengthened = 0;
    for (size_t i = 0; i < TOWN_COUNT; i++) {
        town place = {.objects = g_string_new("")};
        lay_streets(&place);
        for (size_t j = 0; j < RULE_COUNT; j++)
            add_rule(&place);
        g_string_truncate(place.objects, place.objects->len - 2);
        lengthened += check_town(&place);
        g_string_free(place.objects, true);
        vec_free(&place.rules);
    }
    ck_assert_uint_ge(lengthened, TOWN_COUNT);
}
