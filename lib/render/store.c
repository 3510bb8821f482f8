#include "render/store.h"

/* A near point is 15 bits of y, 15 of x and the two marks. */
enum { MARK_BITS = 2, MARK_MASK = 3, NEAR_BITS = 15, NEAR_MASK = (1 << NEAR_BITS) - 1 };
_Static_assert(OBC_NEAR_PX *OBC_SUBPX * 2 < NEAR_MASK, "near points fit their bits");

static obc_point near_origin(const obc_viewport *viewport)
{
    return (obc_point){(viewport->camera.width_px * OBC_SUBPX - NEAR_MASK) / 2,
                       (viewport->camera.height_px * OBC_SUBPX - NEAR_MASK) / 2};
}

void obc_store_open(obc_store *store, uint32_t layer_count)
{
    store->used_words = store->slot_count * OBC_SLOT_WORDS;
    for (uint32_t layer = 0; layer < layer_count; layer++)
        store->layers[layer] = (obc_layer_list){OBC_NO_SLOT, 0};
}

static obc_box put_near(uint32_t *words, const obc_geometry *geometry, const obc_viewport *viewport)
{
    const obc_viewport view = *viewport;
    const obc_point origin = near_origin(viewport);
    const uint32_t count = geometry->count;
    obc_box extent = obc_box_empty();
    for (uint32_t i = 0; i < count; i++) {
        const obc_point point = obc_viewport_to_screen(&view, geometry->points[i]);
        const uint32_t x = (uint32_t)(point.x - origin.x) & NEAR_MASK;
        const uint32_t y = (uint32_t)(point.y - origin.y) & NEAR_MASK;
        words[i] = (y << NEAR_BITS | x) << MARK_BITS | (geometry->marks[i] & MARK_MASK);
        extent = obc_box_add(extent, point);
    }
    return extent;
}

/* A latitude needs only 28 bits, which leaves room for the marks. */
static void put_on_ground(uint32_t *words, const obc_geometry *geometry)
{
    *words++ = geometry->along_udeg;
    for (uint32_t i = 0; i < geometry->count; i++) {
        *words++ = (uint32_t)geometry->points[i].x;
        *words++ = (uint32_t)geometry->points[i].y << MARK_BITS | (geometry->marks[i] & MARK_MASK);
    }
}

static int16_t to_px(int32_t subpx)
{
    return (int16_t)obc_clamp(subpx >> OBC_SUBPX_BITS, INT16_MIN, INT16_MAX);
}

void obc_store_put(obc_store *store, uint32_t index, const obc_geometry *geometry,
                   const obc_viewport *viewport)
{
    obc_slot *slot = &store->slots[index];
    uint32_t *words = &store->words[store->used_words];
    obc_box extent = {{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};
    if (slot->on_ground)
        put_on_ground(words, geometry);
    else
        extent = put_near(words, geometry, viewport);

    obc_layer_list *list = &store->layers[slot->layer];
    slot->extent.left_px = to_px(extent.min.x);
    slot->extent.top_px = to_px(extent.min.y);
    slot->extent.right_px = to_px(extent.max.x);
    slot->extent.bottom_px = to_px(extent.max.y);
    slot->link.first_word = (uint16_t)store->used_words;
    slot->link.next = list->first;
    list->first = (uint16_t)index;
    list->storeys |= (uint16_t)(1U << slot->storey);
    store->used_words += obc_slot_cost_words(slot) - OBC_SLOT_WORDS;
}

void obc_store_get(const obc_store *store, const obc_slot *record, const obc_viewport *viewport,
                   obc_geometry *geometry)
{
    const uint32_t *words = &store->words[record->link.first_word];
    const uint32_t count = record->point_count;
    obc_point *points = geometry->points;
    uint8_t *marks = geometry->marks;
    geometry->count = count;
    if (record->on_ground) {
        geometry->along_udeg = *words++;
        for (uint32_t i = 0; i < count; i++, words += 2) {
            points[i] = (obc_point){(int32_t)words[0], (int32_t)words[1] >> MARK_BITS};
            marks[i] = words[1] & MARK_MASK;
        }
        return;
    }
    const obc_point origin = near_origin(viewport);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t word = words[i];
        points[i] = (obc_point){origin.x + (int32_t)(word >> MARK_BITS & NEAR_MASK),
                                origin.y + (int32_t)(word >> (MARK_BITS + NEAR_BITS))};
        marks[i] = word & MARK_MASK;
    }
}
