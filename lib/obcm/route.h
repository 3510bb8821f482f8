/* An open OBCR route, streamed through a cache of its own. */
#ifndef OBCM_ROUTE_H
#define OBCM_ROUTE_H

#include "obcm/directory.h"
#include "obcm/route_format.h"
#include "scene/route.h"

typedef struct {
    float min_mpp; /* it is exact enough from this scale on */
    obcm_block root;
} obcr_level;

struct obcr_file {
    obc_route route; /* hand this to an overlay or a follower */
    obcm_cache cache;
    obcm_header header;
    /* These are roots, of size 0 if the route has none of the kind. */
    obcm_block waypoints;
    obcm_block heights;
    obcm_block cues;
    obcr_level levels[OBCR_MAX_LODS]; /* finest first */
    uint32_t level_count;
    uint32_t ascent_m; /* as stored */
    bool is_reversed;
    char name[OBCR_MAX_NAME_BYTES + 1];
};

_Static_assert(sizeof(obcr_file) + 8 <= OBCR_FILE_BYTES, "a route outgrew its memory");
_Static_assert(OBCR_MIN_CACHE_BYTES >= OBCM_MAX_BLOCK_BYTES, "any block fits the cache");

#endif
