/* What worker.js needs besides sim/sim.h: files that stay in the browser, and compiling a GPX. */
#include "host/codec/false_points.h"
#include "host/codec/position.h"
#include "host/codec/waypoint_kind.h"
#include "sim/sim.h"

/* JavaScript is their only caller, and reads no header. */
#pragma clang diagnostic ignored "-Wmissing-prototypes"
#define EXPORTED(name) __attribute__((export_name(#name)))

/* A double holds any offset exactly, and is JavaScript's own kind of number. */
__attribute__((import_name("read_file"))) bool read_file(uint32_t file, double offset, void *buffer,
                                                         uint32_t size);

static char name[256];
static obc_gpx gpx;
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
    obc_gpx_add_point(&gpx.points,
                      (obc_gpx_point){obc_position_from_degrees(lon, lat),
                                      obc_height_from_metres(height_m), starts_segment});
}

/* The name's buffer holds the waypoint's name. */
EXPORTED(add_waypoint) void add_waypoint(double lon, double lat)
{
    vec_push(&gpx.waypoints, (obc_gpx_waypoint){obc_position_from_degrees(lon, lat), strdup(name),
                                                OBC_WAYPOINT_PLAIN});
    if (!vec_last(&gpx.waypoints).name)
        obc_out_of_memory();
}

/* The name's buffer holds an element of the last waypoint: its name, a zero byte, and its text. */
EXPORTED(describe_waypoint) void describe_waypoint(void)
{
    obc_gpx_waypoint *waypoint = &vec_last(&gpx.waypoints);
    waypoint->kind = obc_waypoint_kind_with(waypoint->kind, name, name + strlen(name) + 1);
}

/* Uses up the points. Returns the route's size, or 0 if it is too long. */
EXPORTED(compile_route) size_t compile_route(void)
{
    vec_free(&compiled);
    obc_gpx_drop_false_points(&gpx, free);
    compiled = obc_route_write(&gpx);
    vec_free(&gpx.points);
    for (size_t i = 0; i < gpx.waypoints.count; i++)
        free(gpx.waypoints.items[i].name);
    vec_free(&gpx.waypoints);
    return compiled.count;
}

EXPORTED(compiled_route) const uint8_t *compiled_route(void)
{
    return compiled.items;
}
