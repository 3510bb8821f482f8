/* Divides the ground into shards that have about as many nodes each. */
#ifndef OBCM_BUILD_SHARDS_LAYOUT_H
#define OBCM_BUILD_SHARDS_LAYOUT_H

#include "geometry/paths.h"
#include "shards/plan.h"

/* Fills the plan's centre and shards. This moves and reorders the sample of nodes. */
void layout_shards(build_plan *plan, const map_style *style, point_list *sample);

#endif
