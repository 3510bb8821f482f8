/* Finds the points at which paths meet or part. Simplifying leaves those in place, so that roads
 * stay connected and neighbouring areas keep one edge. Lines meet only lines, and areas only
 * areas. */
#ifndef OBCM_BUILD_LEVELS_JUNCTIONS_H
#define OBCM_BUILD_LEVELS_JUNCTIONS_H

#include <stdatomic.h>

#include "levels/generalise.h"

enum { JUNCTION_BLOCK_ITEMS = 256 };

/* There is a bit for each point of each item, in their order. */
typedef struct {
    atomic_uchar *bits;
    size_t *first_points; /* for each block of items, the number of its first point */
} junction_set;

void junctions_find(junction_set *set, const level_item *items, size_t count, uint32_t jobs,
                    spill_pool *spill);
void junctions_clear(junction_set *set);

static inline bool junctions_has(const junction_set *set, size_t point_number)
{
    return atomic_load_explicit(&set->bits[point_number / 8], memory_order_relaxed) >>
               point_number % 8 &
           1U;
}

#endif
