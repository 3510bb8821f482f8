/* Goes through every feature of a level. */
#ifndef OBCM_BUILD_SCAN_H
#define OBCM_BUILD_SCAN_H

#include "host/files/map_file.h"
#include "upstream/places.h"

typedef struct {
    uint16_t layer;
    int8_t bridge_level;
    uint8_t coarsest;
    uint32_t stored_bytes;
    const obc_geometry *geometry;
} scanned_feature;

typedef void (*feature_visitor)(void *context, const scanned_feature *feature);

/* Fails on any damage. */
bool scan_level(obc_map_file *file, uint32_t lod, feature_visitor visit, void *context,
                GError **error);

/* What the label points to lasts only for the call. */
typedef void (*label_visitor)(void *context, const obc_label *label);

/* Also reads every symbol that they use. */
bool scan_labels(obc_map_file *file, uint32_t lod, label_visitor visit, void *context,
                 GError **error);

/* Upstream's places, which belong to no level. Ours are labels. */
bool scan_places(obc_map_file *file, upstream_place_visitor visit, void *context, GError **error);

#endif
