/* Decides what one level holds: it sorts the shapes into layers, stitches lines, merges fills, and
 * drops or gathers what is too small. */
#ifndef OBCM_BUILD_GENERALISE_H
#define OBCM_BUILD_GENERALISE_H

#include "levels/merge.h"
#include "obcm/map.h"

typedef struct {
    const shape *geometry;
    uint16_t layer;
    int8_t bridge_level;
} level_item;

static inline void level_items_prefetch(const level_item *items, size_t count, size_t index)
{
    shape_prefetch(items[MIN(index + SHAPE_LOOKAHEAD, count - 1)].geometry);
}

typedef struct {
    const map_style *style;
    const shape_list *shapes;
    uint32_t jobs;
    spill_pool *spill;            /* may be NULL */
    const shape_list *neighbours; /* other shards' shapes that reach into this one; or NULL */
    merged_areas merged[OBCM_MAX_LAYERS]; /* kept from one level to the next */
    VEC(uint16_t)
    levels_of_shapes; /* a bit for each level, so that it need not visit every shape */

    VEC(level_item) items; /* of the current level */
    shape_list made;
} generaliser;

/* Replaces the items with those of this level. */
void generalise_level(generaliser *work, size_t lod, obcm_grid grid);

void generaliser_clear(generaliser *work);

#endif
