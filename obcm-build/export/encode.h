/* One line or area as upstream's features. */
#ifndef OBCM_BUILD_EXPORT_ENCODE_H
#define OBCM_BUILD_EXPORT_ENCODE_H

#include "geometry/paths.h"
#include "host/codec/bytes.h"

/* Appends a feature for each line, or for each shell with its holes, and returns how many. With
 * -1 the format cannot hold it, and it has to be cut smaller. */
int32_t upstream_encode(paths geometry, bool is_area, uint8_t style_id, obc_point leaf_corner,
                        byte_list *out);

#endif
