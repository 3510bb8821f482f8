/* Finds places on a map: by name, nearest of a kind, or ahead along a route. The work comes in
 * short steps. To cancel a search, stop calling the step, or start another. */
#ifndef OBC_FIND_H
#define OBC_FIND_H

#include "obc/ride.h"

OBC_BEGIN_C

#define OBC_FINDER_BYTES (4 << 10)
#define OBC_MAX_FOUND 50
#define OBC_FOUND_NAME_BYTES 127
#define OBC_MAX_CORRIDOR_M 20000

typedef struct obc_finder obc_finder;

/* Needs OBC_FINDER_BYTES. More memory lets a hard search go on for longer; see OBC_FIND_PARTIAL. */
obc_finder *obc_finder_in(void *memory, size_t size_bytes);

/* Maps store these numbers, so a new kind goes at the end. */
typedef enum {
    OBC_FIND_PLACE, /* anything else with a name; this kind and streets are found only by name */
    OBC_FIND_STREET,
    OBC_FIND_CITY,
    OBC_FIND_TOWN,
    OBC_FIND_VILLAGE,
    OBC_FIND_HAMLET,
    OBC_FIND_DISTRICT,
    OBC_FIND_WATER,
    OBC_FIND_TOILET,
    OBC_FIND_FOOD,
    OBC_FIND_SHOP, /* groceries */
    OBC_FIND_SHELTER,
    OBC_FIND_BIKE, /* a bicycle shop or a repair stand */
    OBC_FIND_LODGING,
    OBC_FIND_CAMP,
    OBC_FIND_FUEL,
    OBC_FIND_STATION,
    OBC_FIND_MEDICAL, /* a pharmacy or a hospital */
    OBC_FIND_PASS,
    OBC_FIND_SUMMIT,
    OBC_FIND_STOP, /* of a bus or a tram */
} obc_find_kind;

#define OBC_FIND_BIT(kind) (UINT32_C(1) << (kind))

/* One word in static storage, such as "water", or NULL if there is no such kind. */
const char *obc_find_kind_name(obc_find_kind kind);

typedef struct {
    char name[OBC_FOUND_NAME_BYTES + 1]; /* UTF-8; empty if it has none */
    obc_find_kind kind;   /* what it mainly is: a search for water can give a camp with a tap */
    obc_point at_udeg;    /* with a longitude within +-180 degrees */
    uint32_t distance_cm; /* from the request's position, or off its route; else 0 */
    uint32_t along_cm;    /* where the route passes it, counted from the route's start */
} obc_found;

/* Start from all zero. The text, the route and the results must last until the search ends. */
typedef struct {
    const char *text; /* UTF-8 as it was typed, or NULL to search by kind alone */
    uint32_t kinds;   /* a union of OBC_FIND_BIT; with a text, 0 stands for all */

    /* A search by kind alone needs either a position or a route. */
    bool has_position;
    obc_point position_udeg;
    const obc_route *route; /* results are then those after `from_cm`, in the route's order */
    uint32_t from_cm;
    uint32_t corridor_m; /* how far off the route they may lie; at most OBC_MAX_CORRIDOR_M */

    obc_found *results; /* best first */
    uint32_t capacity;  /* 1 to OBC_MAX_FOUND; fewer results take fewer reads */
} obc_find_request;

typedef enum {
    OBC_FIND_WORKING,
    OBC_FIND_DONE,
    OBC_FIND_PARTIAL, /* it reached its limit of reads, so there may be better matches */
    OBC_FIND_BAD_REQUEST,
    OBC_FIND_NO_INDEX,    /* the map was built without one */
    OBC_FIND_DAMAGED,     /* a block of the map or of the route is damaged */
    OBC_FIND_READ_FAILED, /* the same request may succeed later */
} obc_find_state;

/* A short phrase in static storage, such as "the map has no index of places". */
const char *obc_find_state_text(obc_find_state state);

/* Drops any search that is under way, and starts this one. It reads nothing yet. The steps read
 * through the map's cache, so a search for one more letter finds most of its sectors there. */
void obc_find_start(obc_finder *finder, obcm_map *map, const obc_find_request *request);

/* Does a little more of the work. Once the search has ended, it keeps returning how it did. */
obc_find_state obc_find_step(obc_finder *finder);

/* How many of the request's results are filled so far. After a failure it is 0. */
uint32_t obc_find_count(const obc_finder *finder);

OBC_END_C

#endif
