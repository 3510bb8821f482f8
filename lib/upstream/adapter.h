/* Presents one of upstream's maps as a scene, and reads the parts that a scene does not have. */
#ifndef OBC_UPSTREAM_ADAPTER_H
#define OBC_UPSTREAM_ADAPTER_H

#include "upstream/feature.h"

/* Returns OBC_ERR_VERSION unless the map is of version 10 to 20. While the scene reports a
 * candidate, upstream_feature_read gives that feature as it is stored. */
obc_status upstream_open(upstream_map *map, obc_storage storage);

/* Versions before 19 have no places that we can read. `found` may be NULL. */
typedef void (*upstream_place_visitor)(void *context, const obc_place *place);
void upstream_visit_places(upstream_map *map, upstream_place_visitor found, void *context,
                           obc_faults *faults);

/* Makes the checks of upstream's reader that drawing skips, and names any part that fails. */
const char *upstream_find_fault(upstream_map *map);

#endif
