/* Reads the contents of a PBF file's unpacked blocks. Each function returns NULL, or a string
 * literal that says what is wrong. */
#ifndef OBCM_BUILD_PBF_BLOCK_H
#define OBCM_BUILD_PBF_BLOCK_H

#include "osm/osm_data.h"

#define PBF_DAMAGED "the data is damaged, or has arrays that are not packed; download it again"

const char *pbf_read_header(const uint8_t *bytes, size_t size, osm_sink *sink);
const char *pbf_read_objects(const uint8_t *bytes, size_t size, osm_sink *sink);

#endif
