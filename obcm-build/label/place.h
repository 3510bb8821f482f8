/* Gives a level's labels their places, and each the coarsest scale at which it is clear. */
#ifndef OBCM_BUILD_LABEL_PLACE_H
#define OBCM_BUILD_LABEL_PLACE_H

#include "label/collision_index.h"

void place_choose_steps(collision_index *collisions, const map_style *style, size_t lod,
                        obc_box bounds_udeg);

/* `collisions` must be empty. Only labels whose centres lie in `share_udeg` are placed. */
void place_labels(collision_index *collisions, const candidate_list *list, const map_style *style,
                  size_t lod, obc_box bounds_udeg, obc_box share_udeg);

#endif
