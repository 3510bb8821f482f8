/* Reads GPX 1.0 and 1.1. */
#ifndef OBC_HOST_CODEC_GPX_H
#define OBC_HOST_CODEC_GPX_H

#include "host/codec/route_builder.h"
#include "host/os/stream.h"

bool obc_gpx_read(obc_gpx *gpx, obc_stream *stream, GError **error);

/* Returns the bytes of an OBCR file. `name` is for messages. */
GBytes *obc_route_compile(const obc_gpx *gpx, const char *name, GError **error);

void obc_gpx_clear(obc_gpx *gpx);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(obc_gpx, obc_gpx_clear)

#endif
