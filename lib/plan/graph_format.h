/* The constants of the road graph's section, shared by its writer and its reader. docs/format.md
 * describes the bytes. */
#ifndef OBC_PLAN_GRAPH_FORMAT_H
#define OBC_PLAN_GRAPH_FORMAT_H

#include "base/bytes.h"
#include "base/intmath.h"
#include "obcm/cache.h"
#include "plan/way.h"

enum {
    OBC_GRAPH_VERSION = 1,
    OBC_GRAPH_STEP_UDEG = 4,
    OBC_HIERARCHY_COUNT = OBC_PROFILE_SHORTEST, /* one for each profile but that */

    /* A node's id is its sector's number, and then its slot in that sector. */
    OBC_SLOT_BITS = 6,
    OBC_MAX_SECTOR_BITS = 23,
    OBC_MAX_EXITS = 15,
    OBC_MAX_INNER_POINTS = 24,
    OBC_MAX_EDGE_DM = 5000,
    OBC_MAX_CELL_NODES = 64,
    OBC_MAX_PATH_BITS = 4 * (OBC_MAX_CELL_NODES + 1),

    OBC_SECTOR_BITS = 8 * OBCM_SECTOR_BYTES,
    OBC_TABLES_FIRST_BIT = 8 * 12, /* after the checksum and the origin */
    OBC_ROW_COUNT_BITS = 9,
    OBC_MAX_FIELD_BITS = 25,
    OBC_INDEX_CHILDREN = 64,
    OBC_INDEX_BOX_BITS = 14,
    OBC_MAX_INDEX_DEPTH = 4,

    /* How many low bits each kind of Golomb code has. */
    OBC_SMALL_CODE = 2,
    OBC_COST_CODE = 8,

    /* An arc's path starts with one of these, or with this last plus its number of bits. */
    OBC_PATH_BY_MIDDLE = 0,
    OBC_PATH_SAME_MIDDLE,
    OBC_PATH_BY_EXITS,

    OBC_HEIGHT_BIAS_M = 32768, /* so a stored 0 means that there is no height */
};

#define OBC_NO_NODE UINT32_MAX

/* Where the fields of the section's first sector start. */
enum {
    OBC_GRAPH_VERSION_AT = OBCM_CHECKSUM_BYTES,
    OBC_GRAPH_INDEX_DEPTH_AT,
    OBC_GRAPH_INDEX_ROOT_AT,
    OBC_GRAPH_STREETS_AT = OBC_GRAPH_INDEX_ROOT_AT + 4,
    OBC_GRAPH_HIERARCHIES_AT = OBC_GRAPH_STREETS_AT + 8,
    OBC_GRAPH_HIERARCHY_BYTES = 5,
    OBC_GRAPH_WEIGHTS_AT =
        OBC_GRAPH_HIERARCHIES_AT + OBC_HIERARCHY_COUNT * OBC_GRAPH_HIERARCHY_BYTES,
};
_Static_assert(OBC_GRAPH_WEIGHTS_AT + OBC_PROFILE_COUNT * sizeof(obc_weights) <= OBCM_SECTOR_BYTES,
               "the weights fit the first sector");

/* Every other sector holds tables. A layout gives each table's number of columns, and then a 0. */
typedef enum {
    OBC_BASE_HEIGHT,

    OBC_NODE_X, /* The sector's own nodes come first, and then the far ends of their edges. */
    OBC_NODE_Y,
    OBC_NODE_HEIGHT,

    OBC_OWN_CORES,

    OBC_FAR_SECTOR,
    OBC_FAR_SLOT,

    OBC_CORE_SECTOR,
    OBC_CORE_SLOT,

    OBC_EDGE_START,
    OBC_EDGE_END,
    OBC_EDGE_WAY,
    OBC_EDGE_LENGTH,
    OBC_EDGE_FORWARD_EVENTS,
    OBC_EDGE_BACKWARD_EVENTS,
    OBC_EDGE_MINUTES,
    OBC_EDGE_POINTS_END,

    OBC_WAY_KIND,
    OBC_WAY_CUT_OFF,
    OBC_WAY_NAME,

    OBC_POINT_DX,
    OBC_POINT_DY,
    OBC_POINT_RISE,

    OBC_NAME_END,

    OBC_NAME_BYTE,
    OBC_MAX_COLUMNS,
} obc_street_column;

typedef enum {
    OBC_INDEX_FIRST_CHILD,
    OBC_INDEX_SHIFT,

    OBC_BOX_WEST,
    OBC_BOX_SOUTH,
    OBC_BOX_EAST,
    OBC_BOX_NORTH,
} obc_index_column;

typedef enum { OBC_RECORD_FIRST_BIT } obc_hierarchy_column;

static const uint8_t OBC_STREET_LAYOUT[] = {1, 3, 1, 2, 2, 8, 3, 3, 1, 1, 0};
static const uint8_t OBC_INDEX_LAYOUT[] = {2, 4, 0};
static const uint8_t OBC_HIERARCHY_LAYOUT[] = {1, 0};

/* The two ends of a route. */
typedef enum { OBC_START, OBC_GOAL, OBC_END_COUNT } obc_route_end;

/* An edge has this bit if the profile's large networks cannot be reached from it, for a start, or
 * cannot reach it, for a goal. The profile that is most often cut off has the lowest bits. */
static inline uint32_t obc_cut_off_bit(obc_profile profile, obc_route_end end)
{
    return 1U << (2 * ((profile + 1U) % OBC_PROFILE_COUNT) + end);
}

static inline uint32_t obc_way_pack(const obc_way *way)
{
    return way->passage[OBC_FORWARD] | (uint32_t)way->passage[OBC_BACKWARD] << 2 |
           (uint32_t)way->way_class << 4 | (uint32_t)way->going << 8 |
           (uint32_t)way->traffic << 11 | (uint32_t)way->is_cycle_route << 13 |
           (uint32_t)way->is_roundabout << 14;
}

static inline obc_way obc_way_unpack(uint32_t kind)
{
    return (obc_way){{kind & 3U, kind >> 2 & 3U},
                     kind >> 4 & 15U,
                     kind >> 8 & 7U,
                     kind >> 11 & 3U,
                     kind >> 13 & 1U,
                     kind >> 14 & 1U};
}

/* Adds a step of an edge to its ascents. The heights are as stored. */
static inline void obc_add_rise(obc_edge_traits *edge, uint16_t from, uint16_t to)
{
    if (from != 0 && to != 0) {
        uint16_t *ascent_m = &edge->ascent_m[to > from ? OBC_FORWARD : OBC_BACKWARD];
        *ascent_m = (uint16_t)(*ascent_m + (to > from ? to - from : from - to));
    }
}

/* An arc's second cost is stored as its change from the first, in a code with this many low bits.
 */
static inline uint32_t obc_change_code(uint32_t first_cost)
{
    return (uint32_t)obc_clamp(obc_bit_length(first_cost) - 6, 0, 16);
}

/* A path names each exit that it takes in this many bits. A core node always takes one, so that a
 * path which ends there can be told from one that goes on. */
static inline uint32_t obc_choice_bits(uint32_t choice_count, bool is_core)
{
    const uint32_t bits = choice_count > 1 ? 32 - (uint32_t)__builtin_clz(choice_count - 1) : 0;
    return bits > 0 ? bits : is_core;
}

#endif
