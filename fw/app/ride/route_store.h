/* The routes that the device has planned. They share one piece of RAM, so that they need no card
 * that can be written to. A new one is a draft until it is kept, so a plan that fails harms none.
 */
#ifndef FW_APP_RIDE_ROUTE_STORE_H
#define FW_APP_RIDE_ROUTE_STORE_H

#include "app/ride/catalog.h"
#include "obc/plan.h"

#define ROUTE_STORE_BYTES (84 << 10)

typedef enum { STORED_RIDE, STORED_DETOUR, STORED_WAY_BACK, STORED_COUNT } stored_kind;

typedef struct {
    uint8_t *bytes;
    uint32_t size;
} stored_bytes;

/* It cannot be moved. */
typedef struct {
    stored_bytes kept[STORED_COUNT];
    stored_bytes draft; /* it lies after all that are kept */
    route_slot slots[STORED_COUNT];
    uint8_t bytes[ROUTE_STORE_BYTES];
} route_store;

/* `store` must be all zero. */
void route_store_init(route_store *store);

/* Drops the last draft. */
obc_route_output route_store_begin_draft(route_store *store);
obc_storage route_store_draft(route_store *store);

/* The draft takes the place of any route of this kind. Returns NULL if it does not open. */
const obc_route *route_store_keep(route_store *store, stored_kind kind);

/* The other routes and the draft stay open, and may go on being written. */
void route_store_drop(route_store *store, stored_kind kind);

#endif
