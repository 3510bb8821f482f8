/* An upstream map as a scene. */
#ifndef OBC_UPSTREAM_ADAPTER_H
#define OBC_UPSTREAM_ADAPTER_H

#include "upstream/feature.h"

void upstream_connect_scene(upstream_map *map);

/* The candidate that is being reported, as it is stored. */
upstream_feature upstream_current_feature(const upstream_map *map);

#endif
