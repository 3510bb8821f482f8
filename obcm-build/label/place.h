/* Gives a level's labels their places, and each the coarsest scale at which it is clear. */
#ifndef OBCM_BUILD_LABEL_PLACE_H
#define OBCM_BUILD_LABEL_PLACE_H

#include "label/crowd.h"

/* `crowd` must be empty. */
void place_labels(label_crowd *crowd, const wish_list *list, const map_style *style, size_t lod,
                  obc_box bounds_udeg);

#endif
