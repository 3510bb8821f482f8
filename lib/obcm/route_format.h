/* The constants of the OBCR format, which shares OBCM's container. docs/format.md describes it. */
#ifndef OBCM_ROUTE_FORMAT_H
#define OBCM_ROUTE_FORMAT_H

#include "obcm/format.h"

#define OBCR_MAGIC OBCM_TAG('O', 'B', 'C', 'R')
#define OBCR_VERSION 0x81 /* it moves independently of the map's */

typedef enum {
    OBCR_SECTION_INFO,
    OBCR_SECTION_LODS,
    OBCR_SECTION_TREES,
    OBCR_SECTION_COUNT
} obcr_section_id;

static const uint32_t OBCR_SECTION_TAGS[OBCR_SECTION_COUNT] = {
    OBCM_TAG('I', 'N', 'F', 'O'), OBCM_TAG('L', 'O', 'D', 'S'), OBCM_TAG('T', 'R', 'E', 'E')};

enum {
    OBCR_MAX_LODS = 16,
    OBCR_MAX_TREE_DEPTH = 8,
    OBCR_MAX_NAME_BYTES = 63,
    OBCR_MAX_HEIGHT_CM = 10000000, /* above or below the sea */

    OBCR_LINK_BYTES = 6, /* a block's offset and size */
    OBCR_INFO_BYTES = 20 + OBCR_LINK_BYTES,
    OBCR_NAME_AT = OBCR_INFO_BYTES + 4 + 2 * OBCR_LINK_BYTES,
    OBCR_GUIDED_INFO_BYTES = OBCR_NAME_AT + OBCR_MAX_NAME_BYTES, /* with heights, cues and a name */
    OBCR_LOD_BYTES = 4 + OBCR_LINK_BYTES,
    OBCR_BLOCK_HEADER_BYTES = 5,
    OBCR_INDEX_ENTRY_BYTES = 24 + OBCR_LINK_BYTES,
    OBCR_WAYPOINT_HEADER_BYTES = 9,
    OBCR_CUE_HEADER_BYTES = 7,
    OBCR_TURN_BITS = 5, /* the rest of that byte says how the way is travelled */
};

/* The byte after a block's checksum. */
typedef enum {
    OBCR_BLOCK_INDEX,
    OBCR_BLOCK_FIRST_STRETCH, /* of a segment */
    OBCR_BLOCK_STRETCH,
    OBCR_BLOCK_WAYPOINTS,
    OBCR_BLOCK_HEIGHTS,
    OBCR_BLOCK_CUES,
} obcr_block_type;

#endif
