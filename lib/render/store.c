#include "render/store.h"

#include "base/lanes.h"

/* A point near the frame is packed into one word: 15 bits of y, 15 of x and its two obc_mark
 * bits. */
enum { MARK_BITS = 2, MARK_MASK = 3, NEAR_BITS = 15, NEAR_MASK = (1 << NEAR_BITS) - 1 };
_Static_assert(OBC_NEAR_PX *OBC_SUBPX * 2 < NEAR_MASK, "near points fit their bits");

static obc_near_axis near_axis(obc_axis axis, uint32_t shift, uint32_t scale_bits,
                               obc_point camera_udeg, int32_t origin_subpx)
{
    const uint64_t offset = (uint64_t)axis.offset - ((uint64_t)origin_subpx << shift) +
                            (uint64_t)((int64_t)axis.per_lon * camera_udeg.x) +
                            (uint64_t)((int64_t)axis.per_lat * camera_udeg.y);
    return (obc_near_axis){offset << scale_bits, axis.per_lon, axis.per_lat};
}

void obc_store_open(obc_store *store, uint32_t layer_count, const obc_viewport *viewport)
{
    store->points_start = OBC_FRAME_WORDS;
    store->has_rows = false;
    for (uint32_t layer = 0; layer < layer_count; layer++)
        store->layers[layer] = (obc_layer_list){OBC_NO_SLOT, 0};

    const obc_camera *camera = &viewport->camera;
    const obc_point origin = {(camera->width_px * OBC_SUBPX - NEAR_MASK) / 2,
                              (camera->height_px * OBC_SUBPX - NEAR_MASK) / 2};
    const obc_point middle = obc_viewport_to_ground(
        viewport, (obc_point){camera->width_px * OBC_SUBPX / 2, camera->height_px * OBC_SUBPX / 2});
    const uint32_t shift = viewport->shift;
    const uint32_t scale_bits = shift < 32 ? 32 - shift : 0;
    store->near =
        (obc_near_projection){origin,
                              middle,
                              scale_bits,
                              shift + scale_bits - 32,
                              near_axis(viewport->x, shift, scale_bits, middle, origin.x),
                              near_axis(viewport->y, shift, scale_bits, middle, origin.y)};
}

OBC_INLINE obc_point from_middle(const obc_near_projection *near, obc_point at_udeg)
{
    return (obc_point){
        (int32_t)(((uint32_t)at_udeg.x - (uint32_t)near->middle_udeg.x) << near->scale_bits),
        (int32_t)(((uint32_t)at_udeg.y - (uint32_t)near->middle_udeg.y) << near->scale_bits)};
}

/* The point is known to be near the frame, so the result needs no clamping. */
OBC_INLINE uint32_t near_coordinate(obc_near_axis axis, uint32_t shift, obc_point scaled)
{
    const uint64_t sum = axis.offset + (uint64_t)((int64_t)axis.per_lon * scaled.x) +
                         (uint64_t)((int64_t)axis.per_lat * scaled.y);
    return (uint32_t)(sum >> 32) >> shift;
}

#ifdef OBC_AVX512
/* Here a lane has 64 bits, and holds a point. */
enum { POINT_LANES = 8 };

OBC_LANE_INLINE __m512i near_coordinates(obc_near_axis axis, uint32_t shift, __m512i scaled)
{
    const __m512i east = _mm512_mul_epi32(scaled, _mm512_set1_epi32(axis.per_lon));
    const __m512i north = _mm512_mul_epi32(scaled >> 32, _mm512_set1_epi32(axis.per_lat));
    const __m512i offset = _mm512_set1_epi64((int64_t)axis.offset);
    return _mm512_add_epi64(_mm512_add_epi64(east, offset), north) >> (32 + shift) & NEAR_MASK;
}

OBC_AVX512 static void put_near_avx512(uint32_t *restrict words, const obc_geometry *geometry,
                                       const obc_near_projection *restrict near)
{
    const obc_geometry from = *geometry;
    for (uint32_t first = 0; first < from.count; first += POINT_LANES) {
        const __mmask8 chosen = (__mmask8)obc_first_lanes(from.count - first);
        const __m512i scaled = _mm512_slli_epi32(
            _mm512_sub_epi32(_mm512_maskz_loadu_epi64(chosen, from.points + first),
                             obc_point_in_all_lanes(near->middle_udeg)),
            near->scale_bits);
        const __m512i marks =
            _mm512_cvtepu8_epi64(_mm_maskz_loadu_epi8(chosen, from.marks + first));
        _mm256_mask_storeu_epi32(
            words + first, chosen,
            _mm512_cvtepi64_epi32(
                near_coordinates(near->y, near->shift, scaled) << (NEAR_BITS + MARK_BITS) |
                near_coordinates(near->x, near->shift, scaled) << MARK_BITS | (marks & MARK_MASK)));
    }
}

/* It writes whole vectors, since a later load could not take its bytes from a masked store. */
OBC_AVX512 static void get_near_avx512(const uint32_t *words, obc_point origin,
                                       const obc_geometry *geometry)
{
    _Static_assert(OBC_MAX_FEATURE_POINTS % OBC_LANES == 0, "the scratch has room for that");
    const obc_geometry to = *geometry;
    for (uint32_t first = 0; first < to.count; first += OBC_LANES) {
        const obc_lanes packed =
            (obc_lanes)_mm512_maskz_loadu_epi32(obc_first_lanes(to.count - first), words + first);
        obc_points_store(
            to.points + first,
            (obc_point_lanes){origin.x + (packed >> MARK_BITS & NEAR_MASK),
                              origin.y + (packed >> (MARK_BITS + NEAR_BITS) & NEAR_MASK)});
        _mm_storeu_si128((void *)(to.marks + first),
                         _mm512_cvtepi32_epi8((__m512i)(packed & MARK_MASK)));
    }
}
#endif

static void put_near(uint32_t *restrict words, const obc_geometry *geometry,
                     const obc_near_projection *projection)
{
#ifdef OBC_AVX512
    if (obc_has_avx512()) {
        put_near_avx512(words, geometry, projection);
        return;
    }
#endif
    const obc_near_projection near = *projection;
    const obc_point *points = geometry->points;
    const uint8_t *marks = geometry->marks;
    for (const uint32_t *end = words + geometry->count; words < end; words++, points++, marks++) {
        const obc_point scaled = from_middle(&near, *points);
        *words = near_coordinate(near.y, near.shift, scaled) << (NEAR_BITS + MARK_BITS) |
                 (near_coordinate(near.x, near.shift, scaled) & NEAR_MASK) << MARK_BITS |
                 (*marks & MARK_MASK);
    }
}

void obc_store_project(const obc_store *store, const obc_geometry *geometry)
{
    const obc_near_projection near = store->near;
    for (obc_point *at = geometry->points, *end = at + geometry->count; at < end; at++) {
        const obc_point scaled = from_middle(&near, *at);
        *at = (obc_point){near.origin_subpx.x +
                              (int32_t)(near_coordinate(near.x, near.shift, scaled) & NEAR_MASK),
                          near.origin_subpx.y +
                              (int32_t)(near_coordinate(near.y, near.shift, scaled) & NEAR_MASK)};
    }
}

static void put_near_in_mercator(uint32_t *words, const obc_geometry *geometry,
                                 const obc_viewport *viewport, obc_point origin)
{
    for (uint32_t i = 0; i < geometry->count; i++) {
        const obc_point at = obc_mercator_to_screen(&viewport->mercator, geometry->points[i]);
        words[i] = ((uint32_t)(at.y - origin.y) & NEAR_MASK) << (NEAR_BITS + MARK_BITS) |
                   ((uint32_t)(at.x - origin.x) & NEAR_MASK) << MARK_BITS |
                   (geometry->marks[i] & MARK_MASK);
    }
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

void obc_store_put(obc_store *store, uint32_t index, const obc_geometry *geometry,
                   const obc_viewport *viewport)
{
    obc_slot *slot = &store->slots[index];
    store->points_start -= obc_slot_cost_words(slot) - OBC_SLOT_WORDS;
    uint32_t *words = &store->words[store->points_start];
    if (slot->on_ground)
        put_on_ground(words, geometry);
    else if (viewport->is_mercator)
        put_near_in_mercator(words, geometry, viewport, store->near.origin_subpx);
    else
        put_near(words, geometry, &store->near);
    obc_layer_list *list = &store->layers[slot->layer];
    slot->link.first_word = (uint16_t)store->points_start;
    slot->link.next = list->first;
    list->first = (uint16_t)index;
    list->bridge_indexes |= (uint16_t)(1U << slot->bridge_index);
}

static int32_t row_of(const obc_store *store, uint32_t word)
{
    return (store->near.origin_subpx.y + (int32_t)(word >> (MARK_BITS + NEAR_BITS))) >>
           OBC_SUBPX_BITS;
}

/* The least and the greatest word belong to the top and the bottom point. */
static void find_rows(const obc_store *store, obc_slot *record)
{
    const uint32_t *words = &store->words[record->link.first_word];
    uint32_t least = UINT32_MAX;
    uint32_t greatest = 0;
    for (uint32_t i = 0; i < record->point_count; i++) {
        least = words[i] < least ? words[i] : least;
        greatest = words[i] > greatest ? words[i] : greatest;
    }
    record->rows.top_px = record->on_ground ? 0 : row_of(store, least);
    record->rows.bottom_px = record->on_ground ? OBC_MAX_FRAME_SIDE_PX : row_of(store, greatest);
}

void obc_store_find_rows(obc_store *store, uint32_t layer_count)
{
    for (uint32_t layer = 0; layer < layer_count && !store->has_rows; layer++) {
        for (uint32_t at = store->layers[layer].first; at != OBC_NO_SLOT;
             at = store->slots[at].link.next)
            find_rows(store, &store->slots[at]);
    }
    store->has_rows = true;
}

void obc_store_get(const obc_store *store, const obc_slot *record, obc_geometry *geometry)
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
    const obc_point origin = store->near.origin_subpx;
#ifdef OBC_AVX512
    if (obc_has_avx512()) {
        get_near_avx512(words, origin, geometry);
        return;
    }
#endif
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t word = words[i];
        points[i] = (obc_point){origin.x + (int32_t)(word >> MARK_BITS & NEAR_MASK),
                                origin.y + (int32_t)(word >> (MARK_BITS + NEAR_BITS))};
        marks[i] = word & MARK_MASK;
    }
}
