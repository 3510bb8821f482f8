/* An OBCM map as a scene. */
#ifndef OBCM_ADAPTER_H
#define OBCM_ADAPTER_H

#include "obcm/map.h"

/* Points the map's scene at its tables and at the functions that read its trees. */
void obcm_connect_scene(obcm_map *map);

#endif
