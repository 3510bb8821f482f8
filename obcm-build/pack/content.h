/* What goes into a map. */
#ifndef OBCM_BUILD_PACK_CONTENT_H
#define OBCM_BUILD_PACK_CONTENT_H

#include "label/typesetter.h"
#include "terrain/terrain.h"

typedef struct {
    const map_style *style;
    const shape_list *shapes; /* shifted by whole turns of the Earth to meet the bounds */
    obc_box bounds_udeg;
    const char *attribution;
    typesetter *setter;
    uint32_t jobs;
    spill_pool *spill;
    const data_mask *mask;
    map_terrain *terrain;
} map_content;

#endif
