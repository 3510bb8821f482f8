/* A route from an OBCR file, or from a course in another format. That is compiled in memory, so
 * both give the same frames. */
#ifndef OBC_HOST_FILES_ROUTE_FILE_H
#define OBC_HOST_FILES_ROUTE_FILE_H

#include "host/os/message.h"
#include "host/os/vec.h"
#include "host/routes/route_content.h"
#include "obcm/route.h"

typedef struct {
    obc_route_point point;
    bool starts_segment;
} obc_track_point;

typedef VEC(obc_track_point) obc_track;

/* A reader has a cache that cannot be shared, so each thread needs its own. */
typedef struct {
    obcr_file file;
    uint8_t cache[OBCR_MIN_CACHE_BYTES];
} obc_route_reader;

typedef struct {
    char *path;
    GBytes *bytes;
    obc_route_reader reader; /* for the thread that opened the file */
    obc_track track;         /* empty until obc_route_file_load_track */
} obc_route_file;

obc_route_file *obc_route_file_open(const char *path, GError **error);

/* Opens the bytes of an OBCR route, and keeps a reference to them. `name` is for messages. */
obc_route_file *obc_route_file_from_bytes(const char *name, GBytes *bytes, GError **error);

void obc_route_file_close(obc_route_file *route);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(obc_route_file, obc_route_file_close)

static inline const obc_route *obc_route_of(const obc_route_file *route)
{
    return &route->reader.file.route;
}

/* The route must outlive the reader. */
void obc_route_reader_open(obc_route_reader *reader, const obc_route_file *route);

/* As obc_route_content_read, but damage is an error. */
bool obc_route_file_read(const obc_route_file *route, float mpp, obc_route_content *content,
                         GError **error);

/* Decodes every point, of which there is at least one. */
bool obc_route_file_load_track(obc_route_file *route, GError **error);

/* Tells whether the file starts as an OBCR route does. */
bool obc_is_route_file(const char *path);

/* A set opens each route once, however often it is named. It is a table from paths to
 * obc_route_file, and closes the routes when it is freed. */
typedef GHashTable obc_route_set;

obc_route_set *obc_route_set_new(void);
obc_route_file *obc_route_set_open(obc_route_set *routes, const char *path, GError **error);

#endif
