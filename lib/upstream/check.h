/* What upstream's reader checks on opening version 19, where drawing does not need it. */
#ifndef OBC_UPSTREAM_CHECK_H
#define OBC_UPSTREAM_CHECK_H

#include "upstream/map.h"

/* Returns the name of the part that fails, or NULL. Places are checked as they are visited. */
const char *upstream_find_fault(upstream_map *map);

#endif
