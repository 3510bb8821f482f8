/* A route as a FIT course, which bike computers take. A course's points must have times, so they
 * get those of a steady ride. */
#include "base/fit.h"
#include "host/routes/cue_text.h"
#include "host/routes/cue_words.h"
#include "host/routes/route_export.h"
#include "host/routes/waypoint_kind.h"

enum {
    START_S = 946771200, /* the start of 2020, from FIT's epoch */
    SPEED_CM_S = 500,
    FILE_COURSE = 6,
    TIMER_STOP_DISABLE_ALL = 9,
};

enum { ENUM = OBC_FIT_ENUM, STRING = OBC_FIT_STRING, U16 = OBC_FIT_UINT16 };
enum { S32 = OBC_FIT_SINT32, U32 = OBC_FIT_UINT32, TIME = OBC_FIT_TIMESTAMP };

typedef enum { FILE_ID, COURSE, LAP, EVENT, RECORD, COURSE_POINT, MESSAGE_COUNT } message;

static const obc_fit_layout LAYOUTS[MESSAGE_COUNT] = {
    /* type, manufacturer, product, time_created, product_name */
    [FILE_ID] = {OBC_FIT_FILE_ID, 5, {{0, ENUM}, {1, U16}, {2, U16}, {4, U32}, {8, STRING}}},
    /* sport, name */
    [COURSE] = {OBC_FIT_COURSE, 2, {{4, ENUM}, {5, STRING}}},
    /* timestamp, start_time, both ends, elapsed and timer time, distance, ascent */
    [LAP] = {OBC_FIT_LAP,
             10,
             {{TIME, U32},
              {2, U32},
              {3, S32},
              {4, S32},
              {5, S32},
              {6, S32},
              {7, U32},
              {8, U32},
              {9, U32},
              {21, U16}}},
    /* timestamp, event, event_type */
    [EVENT] = {OBC_FIT_EVENT, 3, {{TIME, U32}, {0, ENUM}, {1, ENUM}}},
    /* timestamp, latitude, longitude, distance, altitude */
    [RECORD] = {OBC_FIT_RECORD, 5, {{TIME, U32}, {0, S32}, {1, S32}, {5, U32}, {2, U16}}},
    /* timestamp, latitude, longitude, distance, type, name */
    [COURSE_POINT] = {OBC_FIT_COURSE_POINT,
                      6,
                      {{1, U32}, {2, S32}, {3, S32}, {4, U32}, {5, ENUM}, {6, STRING}}},
};

typedef struct {
    const obc_route_content *route;
    byte_list bytes;
    VEC(uint32_t) times_s; /* for each point */
    bool is_defined[MESSAGE_COUNT];
} fit_writer;

static void put_message(fit_writer *writer, message kind, const uint32_t *numbers, const char *text)
{
    uint8_t bytes[2 * OBC_FIT_MOST_MESSAGE_BYTES];
    uint8_t *end =
        writer->is_defined[kind] ? bytes : obc_fit_put_definition(bytes, kind, &LAYOUTS[kind]);
    writer->is_defined[kind] = true;
    end = obc_fit_put_message(end, kind, &LAYOUTS[kind], numbers, text);
    vec_append(&writer->bytes, bytes, (size_t)(end - bytes));
}

#define NUMBERS(...) ((uint32_t[]){__VA_ARGS__})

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
    const obc_point start = route->course.points.items[0].position_udeg;
    const obc_point end = vec_last(&route->course.points).position_udeg;
    const uint32_t end_s = vec_last(&writer->times_s);
    const uint32_t duration_ms = (uint32_t)MIN((end_s - START_S) * UINT64_C(1000), UINT32_MAX);
    put_message(writer, LAP,
                NUMBERS(end_s, START_S, obc_fit_semicircles(start.y), obc_fit_semicircles(start.x),
                        obc_fit_semicircles(end.y), obc_fit_semicircles(end.x), duration_ms,
                        duration_ms, route->length_cm, MIN(route->ascent_m, UINT16_MAX)),
                NULL);
}

/* The timer stops for each gap between two segments. */
static void put_records(fit_writer *writer)
{
    const obc_route_content *route = writer->route;
    for (size_t i = 0; i < route->course.points.count; i++) {
        const obc_trackpoint point = route->course.points.items[i];
        const uint32_t *time_s = &writer->times_s.items[i];
        if (point.starts_segment && i > 0)
            put_message(writer, EVENT,
                        NUMBERS(time_s[-1], OBC_FIT_EVENT_TIMER, OBC_FIT_TIMER_STOP_ALL), NULL);
        if (point.starts_segment)
            put_message(writer, EVENT, NUMBERS(*time_s, OBC_FIT_EVENT_TIMER, OBC_FIT_TIMER_START),
                        NULL);
        put_message(writer, RECORD,
                    NUMBERS(*time_s, obc_fit_semicircles(point.position_udeg.y),
                            obc_fit_semicircles(point.position_udeg.x), route->along_cm.items[i],
                            obc_fit_altitude(point.height_cm)),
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
        return g_strdup_printf("Exit %u: %s", cue->exit, cue->name);
    return cue->name[0] && obc_turn_fit_code(cue->turn) != 0 ? g_strdup(cue->name)
                                                             : obc_cue_text(cue);
}

static void put_course_points(fit_writer *writer)
{
    const obc_route_content *route = writer->route;
    VEC(course_point) points = {0};
    for (size_t i = 0; i < route->course.waypoints.count; i++) {
        const obc_route_waypoint *from = &route->course.waypoints.items[i];
        vec_push(&points, (course_point){obc_route_content_nearest_cm(route, from->at_udeg), i,
                                         from->at_udeg, obc_waypoint_kind_fit_type(from->kind),
                                         g_strdup(from->name)});
    }
    for (size_t i = 0; i < route->cues.count; i++) {
        const obc_cue *cue = &route->cues.items[i];
        vec_push(&points, (course_point){cue->along_cm, route->course.waypoints.count + i,
                                         obc_route_content_at(route, cue->along_cm).position_udeg,
                                         obc_turn_fit_code(cue->turn), short_text_of(cue)});
    }
    vec_sort(&points, compare_course_points);
    for (size_t i = 0; i < points.count; i++) {
        const course_point point = points.items[i];
        const uint32_t time_s =
            writer->times_s.items[obc_route_content_index(route, point.along_cm)];
        put_message(writer, COURSE_POINT,
                    NUMBERS(time_s, obc_fit_semicircles(point.at.y),
                            obc_fit_semicircles(point.at.x), point.along_cm, point.type),
                    point.name);
        g_free(point.name);
    }
    vec_free(&points);
}

void obc_fit_write(const obc_route_content *route, const char *title, FILE *file)
{
    fit_writer writer = {.route = route};
    set_times(&writer);
    put_message(&writer, FILE_ID, NUMBERS(FILE_COURSE, OBC_FIT_MAKER_DEVELOPMENT, 0, START_S),
                "obc-route");
    put_message(&writer, COURSE, NUMBERS(OBC_FIT_SPORT_CYCLING), title);
    put_lap(&writer);
    put_records(&writer);
    put_course_points(&writer);
    put_message(&writer, EVENT,
                NUMBERS(vec_last(&writer.times_s), OBC_FIT_EVENT_TIMER, TIMER_STOP_DISABLE_ALL),
                NULL);

    uint8_t header[OBC_FIT_HEADER_BYTES];
    obc_fit_put_header(header, (uint32_t)writer.bytes.count);
    put_uint(&writer.bytes, obc_fit_crc(0, writer.bytes.items, writer.bytes.count),
             OBC_FIT_CRC_BYTES);
    fwrite(header, 1, sizeof header, file);
    fwrite(writer.bytes.items, 1, writer.bytes.count, file);
    vec_free(&writer.bytes);
    vec_free(&writer.times_s);
}
