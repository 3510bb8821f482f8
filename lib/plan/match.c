#include "plan/match.h"

#include "base/ground.h"

enum {
    SAMPLE_DM = 100,
    WINDOW_DM = (OBC_WINDOW_SAMPLES - 1) * SAMPLE_DM,
    HORIZON_DM = 4000,
    FARTHEST_DM = 300,  /* that a way may be from the route */
    LOOK_AHEAD = 7,     /* samples, which gets over the scribble that a recording makes at a stop */
    LEAST_GAIN_DM = 50, /* a window that gets less far has found nothing */
    LEAST_PART_DM = 400, /* of an edge that the route leaves before its end */
    RETRY_CM = 2000,

    /* A label's cost has the error in metres above the distance into the window. A metre of edge
     * adds 1 to the error, and the square of its distance from the route in these units. */
    STRAY_DM = 40,
    ALONG_BITS = 14,
    MOST_ERROR_M = (1 << (32 - ALONG_BITS)) - 2,
    WORTHWHILE_ERROR = 16, /* for each metre gained, when no chain gets to the horizon */
};
_Static_assert(HORIZON_DM + OBC_MAX_EDGE_DM < WINDOW_DM && WINDOW_DM < 1 << ALONG_BITS,
               "the window fits a label, and holds any edge that starts before the horizon");

/* A label with this in its key is that of an edge towards the node, which the route leaves. */
#define KEY_LEFT_EARLY OBC_KEY_BACKWARD

void obc_match_start(obc_matcher *matcher, obc_graph *graph, obc_node_labels *labels,
                     const obc_route *route, uint32_t from_cm, uint32_t until_cm)
{
    *matcher = (obc_matcher){.graph = graph,
                             .labels = labels,
                             .route = route,
                             .until_cm = until_cm < route->length_cm ? until_cm : route->length_cm,
                             .from_cm = from_cm,
                             .from_node = OBC_NO_NODE};
}

typedef struct {
    obc_matcher *matcher;
    obc_route_query query;
    obc_route_point last;
    bool is_cut; /* by a gap in the route */
} sampler;

static void add_sample(obc_matcher *matcher, obc_point at_udeg)
{
    at_udeg.x = obc_longitude_near(at_udeg.x, matcher->graph->centre_lon_udeg);
    if (matcher->sample_count == 0)
        obc_nearby_start(&matcher->nearby, matcher->graph, at_udeg, FARTHEST_DM);
    const obc_point at = obc_plane_dm(&matcher->nearby.plane, at_udeg);
    int16_t *sample = matcher->samples_dm[matcher->sample_count++];
    sample[0] = (int16_t)obc_clamp(at.x, INT16_MIN, INT16_MAX);
    sample[1] = (int16_t)obc_clamp(at.y, INT16_MIN, INT16_MAX);
}

static void sample_stretch(void *context, obc_stretch stretch)
{
    sampler *work = context;
    obc_matcher *matcher = work->matcher;
    if (stretch.starts_segment && stretch.points[0].along_cm <= matcher->from_cm)
        matcher->sample_count = 0;
    else
        work->is_cut |= stretch.starts_segment;
    for (uint32_t i = 0; i < stretch.count && !work->is_cut; i++) {
        const obc_route_point before = stretch.points[i > 0 ? i - 1 : 0];
        work->last = stretch.points[i];
        while (matcher->sample_count < OBC_WINDOW_SAMPLES) {
            const uint32_t along_cm = matcher->from_cm + 10 * SAMPLE_DM * matcher->sample_count;
            if (along_cm > work->last.along_cm)
                break;
            add_sample(matcher, obc_route_between(before, work->last, along_cm));
        }
    }
}

/* The window ends early at a gap and at the route's end. Its last step is then a short one. */
static void load_window(obc_matcher *matcher)
{
    obc_stretch_scratch scratch;
    sampler work = {.matcher = matcher};
    obc_faults faults = {0};
    obc_route_query_init(&work.query, &scratch, &work);
    work.query.from_cm = matcher->from_cm;
    work.query.to_cm = matcher->from_cm + 10 * WINDOW_DM;
    work.query.stretch = sample_stretch;
    matcher->sample_count = 0;
    matcher->route->visit(matcher->route->source, &work.query, &faults);
    if (obc_faults_status(&faults) != OBC_OK || matcher->sample_count == 0) {
        obc_sectors_fail(&matcher->graph->sectors,
                         faults.read_failures > 0 ? OBC_ERR_READ : OBC_ERR_STRUCTURE);
        return;
    }
    const uint32_t span_dm = (work.last.along_cm - matcher->from_cm) / 10;
    matcher->span_dm = span_dm < WINDOW_DM ? span_dm : WINDOW_DM;
    if (matcher->sample_count < OBC_WINDOW_SAMPLES)
        add_sample(matcher, work.last.at);
}

/* How far along the window an edge has got, and with what error. */
typedef struct {
    uint32_t along_dm;
    uint32_t error_dm;
} progress;

static obc_point sample_at(const obc_matcher *matcher, uint32_t index)
{
    return (obc_point){matcher->samples_dm[index][0], matcher->samples_dm[index][1]};
}

/* Moves on to the place on the route that best fits a point which is one step further along an
 * edge. Returns false if none is near. */
static bool advance(const obc_matcher *matcher, progress *now, obc_point at, uint32_t step_dm,
                    uint32_t weight)
{
    uint32_t least_misfit = UINT32_MAX;
    uint32_t best_along_dm = 0;
    uint32_t best_stray_dm = 0;
    const uint32_t first = now->along_dm / SAMPLE_DM;
    for (uint32_t i = first; i < first + LOOK_AHEAD && i + 1 < matcher->sample_count; i++) {
        const uint32_t start_dm = i * SAMPLE_DM;
        if (i > first && (start_dm - now->along_dm) / 4 > least_misfit + step_dm / 4)
            break;
        const int32_t length_dm = obc_clamp((int32_t)(matcher->span_dm - start_dm), 1, SAMPLE_DM);
        const int32_t passed_dm = obc_clamp((int32_t)(now->along_dm - start_dm), 0, length_dm);
        const obc_point a = sample_at(matcher, i);
        const obc_point b = sample_at(matcher, i + 1);
        const int32_t share_q15 =
            obc_max(obc_nearest_share_q15(a, b, at), (passed_dm << 15) / length_dm);
        const uint32_t stray_dm = obc_span(at, obc_point_at_share(a, b, share_q15));
        const uint32_t along_dm = start_dm + (uint32_t)((length_dm * share_q15 + (1 << 14)) >> 15);
        const uint32_t misfit =
            stray_dm + obc_separation((int32_t)along_dm, (int32_t)(now->along_dm + step_dm)) / 4;
        if (misfit < least_misfit && stray_dm <= FARTHEST_DM) {
            least_misfit = misfit;
            best_along_dm = along_dm;
            best_stray_dm = stray_dm;
        }
    }
    if (least_misfit == UINT32_MAX)
        return false;
    now->error_dm += step_dm * weight +
                     step_dm * best_stray_dm * best_stray_dm / (STRAY_DM * STRAY_DM) +
                     3 * obc_separation((int32_t)best_along_dm, (int32_t)(now->along_dm + step_dm));
    now->along_dm = best_along_dm;
    return true;
}

/* Follows the route along a hop. If it cannot to the end, the hop is cut where it last gained, and
 * the result is false. A way to ride is likelier than the pavement beside it. */
static bool follow(const obc_matcher *matcher, obc_hop *hop, progress *now)
{
    static const uint8_t weights[] = {
        [OBC_PASSAGE_CLOSED] = 8, [OBC_PASSAGE_PUSHED] = 4, [OBC_PASSAGE_RIDDEN] = 1, 8};
    const uint32_t weight = weights[hop->edge.traits.way.passage[hop->direction]];
    progress last_gain = *now;
    obc_spot last_spot = {0, 0};
    obc_point a = obc_plane_dm(&matcher->nearby.plane, hop->line.points[0]);
    for (uint32_t i = 0; i + 1 < hop->line.count; i++) {
        const obc_point b = obc_plane_dm(&matcher->nearby.plane, hop->line.points[i + 1]);
        const uint32_t length_dm = obc_span(a, b);
        const uint32_t steps = length_dm / SAMPLE_DM + 1;
        for (uint32_t j = 1; j <= steps; j++) {
            const obc_spot spot = {(uint16_t)i, (uint16_t)((j << 15) / steps)};
            const uint32_t before_dm = now->along_dm;
            if (before_dm >= matcher->span_dm ||
                !advance(matcher, now, obc_point_at_share(a, b, spot.share_q15), length_dm / steps,
                         weight)) {
                *now = last_gain;
                obc_line_trim(&hop->line, (obc_spot){0, 0}, last_spot);
                return false;
            }
            if (2 * (now->along_dm - before_dm) * steps >= length_dm ||
                now->along_dm >= matcher->span_dm) {
                last_gain = *now;
                last_spot = spot;
            }
        }
        a = b;
    }
    return true;
}

static progress progress_of(const obc_matcher *matcher, uint32_t label)
{
    const uint32_t cost = label ? obc_node_label_cost(matcher->labels, label) : 0;
    return (progress){cost & obc_low_bits(ALONG_BITS), 10 * (cost >> ALONG_BITS)};
}

typedef struct {
    uint32_t key;
    uint32_t cost;
} label_value;

/* Tries a whole hop after a label. Without a label, it starts where it is nearest to the route. */
static label_value try_hop(const obc_matcher *matcher, obc_hop *hop, uint32_t after)
{
    progress now = progress_of(matcher, after);
    const uint32_t from_dm = now.along_dm;
    if (after == OBC_NO_LABEL) {
        obc_spot spot = {0, 0};
        const uint32_t stray_dm = obc_line_nearest(&hop->line, &matcher->nearby.plane, &spot);
        if (stray_dm > FARTHEST_DM)
            return (label_value){0, OBC_NO_COST};
        now.error_dm = SAMPLE_DM * stray_dm * stray_dm / (STRAY_DM * STRAY_DM);
        obc_line_trim(&hop->line, spot, obc_line_end(&hop->line));
        hop->from_node = OBC_NO_NODE;
    }
    const bool is_whole = follow(matcher, hop, &now);
    hop->from_cm = matcher->from_cm + 10 * from_dm;
    hop->to_cm = matcher->from_cm + 10 * now.along_dm;
    if (!is_whole && now.along_dm < from_dm + LEAST_PART_DM && now.along_dm < matcher->span_dm)
        return (label_value){0, OBC_NO_COST};
    const uint32_t error_m = (uint32_t)obc_min((int32_t)(now.error_dm / 10) + 1, MOST_ERROR_M);
    return (label_value){hop->edge.ends[obc_reverse(hop->direction)] |
                             (is_whole ? 0 : KEY_LEFT_EARLY),
                         error_m << ALONG_BITS | now.along_dm};
}

static void offer(obc_matcher *matcher, label_value value, uint32_t parent)
{
    const uint32_t label = value.cost != OBC_NO_COST
                               ? obc_node_labels_find_or_add(matcher->labels, value.key)
                               : OBC_NO_LABEL;
    if (label != OBC_NO_LABEL && value.cost < obc_node_label_cost(matcher->labels, label))
        obc_node_label_lower(matcher->labels, label, value.cost, parent, OBC_START);
}

static void begin_window(obc_matcher *matcher)
{
    load_window(matcher);
    obc_node_labels_keep(matcher->labels, 0);
    matcher->best_label = OBC_NO_LABEL;
    matcher->best_score = 0;
    matcher->stage = matcher->from_node == OBC_NO_NODE ? OBC_MATCH_SEED : OBC_MATCH_SEARCH;
    if (matcher->from_node != OBC_NO_NODE)
        offer(matcher, (label_value){matcher->from_node, 0}, OBC_NO_LABEL);
}

static void seed(obc_matcher *matcher, obc_hop *hop)
{
    const obc_step step = obc_nearby_next(&matcher->nearby, matcher->graph, hop);
    if (step == OBC_STEP_ENDED)
        matcher->stage = OBC_MATCH_SEARCH;
    if (step != OBC_STEP_FOUND)
        return;
    offer(matcher, try_hop(matcher, hop, OBC_NO_LABEL), OBC_NO_LABEL);
    obc_hop_read(matcher->graph, hop->id, OBC_BACKWARD, hop);
    offer(matcher, try_hop(matcher, hop, OBC_NO_LABEL), OBC_NO_LABEL);
}

/* A window that reaches the route's end or a gap is accepted whole. */
static bool is_last_window(const obc_matcher *matcher)
{
    return matcher->span_dm < HORIZON_DM + LEAST_GAIN_DM;
}

static void end_search(obc_matcher *matcher)
{
    if (progress_of(matcher, matcher->best_label).along_dm < LEAST_GAIN_DM) {
        const uint32_t rest_cm = 10 * matcher->span_dm + 10;
        if (matcher->from_node == OBC_NO_NODE || matcher->span_dm < LEAST_GAIN_DM)
            matcher->from_cm += rest_cm < RETRY_CM ? rest_cm : RETRY_CM;
        matcher->from_node = OBC_NO_NODE;
        matcher->stage = OBC_MATCH_LOAD;
        return;
    }
    const uint32_t first =
        obc_node_labels_reverse(matcher->labels, matcher->best_label, OBC_NO_LABEL);
    const bool continues = matcher->from_node != OBC_NO_NODE;
    matcher->given_label = continues ? first : OBC_NO_LABEL;
    matcher->best_label = continues ? obc_node_label_parent(matcher->labels, first) : first;
    matcher->stage = OBC_MATCH_GIVE;
}

static void settle(obc_matcher *matcher, obc_hop *hop)
{
    const uint32_t label = obc_node_labels_pop(matcher->labels, OBC_START);
    const progress now = progress_of(matcher, label);
    const uint32_t key = label ? obc_node_label_key(matcher->labels, label) : 0;
    const uint32_t horizon_dm = is_last_window(matcher) ? matcher->span_dm * 63 / 64 : HORIZON_DM;
    const bool is_there =
        label && now.along_dm >= horizon_dm &&
        (is_last_window(matcher) || !(key & KEY_LEFT_EARLY) || now.along_dm >= matcher->span_dm);
    const int32_t score = (int32_t)(WORTHWHILE_ERROR * now.along_dm - now.error_dm);
    if (is_there || score > matcher->best_score) {
        matcher->best_label = label;
        matcher->best_score = score;
    }
    if (is_there || label == OBC_NO_LABEL) {
        end_search(matcher);
    } else if (!(key & KEY_LEFT_EARLY)) {
        obc_exits exits;
        obc_graph_exits(matcher->graph, key, &exits);
        for (const obc_exit *exit = exits.items; exit < exits.items + exits.count; exit++) {
            const uint32_t known = obc_node_labels_find(matcher->labels, exit->to_node);
            obc_graph_edge(matcher->graph, exit->edge, &hop->edge);
            /* The route may follow a long edge for a while, even if that leads back. */
            if (known && !obc_node_label_is_queued(matcher->labels, known) &&
                hop->edge.traits.length_dm < LEAST_PART_DM)
                continue;
            obc_hop_read(matcher->graph, exit->edge, exit->direction, hop);
            offer(matcher, try_hop(matcher, hop, label), label);
        }
    }
}

/* A label does not name its edge, so each edge into its node is tried again. */
static obc_step give(obc_matcher *matcher, obc_hop *hop)
{
    const uint32_t label = matcher->best_label;
    const uint32_t after = matcher->given_label;
    const uint32_t key = obc_node_label_key(matcher->labels, label);
    obc_exits exits;
    obc_graph_exits(matcher->graph, key & OBC_KEY_NODE, &exits);
    bool is_found = false;
    for (const obc_exit *exit = exits.items; exit < exits.items + exits.count && !is_found;
         exit++) {
        if (after && exit->to_node != obc_node_label_key(matcher->labels, after))
            continue;
        obc_hop_read(matcher->graph, exit->edge, obc_reverse(exit->direction), hop);
        const label_value value = try_hop(matcher, hop, after);
        is_found = value.key == key && value.cost == obc_node_label_cost(matcher->labels, label);
    }
    if (!is_found) {
        obc_sectors_damaged(&matcher->graph->sectors);
        return OBC_STEP_ENDED;
    }
    matcher->given_label = label;
    matcher->best_label = obc_node_label_parent(matcher->labels, label);
    if (matcher->best_label == OBC_NO_LABEL ||
        (!is_last_window(matcher) && progress_of(matcher, label).along_dm >= HORIZON_DM / 2)) {
        matcher->from_cm = hop->to_cm;
        matcher->from_node = key & KEY_LEFT_EARLY ? OBC_NO_NODE : key;
        matcher->stage = OBC_MATCH_LOAD;
    }
    return OBC_STEP_FOUND;
}

obc_step obc_match_next(obc_matcher *matcher, obc_hop *hop)
{
    switch (matcher->stage) {
    case OBC_MATCH_LOAD:
        if (matcher->from_cm >= matcher->until_cm)
            return OBC_STEP_ENDED;
        begin_window(matcher);
        break;
    case OBC_MATCH_SEED:
        seed(matcher, hop);
        break;
    case OBC_MATCH_SEARCH:
        settle(matcher, hop);
        break;
    case OBC_MATCH_GIVE:
        return give(matcher, hop);
    }
    return OBC_STEP_AGAIN;
}
