/* Compiles a course into an OBCR route. */
#include "base/ground.h"
#include "host/routes/cue_places.h"

enum { MOST_UNSORTED_WAYPOINTS = 32 };

static bool write_memory(void *context, uint64_t offset, const void *bytes, uint32_t size)
{
    byte_list *file = context;
    if (offset > file->count)
        return false;
    if (offset + size > file->count)
        vec_resize(file, (size_t)offset + size);
    memcpy(file->items + offset, bytes, size);
    return true;
}

static bool read_memory(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    const byte_list *file = context;
    if (offset + size > file->count)
        return false;
    memcpy(buffer, file->items + offset, size);
    return true;
}

obc_route_output obc_route_output_to(byte_list *bytes)
{
    return (obc_route_output){write_memory, read_memory, bytes};
}

typedef struct {
    uint64_t key;
    size_t index;
} waypoint_rank;

static int compare_ranks(const void *first, const void *second)
{
    const waypoint_rank *a = first;
    const waypoint_rank *b = second;
    return a->key != b->key ? COMPARE(a->key, b->key) : COMPARE(a->index, b->index);
}

/* Returns the place of a position on a Z-order curve. */
static uint64_t z_order(obc_point position_udeg)
{
    const uint64_t x = (uint32_t)(position_udeg.x + OBC_HALF_TURN_UDEG);
    const uint64_t y = (uint32_t)(position_udeg.y + OBC_POLE_UDEG);
    uint64_t key = 0;
    for (uint32_t bit = 0; bit < 32; bit++)
        key |= (x >> bit & 1U) << 2 * bit | (y >> bit & 1U) << (2 * bit + 1);
    return key;
}

/* A frame asks for the waypoints near each label. So if there are many, those that lie together
 * are stored together, and a frame needs few enough blocks for the smallest cache. */
static void add_waypoints(obcr_writer *writer, const obc_course *course)
{
    VEC(waypoint_rank) order = {0};
    for (size_t i = 0; i < course->waypoints.count; i++) {
        const bool are_many = course->waypoints.count > MOST_UNSORTED_WAYPOINTS;
        vec_push(&order,
                 (waypoint_rank){are_many ? z_order(course->waypoints.items[i].at_udeg) : 0, i});
    }
    vec_sort(&order, compare_ranks);
    for (size_t i = 0; i < order.count; i++) {
        const obc_route_waypoint *from = &course->waypoints.items[order.items[i].index];
        obcr_writer_add_waypoint(writer, (obc_waypoint){from->at_udeg, from->name,
                                                        (uint32_t)strlen(from->name), from->kind});
    }
    vec_free(&order);
}

byte_list obc_route_write(const obc_course *course)
{
    byte_list file = {0};
    obcr_writer writer;
    obcr_writer_start(&writer, obc_route_output_to(&file), course->name);
    VEC(uint32_t) along_cm = {0};
    for (size_t i = 0; i < course->points.count; i++) {
        const obc_trackpoint point = course->points.items[i];
        obcr_writer_add_point(&writer, point.position_udeg, point.height_cm, point.starts_segment);
        vec_push(&along_cm, obcr_writer_length_cm(&writer));
    }
    if (writer.state == OBCR_WRITING && obcr_writer_length_cm(&writer) > 0)
        obc_course_write_cues(course, along_cm.items, &writer);
    vec_free(&along_cm);
    add_waypoints(&writer, course);
    while (obcr_writer_finish(&writer) == OBCR_WRITING) {
    }
    if (writer.state != OBCR_WRITTEN)
        vec_free(&file);
    return file;
}
