/* An open OBCR route, streamed through a cache of its own. */
#ifndef OBCM_ROUTE_H
#define OBCM_ROUTE_H

#include "obcm/directory.h"
#include "obcm/route_format.h"
#include "scene/route.h"

#define OBCR_MIN_CACHE_BYTES OBCM_MAX_BLOCK_BYTES

typedef struct {
    float min_mpp; /* it is exact enough from this scale on */
    obcm_block root;
} obcr_level;

/* About 3.5 KiB. Like a map, it must not be moved while open, and there is nothing to close. */
typedef struct {
    obc_route route; /* hand this to an overlay or a follower */
    obcm_cache cache;
    obcm_header header;
    obcm_block waypoints;             /* the root; of size 0 if there are none */
    obcr_level levels[OBCR_MAX_LODS]; /* finest first */
    uint32_t level_count;
} obcr_file;

/* As obcm_open, with a cache of at least OBCR_MIN_CACHE_BYTES. */
obc_status obcr_open(obcr_file *file, obcm_storage storage, void *cache_memory,
                     uint32_t cache_bytes);

#endif
