/* An input file read from start to end, plain or through gzip or bzip2. */
#ifndef OBC_HOST_OS_STREAM_H
#define OBC_HOST_OS_STREAM_H

#include <stdint.h>

#include "host/os/message.h"

#define OBC_STREAM_PEEK_BYTES 1024

typedef struct obc_stream obc_stream;

/* The path "-" means stdin. The compression is recognised by the file's first bytes. */
obc_stream *obc_stream_open(const char *path, GError **error);

/* The bytes must outlive the stream. `name` is for messages. */
obc_stream *obc_stream_open_bytes(const char *name, GBytes *bytes, GError **error);

void obc_stream_close(obc_stream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(obc_stream, obc_stream_close)

const char *obc_stream_path(const obc_stream *stream);

/* Returns the content's first bytes, with a NUL after them. It does not consume them, so reading
 * still starts at the beginning. */
const char *obc_stream_head(const obc_stream *stream, size_t *size);

/* Returns fewer than `size` bytes only at the end, or with an error. */
size_t obc_stream_read(obc_stream *stream, void *buffer, size_t size, GError **error);

/* Returns the rest, with a NUL after it that its size does not count. More is an error. */
GBytes *obc_stream_read_all(obc_stream *stream, size_t most_bytes, GError **error);

/* Returns how much of the file has been read, from 0 to 1. */
double obc_stream_progress(const obc_stream *stream);

#endif
