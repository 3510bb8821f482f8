/* Decodes the leaves of a route's trees. */
#ifndef OBCM_ROUTE_LEAF_H
#define OBCM_ROUTE_LEAF_H

#include "scene/route.h"

/* The state of a walk through a route from its end. `reversal` is NULL for one from its start. */
typedef struct {
    uint32_t length_cm;
    bool can_join; /* the stretch that was last reported did not end its segment */
    uint32_t joint_cm;
} obcr_reversal;

/* Reports all that the block holds to the query's callback for its type, if it has one. The block
 * has at least OBCR_BLOCK_HEADER_BYTES. */
obc_status obcr_visit_leaf(const uint8_t *block, uint32_t size, const obc_route_query *query,
                           obcr_reversal *reversal);

#endif
