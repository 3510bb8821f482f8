/* What worker.js needs besides sim/sim.h: files that stay in the browser, and compiling a GPX. */
#include "host/codec/position.h"
#include "host/routes/false_points.h"
#include "host/routes/waypoint_kind.h"
#include "sim/sim.h"

/* JavaScript is their only caller, and reads no header. */
#pragma clang diagnostic ignored "-Wmissing-prototypes"
#define EXPORTED(name) __attribute__((export_name(#name)))

/* A double holds any offset exactly, and is JavaScript's own kind of number. */
__attribute__((import_name("read_file"))) bool read_file(uint32_t file, double offset, void *buffer,
                                                         uint32_t size);

static char name[256];
static obc_course course;
static byte_list compiled;

void obc_out_of_memory(void)
{
    __builtin_trap();
}

static bool read_slice(void *file, uint64_t offset, void *buffer, uint32_t size)
{
    return read_file((uint32_t)(uintptr_t)file, (double)offset, buffer, size);
}

/* Where the next name goes, of a file or a waypoint. */
EXPORTED(name_buffer) char *name_buffer(void)
{
    return name;
}

/* `file` is any number, by which read_file is to know it. */
EXPORTED(insert) obc_status insert(bool is_map, void *file, double size_bytes)
{
    return (is_map ? sim_insert_map
                   : sim_insert_route)((obc_storage){read_slice, file, (uint64_t)size_bytes}, name);
}

/* A height that is not a number is none. */
EXPORTED(add_point) void add_point(double lon, double lat, double height_m, bool starts_segment)
{
    obc_course_add_point(&course.points,
                         (obc_trackpoint){obc_position_from_degrees(lon, lat),
                                          obc_height_from_metres(height_m), starts_segment});
}

/* The name's buffer holds the waypoint's name. */
EXPORTED(add_waypoint) void add_waypoint(double lon, double lat)
{
    vec_push(&course.waypoints, (obc_course_waypoint){obc_position_from_degrees(lon, lat),
                                                      strdup(name), OBC_WAYPOINT_PLAIN});
    if (!vec_last(&course.waypoints).name)
        obc_out_of_memory();
}

/* The name's buffer holds an element of the last waypoint: its name, a zero byte, and its text. */
EXPORTED(describe_waypoint) void describe_waypoint(void)
{
    obc_course_waypoint *waypoint = &vec_last(&course.waypoints);
    waypoint->kind = obc_waypoint_kind_with(waypoint->kind, name, name + strlen(name) + 1);
}

/* Uses up the points. Returns the route's size, or 0 if it is too long. */
EXPORTED(compile_route) size_t compile_route(void)
{
    vec_free(&compiled);
    obc_course_drop_false_points(&course, free);
    compiled = obc_route_write(&course);
    vec_free(&course.points);
    for (size_t i = 0; i < course.waypoints.count; i++)
        free(course.waypoints.items[i].name);
    vec_free(&course.waypoints);
    return compiled.count;
}

EXPORTED(compiled_route) const uint8_t *compiled_route(void)
{
    return compiled.items;
}
