#include "support/networks.h"

#include <wordexp.h>

#include "base/ground.h"
#include "host/style/load.h"
#include "input/assembly.h"
#include "input/bounds.h"
#include "input/coverage.h"
#include "input/sources.h"
#include "input/tour.h"
#include "network/finish.h"
#include "network/gather.h"
#include "network/profiles.h"
#include "style/language.h"
#include "terrain/terrain.h"

enum { PLAN_CORNER_UDEG = 500000 };

obc_point plan_position(const char *plan, double cell_m, char letter)
{
    const double cell_udeg = cell_m / (double)OBC_METRES_PER_UDEG;
    obc_point cell = {0, 0};
    for (; *plan && *plan != letter; plan++)
        cell = *plan == '/' ? (obc_point){0, cell.y + 1} : (obc_point){cell.x + 1, cell.y};
    require(*plan, "the plan has no %c", letter);
    return (obc_point){PLAN_CORNER_UDEG + (int32_t)lround(cell.x * cell_udeg),
                       PLAN_CORNER_UDEG - (int32_t)lround(cell.y * cell_udeg)};
}

static void add_tags(GString *xml, char *const *words)
{
    for (char *const *word = words + 1; *word; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
        g_autofree char *element = g_markup_printf_escaped("<tag k='%s' v='%s'/>", parts[0],
                                                           g_strdelimit(parts[1], "~", ' '));
        g_string_append(xml, element);
    }
}

static void add_relation(GString *xml, char *const *words, size_t id)
{
    g_auto(GStrv) members = g_strsplit(words[0], ",", 0);
    const bool has_roles = g_str_has_prefix(words[1], "type=restriction");
    g_string_append_printf(xml, "<relation id='%zu'>", id);
    for (char **member = members; *member && **member; member++) {
        const char *role = member == members ? "from" : member[1] ? "via" : "to";
        const bool is_node = strlen(*member) == 1;
        g_string_append_printf(
            xml, "<member type='%s' ref='%u' role='%s'/>", is_node ? "node" : "way",
            is_node ? (uint32_t) * *member : g_str_hash(*member), has_roles ? role : "");
    }
    add_tags(xml, words);
    g_string_append(xml, "</relation>\n");
}

void write_plan(const char *name, const char *plan, double cell_m, const char *objects)
{
    g_autoptr(GString) xml = g_string_new("<osm version='0.6'>\n");
    g_auto(GStrv) list = g_strsplit(objects, "; ", 0);
    for (const char *letter = plan; *letter; letter++) {
        if (!g_ascii_isalpha(*letter))
            continue;
        const obc_point at = plan_position(plan, cell_m, *letter);
        g_string_append_printf(xml, "<node id='%d' lat='%.6f' lon='%.6f'>", *letter, at.y / 1e6,
                               at.x / 1e6);
        for (char **object = list; *object; object++) {
            g_auto(GStrv) words = g_strsplit(*object, " ", 0);
            if (words[0][0] == *letter && words[0][1] == '\0')
                add_tags(xml, words);
        }
        g_string_append(xml, "</node>\n");
    }
    for (char **object = list; *object; object++) {
        g_auto(GStrv) words = g_strsplit(*object, " ", 0);
        if (strchr(words[0], ',')) {
            add_relation(xml, words, (size_t)(object - list) + 1);
        } else if (words[0][1] != '\0') {
            g_string_append_printf(xml, "<way id='%u'>", g_str_hash(words[0]));
            for (const char *letter = words[0]; *letter; letter++)
                g_string_append_printf(xml, "<nd ref='%d'/>", *letter);
            if (!strstr(*object, " highway=") && !strstr(*object, " route="))
                g_string_append(xml, "<tag k='highway' v='residential'/>");
            add_tags(xml, words);
            g_string_append(xml, "</way>\n");
        }
    }
    write_text(name, g_string_append(xml, "</osm>\n")->str);
}

static void free_network(void *network)
{
    road_network_clear(network);
    g_free(network);
}

static void finish_network(map_input *input, road_draft *draft, network_options options,
                           road_network *network)
{
    GError *error = NULL;
    if (options.tour) {
        obc_route_file *tour = obc_route_file_open(options.tour, &error);
        require(tour && obc_route_file_load_track(tour, &error) &&
                    tour_keep_corridor(input, tour, options.radius_km, &error),
                "%s", error->message);
        obc_route_file_close(tour);
    }
    g_autofree map_terrain *terrain = g_new0(map_terrain, 1);
    terrain_place_tiles(input);
    coverage_find(input);
    require(terrain_load(terrain, input, &error), "%s", error->message);
    network_finish(draft, input, &terrain->heights, network);
    height_store_clear(&terrain->heights);
}

const road_network *network_of(const char *files, network_options options)
{
    GError *error = NULL;
    wordexp_t names;
    require(wordexp(files, &names, WRDE_NOCMD) == 0, "cannot expand %s", files);
    map_style style = {0};
    /* The plain style is quicker to load, but heights that it cannot show get a warning. */
    const char *plain = format("%s/test/data/plain.json", g_getenv("ROOT"));
    require(style_load(&style, strstr(files, ".hgt") ? "default" : plain, &error), "%s",
            error->message);
    g_auto(GStrv) languages = language_fallbacks(options.language);
    repair_log repairs = {0};
    const bool has_bbox = !obc_point_equal(options.bbox_udeg.min, options.bbox_udeg.max);
    const input_settings settings = {.paths = names.we_wordv,
                                     .path_count = names.we_wordc,
                                     .bbox_udeg = has_bbox ? options.bbox_udeg : obc_box_empty(),
                                     .classifier = classifier_new(&style, NULL),
                                     .repairs = &repairs,
                                     .jobs = MAX(options.jobs, 1),
                                     .road_languages = languages};
    map_input input;
    map_input_init(&input, settings, NULL);
    require(sources_open(&input, &error), "%s", error->message);
    bounds_estimate(&input);
    bounds_settle(&input);
    assemble_sites(&input);
    assemble_objects(&input);
    road_draft draft = {0};
    network_gather(&draft, &input);
    road_network *network = keep(g_new0(road_network, 1), free_network);
    finish_network(&input, &draft, options, network);
    map_input_clear(&input);
    repair_log_clear(&repairs);
    classifier_free(settings.classifier);
    style_clear(&style);
    wordfree(&names);
    return network;
}

const obc_weights *builtin_weights(obc_profile profile)
{
    obc_weights *weights = keep(g_new(obc_weights, OBC_PROFILE_COUNT), g_free);
    GError *error = NULL;
    require(profiles_load(weights, NULL, &error), "%s", error->message);
    return &weights[profile];
}

double distance_to_segment_m(obc_point at, obc_point from, obc_point to, double *share)
{
    const ground_step line = step_between(from, to);
    const ground_step off = step_between(from, at);
    const double along = (line.east_m * off.east_m + line.north_m * off.north_m) /
                         fmax(line.east_m * line.east_m + line.north_m * line.north_m, 1e-9);
    *share = CLAMP(along, 0, 1);
    return hypot(off.east_m - *share * line.east_m, off.north_m - *share * line.north_m);
}

static road_point point_of(const road_network *roads, uint32_t arc, size_t index)
{
    const road_edge *edge = arc_edge(roads, arc);
    if (index == 0 || index > edge->point_count)
        return roads->nodes.items[index == 0 ? arc_start(roads, arc) : arc_end(roads, arc)];
    return roads->points.items[edge->first_point +
                               (arc % 2 == OBC_FORWARD ? index - 1 : edge->point_count - index)];
}

/* A place on an arc is the number of a segment, plus a share of it. */
static road_point point_at(const road_network *roads, uint32_t arc, double place)
{
    road_point point = point_of(roads, arc, (size_t)place);
    const road_point next = point_of(roads, arc, (size_t)place + 1);
    point.at = point_between(point.at, next.at, place - floor(place));
    point.height_m = (int16_t)(point.height_m + (next.height_m - point.height_m) * fmod(place, 1));
    return point;
}

typedef VEC(ride_point) ride_points;

/* Adds a part of an arc to the ride, and returns its cost. */
static double add_part(const road_network *roads, const obc_weights *weights, uint32_t arc,
                       double from, double to, plain_ride *ride, ride_points *points)
{
    const road_edge *edge = arc_edge(roads, arc);
    const plain_ride before = *ride;
    road_point last = point_at(roads, arc, from);
    if (points && points->count == 0)
        vec_push(points, (ride_point){last, arc});
    for (double place = from; place < to;) {
        place = fmin(floor(place) + 1, to);
        const road_point next = point_at(roads, arc, place);
        ride->length_m += distance_m(last.at, next.at);
        if (last.height_m != ROAD_NO_HEIGHT && next.height_m != ROAD_NO_HEIGHT)
            *(next.height_m > last.height_m ? &ride->ascent_m : &ride->descent_m) +=
                abs(next.height_m - last.height_m);
        if (points)
            vec_push(points, (ride_point){next, arc});
        last = next;
    }
    double cost = (ride->length_m - before.length_m) *
                      obc_way_weight_pct(weights, &edge->way, arc % 2) / 100 +
                  (ride->ascent_m - before.ascent_m) * weights->climb_m;
    for (uint32_t i = 0; from == 0 && to == edge->point_count + 1 && i < OBC_EVENT_COUNT; i++) {
        ride->events |= edge->events[arc % 2] & 1U << i;
        cost += edge->events[arc % 2] >> i & 1U ? weights->event_m[i] : 0;
    }
    return cost;
}

static bool is_usable(const road_network *roads, const obc_weights *weights, uint32_t arc)
{
    return obc_way_weight_pct(weights, &arc_edge(roads, arc)->way, arc % 2) != OBC_NO_COST;
}

/* Returns for each arc the place at which it comes nearest, or -1 if others come nearer. */
static double *snap(const road_network *roads, const obc_weights *weights, obc_point at)
{
    const size_t count = 2 * roads->edges.count;
    double *places = g_new0(double, count + 1);
    g_autofree double *gaps_m = g_new0(double, count + 1);
    double least_m = INFINITY;
    for (uint32_t arc = 0; arc < count; arc++) {
        gaps_m[arc] = INFINITY;
        const size_t last =
            is_usable(roads, weights, arc) ? arc_edge(roads, arc)->point_count + 1 : 0;
        for (size_t i = 0; i < last; i++) {
            const obc_point from = arc_point(roads, arc, i);
            const obc_point to = arc_point(roads, arc, i + 1);
            double share = 0;
            if (MIN(from.y, to.y) > at.y + 5000 || MAX(from.y, to.y) < at.y - 5000)
                continue;
            const double gap_m = distance_to_segment_m(at, from, to, &share);
            places[arc] = gap_m < gaps_m[arc] ? (double)i + share : places[arc];
            gaps_m[arc] = fmin(gaps_m[arc], gap_m);
        }
        least_m = fmin(least_m, gaps_m[arc]);
    }
    for (uint32_t arc = 0; arc < count; arc++)
        places[arc] = gaps_m[arc] < least_m + 0.01 ? places[arc] : -1;
    return places;
}

/* The best ride that is known to end with an arc. The last label is that of the goal. */
typedef struct {
    double cost;
    uint32_t arc;
    uint32_t before;
} label;

static int compare_labels(const void *first, const void *second)
{
    const label *a = first;
    const label *b = second;
    return a->cost != b->cost ? COMPARE(a->cost, b->cost) : COMPARE(a, b);
}

typedef struct {
    const road_network *roads;
    const obc_weights *weights;
    const double *goals;
    label *labels;
    GTree *queue;
} search;

static void ride_on(const search *work, uint32_t before, uint32_t arc, double from)
{
    const double ends[] = {arc_edge(work->roads, arc)->point_count + 1, work->goals[arc]};
    for (size_t i = 0; i < 2 && ends[i] >= from && is_usable(work->roads, work->weights, arc);
         i++) {
        label *end = &work->labels[i == 0 ? arc : 2 * work->roads->edges.count];
        const double cost =
            (before == NO_ARC ? 0 : work->labels[before].cost) +
            add_part(work->roads, work->weights, arc, from, ends[i], &(plain_ride){0}, NULL);
        if (cost < end->cost) {
            g_tree_remove(work->queue, end);
            *end = (label){cost, arc, before};
            g_tree_insert(work->queue, end, NULL);
        }
    }
}

plain_ride ride_between(const road_network *roads, const obc_weights *weights, obc_point from,
                        obc_point to)
{
    const size_t count = 2 * roads->edges.count;
    g_autofree double *starts = snap(roads, weights, from);
    g_autofree double *goals = snap(roads, weights, to);
    g_autofree label *labels = g_new0(label, count + 1);
    g_autoptr(GTree) queue = g_tree_new(compare_labels);
    g_auto(arc_index) index = arc_index_new(roads);
    const search work = {roads, weights, goals, labels, queue};
    for (size_t i = 0; i <= count; i++)
        labels[i].cost = INFINITY;
    for (uint32_t arc = 0; arc < count; arc++) {
        if (starts[arc] >= 0)
            ride_on(&work, NO_ARC, arc, starts[arc]);
    }
    const label *best = NULL;
    while (g_tree_nnodes(queue) > 0 &&
           (best = g_tree_node_key(g_tree_node_first(queue))) != &labels[count]) {
        g_tree_remove(queue, best);
        const arc_path exits = arcs_from(&index, arc_end(roads, best->arc));
        for (size_t i = 0; i < exits.count; i++)
            ride_on(&work, best->arc, exits.arcs[i], 0);
    }
    plain_ride ride = {.is_found = best == &labels[count]};
    VEC(label) steps = {0};
    for (size_t i = ride.is_found ? count : NO_ARC; i != NO_ARC; i = labels[i].before)
        vec_push(&steps, labels[i]);
    ride_points points = {0};
    for (size_t i = steps.count; i-- > 0;) {
        const uint32_t arc = steps.items[i].arc;
        add_part(roads, weights, arc, i + 1 == steps.count ? starts[arc] : 0,
                 i == 0 ? goals[arc] : arc_edge(roads, arc)->point_count + 1, &ride, &points);
    }
    vec_free(&steps);
    ride.points = keep(points.items, free);
    ride.point_count = points.count;
    return ride;
}
