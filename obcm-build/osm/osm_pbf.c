/* Reads the outer structure of a PBF file. Blobs are unpacked and decoded on all threads, and added
 * in the file's order. Field numbers are those of fileformat.proto. */
#include <fcntl.h>
#include <inttypes.h>
#include <isa-l/igzip_lib.h>
#include <lz4.h>
#include <unistd.h>

#include "host/os/parallel.h"
#include "host/os/progress.h"
#include "osm/osm_read.h"
#include "osm/pbf_block.h"
#include "osm/protobuf.h"
#include "style/class_memo.h"

enum { HEAD_TYPE = 1, HEAD_DATA_SIZE = 3, HEAD_FIELDS };
enum { BLOB_RAW = 1, BLOB_RAW_SIZE, BLOB_ZLIB, BLOB_LZ4 = 6, BLOB_FIELDS };

/* The PBF format itself sets these limits. */
enum { MAX_HEAD_BYTES = 64 << 10, MAX_BLOB_BYTES = 32 << 20 };

enum { BLOBS_PER_JOB = 4, MAX_JOBS = 32 };

#define TRUNCATED "the file is truncated; download it again"
#define TOO_LARGE "it is larger than the format's limit of 32 MiB; the file is damaged"

typedef enum { BLOB_NONE, BLOB_HEADER, BLOB_DATA, BLOB_UNKNOWN } blob_kind;
typedef VEC(uint8_t) buffer;

typedef struct {
    blob_kind kind;
    bool is_decoded;
    uint64_t offset;
    buffer packed;
    osm_data data;
    osm_sink sink;
    const char *fault;
} blob;

/* The blobs form a ring, in which each waits until those before it have been added. */
typedef struct {
    obc_stream *stream;
    osm_data *data;
    blob *ring;
    size_t ring_size;

    GMutex lock; /* guards the stream, and the fields in this group */
    GCond has_room;
    uint64_t offset;
    size_t read_count;
    size_t added_count;
    bool is_adding;
    bool is_finished;
    GError **error;
} pbf_reader;

static bool read_exactly(obc_stream *stream, buffer *into, size_t size, GError **error)
{
    vec_resize(into, size);
    return obc_stream_read(stream, into->items, size, error) == size;
}

static uint32_t head_bytes_of(const uint8_t prefix[4])
{
    return (uint32_t)prefix[0] << 24 | (uint32_t)prefix[1] << 16 | (uint32_t)prefix[2] << 8 |
           prefix[3];
}

/* Returns what is wrong, or NULL. */
static const char *read_blob(obc_stream *stream, blob *next, uint64_t *offset, GError **error)
{
    uint8_t prefix[4] = {0};
    next->kind = BLOB_NONE;
    next->offset = *offset;
    const size_t got = obc_stream_read(stream, prefix, sizeof prefix, error);
    if (got < sizeof prefix)
        return got == 0 ? NULL : TRUNCATED;
    const uint32_t head_bytes = head_bytes_of(prefix);
    if (head_bytes > MAX_HEAD_BYTES)
        return PBF_DAMAGED;
    if (!read_exactly(stream, &next->packed, head_bytes, error))
        return TRUNCATED;

    bool is_damaged = false;
    pb_field fields[HEAD_FIELDS];
    pb_read_fields((pb_bytes){next->packed.items, next->packed.items + head_bytes, &is_damaged},
                   fields, HEAD_FIELDS);
    const uint64_t size = fields[HEAD_DATA_SIZE].value;
    if (is_damaged || size == 0)
        return PBF_DAMAGED;
    if (size > MAX_BLOB_BYTES)
        return TOO_LARGE;
    next->kind = BLOB_UNKNOWN;
    if (pb_equals(fields[HEAD_TYPE].bytes, "OSMData"))
        next->kind = BLOB_DATA;
    else if (pb_equals(fields[HEAD_TYPE].bytes, "OSMHeader"))
        next->kind = BLOB_HEADER;
    *offset += sizeof prefix + head_bytes + size;
    return read_exactly(stream, &next->packed, size, error) ? NULL : TRUNCATED;
}

/* ISA-L takes less than half of zlib's time. */
static bool inflate_exactly(pb_bytes packed, buffer *plain)
{
    g_autofree struct inflate_state *state = g_new(struct inflate_state, 1);
    isal_inflate_init(state);
    state->crc_flag = ISAL_ZLIB;
    state->next_in = (uint8_t *)packed.at;
    state->avail_in = (uint32_t)pb_size(packed);
    state->next_out = plain->items;
    state->avail_out = (uint32_t)plain->count;
    return isal_inflate_stateless(state) == ISAL_DECOMP_OK &&
           state->block_state == ISAL_BLOCK_FINISH && state->avail_out == 0;
}

static const char *unpack(const buffer *packed, buffer *plain)
{
    bool is_damaged = false;
    pb_field fields[BLOB_FIELDS];
    pb_read_fields((pb_bytes){packed->items, packed->items + packed->count, &is_damaged}, fields,
                   BLOB_FIELDS);
    const pb_bytes raw = fields[BLOB_RAW].bytes;
    const pb_bytes zlib = fields[BLOB_ZLIB].bytes;
    const pb_bytes lz4 = fields[BLOB_LZ4].bytes;
    const uint64_t size = fields[BLOB_RAW_SIZE].value;
    if (is_damaged)
        return PBF_DAMAGED;
    if (fields[BLOB_RAW].number) {
        vec_append(plain, raw.at, pb_size(raw));
        return NULL;
    }
    if (size > MAX_BLOB_BYTES)
        return TOO_LARGE;

    vec_resize(plain, size);
    if (fields[BLOB_ZLIB].number)
        is_damaged = !inflate_exactly(zlib, plain);
    else if (fields[BLOB_LZ4].number)
        is_damaged = LZ4_decompress_safe((const char *)lz4.at, (char *)plain->items,
                                         (int)pb_size(lz4), (int)size) != (int)size;
    else
        return "it is compressed with neither zlib nor LZ4; export it again with one of those";
    return is_damaged ? PBF_DAMAGED : NULL;
}

static void decode_blob(blob *item, buffer *plain)
{
    if (item->fault || item->kind == BLOB_UNKNOWN)
        return;
    plain->count = 0;
    item->fault = unpack(&item->packed, plain);
    if (!item->fault)
        item->fault = (item->kind == BLOB_HEADER ? pbf_read_header : pbf_read_objects)(
            plain->items, plain->count, &item->sink);
}

/* Returns NULL once there is no more to do. The caller holds the lock. */
static blob *next_blob(pbf_reader *reader)
{
    while (!reader->is_finished && reader->read_count - reader->added_count == reader->ring_size)
        g_cond_wait(&reader->has_room, &reader->lock);
    if (reader->is_finished)
        return NULL;
    blob *item = &reader->ring[reader->read_count % reader->ring_size];
    item->fault = read_blob(reader->stream, item, &reader->offset, reader->error);
    reader->is_finished = item->fault || item->kind == BLOB_NONE;
    obc_progress_set(obc_stream_progress(reader->stream));
    if (!item->fault && item->kind == BLOB_NONE)
        return NULL;
    reader->read_count++;
    return item;
}

/* Adds the blobs whose turn has come, unless another thread is at it. The caller holds the lock. */
static void add_decoded(pbf_reader *reader)
{
    while (!reader->is_adding) {
        blob *item = &reader->ring[reader->added_count % reader->ring_size];
        if (!item->is_decoded)
            return;
        if (item->fault)
            obc_fail(reader->error, "%s: block at byte %" PRIu64 ": %s",
                     obc_stream_path(reader->stream), item->offset, item->fault);
        reader->is_finished |= item->fault != NULL;
        reader->is_adding = true;
        g_mutex_unlock(&reader->lock);
        osm_data_take(reader->data, &item->data);
        g_mutex_lock(&reader->lock);
        reader->is_adding = item->is_decoded = false;
        reader->added_count++;
        g_cond_broadcast(&reader->has_room);
    }
}

static void read_blobs(void *context, G_GNUC_UNUSED size_t index, G_GNUC_UNUSED uint32_t worker)
{
    pbf_reader *reader = context;
    g_autofree class_memo *memo = g_new0(class_memo, 1);
    buffer plain = {0};
    g_mutex_lock(&reader->lock);
    for (blob *item = NULL; (item = next_blob(reader));) {
        g_mutex_unlock(&reader->lock);
        memo_forget_keys(memo);
        item->sink.memo = memo;
        decode_blob(item, &plain);
        g_mutex_lock(&reader->lock);
        item->is_decoded = true;
        add_decoded(reader);
    }
    g_mutex_unlock(&reader->lock);
    vec_free(&plain);
}

bool osm_read_pbf(obc_stream *stream, osm_sink *sink, uint32_t jobs, GError **error)
{
    jobs = MIN(jobs, MAX_JOBS);
    blob ring[MAX_JOBS * BLOBS_PER_JOB] = {{0}};
    pbf_reader reader = {stream, sink->data, ring, (size_t)jobs * BLOBS_PER_JOB, .error = error};
    for (blob *item = ring; item < ring + reader.ring_size; item++) {
        item->sink = osm_sink_new(&item->data, sink->classifier, sink->input);
        item->sink.roads.languages = sink->roads.languages;
    }
    obc_parallel_for(jobs, jobs, read_blobs, &reader);
    for (blob *item = ring; item < ring + reader.ring_size; item++) {
        sink->declared_udeg = obc_box_union(sink->declared_udeg, item->sink.declared_udeg);
        extent_add(&sink->positions, &item->sink.positions);
        osm_sink_clear(&item->sink);
        osm_data_clear(&item->data);
        vec_free(&item->packed);
    }
    g_cond_clear(&reader.has_room);
    g_mutex_clear(&reader.lock);
    return !*error;
}

void pbf_list_blocks(const char *path, offset_list *starts)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    g_autofree uint8_t *head = g_malloc(MAX_HEAD_BYTES);
    bool is_damaged = false;
    uint64_t offset = 0;
    for (uint8_t prefix[4];
         !is_damaged && pread(file, prefix, sizeof prefix, (off_t)offset) == sizeof prefix;) {
        const uint32_t size = MIN(head_bytes_of(prefix), MAX_HEAD_BYTES);
        pb_field fields[HEAD_FIELDS];
        is_damaged = size == MAX_HEAD_BYTES ||
                     pread(file, head, size, (off_t)(offset + sizeof prefix)) != (ssize_t)size;
        pb_read_fields((pb_bytes){head, is_damaged ? head : head + size, &is_damaged}, fields,
                       HEAD_FIELDS);
        is_damaged |=
            fields[HEAD_DATA_SIZE].value == 0 || fields[HEAD_DATA_SIZE].value > MAX_BLOB_BYTES;
        vec_push(starts, offset);
        offset += sizeof prefix + size + fields[HEAD_DATA_SIZE].value;
    }
    vec_push(starts, offset);
    if (is_damaged || lseek(file, 0, SEEK_END) != (off_t)offset)
        starts->count = 0;
    close(file);
}
