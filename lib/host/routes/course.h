/* A course is what a route's file holds, whatever its format: a line, waypoints, cues and a name.
 * The web page reads and compiles courses too, so that code uses no GLib. */
#ifndef OBC_HOST_ROUTES_COURSE_H
#define OBC_HOST_ROUTES_COURSE_H

#include "host/codec/bytes.h"
#include "obcm/route_writer.h"

#define OBC_NAME_BYTES_IN_COURSE (OBCR_MAX_NAME_BYTES + 1)

typedef struct {
    obc_point position_udeg; /* longitudes run on past 180 degrees instead of jumping */
    int32_t height_cm;       /* or OBCM_NO_HEIGHT */
    bool starts_segment;     /* it is not joined to the point before */
} obc_trackpoint;

/* A line never has the same point twice in a row. */
typedef VEC(obc_trackpoint) obc_course_line;

/* Where a recording was at one time, in seconds since 1970. */
typedef struct {
    uint32_t time_s;
    obc_trackpoint point;
} obc_timed_point;

/* Files give a cue as a place, and its distance is found when the course is compiled. */
typedef struct {
    obc_cue cue;
    obc_point at_udeg;
    uint32_t time_s; /* tells which time the line passes there; 0 if the file does not say */
} obc_course_cue;

/* All zero is an empty one. */
typedef struct {
    char name[OBC_NAME_BYTES_IN_COURSE];
    obc_course_line points;
    VEC(obc_timed_point) times; /* of those points that have one, repeats included, in order */
    VEC(obc_route_waypoint) waypoints;
    VEC(obc_course_cue) cues; /* in the file's order */
} obc_course;

/* Adds the point, unless it repeats the one before. Returns whether it did. */
bool obc_course_add_point(obc_course_line *line, obc_trackpoint point);

/* Adds a point to the course's own line, and notes its time unless that is 0. */
void obc_course_add_timed_point(obc_course *course, obc_trackpoint point, uint32_t time_s);

/* Copies a name as one line, without space round it, and cuts it between two characters. */
void obc_course_set_name(char name[OBC_NAME_BYTES_IN_COURSE], const char *text, size_t size);

/* Ends reading. It drops the false points and returns their number. If there are only waypoints, it
 * makes each a segment of the line. A course that still has no point is no route. */
size_t obc_course_finish(obc_course *course);

void obc_course_clear(obc_course *course);

/* Returns an output for the route writer that grows as it is written to. */
obc_route_output obc_route_output_to(byte_list *bytes);

/* The result is empty if the route is too long, or goes more than once round the Earth. */
byte_list obc_route_write(const obc_course *course);

#endif
