#include "render/store.h"

/* A point near the frame is packed into one word: 15 bits of y, 15 of x and its two obc_mark
 * bits. */
enum { MARK_BITS = 2, MARK_MASK = 3, NEAR_BITS = 15, NEAR_MASK = (1 << NEAR_BITS) - 1 };
_Static_assert(OBC_NEAR_PX *OBC_SUBPX * 2 < NEAR_MASK, "near points fit their bits");

typedef struct {
    uint32_t least;
    uint32_t greatest;
} word_range;

static obc_point near_origin(const obc_viewport *viewport)
{
    return (obc_point){(viewport->camera.width_px * OBC_SUBPX - NEAR_MASK) / 2,
                       (viewport->camera.height_px * OBC_SUBPX - NEAR_MASK) / 2};
}

void obc_store_open(obc_store *store, uint32_t layer_count)
{
    store->points_start = OBC_FRAME_WORDS;
    for (uint32_t layer = 0; layer < layer_count; layer++)
        store->layers[layer] = (obc_layer_list){OBC_NO_SLOT, 0};
}

/* The point is known to be near the frame, so the result needs no clamping. */
static uint32_t near_coordinate(obc_axis axis, uint32_t shift, obc_point ground)
{
    const int64_t sum =
        axis.offset + (int64_t)axis.per_lon * ground.x + (int64_t)axis.per_lat * ground.y;
    return (uint32_t)(sum >> shift) & NEAR_MASK;
}

static obc_axis moved_by(obc_axis axis, uint32_t shift, int32_t subpx)
{
    axis.offset -= subpx * (INT64_C(1) << shift);
    return axis;
}

/* Returns the least and the greatest word, which belong to the top and the bottom point. */
static word_range put_near(uint32_t *restrict words, const obc_geometry *geometry,
                           const obc_viewport *viewport)
{
    const obc_point origin = near_origin(viewport);
    const uint32_t shift = viewport->shift;
    const obc_axis x = moved_by(viewport->x, shift, origin.x);
    const obc_axis y = moved_by(viewport->y, shift, origin.y);
    const obc_point *points = geometry->points;
    const uint8_t *marks = geometry->marks;
    word_range range = {UINT32_MAX, 0};
    for (const uint32_t *end = words + geometry->count; words < end; words++, points++, marks++) {
        const uint32_t word = near_coordinate(y, shift, *points) << (NEAR_BITS + MARK_BITS) |
                              near_coordinate(x, shift, *points) << MARK_BITS |
                              (*marks & MARK_MASK);
        *words = word;
        range.least = word < range.least ? word : range.least;
        range.greatest = word > range.greatest ? word : range.greatest;
    }
    return range;
}

static word_range put_near_in_mercator(uint32_t *words, const obc_geometry *geometry,
                                       const obc_viewport *viewport)
{
    const obc_point origin = near_origin(viewport);
    word_range range = {UINT32_MAX, 0};
    for (uint32_t i = 0; i < geometry->count; i++) {
        const obc_point at = obc_mercator_to_screen(&viewport->mercator, geometry->points[i]);
        words[i] = ((uint32_t)(at.y - origin.y) & NEAR_MASK) << (NEAR_BITS + MARK_BITS) |
                   ((uint32_t)(at.x - origin.x) & NEAR_MASK) << MARK_BITS |
                   (geometry->marks[i] & MARK_MASK);
        range.least = words[i] < range.least ? words[i] : range.least;
        range.greatest = words[i] > range.greatest ? words[i] : range.greatest;
    }
    return range;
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

static int32_t row_of(uint32_t word, const obc_viewport *viewport)
{
    return (near_origin(viewport).y + (int32_t)(word >> (MARK_BITS + NEAR_BITS))) >> OBC_SUBPX_BITS;
}

void obc_store_put(obc_store *store, uint32_t index, const obc_geometry *geometry,
                   const obc_viewport *viewport)
{
    obc_slot *slot = &store->slots[index];
    store->points_start -= obc_slot_cost_words(slot) - OBC_SLOT_WORDS;
    uint32_t *words = &store->words[store->points_start];
    if (slot->on_ground) {
        put_on_ground(words, geometry);
        slot->rows.top_px = 0;
        slot->rows.bottom_px = OBC_MAX_FRAME_SIDE_PX;
    } else {
        const word_range range = viewport->is_mercator
                                     ? put_near_in_mercator(words, geometry, viewport)
                                     : put_near(words, geometry, viewport);
        slot->rows.top_px = row_of(range.least, viewport);
        slot->rows.bottom_px = row_of(range.greatest, viewport);
    }
    obc_layer_list *list = &store->layers[slot->layer];
    slot->link.first_word = (uint16_t)store->points_start;
    slot->link.next = list->first;
    list->first = (uint16_t)index;
    list->bridge_indexes |= (uint16_t)(1U << slot->bridge_index);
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
