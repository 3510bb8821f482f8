#include "render/label_room.h"

#include "base/ground.h"
#include "render/route_size.h"

enum {
    SUBPX = 16,
    GAP_SUBPX = 2 * SUBPX,
    MOST_SHIFT_SUBPX = OBC_MOST_LABEL_SHIFT_PX * SUBPX,
    FURTHEST_SUBPX = 1 << 14,
    MOST_TRIALS = 16,
    /* In an overview, shields leave this much room round an end for the name of its town. */
    TOWN_ROOM_PX = 56,
};

typedef struct {
    float x;
    float y;
} vector;

typedef struct {
    vector from;
    vector to;
} segment;

static vector less(vector a, vector b)
{
    return (vector){a.x - b.x, a.y - b.y};
}

static vector times(vector a, float factor)
{
    return (vector){a.x * factor, a.y * factor};
}

static float dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y;
}

static float cross(vector a, vector b)
{
    return a.x * b.y - a.y * b.x;
}

static int32_t to_whole(float value, int32_t most)
{
    const float limit = (float)most;
    return (int32_t)(value < -limit ? -limit : value > limit ? limit : value);
}

static float length_of(vector a)
{
    return (float)obc_hypot(obc_magnitude(to_whole(a.x, 1 << 28)),
                            obc_magnitude(to_whole(a.y, 1 << 28)));
}

static vector vector_of(obc_offset offset)
{
    return (vector){offset.x, offset.y};
}

static obc_offset offset_of(vector a)
{
    return (obc_offset){(int16_t)to_whole(a.x, FURTHEST_SUBPX),
                        (int16_t)to_whole(a.y, FURTHEST_SUBPX)};
}

static vector from_origin(const obc_label_room *room, obc_point ground)
{
    return (vector){(float)(ground.x - room->origin_udeg.x) * room->subpx_per_lon,
                    (float)(ground.y - room->origin_udeg.y) * room->subpx_per_lat};
}

static bool is_within(segment line, vector point, float distance)
{
    const vector step = less(line.to, line.from);
    vector away = less(point, line.from);
    const float along = dot(away, step);
    if (along > 0)
        away = along >= dot(step, step) ? less(away, step)
                                        : less(away, times(step, along / dot(step, step)));
    return dot(away, away) < distance * distance;
}

static bool straddles(segment line, segment other)
{
    const vector step = less(line.to, line.from);
    return (cross(step, less(other.from, line.from)) < 0) !=
           (cross(step, less(other.to, line.from)) < 0);
}

/* Returns whether the room, moved by `shift`, comes within `distance` of a line. */
static bool meets(const obc_label_room *room, obc_offset shift, segment line,
                  int32_t distance_subpx)
{
    const float distance = (float)(room->radius_subpx + distance_subpx);
    line = (segment){less(line.from, vector_of(shift)), less(line.to, vector_of(shift))};
    for (uint32_t i = 1; i < room->point_count; i++) {
        const segment own = {vector_of(room->spine[i - 1]), vector_of(room->spine[i])};
        if (is_within(own, line.from, distance) || is_within(own, line.to, distance) ||
            is_within(line, own.from, distance) || is_within(line, own.to, distance) ||
            (straddles(own, line) && straddles(line, own)))
            return true;
    }
    return false;
}

/* A damaged map could put a label anywhere, and differences of positions must not overflow. */
static obc_point within_reach(obc_point position_udeg)
{
    return (obc_point){obc_clamp(position_udeg.x, -OBC_TURN_UDEG, 2 * OBC_TURN_UDEG),
                       obc_clamp(position_udeg.y, -OBC_POLE_UDEG, OBC_POLE_UDEG)};
}

void obc_label_room_init_disc(obc_label_room *room, obc_point centre_udeg, int32_t radius_px,
                              obc_scale scale)
{
    centre_udeg = within_reach(centre_udeg);
    const float subpx_per_lat = SUBPX * OBC_METRES_PER_UDEG / scale.mpp;
    const float aspect = (float)obc_label_least_aspect_q30(centre_udeg.y, scale.mpp) / OBC_ONE_Q30;
    *room = (obc_label_room){
        .origin_udeg = centre_udeg,
        .subpx_per_lon = subpx_per_lat * aspect,
        .subpx_per_lat = subpx_per_lat,
        .radius_subpx = (int16_t)obc_min(radius_px * SUBPX, FURTHEST_SUBPX),
        .point_count = 2,
        .shift_count = 1,
        .is_upright = true,
    };
}

static vector path_point(const obc_label_room *room, const obc_label *label, uint32_t index)
{
    return from_origin(room, within_reach(label->points[index]));
}

/* The spine is the part of the path that the text covers. Beyond its ends the path goes straight
 * on. The origin moves to the spine's start, since the path's may be far away. */
static void trace_spine(obc_label_room *room, const obc_label *label, float half_subpx)
{
    float total = 0;
    for (uint32_t i = 1; i < label->point_count; i++)
        total += length_of(less(path_point(room, label, i), path_point(room, label, i - 1)));
    const float ends[2] = {total / 2 - half_subpx, total / 2 + half_subpx};
    vector spine[OBC_MAX_LABEL_POINTS] = {{0, 0}};
    uint32_t count = 0;
    float along = 0;
    for (uint32_t i = 1; i < label->point_count; i++) {
        const vector from = path_point(room, label, i - 1);
        const vector back = less(from, path_point(room, label, i));
        const float length = length_of(back);
        const float per_length = length > 0 ? 1 / length : 0;
        const bool is_last = along + length >= ends[1] || i + 1 == label->point_count;
        if (count == 0 && (along + length > ends[0] || is_last))
            spine[count++] = less(from, times(back, (ends[0] - along) * per_length));
        if (count > 0)
            spine[count++] = less(from, times(back, is_last ? (ends[1] - along) * per_length : 1));
        if (is_last)
            break;
        along += length;
    }
    const obc_point step = {to_whole(spine[0].x / room->subpx_per_lon, OBC_POLE_UDEG),
                            to_whole(spine[0].y / room->subpx_per_lat, OBC_POLE_UDEG)};
    const vector moved = {(float)step.x * room->subpx_per_lon, (float)step.y * room->subpx_per_lat};
    room->origin_udeg = (obc_point){room->origin_udeg.x + step.x, room->origin_udeg.y + step.y};
    for (uint32_t i = 0; i < count; i++)
        room->spine[i] = offset_of(less(spine[i], moved));
    room->point_count = (uint8_t)count;
    room->slide_subpx = (int16_t)to_whole(ends[0] + half_subpx / 2, MOST_SHIFT_SUBPX);
}

void obc_label_room_init(obc_label_room *room, const obc_label *label, const obc_style *style,
                         obc_scale scale)
{
    if (label->point_count == 1) {
        const obc_box box = obc_label_box_px(style, label->half_width, label->half_height);
        obc_label_room_init_disc(room, label->points[0],
                                 (int32_t)obc_hypot((uint32_t)box.max.x, (uint32_t)box.max.y) + 1,
                                 scale);
        room->half_height_px = (uint8_t)obc_min(box.max.y, UINT8_MAX);
        /* An icon marks a spot, and a town's name is worth more than the route under it. In an
         * overview, a shield that had moved would stand on another road. */
        room->avoids_line = style->icon_px == 0 && style->has_shield;
        room->can_move = style->icon_px == 0 && !(style->has_shield && obc_is_overview(scale));
        return;
    }
    const int32_t px_q4 = style->label_px_q4;
    obc_label_room_init_disc(room, label->points[0], OBC_HALO_PX, scale);
    room->radius_subpx =
        (int16_t)obc_min(room->radius_subpx + label->half_height * px_q4 / OBC_EM, FURTHEST_SUBPX);
    room->is_upright = false;
    room->avoids_line = true;
    room->can_move = !label->is_pinned;
    trace_spine(room, label, (float)(label->half_width * px_q4) / OBC_EM);
}

/* The places that are tried for one label, against one route. */
typedef struct {
    obc_label_room room; /* its origin is on the route's turn of the Earth */
    obc_offset shifts[MOST_TRIALS];
    uint32_t count;
    uint32_t clear; /* a bit for each shift */
    obc_scale scale;
    int32_t line_subpx;       /* how far a route reaches from its middle */
    int32_t end_px;           /* how far to keep from the middle of a mark at an end */
    const obc_route *ends_of; /* NULL if the marks at the ends do not count */
    obc_box near_udeg;
    bool runs_along; /* a line that is in the way has about the label's direction */
} trial;

static vector chord_of(const obc_label_room *room)
{
    return less(vector_of(room->spine[room->point_count - 1]), vector_of(room->spine[0]));
}

static void try_against(trial *work, segment line, int32_t distance_subpx)
{
    for (uint32_t i = 0; i < work->count; i++) {
        if (work->clear >> i & 1U && meets(&work->room, work->shifts[i], line, distance_subpx))
            work->clear &= ~(1U << i);
    }
}

static void try_disc(trial *work, obc_point centre_udeg, int32_t radius_px)
{
    const vector at = from_origin(&work->room, centre_udeg);
    try_against(work, (segment){at, at}, radius_px * SUBPX + GAP_SUBPX);
}

static void try_stretch(void *context, obc_stretch stretch)
{
    trial *work = context;
    const obc_label_room *room = &work->room;
    for (uint32_t is_finish = 0; work->ends_of && is_finish < 2; is_finish++) {
        const obc_point *end = obc_stretch_end(work->ends_of, stretch, is_finish);
        if (end && obc_box_holds(work->near_udeg, *end))
            try_disc(work, *end, work->end_px);
    }
    for (uint32_t i = 0; room->avoids_line && i < stretch.count; i++) {
        const obc_point from = stretch.points[i - (i > 0)].at;
        const obc_point to = stretch.points[i].at;
        if (!obc_box_touches(obc_box_add((obc_box){from, from}, to), work->near_udeg))
            continue;
        const segment line = {from_origin(room, from), from_origin(room, to)};
        try_against(work, line, work->line_subpx);
        const vector step = less(line.to, line.from);
        const float along = dot(step, chord_of(room));
        const float across = cross(step, chord_of(room));
        if (!work->runs_along && along * along > 2 * across * across)
            work->runs_along = meets(room, (obc_offset){0, 0}, line, work->line_subpx);
    }
}

static void try_waypoint(void *context, obc_waypoint waypoint)
{
    trial *work = context;
    const int32_t reach_px = obc_box_holds(work->near_udeg, waypoint.at)
                                 ? obc_waypoint_reach_px(waypoint, work->scale)
                                 : 0;
    if (reach_px > 0)
        try_disc(work, waypoint.at, reach_px);
}

static obc_box box_about(const obc_label_room *room, const obc_offset *shifts, uint32_t count,
                         int32_t margin_px)
{
    obc_box spine = obc_box_empty();
    obc_box shifted = obc_box_empty();
    for (uint32_t i = 0; i < room->point_count; i++)
        spine = obc_box_add(spine, (obc_point){room->spine[i].x, room->spine[i].y});
    for (uint32_t i = 0; i < count; i++)
        shifted = obc_box_add(shifted, (obc_point){shifts[i].x, shifts[i].y});
    const int32_t margin = room->radius_subpx + margin_px * SUBPX + GAP_SUBPX;
    const float sides[] = {(float)(spine.min.x + shifted.min.x - margin) / room->subpx_per_lon,
                           (float)(spine.min.y + shifted.min.y - margin) / room->subpx_per_lat,
                           (float)(spine.max.x + shifted.max.x + margin) / room->subpx_per_lon,
                           (float)(spine.max.y + shifted.max.y + margin) / room->subpx_per_lat};
    const obc_point origin = room->origin_udeg;
    return obc_box_grow((obc_box){{origin.x + to_whole(sides[0], OBC_TURN_UDEG),
                                   origin.y + to_whole(sides[1], OBC_TURN_UDEG)},
                                  {origin.x + to_whole(sides[2], OBC_TURN_UDEG),
                                   origin.y + to_whole(sides[3], OBC_TURN_UDEG)}},
                        1);
}

obc_box obc_label_room_box(const obc_label_room *room, int32_t margin_px)
{
    return box_about(room, room->shifts, room->shift_count, margin_px);
}

static void visit_near(trial *work, const obc_route *route, obc_route_query *query,
                       int32_t margin_px, obc_faults *faults)
{
    work->near_udeg = box_about(&work->room, work->shifts, work->count, margin_px);
    query->region = obc_region_from_box(work->near_udeg);
    route->visit(route->source, query, faults);
}

static void run_trial(trial *work, const obc_label_hindrance *hindrance)
{
    work->clear = (1U << work->count) - 1;
    for (uint32_t i = 0; i < 2; i++) {
        const obc_route *route = hindrance->routes[i];
        if (!route)
            continue;
        work->room.origin_udeg.x =
            obc_longitude_near(work->room.origin_udeg.x, obc_box_centre(route->bounds).x);
        obc_route_query query;
        obc_route_query_init(&query, hindrance->scratch, work);
        query.mpp = hindrance->frame_mpp;
        query.stretch = try_stretch;
        /* A detour has no marks. */
        const bool has_marks = i == 0;
        work->ends_of = has_marks ? route : NULL;
        if (work->room.avoids_line || has_marks)
            visit_near(work, route, &query, work->end_px, hindrance->faults);
        query.stretch = NULL;
        query.waypoint = try_waypoint;
        if (has_marks && !obc_is_overview(work->scale))
            visit_near(work, route, &query, OBC_WAYPOINT_MOST_REACH_PX, hindrance->faults);
    }
}

static void add_both_ways(trial *work, vector direction, int32_t distance_subpx)
{
    const vector shift = times(direction, (float)obc_min(distance_subpx, MOST_SHIFT_SUBPX));
    work->shifts[work->count++] = offset_of(shift);
    work->shifts[work->count++] = offset_of(times(shift, -1));
}

/* A name on the route steps to its side. One that only crosses the route slides along its own
 * street, since beside it the name would seem to belong to another. */
static void list_shifts(trial *work)
{
    static const vector compass[] = {{0, 1}, {1, 0}, {0.7F, 0.7F}, {0.7F, -0.7F}};
    const obc_label_room *room = &work->room;
    const int32_t aside_subpx = room->radius_subpx + work->line_subpx + GAP_SUBPX;
    const float length = length_of(chord_of(room));
    const vector ahead = times(chord_of(room), length > 0 ? 1 / length : 0);
    work->count = 0;
    /* A shield must stay near its road, while a name may have to get round a mark. */
    const int32_t rings_subpx[] = {room->avoids_line ? aside_subpx / 2 : aside_subpx,
                                   aside_subpx +
                                       (room->avoids_line ? GAP_SUBPX : OBC_END_PX / 2 * SUBPX)};
    for (uint32_t i = 0; room->is_upright && i < 8; i++)
        add_both_ways(work, compass[i % 4], rings_subpx[i / 4]);
    for (int32_t thirds = 2; work->runs_along && thirds <= 5; thirds++)
        add_both_ways(work, (vector){-ahead.y, ahead.x}, aside_subpx * thirds / 3);
    for (int32_t quarters = 1; room->slide_subpx > 0 && quarters <= 4; quarters++)
        add_both_ways(work, ahead, room->slide_subpx * quarters / 4);
}

/* In an overview, a town's name that cleared a mark at every heading would be kilometres out. So it
 * takes only the room that it needs with north up, and moves only by a line. */
static void lay_flat(obc_label_room *room)
{
    const int16_t half_height = (int16_t)obc_min(room->half_height_px * SUBPX, room->radius_subpx);
    room->spine[1].x = (int16_t)(room->radius_subpx - half_height);
    room->spine[0].x = (int16_t)-room->spine[1].x;
    room->radius_subpx = half_height;
}

static void list_flat_shifts(trial *work)
{
    const int32_t aside_subpx = work->room.radius_subpx + OBC_END_PX / 2 * SUBPX + 2 * GAP_SUBPX;
    work->count = 0;
    for (int32_t quarters = 1; quarters <= 4; quarters++)
        add_both_ways(work, (vector){0, 1}, aside_subpx * quarters / 4);
}

void obc_label_room_avoid(obc_label_room *room, const obc_label_hindrance *hindrance)
{
    const bool is_overview = room->is_upright && obc_is_overview(hindrance->scale);
    trial work = {.room = *room,
                  .end_px = is_overview && room->avoids_line ? TOWN_ROOM_PX : OBC_END_PX / 2,
                  .count = 1,
                  .scale = hindrance->scale,
                  .line_subpx = obc_route_reach_px(hindrance->scale) * SUBPX};
    const bool is_flat = is_overview && !room->avoids_line;
    if (is_flat && !room->can_move)
        return;
    if (is_flat)
        lay_flat(&work.room);
    run_trial(&work, hindrance);
    room->shift_count = (uint8_t)work.clear;
    if (work.clear || !room->can_move)
        return;
    if (is_flat)
        list_flat_shifts(&work);
    else
        list_shifts(&work);
    if (work.count > 0)
        run_trial(&work, hindrance);
    room->has_moved = true;
    /* The shifts alternate between two sides, and the nearest on each side is kept. */
    for (uint32_t i = 0; i < work.count; i++) {
        if (work.clear >> i & 1U) {
            room->shifts[room->shift_count++] = work.shifts[i];
            work.clear &= i % 2 ? 0x5555U : 0xAAAAU;
        }
    }
    /* A town's name that finds no other room stays, and lies over the mark. */
    if (is_flat)
        room->shifts[room->shift_count++] = (obc_offset){0, 0};
}

static bool meets_other(const obc_label_room *room, obc_offset shift, const obc_label_room *other,
                        obc_offset other_shift, int32_t gap_subpx)
{
    const vector origin = from_origin(room, other->origin_udeg);
    const vector back = less(times(origin, -1), vector_of(other_shift));
    for (uint32_t i = 1; i < other->point_count; i++) {
        const segment line = {less(vector_of(other->spine[i - 1]), back),
                              less(vector_of(other->spine[i]), back)};
        if (meets(room, shift, line, other->radius_subpx + gap_subpx))
            return true;
    }
    return false;
}

bool obc_label_room_is_near(const obc_label_room *room, const obc_label_room *other)
{
    const int32_t gap_subpx = 2 * GAP_SUBPX + (other->can_move ? MOST_SHIFT_SUBPX : 0);
    for (uint32_t i = 0; i < room->shift_count; i++) {
        if (meets_other(room, room->shifts[i], other, (obc_offset){0, 0}, gap_subpx))
            return true;
    }
    return false;
}

void obc_label_room_yield(obc_label_room *room, const obc_label_room *other)
{
    uint8_t kept = 0;
    for (uint32_t i = 0; i < room->shift_count; i++) {
        bool is_clear = true;
        for (uint32_t j = 0; j < other->shift_count && is_clear; j++)
            is_clear = !meets_other(room, room->shifts[i], other, other->shifts[j], GAP_SUBPX);
        if (is_clear)
            room->shifts[kept++] = room->shifts[i];
    }
    room->shift_count = kept;
}

obc_point obc_label_room_shift_udeg(const obc_label_room *room, uint32_t choice)
{
    const obc_offset shift = room->shifts[choice];
    return (obc_point){to_whole((float)shift.x / room->subpx_per_lon, OBC_POLE_UDEG),
                       to_whole((float)shift.y / room->subpx_per_lat, OBC_POLE_UDEG)};
}
