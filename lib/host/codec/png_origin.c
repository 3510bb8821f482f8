/* Release 0.1.0 put no note in its PNGs, but it wrote them as other programs hardly do: with no
 * optional chunk, 8 bits a sample, the fastest compression, no filter on any row, and chunks that
 * are not cut to a round size. A palette is either the panel's, or in the order of first use.
 * libpng does not show these things, so the chunks are read here. */
#define ZLIB_CONST
#include <string.h>
#include <zlib.h>

#include "host/codec/image.h"

enum { CHUNK_FRAME_BYTES = 12, IHDR_END = 33, RGB_TYPE = 2, PALETTE_TYPE = 3, ROUND_BYTES = 8192 };

typedef struct {
    const uint8_t *at;
    const uint8_t *end;
} chunk_reader;

static uint32_t load_big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* Returns the next chunk's data, or NULL if it is of another type or cut short. */
static const uint8_t *take_chunk(chunk_reader *file, const char *type, uint32_t *size)
{
    const uint8_t *chunk = file->at;
    if (file->end - chunk < CHUNK_FRAME_BYTES || memcmp(chunk + 4, type, 4) != 0 ||
        (*size = load_big_endian(chunk)) > (size_t)(file->end - chunk) - CHUNK_FRAME_BYTES)
        return NULL;
    file->at += CHUNK_FRAME_BYTES + *size;
    return chunk + 8;
}

static bool is_panels_palette(const uint8_t *colors, uint32_t size)
{
    bool is_same = size == 3 * 64;
    for (size_t i = 0; is_same && i < 64; i++)
        is_same = obc_rgb_load(colors + 3 * i) == obc_rgb888_from_222((obc_rgb222)i);
    return is_same;
}

/* The bytes under `known` may come in any order, and each further one only after all below it. */
static bool has_plain_rows(chunk_reader *file, z_stream *stream, uint32_t row_bytes, uint32_t known)
{
    g_autofree uint8_t *row = g_malloc0(row_bytes);
    int status = Z_OK;
    while (status == Z_OK) {
        if (stream->avail_in == 0) {
            stream->next_in = take_chunk(file, "IDAT", &stream->avail_in);
            if (!stream->next_in)
                return false;
        }
        if (stream->avail_out == 0) {
            stream->next_out = row;
            stream->avail_out = row_bytes;
        }
        status = inflate(stream, Z_NO_FLUSH);
        for (uint32_t i = 1; stream->avail_out == 0 && i < row_bytes; i++) {
            if (row[0] != 0 || row[i] > known)
                return false;
            known += row[i] == known;
        }
    }
    return status == Z_STREAM_END;
}

bool obc_png_is_from_first_release(const char *path)
{
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, false, NULL);
    if (!mapped || g_mapped_file_get_length(mapped) < IHDR_END)
        return false;
    const uint8_t *bytes = (const uint8_t *)g_mapped_file_get_contents(mapped);
    const uint32_t width_px = load_big_endian(bytes + 16);
    chunk_reader file = {bytes + IHDR_END, bytes + g_mapped_file_get_length(mapped)};
    uint32_t size = 0;
    const uint8_t *colors = take_chunk(&file, "PLTE", &size);
    const uint32_t known = !colors || is_panels_palette(colors, size) ? UINT8_MAX : 0;
    if (memcmp(bytes, "\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16) != 0 || bytes[24] != 8 ||
        bytes[28] != 0 || width_px > OBC_MAX_FRAME_SIDE_PX ||
        bytes[25] != (colors ? PALETTE_TYPE : RGB_TYPE))
        return false;
    const uint8_t *first = take_chunk(&(chunk_reader){file.at, file.end}, "IDAT", &size);
    z_stream stream = {0};
    if (!first || size % ROUND_BYTES == 0 || memcmp(first, "\x78\x01", 2) != 0 ||
        inflateInit(&stream) != Z_OK)
        return false;
    const bool is_plain = has_plain_rows(&file, &stream, 1 + width_px * (colors ? 1 : 3), known);
    inflateEnd(&stream);
    return is_plain && take_chunk(&file, "IEND", &size);
}
