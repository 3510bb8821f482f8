/* Keeps numbered items in an order that the caller decides. Inserting and removing take constant
 * time on average, and a search takes logarithmic time.
 *
 * The items are numbered from 1. The list is a ring, in which 0 stands for both ends. */
#ifndef OBCM_BUILD_GEOMETRY_SKIP_LIST_H
#define OBCM_BUILD_GEOMETRY_SKIP_LIST_H

#include <stdbool.h>

#include "host/os/vec.h"

/* Link i is item i's in the full list. About every eighth link has another above it, in a sparser
 * list. */
typedef struct {
    uint32_t item;
    uint32_t previous;
    uint32_t next;
    uint32_t above; /* 0 for none */
    uint32_t below;
} skip_link;

typedef struct {
    VEC(skip_link) links;
    uint32_t top; /* the link for the ends of the sparsest list */
} skip_list;

/* The list is empty, and has room for items up to this number. */
skip_list skip_list_new(size_t last_item);
void skip_list_clear(skip_list *list);

void skip_list_insert(skip_list *list, uint32_t previous, uint32_t item);

/* Returns the item that came before it. */
uint32_t skip_list_remove(skip_list *list, uint32_t item);

static inline uint32_t skip_list_next(const skip_list *list, uint32_t item)
{
    return list->links.items[item].next;
}

/* Returns the last item for which the test holds, or 0. It must hold for all earlier ones too. */
uint32_t skip_list_search(const skip_list *list, bool (*holds)(const void *context, uint32_t item),
                          const void *context);

#endif
