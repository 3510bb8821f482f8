/* Tells a file's format from its first bytes. */
#ifndef OBCM_BUILD_SNIFF_H
#define OBCM_BUILD_SNIFF_H

#include "host/os/stream.h"

typedef enum {
    FORMAT_OSM_XML,
    FORMAT_OSM_PBF,
    FORMAT_SHAPEFILE,
    FORMAT_ZIP,
    FORMAT_COURSE,
    FORMAT_CELL,    /* told by its name, as S-57 asks */
    FORMAT_GEOJSON, /* GDAL reads those from here on; the first two may also be routes */
    FORMAT_KML,
    FORMAT_GEOPACKAGE,
    FORMAT_FLATGEOBUF,
    FORMAT_CSV,
} input_format;

/* Any other format is refused, with a message that says what the file is and what to do. */
bool sniff_format(const obc_stream *stream, input_format *format, GError **error);

/* Returns all of the stream's content. A plain file is mapped, and a KMZ gives its KML. */
GBytes *sniff_content(obc_stream *stream, GError **error);

#endif
