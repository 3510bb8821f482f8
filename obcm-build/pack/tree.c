#include "pack/tree.h"

#include "geometry/cut.h"

enum {
    ROOT_BITS = 31,

    FEATURE_HEAD_BYTES = 5, /* an estimate */
    INDEX_ENTRIES = (OBCM_SECTOR_BYTES - OBCM_INDEX_HEADER_BYTES) / OBCM_INDEX_ENTRY_BYTES,
};

/* A block that waits for its siblings, with which it must lie end to end. */
typedef struct {
    obc_box box_steps;
    byte_list bytes;
    bool is_index;
} pending_block;

typedef VEC(pending_block) block_list;

typedef struct {
    byte_list *file;
    uint64_t file_offset;
    size_t chunk_bytes;
} tree_writer;

static uint64_t spread_bits(uint32_t value)
{
    uint64_t bits = value;
    bits = (bits | bits << 16) & 0x0000FFFF0000FFFFU;
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0FU;
    bits = (bits | bits << 2) & 0x3333333333333333U;
    return (bits | bits << 1) & 0x5555555555555555U;
}

/* The Morton number of the feature's centre, on the grid that all maps share. */
static uint64_t place_of(const packed_feature *feature)
{
    const obc_point centre = obc_box_centre(feature->box_steps);
    return spread_bits((uint32_t)(centre.x + OBCM_MAX_COORDINATE_UDEG)) |
           spread_bits((uint32_t)(centre.y + OBCM_MAX_COORDINATE_UDEG)) << 1;
}

static int compare_places(const void *first, const void *second)
{
    const packed_feature *a = first;
    const packed_feature *b = second;
    return place_of(a) != place_of(b) ? COMPARE(place_of(a), place_of(b))
                                      : COMPARE(a->number, b->number);
}

/* Each cell's own features, then its four quarters in turn. */
static int compare_tree_order(const void *first, const void *second)
{
    const packed_feature *a = first;
    const packed_feature *b = second;
    if (a->tree_key != b->tree_key)
        return COMPARE(a->tree_key, b->tree_key);
    return a->home_bits != b->home_bits ? COMPARE(b->home_bits, a->home_bits)
                                        : COMPARE(a->number, b->number);
}

static bool fits(const packed_feature *features, size_t count, size_t limit_bytes)
{
    size_t bytes = OBCM_CHUNK_HEADER_BYTES;
    for (size_t i = 0; i < count && bytes <= limit_bytes; i++)
        bytes += FEATURE_HEAD_BYTES + (size_t)features[i].body_bytes;
    return bytes <= limit_bytes;
}

static void add_chunks(const tree_writer *writer, packed_feature *features, size_t count,
                       block_list *blocks)
{
    pending_block chunk = {0};
    if (count == 1 || fits(features, count, writer->chunk_bytes)) {
        chunk.box_steps = chunk_encode(features, count, &chunk.bytes);
        if (chunk.bytes.count <= OBCM_MAX_BLOCK_BYTES) {
            vec_push(blocks, chunk);
            return;
        }
        g_assert(count > 1);
        vec_free(&chunk.bytes);
    }
    qsort(features, count, sizeof *features, compare_places);
    add_chunks(writer, features, count / 2, blocks);
    add_chunks(writer, features + count / 2, count - count / 2, blocks);
}

/* Writes the blocks out, and returns the index that points to them. */
static pending_block write_under_index(const tree_writer *writer, pending_block *blocks,
                                       size_t count)
{
    pending_block index = {obc_box_empty(), {0}, true};
    for (size_t i = 0; i < count; i++)
        index.box_steps = obc_box_union(index.box_steps, blocks[i].box_steps);
    const obc_point origin = index.box_steps.min;
    const int32_t shift = obc_max(obc_bit_length(box_longer_side(index.box_steps)) - 8, 0);

    begin_block(&index.bytes);
    put_i32(&index.bytes, origin.x);
    put_i32(&index.bytes, origin.y);
    put_uint(&index.bytes, (uint32_t)shift, 1);
    put_uint(&index.bytes, writer->file_offset + writer->file->count, 8);
    for (pending_block *block = blocks; block < blocks + count; block++) {
        put_uint(&index.bytes, obc_separation(origin.x, block->box_steps.min.x) >> shift, 1);
        put_uint(&index.bytes, obc_separation(origin.y, block->box_steps.min.y) >> shift, 1);
        put_uint(&index.bytes, obc_separation(origin.x, block->box_steps.max.x) >> shift, 1);
        put_uint(&index.bytes, obc_separation(origin.y, block->box_steps.max.y) >> shift, 1);
        put_uint(&index.bytes, block->bytes.count | (block->is_index ? OBCM_ENTRY_IS_INDEX : 0), 2);
        vec_append(writer->file, block->bytes.items, block->bytes.count);
        vec_free(&block->bytes);
    }
    seal_block(&index.bytes, 0);
    return index;
}

/* Replaces the blocks by one index. */
static void gather(const tree_writer *writer, block_list *blocks)
{
    do {
        size_t made = 0;
        for (size_t first = 0; first < blocks->count; first += INDEX_ENTRIES)
            blocks->items[made++] = write_under_index(writer, blocks->items + first,
                                                      MIN(blocks->count - first, INDEX_ENTRIES));
        blocks->count = made;
    } while (blocks->count > 1);
}

/* Returns at most one index's worth of blocks for a cell of 2^bits steps. */
static block_list pack_cell(const tree_writer *writer, packed_feature *features, size_t count,
                            uint32_t bits)
{
    block_list parts[5] = {{0}}; /* its own, and the quarters' */
    size_t own = fits(features, count, writer->chunk_bytes) ? count : 0;
    while (own < count && features[own].home_bits >= bits)
        own++;
    if (own > 0)
        add_chunks(writer, features, own, &parts[0]);
    for (size_t first = own, end = own; first < count; first = end) {
        const uint64_t quarter = features[first].tree_key >> 2 * (bits - 1);
        while (end < count && features[end].tree_key >> 2 * (bits - 1) == quarter)
            end++;
        parts[1 + quarter % 4] = pack_cell(writer, features + first, end - first, bits - 1);
    }

    for (;;) {
        size_t total = 0;
        block_list *longest = &parts[0];
        for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
            total += parts[i].count;
            longest = parts[i].count > longest->count ? &parts[i] : longest;
        }
        if (total <= INDEX_ENTRIES)
            break;
        gather(writer, longest);
    }
    for (size_t i = 1; i < G_N_ELEMENTS(parts); i++) {
        vec_append(&parts[0], parts[i].items, parts[i].count);
        vec_free(&parts[i]);
    }
    return parts[0];
}

uint16_t tree_pack(feature_list *features, size_t chunk_bytes, byte_list *file,
                   uint64_t file_offset)
{
    if (features->count == 0)
        return 0;
    for (size_t i = 0; i < features->count; i++) {
        packed_feature *feature = &features->items[i];
        const int32_t bits = obc_bit_length(box_longer_side(feature->box_steps));
        feature->home_bits = (uint8_t)obc_min(bits, ROOT_BITS);
        feature->tree_key = place_of(feature) >> 2 * feature->home_bits << 2 * feature->home_bits;
    }
    vec_sort(features, compare_tree_order);

    const tree_writer writer = {file, file_offset, chunk_bytes};
    block_list top = pack_cell(&writer, features->items, features->count, ROOT_BITS);
    gather(&writer, &top);
    byte_list root = top.items[0].bytes;
    const uint16_t root_bytes = (uint16_t)root.count;
    vec_append(file, root.items, root.count);
    vec_free(&root);
    vec_free(&top);
    return root_bytes;
}
