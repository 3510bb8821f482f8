/* A route as a FIT course, which bike computers take. Each message is laid out by a definition
 * before it, and a course's points must have times, so they get those of a steady ride. */
#include <math.h>

#include "base/ground.h"
#include "host/codec/cue_text.h"
#include "host/codec/route_export.h"

enum {
    HEADER_BYTES = 14,
    PROTOCOL_VERSION = 0x10,
    PROFILE_VERSION = 2100,
    DEFINITION = 0x40,
    TEXT_BYTES = 64,
    START_S = 946771200, /* the start of 2020, from FIT's epoch */
    SPEED_CM_S = 500,
    NO_ALTITUDE = 0xFFFF,

    FILE_COURSE = 6,
    MAKER_DEVELOPMENT = 255,
    SPORT_CYCLING = 2,
    EVENT_TIMER = 0,
    TIMER_START = 0,
    TIMER_STOP_ALL = 4,
    TIMER_STOP_DISABLE_ALL = 9,
};

typedef enum { ENUM = 0, STRING = 7, UINT16 = 0x84, SINT32 = 0x85, UINT32 = 0x86 } base_type;
typedef enum { FILE_ID, COURSE, LAP, EVENT, RECORD, COURSE_POINT, MESSAGE_COUNT } message;

/* A message has at most one string, which is its last field. */
static const struct {
    uint16_t number;
    uint8_t count;
    struct {
        uint8_t number;
        base_type type;
    } fields[10];
} MESSAGES[MESSAGE_COUNT] = {
    /* type, manufacturer, product, time_created, product_name */
    [FILE_ID] = {0, 5, {{0, ENUM}, {1, UINT16}, {2, UINT16}, {4, UINT32}, {8, STRING}}},
    /* sport, name */
    [COURSE] = {31, 2, {{4, ENUM}, {5, STRING}}},
    /* timestamp, start_time, both ends, elapsed and timer time, distance, ascent */
    [LAP] = {19,
             10,
             {{253, UINT32},
              {2, UINT32},
              {3, SINT32},
              {4, SINT32},
              {5, SINT32},
              {6, SINT32},
              {7, UINT32},
              {8, UINT32},
              {9, UINT32},
              {21, UINT16}}},
    /* timestamp, event, event_type */
    [EVENT] = {21, 3, {{253, UINT32}, {0, ENUM}, {1, ENUM}}},
    /* timestamp, latitude, longitude, distance, altitude */
    [RECORD] = {20, 5, {{253, UINT32}, {0, SINT32}, {1, SINT32}, {5, UINT32}, {2, UINT16}}},
    /* timestamp, latitude, longitude, distance, type, name */
    [COURSE_POINT] = {32,
                      6,
                      {{1, UINT32}, {2, SINT32}, {3, SINT32}, {4, UINT32}, {5, ENUM}, {6, STRING}}},
};

/* These are FIT's types of course point. All others are 0, which is generic. */
static const uint8_t TURN_TYPES[OBC_TURN_ARRIVE + 1] = {
    [OBC_TURN_LEFT] = 6,         [OBC_TURN_RIGHT] = 7,       [OBC_TURN_STRAIGHT] = 8,
    [OBC_TURN_SLIGHT_LEFT] = 19, [OBC_TURN_SHARP_LEFT] = 20, [OBC_TURN_SLIGHT_RIGHT] = 21,
    [OBC_TURN_SHARP_RIGHT] = 22, [OBC_TURN_U_TURN] = 23,
};
static const uint8_t WAYPOINT_TYPES[OBC_WAYPOINT_KIND_COUNT] = {
    [OBC_WAYPOINT_SUMMIT] = 1,  [OBC_WAYPOINT_WATER] = 3,    [OBC_WAYPOINT_FOOD] = 4,
    [OBC_WAYPOINT_DANGER] = 5,  [OBC_WAYPOINT_AID] = 9,      [OBC_WAYPOINT_CAMP] = 27,
    [OBC_WAYPOINT_REPAIR] = 31, [OBC_WAYPOINT_LODGING] = 36, [OBC_WAYPOINT_SIGHT] = 38,
    [OBC_WAYPOINT_TOILET] = 39, [OBC_WAYPOINT_SHOP] = 48,    [OBC_WAYPOINT_TRANSPORT] = 51,
};

typedef struct {
    const obc_route_content *route;
    byte_list bytes;
    VEC(uint32_t) times_s; /* for each point */
    bool is_defined[MESSAGE_COUNT];
} fit_writer;

static size_t size_of(base_type type)
{
    if (type == STRING)
        return TEXT_BYTES;
    return type == ENUM ? 1 : type == UINT16 ? 2 : 4;
}

static void put_definition(byte_list *out, message kind)
{
    put_uint(out, DEFINITION | kind, 1);
    put_uint(out, 0, 2); /* reserved, and little-endian */
    put_uint(out, MESSAGES[kind].number, 2);
    put_uint(out, MESSAGES[kind].count, 1);
    for (size_t i = 0; i < MESSAGES[kind].count; i++) {
        put_uint(out, MESSAGES[kind].fields[i].number, 1);
        put_uint(out, size_of(MESSAGES[kind].fields[i].type), 1);
        put_uint(out, MESSAGES[kind].fields[i].type, 1);
    }
}

static void put_text(byte_list *out, const char *text)
{
    char field[TEXT_BYTES] = "";
    const char *end = NULL;
    g_utf8_validate(text, (gssize)strnlen(text, sizeof field - 1), &end);
    memcpy(field, text, (size_t)(end - text));
    vec_append(out, field, sizeof field);
}

static void put_message(fit_writer *writer, message kind, const uint32_t *numbers, size_t count,
                        const char *text)
{
    if (!writer->is_defined[kind])
        put_definition(&writer->bytes, kind);
    writer->is_defined[kind] = true;
    put_uint(&writer->bytes, kind, 1);
    for (size_t i = 0; i < count; i++)
        put_uint(&writer->bytes, numbers[i], size_of(MESSAGES[kind].fields[i].type));
    if (text)
        put_text(&writer->bytes, text);
}

#define NUMBERS(...) (uint32_t[]){__VA_ARGS__}, sizeof(uint32_t[]){__VA_ARGS__} / sizeof(uint32_t)

static uint32_t semicircles(int32_t angle_udeg)
{
    return (uint32_t)llround(ldexp(angle_udeg, 31) / OBC_HALF_TURN_UDEG);
}

/* It counts fifths of a metre, from 500 m below the sea. */
static uint32_t altitude_of(int32_t height_cm)
{
    if (height_cm == OBCM_NO_HEIGHT)
        return NO_ALTITUDE;
    return (uint32_t)obc_clamp((height_cm + 50000 + 10) / 20, 0, NO_ALTITUDE - 1);
}

/* Readers drop a point whose time is no later than the one before. */
static void set_times(fit_writer *writer)
{
    uint32_t time_s = START_S - 1;
    for (size_t i = 0; i < writer->route->along_cm.count; i++) {
        time_s = MAX(time_s + 1, START_S + writer->route->along_cm.items[i] / SPEED_CM_S);
        vec_push(&writer->times_s, time_s);
    }
}

static void put_lap(fit_writer *writer)
{
    const obc_route_content *route = writer->route;
    const obc_point start = route->gpx.points.items[0].position_udeg;
    const obc_point end = vec_last(&route->gpx.points).position_udeg;
    const uint32_t end_s = vec_last(&writer->times_s);
    const uint32_t duration_ms = (uint32_t)MIN((end_s - START_S) * UINT64_C(1000), UINT32_MAX);
    put_message(writer, LAP,
                NUMBERS(end_s, START_S, semicircles(start.y), semicircles(start.x),
                        semicircles(end.y), semicircles(end.x), duration_ms, duration_ms,
                        route->length_cm, MIN(route->ascent_m, UINT16_MAX)),
                NULL);
}

/* The timer stops for each gap between two segments. */
static void put_records(fit_writer *writer)
{
    const obc_route_content *route = writer->route;
    for (size_t i = 0; i < route->gpx.points.count; i++) {
        const obc_gpx_point point = route->gpx.points.items[i];
        const uint32_t *time_s = &writer->times_s.items[i];
        if (point.starts_segment && i > 0)
            put_message(writer, EVENT, NUMBERS(time_s[-1], EVENT_TIMER, TIMER_STOP_ALL), NULL);
        if (point.starts_segment)
            put_message(writer, EVENT, NUMBERS(*time_s, EVENT_TIMER, TIMER_START), NULL);
        put_message(writer, RECORD,
                    NUMBERS(*time_s, semicircles(point.position_udeg.y),
                            semicircles(point.position_udeg.x), route->along_cm.items[i],
                            altitude_of(point.height_cm)),
                    NULL);
    }
}

typedef struct {
    uint32_t along_cm;
    size_t rank; /* among those at the same distance */
    obc_point at;
    uint8_t type;
    char *name;
} course_point;

static int compare_course_points(const void *first, const void *second)
{
    const course_point *a = first;
    const course_point *b = second;
    return a->along_cm != b->along_cm ? COMPARE(a->along_cm, b->along_cm)
                                      : COMPARE(a->rank, b->rank);
}

/* A device draws the turn as an arrow, and shows only the first few letters of the text. */
static char *short_text_of(const obc_cue *cue)
{
    if (cue->travel != OBC_TRAVEL_RIDDEN)
        return g_strdup_printf("%s%s%s", cue->travel == OBC_TRAVEL_FERRY ? "Ferry" : "Push",
                               cue->name[0] ? ": " : "", cue->name);
    if (cue->turn == OBC_TURN_ROUNDABOUT && cue->exit > 0)
        return g_strdup_printf("Exit %u%s%s", cue->exit, cue->name[0] ? ": " : "", cue->name);
    return cue->name[0] && TURN_TYPES[cue->turn] != 0 ? g_strdup(cue->name) : obc_cue_text(cue);
}

static void put_course_points(fit_writer *writer)
{
    const obc_route_content *route = writer->route;
    VEC(course_point) points = {0};
    for (size_t i = 0; i < route->gpx.waypoints.count; i++) {
        const obc_gpx_waypoint *from = &route->gpx.waypoints.items[i];
        vec_push(&points, (course_point){obc_route_content_nearest_cm(route, from->position_udeg),
                                         i, from->position_udeg, WAYPOINT_TYPES[from->kind],
                                         g_strdup(from->name)});
    }
    for (size_t i = 0; i < route->cues.count; i++) {
        const obc_cue *cue = &route->cues.items[i];
        vec_push(&points, (course_point){cue->along_cm, route->gpx.waypoints.count + i,
                                         obc_route_content_at(route, cue->along_cm).position_udeg,
                                         TURN_TYPES[cue->turn], short_text_of(cue)});
    }
    vec_sort(&points, compare_course_points);
    for (size_t i = 0; i < points.count; i++) {
        const course_point point = points.items[i];
        const uint32_t time_s =
            writer->times_s.items[obc_route_content_index(route, point.along_cm)];
        put_message(writer, COURSE_POINT,
                    NUMBERS(time_s, semicircles(point.at.y), semicircles(point.at.x),
                            point.along_cm, point.type),
                    point.name);
        g_free(point.name);
    }
    vec_free(&points);
}

/* Appends the CRC-16/ARC of all the bytes so far. */
static void put_crc(byte_list *bytes)
{
    uint32_t crc = 0;
    for (size_t i = 0; i < bytes->count; i++) {
        crc ^= bytes->items[i];
        for (uint32_t bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1U ? 0xA001U : 0);
    }
    put_uint(bytes, crc, 2);
}

void obc_fit_write(const obc_route_content *route, const char *title, FILE *file)
{
    fit_writer writer = {.route = route};
    set_times(&writer);
    put_message(&writer, FILE_ID, NUMBERS(FILE_COURSE, MAKER_DEVELOPMENT, 0, START_S), "obc-route");
    put_message(&writer, COURSE, NUMBERS(SPORT_CYCLING), title);
    put_lap(&writer);
    put_records(&writer);
    put_course_points(&writer);
    put_message(&writer, EVENT,
                NUMBERS(vec_last(&writer.times_s), EVENT_TIMER, TIMER_STOP_DISABLE_ALL), NULL);

    byte_list whole = {0};
    put_uint(&whole, HEADER_BYTES, 1);
    put_uint(&whole, PROTOCOL_VERSION, 1);
    put_uint(&whole, PROFILE_VERSION, 2);
    put_uint(&whole, writer.bytes.count, 4);
    vec_append(&whole, ".FIT", 4);
    put_crc(&whole);
    vec_append(&whole, writer.bytes.items, writer.bytes.count);
    put_crc(&whole);
    fwrite(whole.items, 1, whole.count, file);
    vec_free(&whole);
    vec_free(&writer.bytes);
    vec_free(&writer.times_s);
}
