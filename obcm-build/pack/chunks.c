#include "pack/chunks.h"

#include "geometry/cut.h"
#include "obcm/cache.h"

enum {
    EMPTY_CHUNK_BYTES = OBCM_CHUNK_HEADER_BYTES + OBCM_RUN_HEADER_BYTES,
    /* Features that span up to 2^11 steps of the grid, which is about one view, count as small and
     * share their chunks. */
    SMALL_BITS = 11,
    CLASS_BITS = 3,
};

typedef struct {
    size_t target_bytes;
    chunk_list *chunks;
} planner;

static uint32_t whole_sectors(size_t bytes)
{
    return (uint32_t)((bytes + OBCM_SECTOR_BYTES - 1) / OBCM_SECTOR_BYTES * OBCM_SECTOR_BYTES);
}

static uint32_t place_bytes_in(obc_box box)
{
    return (uint32_t)(obc_bit_length(box_longer_side(box)) + 3) / 4;
}

/* Returns a number that is the same for features that can share a run's header. */
static uint32_t run_of(const packed_feature *feature)
{
    return (uint32_t)feature->layer << 16 | (uint32_t)feature->bridge_index << 8 |
           feature->coarsest;
}

/* Notes the feature's run. Returns the size of the run's header if the run is new, and otherwise
 * 0. */
static size_t add_run(uint32_t *runs, size_t *count, const packed_feature *feature)
{
    for (size_t i = 0; i < *count; i++) {
        if (runs[i] == run_of(feature))
            return 0;
    }
    runs[(*count)++] = run_of(feature);
    return OBCM_RUN_HEADER_BYTES + (size_t)(feature->coarsest != 0);
}

/* Takes features from the start until the next would not fit. A feature with many bytes may make
 * the chunk longer than the target. */
static chunk_plan fill_chunk(packed_feature *features, size_t count, size_t target_bytes)
{
    chunk_plan chunk = {obc_box_empty(), features, 0, 0};
    uint32_t runs[UINT8_MAX];
    size_t run_count = 0;
    size_t unplaced_bytes = EMPTY_CHUNK_BYTES;
    for (size_t used = 0; chunk.count < MIN(count, UINT8_MAX); chunk.count++) {
        const packed_feature *next = &features[chunk.count];

        const obc_box box = obc_box_union(chunk.box_steps, next->box_steps);
        unplaced_bytes += (size_t)next->body_bytes + add_run(runs, &run_count, next);
        const size_t bytes = unplaced_bytes + (size_t)(chunk.count + 1) * place_bytes_in(box);
        const bool is_full =
            bytes > MAX(chunk.size, target_bytes) && (chunk.size - used) * 8 < chunk.size;
        if (chunk.count > 0 && (is_full || bytes > OBCM_MAX_BLOCK_BYTES))
            break;

        used = bytes;
        chunk.box_steps = box;
        chunk.size = (uint16_t)whole_sectors(bytes);
    }
    return chunk;
}

static int32_t centre_of(const packed_feature *feature, bool by_x)
{
    const obc_box box = feature->box_steps;
    return by_x ? box.min.x / 2 + box.max.x / 2 : box.min.y / 2 + box.max.y / 2;
}

static uint64_t key_along(const packed_feature *feature, bool by_x)
{
    return sort_key(centre_of(feature, by_x), (int32_t)feature->number);
}

static uint64_t key_by_x(const void *feature)
{
    return key_along(feature, true);
}

static uint64_t key_by_y(const void *feature)
{
    return key_along(feature, false);
}

static void swap_features(packed_feature *a, packed_feature *b)
{
    const packed_feature kept = *a;
    *a = *b;
    *b = kept;
}

/* Every feature is moved, since a branch on its side could not be predicted. */
static size_t part_at(packed_feature *features, size_t count, bool by_x, int32_t last_before)
{
    size_t before = 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_before = centre_of(&features[i], by_x) <= last_before;
        swap_features(&features[before], &features[i]);
        before += is_before;
    }
    return before;
}

/* Splits the features in two across the longer side of their box, again and again, until they fit
 * chunks. The features that are left over from the first half lie next to the second half, and join
 * it. Returns how many features went into chunks, which is all of them if `is_last` is set. */
static size_t plan_group(const planner *plan, packed_feature *features, size_t count, bool is_last)
{
    obc_box centres = obc_box_empty();
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++) {
        centres = obc_box_add(
            centres, (obc_point){centre_of(&features[i], true), centre_of(&features[i], false)});
        bytes += features[i].body_bytes;
    }
    const bool by_x = obc_separation(centres.min.x, centres.max.x) == box_longer_side(centres);
    const bool halves = bytes > plan->target_bytes * 3 / 2 && box_longer_side(centres) > 0;
    size_t used = 0;
    if (halves) {
        const obc_point middle = obc_box_centre(centres);
        used = plan_group(plan, features,
                          part_at(features, count, by_x, by_x ? middle.x : middle.y), false);
    }
    /* If the first half is too small for a chunk, it is filled up from the second, and the rest is
     * split again. */
    if (used == 0)
        sort_by_key(features, count, sizeof *features, by_x ? key_by_x : key_by_y, NULL);
    while (used < count && !(halves && used > 0)) {
        const chunk_plan chunk = fill_chunk(features + used, count - used, plan->target_bytes);
        if (used + chunk.count == count && !is_last)
            return used;
        vec_push(plan->chunks, chunk);
        used += chunk.count;
    }
    return used < count ? used + plan_group(plan, features + used, count - used, is_last) : used;
}

void chunks_plan(packed_feature *features, size_t count, size_t target_bytes, chunk_list *chunks)
{
    /* Features are grouped by size, because one large feature would make a chunk of small ones be
     * read for views that are far from them. */
    for (int32_t bits = SMALL_BITS; count > 0; bits += CLASS_BITS) {
        size_t small = 0;
        for (size_t i = 0; i < count; i++) {
            if (obc_bit_length(box_longer_side(features[i].box_steps)) <= bits)
                swap_features(&features[small++], &features[i]);
        }
        const size_t used = small > 0 ? plan_group(&(planner){target_bytes, chunks}, features,
                                                   small, small == count)
                                      : 0;
        features += used;
        count -= used;
    }
}

static uint64_t key_in_chunk(const void *item)
{
    const packed_feature *feature = item;
    return (uint64_t)run_of(feature) << 32 | feature->number;
}

void close_sectors(byte_list *out, size_t start)
{
    const size_t padding = start + whole_sectors(out->count - start) - out->count;
    vec_reserve(out, padding);
    memset(out->items + out->count, 0, padding);
    out->count += padding;
    seal_block(out, start);
}

void chunk_encode(const chunk_plan *chunk, byte_list *out)
{
    packed_feature *const features = chunk->features;
    const obc_point origin = chunk->box_steps.min;
    const uint32_t place_bytes = place_bytes_in(chunk->box_steps);
    for (size_t i = 0; i < chunk->count; i++)
        __builtin_prefetch(features[i].body);
    sort_by_key(features, chunk->count, sizeof *features, key_in_chunk, NULL);
    const size_t start = begin_block(out);
    put_i32(out, origin.x);
    put_i32(out, origin.y);
    put_uint(out, place_bytes, 1);
    size_t run_count_at = 0;
    for (const packed_feature *feature = features; feature < features + chunk->count; feature++) {
        if (feature == features || run_of(feature - 1) != run_of(feature)) {
            put_uint(out, feature->layer, 2);
            put_uint(out,
                     feature->bridge_index | (feature->coarsest != 0 ? OBCM_RUN_HAS_SCALE : 0U), 1);
            run_count_at = out->count;
            put_uint(out, 0, 1);
            put_uint(out, feature->coarsest, feature->coarsest != 0);
        }
        out->items[run_count_at]++;
        const uint64_t left = obc_separation(origin.x, feature->box_steps.min.x);
        const uint64_t bottom = obc_separation(origin.y, feature->box_steps.min.y);
        put_uint(out, left | bottom << 4 * place_bytes, place_bytes);
        vec_append(out, feature->body, feature->body_bytes);
    }
    put_uint(out, 0, OBCM_RUN_HEADER_BYTES);
    close_sectors(out, start);
    g_assert(out->count - start == chunk->size && chunk->size <= OBCM_MAX_BLOCK_BYTES);
}
