/* What goes into a map. */
#ifndef OBCM_BUILD_PACK_CONTENT_H
#define OBCM_BUILD_PACK_CONTENT_H

#include "geometry/shape.h"
#include "label/typesetter.h"

typedef struct {
    const map_style *style;
    const shape_list *shapes; /* shifted by whole turns of the Earth to meet the bounds */
    obc_box bounds_udeg;
    const char *attribution;
    typesetter *setter;
    uint32_t jobs;
    spill_pool *spill;
} map_content;

#endif
