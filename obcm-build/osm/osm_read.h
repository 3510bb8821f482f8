/* The readers of OSM files. Each reports its progress within the current stage. */
#ifndef OBCM_BUILD_OSM_READ_H
#define OBCM_BUILD_OSM_READ_H

#include "host/os/stream.h"
#include "osm/osm_data.h"

#define OSM_HISTORY_ADVICE                                                                         \
    "this is a history file, with past versions of objects; make a snapshot of it with osmium "    \
    "time-filter"

bool osm_read_xml(obc_stream *stream, osm_sink *sink, GError **error);
bool osm_read_pbf(obc_stream *stream, osm_sink *sink, uint32_t jobs, GError **error);

typedef VEC(uint64_t) offset_list;

/* Lists where each block of a PBF file starts, and then where the file ends. A file that cannot be
 * read in this way, such as one inside a gzip, gives an empty list. */
void pbf_list_blocks(const char *path, offset_list *starts);

#endif
