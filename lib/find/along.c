#include "find/along.h"

#include "base/ground.h"
#include "scene/approach.h"

/* A larger box is not flat enough to be taken for a circle. */
enum { FLAT_BOX_UDEG = 500000, ROUNDING_UDEG = 4 };

/* What is left of the first segment may be too short to have a direction. */
enum { LEAST_AHEAD_CM = 100 };

typedef struct {
    obc_point centre;
    int32_t aspect_q30;
    uint32_t reach_udeg;
    uint32_t from_cm;
    uint32_t earliest_cm;
    find_passing nearest;
    uint32_t last_cm;    /* the end of the last segment that was within reach */
    bool wants_earliest; /* and not the nearest point */
    bool is_settled;
    obc_route_query query;
    obc_stretch_scratch scratch;
} approach;

static obc_point offset_of(const approach *near, obc_point point)
{
    return obc_offset_from(near->centre, near->aspect_q30, point);
}

static void end_pass(approach *near)
{
    if (near->from_cm > 0 && near->nearest.along_cm < near->from_cm + LEAST_AHEAD_CM)
        near->nearest = (find_passing){FIND_NEVER, UINT32_MAX};
    near->is_settled = near->nearest.along_cm != FIND_NEVER;
}

static void follow_segment(approach *near, obc_route_point from, obc_route_point to)
{
    if (from.along_cm < near->from_cm)
        from = (obc_route_point){obc_route_between(from, to, near->from_cm), near->from_cm};
    const obc_point a = offset_of(near, from.at);
    const obc_point b = offset_of(near, to.at);
    const obc_approach closest = obc_approach_of(a, b);
    if (closest.distance_udeg > near->reach_udeg)
        return;
    if (from.along_cm != near->last_cm || obc_offset_length(a) > near->reach_udeg)
        end_pass(near);
    if (near->is_settled)
        return;

    const int64_t span_cm = to.along_cm - from.along_cm;
    const int32_t step_udeg = (int32_t)obc_offset_length((obc_point){b.x - a.x, b.y - a.y});
    const int64_t whole = closest.whole;
    const int64_t early = closest.part - whole * near->reach_udeg / obc_max(step_udeg, 1);
    if (near->earliest_cm == FIND_NEVER)
        near->earliest_cm =
            from.along_cm + (uint32_t)(span_cm * obc_clamp64(early, 0, whole) / whole);
    if (closest.distance_udeg < near->nearest.off_udeg)
        near->nearest = (find_passing){from.along_cm + (uint32_t)(span_cm * closest.part / whole),
                                       closest.distance_udeg};
    near->last_cm = to.along_cm;
    near->is_settled = near->wants_earliest;
}

static void follow_stretch(void *context, obc_stretch stretch)
{
    approach *near = context;
    for (uint32_t i = stretch.count > 1; i < stretch.count && !near->is_settled; i++) {
        if (stretch.points[i].along_cm >= near->from_cm)
            follow_segment(near, stretch.points[i > 0 ? i - 1 : 0], stretch.points[i]);
    }
    if (near->is_settled)
        near->query.to_cm = 0;
}

static void approach_box(approach *near, find_corridor *corridor, obc_box box, uint32_t margin_udeg)
{
    box = obc_box_near(box, corridor->route->bounds);
    near->centre = obc_box_centre(box);
    near->aspect_q30 = obc_ground_aspect_q30(near->centre.y);
    near->from_cm = corridor->from_cm;
    near->earliest_cm = FIND_NEVER;
    near->nearest = (find_passing){FIND_NEVER, UINT32_MAX};
    near->reach_udeg = box.max.y - box.min.y > FLAT_BOX_UDEG
                           ? INT32_MAX
                           : obc_offset_length(offset_of(near, box.max)) + margin_udeg;
    obc_route_query *query = &near->query;
    obc_route_query_init(query, &near->scratch, near);
    query->region = obc_region_from_box(
        obc_ground_box_grow(box, (float)(margin_udeg + ROUNDING_UDEG) * OBC_METRES_PER_UDEG));
    query->from_cm = corridor->from_cm;
    query->stretch = follow_stretch;
    if (obc_box_touches(query->region.box, corridor->route->bounds))
        corridor->route->visit(corridor->route->source, query, &corridor->faults);
    end_pass(near);
}

find_passing find_passing_of(find_corridor *corridor, obc_point place_udeg)
{
    approach near = {.wants_earliest = false};
    approach_box(&near, corridor, (obc_box){place_udeg, place_udeg}, corridor->corridor_udeg);
    return near.nearest;
}

uint32_t find_earliest_passing(find_corridor *corridor, obc_box box_udeg)
{
    /* The margin allows for a degree of longitude being shorter at the box's edge than within. */
    const uint32_t margin_udeg = corridor->corridor_udeg * 17 / 16 + ROUNDING_UDEG +
                                 (uint32_t)(box_udeg.max.x - box_udeg.min.x) / 1024;
    approach near = {.wants_earliest = true};
    approach_box(&near, corridor, box_udeg, margin_udeg);
    return near.earliest_cm;
}
