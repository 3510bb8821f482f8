#include "scene/route.h"

#include "base/ground.h"
#include "scene/ascent.h"

void obc_route_query_init(obc_route_query *query, obc_stretch_scratch *scratch, void *context)
{
    *query = (obc_route_query){
        .region = obc_region_from_box((obc_box){{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}}),
        .to_cm = UINT32_MAX,
        .context = context,
        .scratch = scratch,
    };
}

obc_point obc_route_between(obc_route_point a, obc_route_point b, uint32_t along_cm)
{
    if (along_cm <= a.along_cm)
        return a.at;
    if (along_cm >= b.along_cm)
        return b.at;
    return obc_point_between(a.at, b.at, along_cm - a.along_cm, b.along_cm - a.along_cm);
}

typedef struct {
    uint32_t along_cm;
    obc_point at;
    bool is_found;
} search;

static void look_in(void *context, obc_stretch stretch)
{
    search *wanted = context;
    for (uint32_t i = 0; i < stretch.count && !wanted->is_found; i++) {
        const obc_route_point before = stretch.points[i > 0 ? i - 1 : 0];
        wanted->is_found =
            before.along_cm <= wanted->along_cm && wanted->along_cm <= stretch.points[i].along_cm;
        wanted->at = obc_route_between(before, stretch.points[i], wanted->along_cm);
    }
}

obc_status obc_route_locate(const obc_route *route, uint32_t along_cm, obc_point *position_udeg)
{
    if (!obc_route_is_open(route) || along_cm > route->length_cm)
        return OBC_ERR_ARGUMENT;
    search wanted = {.along_cm = along_cm};
    obc_faults faults = {0};
    obc_route_query query;
    obc_stretch_scratch scratch;
    obc_route_query_init(&query, &scratch, &wanted);
    query.from_cm = query.to_cm = along_cm;
    query.stretch = look_in;
    route->visit(route->source, &query, &faults);
    if (!wanted.is_found)
        return faults.read_failures > 0 ? OBC_ERR_READ : OBC_ERR_STRUCTURE;
    *position_udeg = (obc_point){obc_longitude_near(wanted.at.x, 0), wanted.at.y};
    return OBC_OK;
}

uint32_t obc_route_length_cm(const obc_route *route)
{
    return obc_route_is_open(route) ? route->length_cm : 0;
}

const char *obc_route_name(const obc_route *route)
{
    return obc_route_is_open(route) && route->name ? route->name : "";
}

obc_box obc_route_bounds(const obc_route *route)
{
    return obc_route_is_open(route) ? route->bounds : (obc_box){{0, 0}, {0, 0}};
}

uint32_t obc_route_ascent_m(const obc_route *route)
{
    return obc_route_is_open(route) ? route->ascent_m : 0;
}

/* Returns the status of a visit. */
static obc_status visit_for(const obc_route *route, obc_route_query *query)
{
    obc_faults faults = {0};
    obc_stretch_scratch scratch;
    query->scratch = &scratch;
    route->visit(route->source, query, &faults);
    query->scratch = NULL;
    return obc_faults_status(&faults);
}

static void look_at_slope(void *context, obc_route_height before, obc_route_height after)
{
    obc_route_height *wanted = context;
    if (wanted->height_cm != OBCM_NO_HEIGHT || wanted->along_cm < before.along_cm ||
        wanted->along_cm > after.along_cm)
        return;
    if (wanted->along_cm == after.along_cm || before.along_cm == after.along_cm)
        wanted->height_cm = after.height_cm;
    else if (before.height_cm != OBCM_NO_HEIGHT && after.height_cm != OBCM_NO_HEIGHT)
        wanted->height_cm =
            (int32_t)(before.height_cm + (int64_t)(after.height_cm - before.height_cm) *
                                             (wanted->along_cm - before.along_cm) /
                                             (after.along_cm - before.along_cm));
}

obc_status obc_route_height_at(const obc_route *route, uint32_t along_cm, int32_t *height_cm)
{
    *height_cm = OBCM_NO_HEIGHT;
    if (!obc_route_is_open(route) || along_cm > route->length_cm)
        return OBC_ERR_ARGUMENT;
    obc_route_height wanted = {along_cm, OBCM_NO_HEIGHT};
    obc_route_query query;
    obc_route_query_init(&query, NULL, &wanted);
    query.from_cm = query.to_cm = along_cm;
    query.height = look_at_slope;
    const obc_status status = visit_for(route, &query);
    if (status == OBC_OK)
        *height_cm = wanted.height_cm;
    return status;
}

typedef struct {
    obc_route_query query;
    obc_ascent ascent;
} climb_search;

static void add_slope(void *context, obc_route_height before, obc_route_height after)
{
    climb_search *sum = context;
    if (after.along_cm < sum->query.from_cm || before.along_cm > sum->query.to_cm)
        return;
    const uint32_t ends_cm[] = {
        before.along_cm > sum->query.from_cm ? before.along_cm : sum->query.from_cm,
        after.along_cm < sum->query.to_cm ? after.along_cm : sum->query.to_cm};
    for (size_t i = 0; i < sizeof ends_cm / sizeof *ends_cm; i++) {
        obc_route_height end = {ends_cm[i], OBCM_NO_HEIGHT};
        look_at_slope(&end, before, after);
        if (end.height_cm != OBCM_NO_HEIGHT)
            obc_ascent_add(&sum->ascent, end.height_cm);
    }
}

bool obc_route_ascent_between(const obc_route *route, uint32_t from_cm, uint32_t to_cm,
                              uint32_t *ascent_m)
{
    climb_search sum = {.ascent.extreme_cm = OBCM_NO_HEIGHT};
    obc_route_query_init(&sum.query, NULL, &sum);
    sum.query.from_cm = from_cm;
    sum.query.to_cm = to_cm;
    sum.query.height = add_slope;
    const obc_status status = visit_for(route, &sum.query);
    *ascent_m = obc_ascent_m(&sum.ascent);
    return status == OBC_OK && sum.ascent.extreme_cm != OBCM_NO_HEIGHT;
}

typedef struct {
    uint32_t to_pass;
    obc_route_waypoint *list;
    uint32_t capacity;
    uint32_t count;
} waypoint_batch;

static void list_waypoint(void *context, obc_waypoint found)
{
    waypoint_batch *batch = context;
    if (batch->to_pass > 0) {
        batch->to_pass--;
    } else if (batch->count < batch->capacity) {
        obc_route_waypoint *copy = &batch->list[batch->count++];
        *copy =
            (obc_route_waypoint){{obc_longitude_near(found.at.x, 0), found.at.y}, found.kind, ""};
        __builtin_memcpy(copy->name, found.name,
                         (size_t)obc_min((int32_t)found.name_bytes, sizeof copy->name - 1));
    }
}

obc_status obc_route_waypoints(const obc_route *route, uint32_t first, obc_route_waypoint *list,
                               uint32_t capacity, uint32_t *count)
{
    *count = 0;
    if (!obc_route_is_open(route))
        return OBC_ERR_ARGUMENT;
    waypoint_batch batch = {first, list, capacity, 0};
    obc_route_query query;
    obc_route_query_init(&query, NULL, &batch);
    query.waypoint = list_waypoint;
    const obc_status status = visit_for(route, &query);
    *count = status == OBC_OK ? batch.count : 0;
    return status;
}

const char *obc_cue_title(const obc_cue *cue)
{
    static const char *const orders[] = {
        [OBC_TURN_STRAIGHT] = "Straight on",    [OBC_TURN_SLIGHT_LEFT] = "Bear left",
        [OBC_TURN_LEFT] = "Turn left",          [OBC_TURN_SHARP_LEFT] = "Sharp left",
        [OBC_TURN_SLIGHT_RIGHT] = "Bear right", [OBC_TURN_RIGHT] = "Turn right",
        [OBC_TURN_SHARP_RIGHT] = "Sharp right", [OBC_TURN_U_TURN] = "Turn back",
        [OBC_TURN_ROUNDABOUT] = "Roundabout",   [OBC_TURN_ARRIVE] = "Finish",
    };
    return cue->name[0] != '\0' || (uint32_t)cue->turn > OBC_TURN_ARRIVE ? cue->name
                                                                         : orders[cue->turn];
}

typedef struct {
    obc_route_query query;
    obc_cue next;
} cue_search;

static void look_at_cue(void *context, const obc_cue *cue)
{
    cue_search *wanted = context;
    if (cue->along_cm >= wanted->query.from_cm && cue->along_cm < wanted->next.along_cm) {
        wanted->next = *cue;
        wanted->query.to_cm = cue->along_cm;
    }
}

obc_status obc_route_next_cue(const obc_route *route, uint32_t from_cm, obc_cue *cue)
{
    *cue = (obc_cue){.along_cm = OBC_NO_CUE};
    if (!obc_route_is_open(route))
        return OBC_ERR_ARGUMENT;
    cue_search wanted = {.next = *cue};
    obc_route_query_init(&wanted.query, NULL, &wanted);
    wanted.query.from_cm = from_cm;
    wanted.query.cue = look_at_cue;
    const obc_status status = visit_for(route, &wanted.query);
    if (status == OBC_OK)
        *cue = wanted.next;
    return status;
}

/* A track may carry a note or two, such as "Gate", and none of its turns. */
bool obc_route_needs_cues(const obc_route *route)
{
    enum { FEWEST_CUES = 3 };
    obc_cue cue = {.along_cm = 0};
    for (uint32_t i = 0; i < FEWEST_CUES && cue.along_cm != OBC_NO_CUE; i++)
        obc_route_next_cue(route, cue.along_cm + (i > 0), &cue);
    return cue.along_cm == OBC_NO_CUE;
}
