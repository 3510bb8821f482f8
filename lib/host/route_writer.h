/* Compiles a GPX into an OBCR route. */
#ifndef OBC_HOST_ROUTE_WRITER_H
#define OBC_HOST_ROUTE_WRITER_H

#include "host/gpx.h"

#define OBC_MAX_ROUTE_KM 40000

/* `name` is for messages. */
GBytes *obc_route_compile(const obc_gpx *gpx, const char *name, GError **error);

#endif
