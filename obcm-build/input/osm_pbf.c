/* Reads the outer structure of a PBF file. Blobs are read in groups, unpacked and decoded on all
 * threads, and then added in the file's order. Field numbers are those of fileformat.proto. */
#include <fcntl.h>
#include <inttypes.h>
#include <lz4.h>
#include <unistd.h>
#include <zlib.h>

#include "host/os/parallel.h"
#include "host/os/progress.h"
#include "input/osm_read.h"
#include "input/pbf_block.h"
#include "input/protobuf.h"

enum { HEAD_TYPE = 1, HEAD_DATA_SIZE = 3, HEAD_FIELDS };
enum { BLOB_RAW = 1, BLOB_RAW_SIZE, BLOB_ZLIB, BLOB_LZ4 = 6, BLOB_FIELDS };

/* The PBF format itself sets these limits. */
enum { MAX_HEAD_BYTES = 64 << 10, MAX_BLOB_BYTES = 32 << 20 };

enum { BLOBS_PER_JOB = 8, MAX_GROUP_BLOBS = 64 };

#define TRUNCATED "the file is truncated; download it again"
#define TOO_LARGE "it is larger than the format's limit of 32 MiB; the file is damaged"

typedef enum { BLOB_NONE, BLOB_HEADER, BLOB_DATA, BLOB_UNKNOWN } blob_kind;
typedef VEC(uint8_t) buffer;

typedef struct {
    blob_kind kind;
    uint64_t offset;
    buffer packed;
    osm_data data;
    osm_sink sink;
    const char *fault;
} blob;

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

static const char *unpack(const buffer *packed, buffer *plain)
{
    bool is_damaged = false;
    pb_field fields[BLOB_FIELDS];
    pb_read_fields((pb_bytes){packed->items, packed->items + packed->count, &is_damaged}, fields,
                   BLOB_FIELDS);
    const pb_bytes raw = fields[BLOB_RAW].bytes;
    const pb_bytes zlib = fields[BLOB_ZLIB].bytes;
    const pb_bytes lz4 = fields[BLOB_LZ4].bytes;
    uLongf size = fields[BLOB_RAW_SIZE].value;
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
        is_damaged =
            uncompress(plain->items, &size, zlib.at, pb_size(zlib)) != Z_OK || size != plain->count;
    else if (fields[BLOB_LZ4].number)
        is_damaged = LZ4_decompress_safe((const char *)lz4.at, (char *)plain->items,
                                         (int)pb_size(lz4), (int)size) != (int)size;
    else
        return "it is compressed with neither zlib nor LZ4; export it again with one of those";
    return is_damaged ? PBF_DAMAGED : NULL;
}

static void decode_blob(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    blob *item = (blob *)context + index;
    if (item->fault || item->kind == BLOB_UNKNOWN)
        return;
    buffer plain = {0};
    item->fault = unpack(&item->packed, &plain);
    if (!item->fault)
        item->fault = (item->kind == BLOB_HEADER ? pbf_read_header : pbf_read_objects)(
            plain.items, plain.count, &item->sink);
    vec_free(&plain);
}

bool osm_read_pbf(obc_stream *stream, osm_sink *sink, uint32_t jobs, GError **error)
{
    const size_t group_size = MIN(jobs * BLOBS_PER_JOB, MAX_GROUP_BLOBS);
    blob blobs[MAX_GROUP_BLOBS] = {{0}};
    for (size_t i = 0; i < group_size; i++) {
        blobs[i].sink = osm_sink_new(&blobs[i].data, sink->classifier, sink->input);
        blobs[i].sink.roads.languages = sink->roads.languages;
    }

    uint64_t offset = 0;
    for (size_t count = group_size; count == group_size && !*error;) {
        for (count = 0; count < group_size && (count == 0 || !blobs[count - 1].fault); count++) {
            blobs[count].fault = read_blob(stream, &blobs[count], &offset, error);
            if (blobs[count].kind == BLOB_NONE && !blobs[count].fault)
                break;
        }
        obc_parallel_for(jobs, count, decode_blob, blobs);
        for (blob *item = blobs; item < blobs + count; item++) {
            if (item->fault)
                obc_fail(error, "%s: block at byte %" PRIu64 ": %s", obc_stream_path(stream),
                         item->offset, item->fault);
            osm_data_take(sink->data, &item->data);
        }
        obc_progress_set(obc_stream_progress(stream));
    }
    for (blob *item = blobs; item < blobs + group_size; item++) {
        sink->declared_udeg = obc_box_union(sink->declared_udeg, item->sink.declared_udeg);
        extent_add(&sink->positions, &item->sink.positions);
        osm_sink_clear(&item->sink);
        osm_data_clear(&item->data);
        vec_free(&item->packed);
    }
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
