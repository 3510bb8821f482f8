/* Encodes one line or area as upstream's features. */
#ifndef OBCM_BUILD_EXPORT_ENCODE_H
#define OBCM_BUILD_EXPORT_ENCODE_H

#include "geometry/paths.h"
#include "host/codec/bytes.h"

/* Appends a feature for each line, or for each shell with its holes, and returns their number.
 * Returns -1 if the geometry is too large for the format, and has to be cut smaller. */
int32_t upstream_encode(paths geometry, bool is_area, uint8_t style_id, obc_point leaf_corner,
                        byte_list *out);

#endif
