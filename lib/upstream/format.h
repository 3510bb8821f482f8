/* This is the map format of OpenBikeComputer, versions 10 to 20, which shares only its first four
 * bytes with ours. docs/upstream.md says how much of it we read and write. */
#ifndef OBC_UPSTREAM_FORMAT_H
#define OBC_UPSTREAM_FORMAT_H

#include "base/geometry.h"

enum {
    UPSTREAM_OLDEST_VERSION = 10,
    UPSTREAM_TABLES_VERSION = 11, /* chunks have a table of offsets, and features short headers */
    UPSTREAM_UNITS_VERSION = 14,  /* offsets count units of 2^scale bytes */
    UPSTREAM_THEMES_VERSION = 19, /* adds dark styles; we read places only from here on */
    UPSTREAM_NEWEST_VERSION = 20, /* differs from 19 only in the routing graph */
};

/* These are the positions of the header's fields. */
enum {
    UPSTREAM_AT_VERSION = 4,
    UPSTREAM_AT_BOX = 5, /* latitude first */
    UPSTREAM_AT_STYLES = 21,
    UPSTREAM_AT_LOD_COUNT = 25,
    UPSTREAM_AT_LODS = 26,
    UPSTREAM_AT_MARKER = 30,
    UPSTREAM_AT_PLACES = 32,
    UPSTREAM_AT_NAVIGATION = 36,
    UPSTREAM_AT_SCALE = 40,
    UPSTREAM_AT_REGIONS = 41, /* an offset and a length each, for terrain, landmarks and peaks */
    UPSTREAM_AT_DARK_STYLES = 65,
    UPSTREAM_AT_DARK_MARKER = 69,
    UPSTREAM_HEADER_BYTES = 71,
};

enum {
    UPSTREAM_MAX_SCALE = 9,
    UPSTREAM_MAX_LODS = 16,
    UPSTREAM_MAX_STYLES = 254,
    UPSTREAM_MAX_CHUNK_BYTES = 16384,
    UPSTREAM_MAX_POINTS = 2048,
    UPSTREAM_MAX_RINGS = 32,
    UPSTREAM_STYLE_BYTES = 8,
    UPSTREAM_LOD_BYTES = 18,
    UPSTREAM_FILLER = 0xFF, /* also ends a chunk */
};

enum {
    UPSTREAM_STYLE_PRIORITY = 0x03, /* less one */
    UPSTREAM_STYLE_DASHED = 0x04,
    UPSTREAM_STYLE_HAS_COLOR2 = 0x08,
    UPSTREAM_STYLE_EXACT_WIDTH = 0x10, /* these three came after version 10 */
    UPSTREAM_STYLE_TERRAIN = 0x20,
    UPSTREAM_STYLE_TICKED = 0x40,

    UPSTREAM_FEATURE_LONG_DELTAS = 0x01,
    UPSTREAM_FEATURE_POLYGON = 0x02,
    UPSTREAM_FEATURE_HAS_HOLES = 0x04,
    UPSTREAM_FEATURE_WIDE = 0x08,
    UPSTREAM_FEATURE_RESERVED = 0xF0,
};

/* A tree's node is one of these, or the number of a chunk. */
#define UPSTREAM_EMPTY_LEAF UINT32_C(0x7FFFFFFF)
#define UPSTREAM_BRANCH UINT32_C(0x80000000) /* with the index of the first of four children */

/* The places and the routing graph, from version 19 on. */
enum {
    UPSTREAM_CATEGORIES = 12,
    UPSTREAM_CATEGORY_BYTES = 13,
    UPSTREAM_PLACE_BYTES = 64,
    UPSTREAM_PLACE_CHUNK_BYTES = 512,
    UPSTREAM_NAME_BYTES = 24,
    UPSTREAM_HOURS_BYTES = 29,
    UPSTREAM_NAVIGATION_BYTES = 40,
    UPSTREAM_NAVIGATION_CHUNK_BYTES = 512,
    UPSTREAM_PROFILE_BYTES = 56,
    UPSTREAM_CATEGORY_PEAKS = 7,
    UPSTREAM_CATEGORY_SETTLEMENTS = 9,
    UPSTREAM_NO_HEIGHT = 0x8000,
    UPSTREAM_NO_NUMBER = 0xFFFF,
};

/* Returns a quarter of the box. They are numbered north-west, north-east, south-west and
 * south-east, and neighbours share the middle line. */
static inline obc_box upstream_quarter(obc_box box, uint32_t quarter)
{
    const obc_point middle = obc_box_centre(box);
    *(quarter & 1U ? &box.min.x : &box.max.x) = middle.x;
    *(quarter & 2U ? &box.max.y : &box.min.y) = middle.y;
    return box;
}

/* A kind of place, and the OSM tag that makes one. */
typedef struct {
    uint8_t category;
    const char *key;
    const char *value;
} upstream_subtype;

#define UPSTREAM_SUBTYPE_COUNT 27

/* Subtypes are numbered from 1, so subtype 1 is at index 0. */
extern const upstream_subtype UPSTREAM_SUBTYPES[UPSTREAM_SUBTYPE_COUNT];

#endif
