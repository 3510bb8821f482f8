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

#ifdef OBC_AVX2
OBC_LANE_INLINE __m256i near_sums(obc_near_axis axis, __m256i four_scaled)
{
    const __m256i east = _mm256_mul_epi32(four_scaled, _mm256_set1_epi32(axis.per_lon));
    const __m256i north =
        _mm256_mul_epi32(_mm256_srli_epi64(four_scaled, 32), _mm256_set1_epi32(axis.per_lat));
    return _mm256_add_epi64(_mm256_add_epi64(east, _mm256_set1_epi64x((int64_t)axis.offset)),
                            north);
}

/* One vector has the points 0, 1, 4 and 5, and the other has the rest. */
OBC_LANE_INLINE obc_wrapping_lanes near_coordinates(obc_near_axis axis, uint32_t shift,
                                                    const __m256i scaled[2])
{
    return (obc_wrapping_lanes)_mm256_shuffle_ps((__m256)near_sums(axis, scaled[0]),
                                                 (__m256)near_sums(axis, scaled[1]), 0xDD) >>
           shift;
}

/* This and the next use whole vectors of the geometry. */
_Static_assert(OBC_MAX_FEATURE_POINTS % OBC_LANES == 0, "the scratch has room for that");

OBC_AVX2 static void put_near_avx2(uint32_t *restrict words, const obc_geometry *geometry,
                                   const obc_near_projection *restrict near)
{
    const obc_geometry from = *geometry;
    const obc_wrapping_lanes middle = (obc_wrapping_lanes)obc_four_points_of(near->middle_udeg);
    for (uint32_t first = 0; first < from.count; first += OBC_LANES) {
        __m256i scaled[2];
        for (size_t i = 0; i < 2; i++) {
            const obc_point *at = from.points + first + 2 * i;
            const __m256i four = _mm256_loadu2_m128i((const void *)(at + 4), (const void *)at);
            scaled[i] = (__m256i)(((obc_wrapping_lanes)four - middle) << near->scale_bits);
        }
        const obc_wrapping_lanes places =
            near_coordinates(near->y, near->shift, scaled) << (NEAR_BITS + MARK_BITS) |
            (near_coordinates(near->x, near->shift, scaled) & NEAR_MASK) << MARK_BITS;
        const obc_lanes marks =
            (obc_lanes)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)(from.marks + first)));
        _mm256_maskstore_epi32((void *)(words + first),
                               (__m256i)obc_first_lanes(from.count - first),
                               (__m256i)((obc_lanes)places | (marks & MARK_MASK)));
    }
}

OBC_AVX2 static void get_near_avx2(const uint32_t *words, obc_point origin,
                                   const obc_geometry *geometry)
{
    const obc_geometry to = *geometry;
    for (uint32_t first = 0; first < to.count; first += OBC_LANES) {
        const obc_lanes packed = (obc_lanes)_mm256_maskload_epi32(
            (const void *)(words + first), (__m256i)obc_first_lanes(to.count - first));
        obc_points_store(
            to.points + first,
            (obc_point_lanes){origin.x + (packed >> MARK_BITS & NEAR_MASK),
                              origin.y + (packed >> (MARK_BITS + NEAR_BITS) & NEAR_MASK)});
        const __m256i marks = (__m256i)(packed & MARK_MASK);
        const __m128i narrow =
            _mm_packus_epi32(_mm256_castsi256_si128(marks), _mm256_extracti128_si256(marks, 1));
        _mm_storel_epi64((void *)(to.marks + first), _mm_packus_epi16(narrow, narrow));
    }
}
#endif

static void put_near(uint32_t *restrict words, const obc_geometry *geometry,
                     const obc_near_projection *projection)
{
#ifdef OBC_AVX2
    if (obc_has_avx2()) {
        put_near_avx2(words, geometry, projection);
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
#ifdef OBC_AVX2
    if (obc_has_avx2()) {
        get_near_avx2(words, origin, geometry);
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
