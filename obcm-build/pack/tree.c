#include "pack/tree.h"

#include "geometry/cut.h"
#include "pack/chunks.h"

enum {
    ROOT_BITS = 31,
    INDEX_ENTRIES = (OBCM_SECTOR_BYTES - OBCM_INDEX_HEADER_BYTES) / OBCM_INDEX_ENTRY_BYTES,
};

/* The children of an index must lie end to end in the file, so a block waits here until its
 * siblings are known. */
typedef struct {
    obc_box box_steps;
    const chunk_plan *chunk; /* NULL for an index */
    byte_list index;
} pending_block;

typedef VEC(pending_block) block_list;

/* A chunk's home is the smallest cell that holds its centre and is at least as large as the
 * chunk. */
typedef struct {
    const chunk_plan *chunk;
    uint64_t key; /* the cell's Morton number, on the grid that all maps share */
    uint32_t cell_bits;
} home;

struct tree_writer {
    size_t chunk_bytes;
    byte_list *file;
    uint64_t file_offset;
    block_list branches;
};

static uint64_t spread_bits(uint32_t value)
{
    uint64_t bits = value;
    bits = (bits | bits << 16) & 0x0000FFFF0000FFFFU;
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0FU;
    bits = (bits | bits << 2) & 0x3333333333333333U;
    return (bits | bits << 1) & 0x5555555555555555U;
}

static home home_of(const chunk_plan *chunk)
{
    const obc_point centre = obc_box_centre(chunk->box_steps);
    const uint64_t place = spread_bits((uint32_t)(centre.x + OBCM_MAX_COORDINATE_UDEG)) |
                           spread_bits((uint32_t)(centre.y + OBCM_MAX_COORDINATE_UDEG)) << 1;
    const uint32_t bits =
        (uint32_t)obc_min(obc_bit_length(box_longer_side(chunk->box_steps)), ROOT_BITS);
    return (home){chunk, place >> 2 * bits << 2 * bits, bits};
}

/* A cell's own chunks come first, and then those of its four quarters in turn. */
static int compare_homes(const void *first, const void *second)
{
    const home *a = first;
    const home *b = second;
    if (a->key != b->key)
        return COMPARE(a->key, b->key);
    return a->cell_bits != b->cell_bits ? COMPARE(b->cell_bits, a->cell_bits)
                                        : COMPARE(a->chunk, b->chunk);
}

static void write_block(byte_list *file, pending_block *block)
{
    const size_t start = file->count;
    if (block->chunk)
        chunk_encode(block->chunk, file);
    vec_append(file, block->index.items, block->index.count);
    vec_free(&block->index);
    if (file->count / OBC_TRIM_BYTES != start / OBC_TRIM_BYTES)
        obc_trim(file->allocator);
}

/* Writes the blocks out, and returns the index that points to them. */
static pending_block write_under_index(const tree_writer *writer, pending_block *blocks,
                                       size_t count)
{
    pending_block parent = {obc_box_empty(), NULL, {0}};
    for (size_t i = 0; i < count; i++)
        parent.box_steps = obc_box_union(parent.box_steps, blocks[i].box_steps);
    const obc_point origin = parent.box_steps.min;
    const int32_t shift = obc_max(obc_bit_length(box_longer_side(parent.box_steps)) - 8, 0);
    byte_list *index = &parent.index;
    begin_block(index);
    put_i32(index, origin.x);
    put_i32(index, origin.y);
    put_uint(index, (uint32_t)shift, 1);
    put_uint(index, writer->file_offset + writer->file->count, 8);
    for (pending_block *block = blocks; block < blocks + count; block++) {
        put_uint(index, obc_separation(origin.x, block->box_steps.min.x) >> shift, 1);
        put_uint(index, obc_separation(origin.y, block->box_steps.min.y) >> shift, 1);
        put_uint(index, obc_separation(origin.x, block->box_steps.max.x) >> shift, 1);
        put_uint(index, obc_separation(origin.y, block->box_steps.max.y) >> shift, 1);
        put_uint(index,
                 block->chunk ? block->chunk->size : block->index.count | OBCM_ENTRY_IS_INDEX, 2);
        write_block(writer->file, block);
    }
    close_sectors(index, 0);
    return parent;
}

/* Writes the blocks out, and leaves in their place one index that points to them. */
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

/* Packs a cell that is 2^bits steps on a side, and returns no more blocks than one index can
 * hold. */
static block_list pack_cell(const tree_writer *writer, const home *homes, size_t count,
                            uint32_t bits)
{
    block_list parts[5] = {{0}}; /* the cell's own blocks, and each quarter's */
    size_t own = 0;
    for (; own < count && homes[own].cell_bits >= bits; own++)
        vec_push(&parts[0], (pending_block){homes[own].chunk->box_steps, homes[own].chunk, {0}});
    for (size_t first = own, end = own; first < count; first = end) {
        const uint64_t quarter = homes[first].key >> 2 * (bits - 1);
        while (end < count && homes[end].key >> 2 * (bits - 1) == quarter)
            end++;
        parts[1 + quarter % 4] = pack_cell(writer, homes + first, end - first, bits - 1);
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

tree_writer *tree_begin(size_t chunk_bytes, byte_list *file, uint64_t file_offset)
{
    return g_memdup2(&(tree_writer){chunk_bytes, file, file_offset, {0}}, sizeof(tree_writer));
}

void tree_add(tree_writer *writer, feature_list *features)
{
    if (features->count == 0)
        return;
    chunk_list chunks = {0};
    chunks_plan(features->items, features->count, writer->chunk_bytes, &chunks);
    g_autofree home *homes = g_new(home, chunks.count);
    for (size_t i = 0; i < chunks.count; i++)
        homes[i] = home_of(&chunks.items[i]);
    qsort(homes, chunks.count, sizeof *homes, compare_homes);

    block_list top = pack_cell(writer, homes, chunks.count, ROOT_BITS);
    gather(writer, &top);
    vec_push(&writer->branches, top.items[0]);
    vec_free(&top);
    vec_free(&chunks);
}

uint16_t tree_finish(tree_writer *writer)
{
    block_list *top = &writer->branches;
    if (top->count > 1)
        gather(writer, top);
    const uint16_t root_bytes = top->count > 0 ? (uint16_t)top->items[0].index.count : 0;
    if (top->count > 0)
        write_block(writer->file, &top->items[0]);
    vec_free(top);
    g_free(writer);
    return root_bytes;
}
