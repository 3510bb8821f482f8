/* The readers of OSM files. Each reports its progress within the current stage. */
#ifndef OBCM_BUILD_OSM_READ_H
#define OBCM_BUILD_OSM_READ_H

#include "host/os/stream.h"
#include "input/osm_data.h"

#define OSM_HISTORY_ADVICE                                                                         \
    "this is a history file, with past versions of objects; make a snapshot of it with osmium "    \
    "time-filter"

bool osm_read_xml(obc_stream *stream, osm_sink *sink, GError **error);
bool osm_read_pbf(obc_stream *stream, osm_sink *sink, uint32_t jobs, GError **error);

#endif
