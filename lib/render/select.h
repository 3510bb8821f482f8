/* Chooses the stubs that fit the frame's budget.
 *
 * Whatever order they arrive in, the result is as if they had been sorted by rank and admitted
 * until the first that did not fit. Stubs of equal rank stay or go together. */
#ifndef OBC_RENDER_SELECT_H
#define OBC_RENDER_SELECT_H

#include "render/store.h"

#define OBC_NO_CUTOFF UINT32_MAX

typedef struct {
    obc_store *store;
    uint32_t cutoff; /* the lowest rank that was turned away */
} obc_selector;

/* Empties the store. */
void obc_select_begin(obc_selector *selector, obc_store *store);

void obc_select_offer(obc_selector *selector, const obc_slot *stub);

/* Leaves the winners in an order that is cheap to decode. */
void obc_select_end(const obc_selector *selector);

#endif
