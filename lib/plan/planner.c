/* Runs a plan through its stages: find the ends, search, walk the path into the writer, and finish
 * the file. A route that only wants cues is matched and copied instead of the first three. */
#include "base/ground.h"
#include "base/memory.h"
#include "plan/copy.h"
#include "plan/cues.h"
#include "plan/ends.h"
#include "plan/path.h"

/* A step does this many small pieces of work, or fewer if they read a few sectors. */
enum { PIECES_PER_STEP = 16, READS_PER_STEP = 4 };

enum { FIXED_BYTES = 9 << 10 };

typedef enum {
    STAGE_OPEN,
    STAGE_FIND_ENDS,
    STAGE_SEARCH,
    STAGE_WALK,
    STAGE_MATCH,
    STAGE_COPY_HOP,
    STAGE_COPY_REST,
    STAGE_FINISH,
} plan_stage;

struct obc_planner {
    uint8_t *top; /* the labels and the cache share the memory from this struct's end to here */
    obcm_map *map;
    obc_plan_request request;
    obc_plan_state state;
    obc_plan_result result;
    plan_stage stage;
    uint32_t leg;

    obc_graph graph;
    obc_node_labels labels;
    obc_hop hop;
    obc_cue_maker cues;
    obcr_writer writer;
    union {
        struct {
            obc_search search;
            union {
                obc_ends_finder finder;
                obc_path_walk walk;
            };
        };
        struct {
            obc_matcher matcher;
            obc_route_copier copier;
        };
    };
};

_Static_assert(sizeof(obc_planner) < FIXED_BYTES, "the planner outgrew its share");

/* The same memory must hold as many labels on any machine, or a device and a desktop could give
 * different routes. So they get what is left after a fixed share, and none of the slack for
 * alignment. */
obc_planner *obc_planner_in(void *memory, size_t size_bytes)
{
    obc_planner *planner = obc_place_in(memory, size_bytes, OBC_PLANNER_BYTES, sizeof *planner);
    if (planner) {
        planner->top = (uint8_t *)planner + (size_bytes - 8) / 8 * 8;
        planner->state = OBC_PLAN_BAD_REQUEST;
    }
    return planner;
}

static bool has_stops(const obc_plan_request *request, uint32_t least_count)
{
    if (!request->stops_udeg || request->stop_count < least_count ||
        request->stop_count > OBC_MAX_PLAN_STOPS)
        return false;
    for (uint32_t i = 0; i < request->stop_count; i++) {
        if (!obc_is_on_earth((obc_box){request->stops_udeg[i], request->stops_udeg[i]}))
            return false;
    }
    return true;
}

static bool is_sound(const obc_plan_request *request)
{
    if (!request || (uint32_t)request->profile >= OBC_PROFILE_COUNT || !request->output.write ||
        !request->output.read)
        return false;
    const bool has_route = obc_route_is_open(request->route);
    switch (request->task) {
    case OBC_PLAN_ROUTE:
        return has_stops(request, 2);
    case OBC_PLAN_DETOUR:
    case OBC_PLAN_CUE_SHEET:
        return has_route && request->from_cm < request->to_cm &&
               request->to_cm <= request->route->length_cm;
    case OBC_PLAN_REJOIN:
        return has_route && has_stops(request, 1) && request->from_cm <= request->route->length_cm;
    case OBC_PLAN_CUES:
        return has_route;
    }
    return false;
}

void obc_plan_start(obc_planner *planner, obcm_map *map, const obc_plan_request *request)
{
    if (!planner)
        return;
    planner->state =
        obcm_is_open(map) && is_sound(request) ? OBC_PLAN_WORKING : OBC_PLAN_BAD_REQUEST;
    planner->result = (obc_plan_result){.is_exact = true};
    planner->map = map;
    planner->stage = STAGE_OPEN;
    planner->leg = 0;
    if (request)
        planner->request = *request;
}

static void note(obc_planner *planner, obc_status status)
{
    if (status != OBC_OK)
        obc_sectors_fail(&planner->graph.sectors, status);
}

static void begin_leg(obc_planner *planner)
{
    planner->search.graph = &planner->graph;
    planner->search.labels = &planner->labels;
    obc_node_labels_keep(&planner->labels, 0);
    obc_ends_start(&planner->finder, &planner->request, planner->leg, &planner->search);
    planner->stage = STAGE_FIND_ENDS;
}

static void open_graph(obc_planner *planner)
{
    const obc_plan_request *request = &planner->request;
    if (!obc_graph_open(&planner->graph, planner->map, request->profile, planner->top)) {
        planner->state = OBC_PLAN_NO_GRAPH;
        return;
    }
    obc_node_labels_init(&planner->labels, &planner->graph.sectors,
                         (uint8_t *)planner + FIXED_BYTES);
    obcr_writer_start(&planner->writer, request->output,
                      request->task == OBC_PLAN_CUES ? obc_route_name(request->route) : "");
    const bool copies = request->task == OBC_PLAN_CUES;
    const bool matches = copies || request->task == OBC_PLAN_CUE_SHEET;
    obc_cues_start(&planner->cues, &planner->graph, &planner->writer,
                   matches ? request->route : NULL);
    if (!matches) {
        begin_leg(planner);
        return;
    }
    obc_match_start(&planner->matcher, &planner->graph, &planner->labels, request->route,
                    copies ? 0 : request->from_cm, copies ? UINT32_MAX : request->to_cm);
    if (copies)
        note(planner,
             obc_copy_start(&planner->copier, planner->map, request->route, &planner->writer));
    else
        obcr_writer_add_point(&planner->writer, request->route->bounds.min, OBCM_NO_HEIGHT, true);
    planner->stage = STAGE_MATCH;
}

static void find_ends(obc_planner *planner)
{
    obc_search *search = &planner->search;
    const bool is_detour = planner->request.task == OBC_PLAN_DETOUR;
    const obc_step step = obc_ends_step(&planner->finder, &planner->hop);
    if (step == OBC_STEP_AGAIN)
        return;
    planner->result.stop = planner->leg + (search->ends[OBC_START].count > 0);
    if (step == OBC_STEP_ENDED) {
        planner->state = is_detour ? OBC_PLAN_NO_WAY_ROUND : OBC_PLAN_FAR_FROM_WAYS;
    } else if (planner->labels.has_overflowed) {
        planner->state = OBC_PLAN_OUT_OF_MEMORY;
    } else {
        planner->result.is_exact &=
            !search->ends[OBC_START].has_overflowed && !search->ends[OBC_GOAL].has_overflowed;
        obc_search_start(search, is_detour || planner->request.profile == OBC_PROFILE_SHORTEST
                                     ? OBC_SEARCH_A_STAR
                                     : OBC_SEARCH_HIERARCHY);
        planner->stage = STAGE_SEARCH;
    }
}

/* When the labels run out, a path that was already found has to do. Without one, A* starts
 * with a bold estimate, which keeps it closer to the straight line. */
static void search_on(obc_planner *planner)
{
    obc_search *search = &planner->search;
    const bool is_detour = planner->request.task == OBC_PLAN_DETOUR;
    if (obc_search_step(search) == OBC_STEP_AGAIN)
        return;
    planner->result.is_exact &= !planner->labels.has_overflowed;
    if (search->best_cost != OBC_NO_COST) {
        planner->result.cost += search->best_cost;
        obc_path_start(&planner->walk, search);
        planner->stage = STAGE_WALK;
    } else if (!planner->labels.has_overflowed) {
        planner->state = is_detour ? OBC_PLAN_NO_WAY_ROUND : OBC_PLAN_NOT_CONNECTED;
    } else if (search->method != OBC_SEARCH_BOLDEST) {
        obc_search_start(search,
                         search->method == OBC_SEARCH_BOLD ? OBC_SEARCH_BOLDEST : OBC_SEARCH_BOLD);
    } else {
        planner->state = is_detour ? OBC_PLAN_NO_WAY_ROUND : OBC_PLAN_OUT_OF_MEMORY;
    }
}

static void note_hop(obc_planner *planner)
{
    const obc_hop *hop = &planner->hop;
    if (hop->edge.traits.way.passage[hop->direction] == OBC_PASSAGE_PUSHED)
        planner->result.pushed_cm += hop->to_cm - hop->from_cm;
    obc_cues_add(&planner->cues, hop);
}

static void end_line(obc_planner *planner)
{
    planner->result.length_cm = obcr_writer_length_cm(&planner->writer);
    planner->result.ascent_m = obcr_writer_ascent_m(&planner->writer);
    planner->result.stop = 0;
    obc_cues_finish(&planner->cues, planner->request.task == OBC_PLAN_CUE_SHEET
                                        ? planner->request.route->length_cm
                                        : planner->result.length_cm);
    planner->stage = STAGE_FINISH;
}

static void walk_on(obc_planner *planner)
{
    obc_hop *hop = &planner->hop;
    const obc_step step = obc_path_next(&planner->walk, &planner->search, hop);
    if (step == OBC_STEP_AGAIN || planner->graph.sectors.fault != OBC_OK)
        return;
    if (step == OBC_STEP_FOUND) {
        hop->from_cm = obcr_writer_length_cm(&planner->writer);
        for (uint32_t i = 0; i < hop->line.count; i++)
            obcr_writer_add_point(&planner->writer, hop->line.points[i], hop->line.heights_cm[i],
                                  false);
        hop->to_cm = obcr_writer_length_cm(&planner->writer);
        note_hop(planner);
    } else if (planner->request.task == OBC_PLAN_ROUTE &&
               ++planner->leg + 1 < planner->request.stop_count) {
        begin_leg(planner);
    } else {
        planner->result.leave_cm = planner->walk.ends[OBC_START]->along_cm;
        planner->result.rejoin_cm = planner->walk.ends[OBC_GOAL]->along_cm;
        end_line(planner);
    }
}

static void match_on(obc_planner *planner)
{
    const obc_step step = obc_match_next(&planner->matcher, &planner->hop);
    if (step == OBC_STEP_FOUND)
        note_hop(planner);
    if (step != OBC_STEP_AGAIN && planner->request.task == OBC_PLAN_CUES)
        planner->stage = step == OBC_STEP_FOUND ? STAGE_COPY_HOP : STAGE_COPY_REST;
    else if (step == OBC_STEP_ENDED)
        end_line(planner);
}

static void copy_on(obc_planner *planner)
{
    const obc_hop *hop = planner->stage == STAGE_COPY_HOP ? &planner->hop : NULL;
    bool is_there = false;
    note(planner, obc_copy_point(&planner->copier, hop ? hop->to_cm : UINT32_MAX, hop, &is_there));
    if (is_there && hop)
        planner->stage = STAGE_MATCH;
    else if (is_there)
        end_line(planner);
}

static void finish_file(obc_planner *planner)
{
    const obcr_writer_state state = obcr_writer_finish(&planner->writer);
    if (state != OBCR_WRITING)
        planner->state = state == OBCR_WRITTEN ? OBC_PLAN_DONE : OBC_PLAN_WRITE_FAILED;
}

static void work(obc_planner *planner)
{
    switch (planner->stage) {
    case STAGE_OPEN:
        open_graph(planner);
        break;
    case STAGE_FIND_ENDS:
        find_ends(planner);
        break;
    case STAGE_SEARCH:
        search_on(planner);
        break;
    case STAGE_WALK:
        walk_on(planner);
        break;
    case STAGE_MATCH:
        match_on(planner);
        break;
    case STAGE_COPY_HOP:
    case STAGE_COPY_REST:
        copy_on(planner);
        break;
    case STAGE_FINISH:
        finish_file(planner);
        break;
    }
    const obc_status fault = planner->graph.sectors.fault;
    if (fault != OBC_OK)
        planner->state = fault == OBC_ERR_READ ? OBC_PLAN_READ_FAILED : OBC_PLAN_DAMAGED;
}

obc_plan_state obc_plan_step(obc_planner *planner)
{
    if (!planner)
        return OBC_PLAN_BAD_REQUEST;
    if (planner->state == OBC_PLAN_WORKING && !obcm_is_open(planner->map))
        planner->state = OBC_PLAN_BAD_REQUEST;
    const uint32_t reads =
        planner->state == OBC_PLAN_WORKING ? planner->map->cache.counters.reads : 0;
    for (uint32_t i = 0; i < PIECES_PER_STEP && planner->state == OBC_PLAN_WORKING; i++) {
        work(planner);
        if (planner->stage == STAGE_FINISH ||
            planner->map->cache.counters.reads - reads >= READS_PER_STEP)
            break;
    }
    return planner->state;
}

obc_plan_result obc_plan_outcome(const obc_planner *planner)
{
    return planner ? planner->result : (obc_plan_result){0};
}

const char *obc_plan_state_text(obc_plan_state state)
{
    static const char *const texts[] = {
        [OBC_PLAN_WORKING] = "planning",
        [OBC_PLAN_DONE] = "planned",
        [OBC_PLAN_BAD_REQUEST] = "bad request",
        [OBC_PLAN_NO_GRAPH] = "no road graph",
        [OBC_PLAN_FAR_FROM_WAYS] = "far from any way",
        [OBC_PLAN_NOT_CONNECTED] = "not connected",
        [OBC_PLAN_NO_WAY_ROUND] = "no way round",
        [OBC_PLAN_OUT_OF_MEMORY] = "out of memory",
        [OBC_PLAN_DAMAGED] = "damaged file",
        [OBC_PLAN_READ_FAILED] = "read failed",
        [OBC_PLAN_WRITE_FAILED] = "write failed",
    };
    return (uint32_t)state < sizeof texts / sizeof *texts ? texts[state] : "unknown state";
}
