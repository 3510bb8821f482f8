/* Gives a level's labels their places, and each the coarsest scale at which it is clear. */
#ifndef OBCM_BUILD_LABEL_PLACE_H
#define OBCM_BUILD_LABEL_PLACE_H

#include "label/collision_index.h"

/* `collisions` must be empty. */
void place_labels(collision_index *collisions, const candidate_list *list, const map_style *style,
                  size_t lod, obc_box bounds_udeg);

#endif
