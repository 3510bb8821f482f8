/* Reads a course from a file in any of the formats, with GLib's errors. */
#ifndef OBC_HOST_ROUTES_COURSE_FILE_H
#define OBC_HOST_ROUTES_COURSE_FILE_H

#include "host/os/stream.h"
#include "host/routes/course.h"

#define OBC_COURSE_FORMATS "GPX, FIT, TCX, KML, KMZ or GeoJSON"

/* The format is told by the file's first bytes. The course then has at least one point. */
bool obc_course_read(obc_course *course, obc_stream *stream, GError **error);

/* Tells whether a file's name ends as those of these formats do. */
bool obc_is_course_name(const char *path);

/* Tells whether a file is a zip with routes in it, and with no shapefile. */
bool obc_is_course_zip(const char *path);

/* Returns the one route's file that a zip or a KMZ holds. */
GBytes *obc_course_unzip(obc_stream *stream, GError **error);

/* Returns the bytes of an OBCR file. `name` is for messages. */
GBytes *obc_route_compile(const obc_course *course, const char *name, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(obc_course, obc_course_clear)

#endif
