/* The constants of a map's chart section, shared by its writer and its reader. docs/format.md
 * describes the bytes. */
#ifndef OBC_CHART_FORMAT_H
#define OBC_CHART_FORMAT_H

#include <stdint.h>

enum {
    OBC_CHART_VERSION = 1,
    OBC_CHART_HEAD_BYTES = 8, /* a checksum, and the size of the table that it covers */
    OBC_CHART_MAX_LEVELS = 8,
    OBC_CHART_GLYPHS = 256, /* S-57's names are in Latin-1 */
};

/* What lies under a position is the least depth of its depth area in centimetres, or one of these.
 */
enum { OBC_ON_UNKNOWN_GROUND = -100000, OBC_ON_LAND = -100001 };

/* The builder adds objects of this class for the edges between depth areas. DRVAL1 is the least
 * depth on the shallower side, and DRVAL2 that on the deeper. Along the rim of a cell, they are
 * equal. */
#define OBC_DEPTH_EDGE_CLASS "$EDGE"

/* A pixel counts as 0.28 mm, as on map servers. */
#define OBC_METRES_PER_SCREEN_PX 0.00028

#endif
