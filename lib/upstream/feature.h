/* Reads the features in one of upstream's chunks. They have no stored box or length, so skipping
 * one means going through its points. */
#ifndef OBC_UPSTREAM_FEATURE_H
#define OBC_UPSTREAM_FEATURE_H

#include "upstream/map.h"

typedef struct {
    uint8_t style_id;
    bool is_area;
    obc_box box_udeg;
    uint32_t point_count; /* without any that only closes a ring */
    uint32_t ring_count;
    uint32_t stored_bytes;
} upstream_feature;

bool upstream_chunk_has_more(const upstream_map *map);

/* Reads the feature at the chunk's `next`, without moving on. The geometry may be NULL, and gets as
 * many points as it has room for. Returns false if the feature is malformed, in which case the rest
 * of the chunk cannot be read either. */
bool upstream_feature_read(const upstream_map *map, upstream_feature *feature,
                           obc_geometry *geometry);

#endif
