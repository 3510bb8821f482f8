/* Goes through every feature of a level. */
#ifndef OBCM_BUILD_SCAN_H
#define OBCM_BUILD_SCAN_H

#include "host/map_file.h"

typedef struct {
    uint16_t layer;
    int8_t bridge_level;
    uint32_t stored_bytes;
    const obc_geometry *geometry;
} scanned_feature;

typedef void (*feature_visitor)(void *context, const scanned_feature *feature);

/* Fails on any damage. */
bool scan_level(obc_map_file *file, uint32_t lod, feature_visitor visit, void *context,
                GError **error);

/* One name for each layer, as valid UTF-8. */
GStrv scan_layer_names(obc_map_file *file, GError **error);

#endif
