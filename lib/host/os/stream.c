#include "host/os/stream.h"

#include <bzlib.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#include "host/os/output.h"
#include "host/os/vec.h"

/* Real XML shrinks about twentyfold, so a file that expands far more is refused. */
enum { MAX_EXPANSION = 250, FREE_EXPANSION_BYTES = 64 << 20, GZIP_WINDOW_BITS = 15 + 16 };

typedef enum { PLAIN, GZIP, BZIP2 } compression;

struct obc_stream {
    char *path;
    FILE *file;
    uint64_t file_bytes;
    uint64_t taken_bytes;
    uint64_t made_bytes;
    compression kind;
    bool is_in_member; /* a file may hold several compressed streams, one after another */
    z_stream gzip;
    bz_stream bzip2;
    char raw[1 << 16];
    size_t raw_at;
    size_t raw_end;
    char head[OBC_STREAM_PEEK_BYTES + 1];
    size_t head_at;
    size_t head_end;
};

static bool refill(obc_stream *stream, GError **error)
{
    if (stream->raw_at < stream->raw_end)
        return true;
    stream->raw_at = 0;
    stream->raw_end = fread(stream->raw, 1, sizeof stream->raw, stream->file);
    stream->taken_bytes += stream->raw_end;
    if (ferror(stream->file))
        return obc_fail_errno(error, stream->path, "read");
    return stream->raw_end > 0;
}

static void end_member(obc_stream *stream)
{
    if (stream->is_in_member && stream->kind == GZIP)
        inflateEnd(&stream->gzip);
    else if (stream->is_in_member)
        BZ2_bzDecompressEnd(&stream->bzip2);
    stream->is_in_member = false;
}

/* Each step function decompresses some raw bytes into the buffer, and lowers `*room` by the number
 * of bytes that it produced. */
static bool step_gzip(obc_stream *stream, char *buffer, unsigned *room)
{
    z_stream *gzip = &stream->gzip;
    if (!stream->is_in_member && inflateInit2(gzip, GZIP_WINDOW_BITS) != Z_OK)
        return false;
    stream->is_in_member = true;
    gzip->next_in = (Bytef *)stream->raw + stream->raw_at;
    gzip->avail_in = (uInt)(stream->raw_end - stream->raw_at);
    gzip->next_out = (Bytef *)buffer;
    gzip->avail_out = *room;
    const int status = inflate(gzip, Z_NO_FLUSH);
    stream->raw_at = stream->raw_end - gzip->avail_in;
    *room = gzip->avail_out;
    if (status == Z_STREAM_END)
        end_member(stream);
    return status == Z_OK || status == Z_STREAM_END;
}

static bool step_bzip2(obc_stream *stream, char *buffer, unsigned *room)
{
    bz_stream *bzip2 = &stream->bzip2;
    if (!stream->is_in_member && BZ2_bzDecompressInit(bzip2, 0, 0) != BZ_OK)
        return false;
    stream->is_in_member = true;
    bzip2->next_in = stream->raw + stream->raw_at;
    bzip2->avail_in = (unsigned)(stream->raw_end - stream->raw_at);
    bzip2->next_out = buffer;
    bzip2->avail_out = *room;
    const int status = BZ2_bzDecompress(bzip2);
    stream->raw_at = stream->raw_end - bzip2->avail_in;
    *room = bzip2->avail_out;
    if (status == BZ_STREAM_END)
        end_member(stream);
    return status == BZ_OK || status == BZ_STREAM_END;
}

static bool step(obc_stream *stream, char *buffer, unsigned *room)
{
    if (stream->kind == PLAIN) {
        const size_t size = MIN(*room, stream->raw_end - stream->raw_at);
        memcpy(buffer, stream->raw + stream->raw_at, size);
        stream->raw_at += size;
        *room -= (unsigned)size;
        return true;
    }
    /* Tapes and some downloaders pad the end with zeros. */
    if (!stream->is_in_member && stream->raw[stream->raw_at] == '\0') {
        stream->raw_at++;
        return true;
    }
    return stream->kind == GZIP ? step_gzip(stream, buffer, room)
                                : step_bzip2(stream, buffer, room);
}

size_t obc_stream_read(obc_stream *stream, void *buffer, size_t size, GError **error)
{
    const char *name = stream->kind == GZIP ? "gzip" : "bzip2";
    size_t done = MIN(size, stream->head_end - stream->head_at);
    if (done > 0)
        memmove(buffer, stream->head + stream->head_at, done);
    stream->head_at += done;

    while (done < size && !*error) {
        if (!refill(stream, error)) {
            if (stream->is_in_member)
                obc_fail(error, "%s: the %s data is truncated; download it again", stream->path,
                         name);
            break;
        }
        const unsigned offered = (unsigned)MIN(size - done, INT32_MAX);
        unsigned room = offered;
        if (!step(stream, (char *)buffer + done, &room))
            obc_fail(error, "%s: the %s data is damaged; download it again", stream->path, name);
        done += offered - room;
        stream->made_bytes += offered - room;
        if (stream->made_bytes > FREE_EXPANSION_BYTES + stream->taken_bytes * MAX_EXPANSION)
            obc_fail(error, "%s: expands more than %d times, which no real data does", stream->path,
                     MAX_EXPANSION);
    }
    return done;
}

GBytes *obc_stream_read_all(obc_stream *stream, size_t most_bytes, GError **error)
{
    enum { PIECE_BYTES = 1 << 16 };
    VEC(char) all = {0};
    for (size_t got = PIECE_BYTES; got == PIECE_BYTES && all.count <= most_bytes;
         all.count += got) {
        vec_reserve(&all, PIECE_BYTES + 1);
        got = obc_stream_read(stream, all.items + all.count, PIECE_BYTES, error);
        all.items[all.count + got] = '\0';
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(all.items, all.count);
    if (all.count > most_bytes)
        obc_fail(error, "%s: larger than %zu MiB, the most that is read", stream->path,
                 most_bytes >> 20);
    return *error ? NULL : g_steal_pointer(&bytes);
}

static obc_stream *open_file(const char *path, FILE *file, GError **error)
{
    if (!file) {
        obc_fail_errno(error, path, "open");
        return NULL;
    }
    g_autoptr(obc_stream) stream = g_new0(obc_stream, 1);
    stream->path = g_strdup(path);
    stream->file = file;
    struct stat status;
    if (fstat(fileno(file), &status) == 0)
        stream->file_bytes = (uint64_t)status.st_size;

    refill(stream, error);
    if (memcmp(stream->raw, "\x1F\x8B", 2) == 0)
        stream->kind = GZIP;
    else if (memcmp(stream->raw, "BZh", 3) == 0)
        stream->kind = BZIP2;
    stream->head_end = obc_stream_read(stream, stream->head, OBC_STREAM_PEEK_BYTES, error);
    if (stream->head_end == 0)
        obc_fail(error, "%s: the file is empty", path);
    return *error ? NULL : g_steal_pointer(&stream);
}

obc_stream *obc_stream_open(const char *path, GError **error)
{
    obc_input_protect(path);
    return open_file(path, g_str_equal(path, "-") ? stdin : fopen(path, "rb"), error);
}

obc_stream *obc_stream_open_bytes(const char *name, GBytes *bytes, GError **error)
{
    size_t size = 0;
    const void *start = g_bytes_get_data(bytes, &size);
    return open_file(name, fmemopen((void *)start, size, "rb"), error);
}

void obc_stream_close(obc_stream *stream)
{
    end_member(stream);
    if (stream->file != stdin)
        fclose(stream->file);
    g_free(stream->path);
    g_free(stream);
}

const char *obc_stream_path(const obc_stream *stream)
{
    return stream->path;
}

const char *obc_stream_head(const obc_stream *stream, size_t *size)
{
    *size = stream->head_end;
    return stream->head;
}

double obc_stream_progress(const obc_stream *stream)
{
    return (double)stream->taken_bytes / (double)MAX(stream->file_bytes, stream->taken_bytes);
}
