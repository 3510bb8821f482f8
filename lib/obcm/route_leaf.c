#include "obcm/route_leaf.h"

#include "base/bytes.h"
#include "base/ground.h"
#include "obcm/route_format.h"

static bool point_is_on_earth(obc_point point)
{
    return obc_is_on_earth((obc_box){point, point});
}

static uint32_t from_end_cm(const obcr_reversal *reversal, uint32_t along_cm)
{
    return along_cm < reversal->length_cm ? reversal->length_cm - along_cm : 0;
}

/* Returns whether the reversed stretch starts a segment. One that follows a part of the route that
 * the walk has passed over seems to. */
static bool reverse_stretch(obcr_reversal *reversal, obc_route_point *points, uint32_t count,
                            bool started_segment)
{
    for (uint32_t low = 0, high = count - 1; 2 * low < count; low++, high--) {
        const obc_route_point first = points[low];
        points[low] =
            (obc_route_point){points[high].at, from_end_cm(reversal, points[high].along_cm)};
        points[high] = (obc_route_point){first.at, from_end_cm(reversal, first.along_cm)};
    }
    const bool is_joined = reversal->can_join && reversal->joint_cm == points[0].along_cm;
    reversal->can_join = !started_segment;
    reversal->joint_cm = points[count - 1].along_cm;
    return !is_joined;
}

/* A stretch is decoded whole before it is reported, so that a bad one is not partly drawn. */
static obc_status visit_stretch(obc_cursor body, bool starts_segment, const obc_route_query *query,
                                obcr_reversal *reversal)
{
    obc_route_point *points = query->scratch->points;
    obc_route_point point = {{0, 0}, 0};
    uint32_t count = 0;
    while (body.at < body.end && count < OBC_MAX_STRETCH_POINTS) {
        if (__builtin_add_overflow(point.at.x, obc_unzigzag(obc_cursor_varint(&body)),
                                   &point.at.x) ||
            __builtin_add_overflow(point.at.y, obc_unzigzag(obc_cursor_varint(&body)),
                                   &point.at.y) ||
            __builtin_add_overflow(point.along_cm, obc_cursor_varint(&body), &point.along_cm) ||
            !point_is_on_earth(point.at))
            return OBC_ERR_MALFORMED;
        points[count++] = point;
    }
    if (count == 0 || body.overrun || body.at < body.end)
        return OBC_ERR_MALFORMED;
    if (reversal)
        starts_segment = reverse_stretch(reversal, points, count, starts_segment);
    if (query->stretch)
        query->stretch(query->context, (obc_stretch){points, count, starts_segment});
    return OBC_OK;
}

/* The name ends at a zero byte, if its field has one. The byte after that is the kind. */
static obc_waypoint parse_waypoint(const uint8_t *record)
{
    const uint8_t *field = record + OBCR_WAYPOINT_HEADER_BYTES;
    obc_waypoint waypoint = {{obc_load_i32(record), obc_load_i32(record + 4)},
                             (const char *)field,
                             0,
                             OBC_WAYPOINT_PLAIN};
    while (waypoint.name_bytes < record[8] && field[waypoint.name_bytes] != 0)
        waypoint.name_bytes++;
    const uint32_t kind_at = waypoint.name_bytes + 1;
    if (kind_at < record[8] && field[kind_at] < OBC_WAYPOINT_KIND_COUNT)
        waypoint.kind = (obc_waypoint_kind)field[kind_at];
    return waypoint;
}

static obc_status visit_waypoints(obc_cursor body, const obc_route_query *query)
{
    while (body.at < body.end) {
        const uint8_t *record = body.at;
        const ptrdiff_t room = body.end - record - OBCR_WAYPOINT_HEADER_BYTES;
        if (room < 0 || room < record[8])
            return OBC_ERR_MALFORMED;
        const obc_waypoint found = parse_waypoint(record);
        if (!point_is_on_earth(found.at))
            return OBC_ERR_MALFORMED;
        if (query->waypoint)
            query->waypoint(query->context, found);
        body.at += OBCR_WAYPOINT_HEADER_BYTES + record[8];
    }
    return OBC_OK;
}

/* Moves on to the next height. Returns false if its bytes are impossible. */
static bool parse_height(obc_cursor *body, obc_route_height *point)
{
    const uint32_t step_cm = obc_cursor_varint(body);
    const uint32_t code = obc_cursor_varint(body);
    const int64_t base_cm = point->height_cm == OBCM_NO_HEIGHT ? 0 : point->height_cm;
    const int64_t height_cm = base_cm + obc_unzigzag(code - 1);
    point->height_cm = code == 0 ? OBCM_NO_HEIGHT : (int32_t)height_cm;
    return !body->overrun && !__builtin_add_overflow(point->along_cm, step_cm, &point->along_cm) &&
           (code == 0 || (height_cm >= -OBCR_MAX_HEIGHT_CM && height_cm <= OBCR_MAX_HEIGHT_CM));
}

static obc_status visit_heights(obc_cursor body, const obc_route_query *query)
{
    obc_route_height point = {0, 0};
    if (!parse_height(&body, &point))
        return OBC_ERR_MALFORMED;
    while (body.at < body.end) {
        const obc_route_height before = point;
        if (!parse_height(&body, &point))
            return OBC_ERR_MALFORMED;
        if (query->height)
            query->height(query->context, before, point);
    }
    return OBC_OK;
}

/* Heights can be decoded only forwards, so this takes a few at a time, starting with the last. */
static obc_status visit_heights_backwards(obc_cursor body, const obc_route_query *query,
                                          const obcr_reversal *reversal)
{
    enum { BATCH = OBC_MAX_STRETCH_POINTS };
    obc_route_height *batch = query->scratch->heights;
    for (uint32_t count = UINT32_MAX; count > 1; count -= count < BATCH ? count : BATCH - 1) {
        obc_cursor rest = body;
        obc_route_height point = {0, 0};
        uint32_t decoded = 0;
        for (; decoded < count && rest.at < rest.end; decoded++) {
            if (!parse_height(&rest, &point))
                return OBC_ERR_MALFORMED;
            batch[decoded % BATCH] =
                (obc_route_height){from_end_cm(reversal, point.along_cm), point.height_cm};
        }
        count = decoded;
        for (uint32_t i = 1; query->height && i < count && i < BATCH; i++)
            query->height(query->context, batch[(count - i) % BATCH],
                          batch[(count - i - 1) % BATCH]);
    }
    return OBC_OK;
}

static obc_status visit_cues(obc_cursor body, const obc_route_query *query)
{
    while (body.at < body.end) {
        const uint8_t *record = body.at;
        const ptrdiff_t room = body.end - record - OBCR_CUE_HEADER_BYTES;
        if (room < 0 || room < record[6])
            return OBC_ERR_MALFORMED;
        const uint32_t turn = record[4] % (1U << OBCR_TURN_BITS);
        const uint32_t travel = record[4] >> OBCR_TURN_BITS;
        obc_cue cue = {.along_cm = obc_load_u32(record),
                       .turn = turn <= OBC_TURN_ARRIVE ? (obc_turn)turn : OBC_TURN_STRAIGHT,
                       .exit = record[5],
                       .travel =
                           travel <= OBC_TRAVEL_FERRY ? (obc_travel)travel : OBC_TRAVEL_RIDDEN};
        __builtin_memcpy(cue.name, record + OBCR_CUE_HEADER_BYTES,
                         (size_t)obc_min(record[6], OBCR_MAX_NAME_BYTES));
        if (query->cue)
            query->cue(query->context, &cue);
        body.at += OBCR_CUE_HEADER_BYTES + record[6];
    }
    return OBC_OK;
}

obc_status obcr_visit_leaf(const uint8_t *block, uint32_t size, const obc_route_query *query,
                           obcr_reversal *reversal)
{
    const uint8_t type = block[OBCM_CHECKSUM_BYTES];
    const obc_cursor body = {block + OBCR_BLOCK_HEADER_BYTES, block + size, false};
    switch (type) {
    case OBCR_BLOCK_FIRST_STRETCH:
    case OBCR_BLOCK_STRETCH:
        return visit_stretch(body, type == OBCR_BLOCK_FIRST_STRETCH, query, reversal);
    case OBCR_BLOCK_WAYPOINTS:
        return visit_waypoints(body, query);
    case OBCR_BLOCK_HEIGHTS:
        return reversal ? visit_heights_backwards(body, query, reversal)
                        : visit_heights(body, query);
    case OBCR_BLOCK_CUES:
        return visit_cues(body, query);
    default:
        return OBC_ERR_STRUCTURE;
    }
}
