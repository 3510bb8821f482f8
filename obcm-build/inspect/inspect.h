/* These are the commands that look into a finished map. */
#ifndef OBCM_BUILD_INSPECT_H
#define OBCM_BUILD_INSPECT_H

#include <stdio.h>

#include "host/files/map_file.h"

bool inspect_info(obc_map_file *file, bool as_json, FILE *out, GError **error);

/* Verifies every byte, and that every feature can be decoded. */
bool inspect_check(obc_map_file *file, FILE *out, GError **error);

/* Lists the stretches of a route that the map does not cover, and fails if there are any. */
bool inspect_route(obc_map_file *file, const char *route_path, FILE *out, GError **error);

/* A negative `lod` means the finest level. */
bool inspect_dump(obc_map_file *file, int64_t lod, FILE *out, GError **error);

/* Visits every label of a level and reads its symbols. `visit` may be NULL. */
typedef void (*label_visitor)(void *context, const obc_label *label);
bool scan_labels(obc_map_file *file, uint32_t lod, label_visitor visit, void *context,
                 GError **error);

#endif
