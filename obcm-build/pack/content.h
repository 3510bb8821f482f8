/* What goes into a map. */
#ifndef OBCM_BUILD_PACK_CONTENT_H
#define OBCM_BUILD_PACK_CONTENT_H

#include "host/codec/bytes.h"
#include "label/typesetter.h"
#include "terrain/terrain.h"

typedef struct map_shards map_shards;

typedef struct {
    const map_style *style;
    const shape_list *shapes; /* shifted by whole turns of the Earth to meet the bounds */
    const map_shards *shards; /* NULL unless other steps have built most of the map */
    obc_box bounds_udeg;
    const char *attribution;
    typesetter *setter;
    uint32_t jobs;
    spill_pool *spill;
    const data_mask *mask;
    map_terrain *terrain;
    /* These sections are whole sectors, or empty. Writing the map frees them. */
    byte_list roads;
    byte_list places;
    byte_list chart; /* this one may have any size */
} map_content;

#endif
