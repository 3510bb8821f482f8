#include "host/routes/fit_read.h"

#include "base/fit.h"
#include "host/codec/position.h"
#include "host/routes/cue_words.h"
#include "host/routes/waypoint_kind.h"

enum {
    SHORTEST_HEADER_BYTES = 12,
    SLOT_COUNT = 16,
    HAS_DEVELOPER_FIELDS = 0x20,
    HAS_SHORT_TIME = 0x80, /* the first byte then holds the slot and five bits of the time */
    FILE_ACTIVITY = 4,
    TIMER_STOP = 1,
};

#define NO_VALUE INT64_MIN

typedef struct {
    const uint8_t *fields; /* a number, a size and a type for each; NULL if it is not defined */
    uint32_t field_count;
    uint32_t message;
    uint32_t size_bytes;
    bool is_big_endian;
} definition;

typedef struct {
    obc_course *course;
    definition slots[SLOT_COUNT];
    uint32_t time_s;
    bool is_stopped;
    bool is_activity;
} fit_reader;

typedef struct {
    const definition *layout;
    const uint8_t *bytes;
} message;

bool obc_is_fit(const void *bytes, size_t size)
{
    return size >= SHORTEST_HEADER_BYTES && memcmp((const char *)bytes + 8, ".FIT", 4) == 0;
}

static const uint8_t *find_field(message from, uint32_t number, uint32_t *size)
{
    const uint8_t *at = from.bytes;
    for (size_t i = 0; i < from.layout->field_count; i++) {
        *size = from.layout->fields[3 * i + 1];
        if (from.layout->fields[3 * i] == number)
            return at;
        at += *size;
    }
    *size = 0;
    return at;
}

/* A field with all its bits set has no value. */
static int64_t unsigned_field(message from, uint32_t number)
{
    uint32_t size = 0;
    const uint8_t *at = find_field(from, number, &size);
    if (size == 0 || size > 4)
        return NO_VALUE;
    int64_t value = 0;
    for (uint32_t i = 0; i < size; i++)
        value = value << 8 | at[from.layout->is_big_endian ? i : size - 1 - i];
    return value == (INT64_C(1) << 8 * size) - 1 ? NO_VALUE : value;
}

static void name_field(message from, uint32_t number, char name[OBC_NAME_BYTES_IN_COURSE])
{
    uint32_t size = 0;
    const uint8_t *at = find_field(from, number, &size);
    obc_course_set_name(name, (const char *)at, size);
}

/* The longitude is the field after the latitude. */
static bool position_field(message from, uint32_t number, obc_point *position_udeg)
{
    double degrees[2];
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t size = 0;
        const uint8_t *at = find_field(from, number + i, &size);
        if (size != 4)
            return false;
        const uint32_t bits = obc_load_u32(at);
        const int32_t semicircles =
            (int32_t)(from.layout->is_big_endian ? __builtin_bswap32(bits) : bits);
        if (semicircles == INT32_MAX)
            return false;
        degrees[i] = semicircles * (180.0 / 2147483648.0);
    }
    *position_udeg = obc_position_from_degrees(degrees[1], degrees[0]);
    return fabs(degrees[0]) <= 90;
}

static uint32_t since_1970_s(int64_t fit_time_s)
{
    return fit_time_s > 0 ? (uint32_t)fit_time_s + OBC_FIT_EPOCH_S : 0;
}

static void take_record(fit_reader *reader, message record)
{
    enum { LATITUDE = 0, ALTITUDE = 2, ENHANCED_ALTITUDE = 78 };
    obc_trackpoint point = {.height_cm = OBCM_NO_HEIGHT};
    if (!position_field(record, LATITUDE, &point.position_udeg))
        return;
    int64_t altitude = unsigned_field(record, ENHANCED_ALTITUDE);
    altitude = altitude != NO_VALUE ? altitude : unsigned_field(record, ALTITUDE);
    if (altitude != NO_VALUE)
        point.height_cm = obc_height_from_metres((double)altitude / 5 - 500);
    /* A rider who stops the timer rides on, but in a course that marks a gap. */
    point.starts_segment = reader->is_stopped && !reader->is_activity;
    reader->is_stopped = false;
    obc_course_add_timed_point(reader->course, point, since_1970_s(reader->time_s));
}

static void take_course_point(obc_course *course, message point)
{
    enum { TIME = 1, LATITUDE = 2, TYPE = 5, NAME = 6 };
    obc_route_waypoint waypoint;
    if (!position_field(point, LATITUDE, &waypoint.at_udeg))
        return;
    name_field(point, NAME, waypoint.name);
    const int64_t type = unsigned_field(point, TYPE);
    waypoint.kind = obc_waypoint_kind_from_fit(type);
    obc_course_cue found = {.at_udeg = waypoint.at_udeg,
                            .time_s = since_1970_s(unsigned_field(point, TIME))};
    const bool is_turn = obc_cue_read_code(&found.cue, OBC_CODES_FIT, (double)type);
    /* FIT has no type for a roundabout or for the finish, so only the name can tell of those. */
    const bool is_told = obc_cue_read_label(&found.cue, waypoint.name);
    if (is_turn || (is_told && waypoint.kind == OBC_WAYPOINT_PLAIN))
        vec_push(&course->cues, found);
    else
        vec_push(&course->waypoints, waypoint);
}

static void take_message(fit_reader *reader, message found)
{
    const int64_t time_s = unsigned_field(found, OBC_FIT_TIMESTAMP);
    reader->time_s = time_s != NO_VALUE ? (uint32_t)time_s : reader->time_s;
    obc_route_waypoint place = {.kind = OBC_WAYPOINT_PLAIN};
    switch (found.layout->message) {
    case OBC_FIT_FILE_ID:
        reader->is_activity = unsigned_field(found, 0) == FILE_ACTIVITY;
        break;
    case OBC_FIT_COURSE:
        name_field(found, 5, reader->course->name);
        break;
    case OBC_FIT_EVENT:
        reader->is_stopped |= unsigned_field(found, 0) == OBC_FIT_EVENT_TIMER &&
                              (unsigned_field(found, 1) == TIMER_STOP ||
                               unsigned_field(found, 1) == OBC_FIT_TIMER_STOP_ALL);
        break;
    case OBC_FIT_RECORD:
        take_record(reader, found);
        break;
    case OBC_FIT_COURSE_POINT:
        take_course_point(reader->course, found);
        break;
    case OBC_FIT_LOCATION:
        name_field(found, 0, place.name);
        if (position_field(found, 1, &place.at_udeg))
            vec_push(&reader->course->waypoints, place);
        break;
    default:
        break;
    }
}

/* Returns the definition's size without its first byte, which may be more than `left`. */
static size_t define(definition *layout, uint8_t first, const uint8_t *at, size_t left)
{
    size_t size = 5;
    if (left < size)
        return size;
    *layout =
        (definition){at + size, at[4], at[1] ? (uint32_t)at[2] << 8 | at[3] : obc_load_u16(at + 2),
                     0, at[1] != 0};
    for (uint32_t list = 0; list <= ((first & HAS_DEVELOPER_FIELDS) != 0); list++) {
        size += list;
        if (left < size)
            return size;
        for (uint32_t count = at[size - 1]; count > 0; count--) {
            size += 3;
            if (left < size)
                return size;
            layout->size_bytes += at[size - 2];
        }
    }
    return size;
}

static obc_fit_state read_messages(fit_reader *reader, const uint8_t *at, const uint8_t *end)
{
    while (at < end) {
        const uint8_t first = *at++;
        const bool has_short_time = first & HAS_SHORT_TIME;
        const bool is_definition = !has_short_time && first & OBC_FIT_DEFINITION;
        definition *layout = &reader->slots[has_short_time ? first >> 5 & 3 : first % SLOT_COUNT];
        if (!is_definition && !layout->fields)
            return OBC_FIT_DAMAGED;
        const size_t size =
            is_definition ? define(layout, first, at, (size_t)(end - at)) : layout->size_bytes;
        if (size > (size_t)(end - at))
            return OBC_FIT_CUT_SHORT;
        if (has_short_time)
            reader->time_s += (first - reader->time_s) % 32;
        /* Fields of no size would let one byte cost a search through all of them. */
        if (!is_definition && layout->size_bytes >= layout->field_count)
            take_message(reader, (message){layout, at});
        at += size;
    }
    return OBC_FIT_WHOLE;
}

/* Several files may follow each other in one. A device that lost its power has left a size of 0. */
obc_fit_state obc_fit_read(obc_course *course, const uint8_t *bytes, size_t size)
{
    while (obc_is_fit(bytes, size)) {
        if (bytes[0] < SHORTEST_HEADER_BYTES || bytes[0] > size)
            return OBC_FIT_DAMAGED;
        fit_reader reader = {.course = course};
        const uint64_t end = (uint64_t)bytes[0] + obc_load_u32(bytes + 4);
        const bool is_cut = end > size || (end == bytes[0] && end + OBC_FIT_CRC_BYTES < size);
        const obc_fit_state state =
            read_messages(&reader, bytes + bytes[0], bytes + (is_cut ? size : (size_t)end));
        if (is_cut || (state == OBC_FIT_WHOLE && end + OBC_FIT_CRC_BYTES > size))
            return reader.is_activity ? OBC_FIT_CUT_SHORT : OBC_FIT_DAMAGED;
        const size_t file_bytes = (size_t)end + OBC_FIT_CRC_BYTES;
        if (state != OBC_FIT_WHOLE || obc_fit_crc(0, bytes, file_bytes) != 0)
            return OBC_FIT_DAMAGED;
        bytes += file_bytes;
        size -= file_bytes;
    }
    return OBC_FIT_WHOLE;
}
