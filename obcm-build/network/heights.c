#include "network/heights.h"

#include <math.h>

#include "base/ground.h"

enum { CACHE_SIDE = 64, SIDE = OBC_PATCH_CELLS, MOST_ROUNDS = 400, MOST_PIECES = 2000 };

#define ARCSEC_PER_UDEG 0.0036
#define SAMPLE_STEP_M 40.0
#define LEAST_STEP_M 0.5
#define TOLERANCE_M 0.01

/* The grid's error is this much on the flat, and grows with the slope, because a road and a sample
 * are never quite at one place. */
#define FLAT_ERROR_M 3.0
#define SIDEWAYS_ERROR_M 40.0

/* A bump on flat ground is evened out over about this length of a main road. */
#define SMOOTHING_M 60.0

/* This little trust only settles a bridge or a tunnel that joins nothing else. */
#define OFF_GROUND_TRUST 1e-7
#define FERRY_STIFFNESS 1e4

typedef struct {
    obc_point index;
    bool is_filled;
    int16_t heights_m[SIDE * SIDE];
} cached_square;

/* A point of an edge. Taken with those before it, it wants to be at
 * (pull_m + tie * the start's height) / (weight + tie), and that with the sum's strength. */
typedef struct {
    obc_point at;
    double ground_m;  /* NaN where the grid has none */
    double trust;     /* for each metre of way */
    double step_m;    /* from the point before */
    double stiffness; /* of that step */
    double weight;
    double pull_m;
    double tie;
} sample;

struct road_heights {
    const road_draft *draft;
    height_store *store;
    cached_square *cache;
    double *node_heights_m;
    VEC(sample) samples;
};

int16_t road_height_rounded(double height_m)
{
    return isnan(height_m) ? ROAD_NO_HEIGHT
                           : (int16_t)lround(CLAMP(height_m, OBC_LOWEST_M, OBC_HIGHEST_M));
}

static double grid_height_m(road_heights *heights, int32_t x, int32_t y)
{
    const obc_point index = {(x < 0 ? x - SIDE + 1 : x) / SIDE, (y < 0 ? y - SIDE + 1 : y) / SIDE};
    cached_square *square =
        &heights
             ->cache[(uint32_t)index.y % CACHE_SIDE * CACHE_SIDE + (uint32_t)index.x % CACHE_SIDE];
    if (!square->is_filled || !obc_point_equal(square->index, index)) {
        square->index = index;
        square->is_filled = true;
        height_store_read(heights->store, 0, (obc_point){index.x * SIDE, index.y * SIDE}, SIDE,
                          square->heights_m);
    }
    const int16_t height_m = square->heights_m[(y - index.y * SIDE) * SIDE + x - index.x * SIDE];
    return height_m == OBC_VOID_M ? (double)NAN : height_m;
}

static sample sample_ground(road_heights *heights, obc_point at)
{
    const obc_point step = heights->store->step_arcsec;
    const double x = at.x * ARCSEC_PER_UDEG / step.x;
    const double y = at.y * ARCSEC_PER_UDEG / step.y;
    const double east = x - floor(x);
    const double north = y - floor(y);
    double corners_m[4];
    double sum_m = 0;
    double shares = 0;
    for (int32_t i = 0; i < 4; i++) {
        const double share = (i % 2 ? east : 1 - east) * (i / 2 ? north : 1 - north);
        corners_m[i] = grid_height_m(heights, (int32_t)floor(x) + i % 2, (int32_t)floor(y) + i / 2);
        sum_m += isnan(corners_m[i]) ? 0 : share * corners_m[i];
        shares += isnan(corners_m[i]) ? 0 : share;
    }
    if (shares == 0)
        return (sample){.at = at, .ground_m = NAN};
    const double aspect = (double)obc_ground_aspect_q30(at.y) / OBC_ONE_Q30;
    const double slope_east = (corners_m[1] - corners_m[0] + corners_m[3] - corners_m[2]) /
                              (2 * step.x * aspect * (double)OBC_METRES_PER_ARCSEC);
    const double slope_north = (corners_m[2] - corners_m[0] + corners_m[3] - corners_m[1]) /
                               (2 * step.y * (double)OBC_METRES_PER_ARCSEC);
    const double slope_squared = slope_east * slope_east + slope_north * slope_north;
    /* Voids lie mostly among cliffs, so a cell beside one counts as steep. */
    const double error_squared =
        FLAT_ERROR_M * FLAT_ERROR_M +
        SIDEWAYS_ERROR_M * SIDEWAYS_ERROR_M * (isnan(slope_squared) ? 1 : slope_squared);
    return (sample){
        .at = at, .ground_m = sum_m / shares, .trust = FLAT_ERROR_M * FLAT_ERROR_M / error_squared};
}

/* It falls with the square of the steepness that is usual for the class. */
static double stiffness_of(const obc_way *way)
{
    const double steepness = way->way_class <= OBC_WAY_SECONDARY  ? 1
                             : way->way_class <= OBC_WAY_CYCLEWAY ? 1.4
                             : way->way_class <= OBC_WAY_SERVICE  ? 2
                             : way->way_class < OBC_WAY_STEPS     ? 3
                                                                  : 6;
    return SMOOTHING_M * SMOOTHING_M / (steepness * steepness);
}

static void sample_edge(road_heights *heights, uint32_t number)
{
    const road_network *roads = &heights->draft->roads;
    const road_edge *edge = &roads->edges.items[number];
    const bool is_ferry = edge->way.way_class == OBC_WAY_FERRY;
    const bool is_off_ground = is_ferry || heights->draft->notes.items[number].is_off_ground;
    const double stiffness =
        is_ferry ? FERRY_STIFFNESS * (edge_length_m(roads, number) + 1) : stiffness_of(&edge->way);
    const uint32_t arc = arc_of(number, OBC_FORWARD);
    heights->samples.count = 0;
    for (size_t i = 0; i <= (size_t)edge->point_count + 1; i++) {
        const obc_point from = arc_point(roads, arc, i > 0 ? i - 1 : 0);
        const obc_point to = arc_point(roads, arc, i);
        const double length_m = distance_m(from, to);
        const int32_t pieces =
            is_off_ground ? 1 : (int32_t)fmin(length_m / SAMPLE_STEP_M + 1, MOST_PIECES);
        for (int32_t piece = 1; piece <= pieces; piece++) {
            sample next = sample_ground(heights, point_between(from, to, (double)piece / pieces));
            next.trust *= is_off_ground ? OFF_GROUND_TRUST : 1;
            next.step_m = fmax(length_m / pieces, LEAST_STEP_M);
            next.stiffness = stiffness / next.step_m;
            vec_push(&heights->samples, next);
        }
    }
}

/* Solves the points between the edge's ends in terms of those ends, one after another. The first
 * and last sample are then left with the weight and pull that the whole edge has on each end. */
static void fold_edge(road_heights *heights, uint32_t number)
{
    sample_edge(heights, number);
    sample *points = heights->samples.items;
    const size_t count = heights->samples.count;
    for (size_t i = 0; i < count; i++) {
        const double length_m =
            ((i > 0 ? points[i].step_m : 0) + (i + 1 < count ? points[i + 1].step_m : 0)) / 2;
        points[i].weight = points[i].trust * length_m;
        points[i].pull_m = points[i].weight > 0 ? points[i].weight * points[i].ground_m : 0;
    }
    points[1].tie = points[1].stiffness;
    for (size_t i = 1; i + 1 < count; i++) {
        const sample here = points[i];
        sample *next = &points[i + 1];
        const double total = here.weight + here.tie + next->stiffness;
        points[0].weight += here.weight * here.tie / total;
        points[0].pull_m += here.pull_m * here.tie / total;
        next->weight += here.weight * next->stiffness / total;
        next->pull_m += here.pull_m * next->stiffness / total;
        next->tie = here.tie * next->stiffness / total;
    }
}

/* The equations of the nodes' heights, and the state of their solution by conjugate gradients. */
typedef struct {
    const road_network *roads;
    float *ties; /* by edge */
    double *weights;
    double *diagonals;
    double *residuals;
    double *directions;
    double *products;
} node_system;

static void multiply(const node_system *system, const double *values)
{
    const road_network *roads = system->roads;
    for (size_t i = 0; i < roads->nodes.count; i++)
        system->products[i] = system->weights[i] * values[i];
    for (size_t i = 0; i < roads->edges.count; i++) {
        const uint32_t *ends = roads->edges.items[i].ends;
        const double force = (double)system->ties[i] * (values[ends[0]] - values[ends[1]]);
        system->products[ends[0]] += force;
        system->products[ends[1]] -= force;
    }
}

static double correction_m(const node_system *system, size_t node)
{
    return system->diagonals[node] > 0 ? system->residuals[node] / system->diagonals[node] : 0;
}

/* The residuals start as the nodes' pulls. */
static void solve(const node_system *system, double *heights_m)
{
    const size_t count = system->roads->nodes.count;
    multiply(system, heights_m);
    for (size_t i = 0; i < count; i++)
        system->residuals[i] -= system->products[i];
    double before = INFINITY;
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        double error = 0;
        double most_m = 0;
        for (size_t i = 0; i < count; i++) {
            const double change_m = correction_m(system, i);
            error += system->residuals[i] * change_m;
            most_m = MAX(most_m, fabs(change_m));
        }
        if (most_m < TOLERANCE_M)
            return;
        for (size_t i = 0; i < count; i++)
            system->directions[i] =
                correction_m(system, i) + error / before * system->directions[i];
        multiply(system, system->directions);
        double curvature = 0;
        for (size_t i = 0; i < count; i++)
            curvature += system->directions[i] * system->products[i];
        for (size_t i = 0; i < count && curvature > 0; i++) {
            heights_m[i] += error / curvature * system->directions[i];
            system->residuals[i] -= error / curvature * system->products[i];
        }
        before = error;
    }
}

static void fit_nodes(road_heights *heights)
{
    const road_network *roads = &heights->draft->roads;
    const size_t count = roads->nodes.count;
    g_autofree float *ties = g_new0(float, roads->edges.count);
    g_autofree double *all = g_new0(double, 5 * count);
    const node_system system = {roads,           ties,           all, all + count, all + 2 * count,
                                all + 3 * count, all + 4 * count};
    for (uint32_t i = 0; i < roads->edges.count; i++) {
        const road_edge *edge = &roads->edges.items[i];
        if (!edge_is_open(edge))
            continue;
        fold_edge(heights, i);
        ties[i] = (float)vec_last(&heights->samples).tie;
        for (size_t end = 0; end < 2; end++) {
            const sample *point = end == 0 ? heights->samples.items : &vec_last(&heights->samples);
            system.weights[edge->ends[end]] += point->weight;
            system.diagonals[edge->ends[end]] += point->weight + (double)ties[i];
            system.residuals[edge->ends[end]] += point->pull_m;
        }
    }
    solve(&system, heights->node_heights_m);
}

road_heights *road_heights_new(road_draft *draft, height_store *store)
{
    if (store->level_count == 0)
        return NULL;
    road_network *roads = &draft->roads;
    road_heights *heights = g_new(road_heights, 1);
    *heights = (road_heights){.draft = draft,
                              .store = store,
                              .cache = g_new0(cached_square, (size_t)CACHE_SIDE * CACHE_SIDE),
                              .node_heights_m = g_new(double, roads->nodes.count)};
    for (size_t i = 0; i < roads->nodes.count; i++) {
        const double ground_m = sample_ground(heights, roads->nodes.items[i].at).ground_m;
        roads->nodes.items[i].height_m = road_height_rounded(ground_m);
        heights->node_heights_m[i] = isnan(ground_m) ? 0 : ground_m;
    }
    fit_nodes(heights);
    for (size_t i = 0; i < roads->nodes.count; i++) {
        if (roads->nodes.items[i].height_m != ROAD_NO_HEIGHT)
            roads->nodes.items[i].height_m = road_height_rounded(heights->node_heights_m[i]);
    }
    return heights;
}

void road_heights_free(road_heights *heights)
{
    g_free(heights->cache);
    g_free(heights->node_heights_m);
    vec_free(&heights->samples);
    g_free(heights);
}

void road_heights_along(road_heights *heights, uint32_t arc, profile_points *points)
{
    const road_draft *draft = heights->draft;
    const road_edge *edge = arc_edge(&draft->roads, arc);
    fold_edge(heights, arc / 2);
    const sample *samples = heights->samples.items;
    const size_t count = heights->samples.count;
    const double start_m = heights->node_heights_m[edge->ends[0]];
    /* A crossing needs no ground between its ends. */
    const bool spans_voids =
        (edge->way.way_class == OBC_WAY_FERRY || draft->notes.items[arc / 2].is_off_ground) &&
        !isnan(samples[0].ground_m) && !isnan(samples[count - 1].ground_m);
    double height_m = heights->node_heights_m[edge->ends[1]];
    vec_reserve(points, count);
    for (size_t i = count; i-- > 0;) {
        const sample *here = &samples[i];
        if (i == 0)
            height_m = start_m;
        else if (i + 1 < count)
            height_m = (here->pull_m + here->tie * start_m + here[1].stiffness * height_m) /
                       (here->weight + here->tie + here[1].stiffness);
        points->items[points->count + (arc % 2 == OBC_FORWARD ? i : count - 1 - i)] =
            (profile_point){here->at,
                            isnan(here->ground_m) && !spans_voids ? (double)NAN : height_m};
    }
    points->count += count;
}
