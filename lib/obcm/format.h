/* The constants and limits of the OBCM format, shared by its writer and its reader.
 * docs/format.md describes the bytes. */
#ifndef OBCM_FORMAT_H
#define OBCM_FORMAT_H

#include "obc/map.h"

#define OBCM_TAG(a, b, c, d)                                                                       \
    ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

#define OBCM_MAGIC OBCM_TAG('O', 'B', 'C', 'M')
#define OBCM_VERSION 0x81

#define OBCM_MAX_FILE_BYTES (UINT64_C(1) << 40)
#define OBCM_MAX_COORDINATE_UDEG (INT32_C(1) << 30)

enum {
    OBCM_MAX_SECTIONS = 64,
    OBCM_MAX_LODS = 16,
    OBCM_MAX_LAYERS = 256,
    OBCM_MAX_WIDTH_STOPS = 512, /* of all layers together */
    OBCM_MAX_THEMES = 16,
    OBCM_MAX_GRID_SHIFT = 20,
    OBCM_MAX_BLOCK_BYTES = 4096,
    OBCM_MAX_TABLE_BYTES = 8192,
    OBCM_MAX_TREE_DEPTH = 40,
    OBCM_MAX_POINTS = 1024,
    OBCM_MAX_PLACE_BYTES = 7,
    OBCM_MAX_OFFSET_STEPS = 1 << 4 * OBCM_MAX_PLACE_BYTES, /* from a chunk's origin to a box */
    OBCM_MAX_SIDE_BITS = 25,                               /* of a feature's box */
};

/* Sizes of the fixed parts. A table's records may be longer than these. */
enum {
    OBCM_HEADER_BYTES = 16,
    OBCM_DIRECTORY_ENTRY_BYTES = 28,
    OBCM_CHECKSUM_BYTES = 4,
    OBCM_TABLE_HEADER_BYTES = 4,
    OBCM_INFO_BYTES = 20,
    OBCM_TREE_BYTES = 18,
    OBCM_LOD_BYTES = 6 + 2 * OBCM_TREE_BYTES,
    OBCM_STYLE_BYTES = 24,
    OBCM_THEME_HEADER_BYTES = OBCM_CHECKSUM_BYTES + OBCM_THEME_NAME_BYTES + 4,
    OBCM_BLOCK_SYMBOLS = 16,
    OBCM_SYMBOLS_HEADER_BYTES = OBCM_CHECKSUM_BYTES + 2 * OBCM_BLOCK_SYMBOLS,
    OBCM_GLYPH_HEADER_BYTES = 6,
    OBCM_ICON_HEADER_BYTES = 3,
    OBCM_WIDTH_STOP_BYTES = 6,
    OBCM_INDEX_HEADER_BYTES = 21,
    OBCM_INDEX_ENTRY_BYTES = 6,
    OBCM_CHUNK_HEADER_BYTES = 13,
    OBCM_RUN_HEADER_BYTES = 4,
    OBCM_POINT_COUNT_BITS = 10,
    OBCM_WIDTH_BITS = 5, /* of a field that gives the width of others */
    OBCM_FEATURE_HEAD_BITS = OBCM_POINT_COUNT_BITS + 1 + 2 * OBCM_WIDTH_BITS,
    OBCM_HEIGHT_LEVEL_BYTES = 8 + OBCM_TREE_BYTES,
    OBCM_RECORD_HEADER_BYTES = 4,
    OBCM_HEIGHT_LAYER_BYTES = 7,
    OBCM_MASK_RUN_BYTES = 6,
    OBCM_MASK_BLOCK_RUNS = 84,
    OBCM_MASK_BLOCK_BYTES = OBCM_CHECKSUM_BYTES + OBCM_MASK_BLOCK_RUNS * OBCM_MASK_RUN_BYTES,
};

typedef enum {
    OBCM_SECTION_INFO,
    OBCM_SECTION_LODS,
    OBCM_SECTION_STOPS,
    OBCM_SECTION_STYLES,
    OBCM_SECTION_THEMES,
    OBCM_SECTION_NAMES,
    OBCM_SECTION_CREDIT,
    OBCM_SECTION_MASK,
    OBCM_SECTION_RULES,
    OBCM_SECTION_HEIGHTS,
    OBCM_SECTION_TEXTS,
    OBCM_SECTION_HEIGHT_LAYERS,
    OBCM_SECTION_SYMBOLS,
    OBCM_SECTION_TREES,
    OBCM_SECTION_ROADS,
    OBCM_SECTION_PLACES,
    OBCM_SECTION_CHART,
    OBCM_SECTION_COUNT,
} obcm_section_id;

/* A layer with this caption is left out of the legend. */
#define OBCM_NOT_IN_LEGEND "-"

static const uint32_t OBCM_SECTION_TAGS[OBCM_SECTION_COUNT] = {
    OBCM_TAG('I', 'N', 'F', 'O'), OBCM_TAG('L', 'O', 'D', 'S'), OBCM_TAG('S', 'T', 'O', 'P'),
    OBCM_TAG('S', 'T', 'Y', 'L'), OBCM_TAG('T', 'H', 'E', 'M'), OBCM_TAG('N', 'A', 'M', 'E'),
    OBCM_TAG('C', 'R', 'E', 'D'), OBCM_TAG('M', 'A', 'S', 'K'), OBCM_TAG('R', 'U', 'L', 'E'),
    OBCM_TAG('H', 'G', 'H', 'T'), OBCM_TAG('T', 'E', 'X', 'T'), OBCM_TAG('H', 'L', 'A', 'Y'),
    OBCM_TAG('S', 'Y', 'M', 'B'), OBCM_TAG('T', 'R', 'E', 'E'), OBCM_TAG('R', 'O', 'A', 'D'),
    OBCM_TAG('F', 'I', 'N', 'D'), OBCM_TAG('C', 'H', 'R', 'T'),
};

/* The types of record among the layers of the heights. */
enum { OBCM_RECORD_LAYER = 1, OBCM_RECORD_TEXT };

typedef enum { OBCM_TREE_FEATURES, OBCM_TREE_LABELS, OBCM_TREE_COUNT } obcm_tree_id;

enum {
    OBCM_SECTION_SKIPPABLE = 1, /* a reader that does not know the section may ignore it */

    OBCM_STYLE_DASHED = 1,
    OBCM_STYLE_HAS_COLOR2 = 2,
    OBCM_STYLE_HAS_BRIDGE_COLOR = 4,
    OBCM_STYLE_HAS_ARROWS = 8,
    OBCM_STYLE_HAS_SHIELD = 16,
    OBCM_STYLE_IS_LABEL_ONLY = 32,
    OBCM_STYLE_MARKS_NO_DATA = 64,
    OBCM_SYMBOL_IS_ICON = 0x80, /* its first byte; a glyph's is its shift */

    OBCM_RUN_BRIDGE_INDEX =
        15,                  /* in a run's third byte: the bridge level, counted from the lowest */
    OBCM_RUN_HAS_SCALE = 16, /* a byte follows the count */
    OBCM_ENTRY_IS_INDEX = 0x8000, /* in an index entry's size */

    /* The optional parts of a feature, in the order in which they are stored. */
    OBCM_EXTRA_ALONG = 1,
    OBCM_EXTRA_RINGS = 2,
    OBCM_EXTRA_CUTS = 4,
    /* These two are only flags, with no bytes after them. */
    OBCM_EXTRA_FIRST_IS_CUT = 8,
    OBCM_EXTRA_LAST_IS_CUT = 16,
};

#endif
