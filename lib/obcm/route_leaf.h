/* Decodes the leaves of a route's trees. */
#ifndef OBCM_ROUTE_LEAF_H
#define OBCM_ROUTE_LEAF_H

#include "scene/route.h"

/* Reports all that the block holds to the query's callback for its type, if it has one. The block
 * has at least OBCR_BLOCK_HEADER_BYTES. */
obc_status obcr_visit_leaf(const uint8_t *block, uint32_t size, const obc_route_query *query);

#endif
