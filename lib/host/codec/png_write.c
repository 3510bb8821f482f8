/* libpng writes the chunks, but ISA-L compresses the pixels: zlib would take several times as long
 * as drawing them. Maps are long runs of few colours, which filters and harder searching hardly
 * shrink. */
#include <isa-l/igzip_lib.h>
#include <png.h>
#include <string.h>

#include "base/bytes.h"
#include "host/codec/image.h"

enum { PALETTE_SLOT_BITS = 12, PORTION_BYTES = 96 << 10, RGB222_COLORS = 64 };

typedef struct {
    png_color colors[PNG_MAX_PALETTE_LENGTH];
    uint32_t count;
    /* Each slot holds a colour with bits set above it, or 0 if it is free. */
    uint32_t slots[1 << PALETTE_SLOT_BITS];
    uint8_t slot_indices[1 << PALETTE_SLOT_BITS];
} palette;

static uint32_t first_slot(uint32_t key)
{
    return key * 0x9E3779B1U >> (32 - PALETTE_SLOT_BITS);
}

/* Returns the colour's slot, or -1 if the palette is full. */
static int32_t find_or_add(palette *table, uint32_t key, const uint8_t *pixel)
{
    uint32_t slot = first_slot(key);
    while (table->slots[slot] != 0 && table->slots[slot] != key)
        slot = (slot + 1) % G_N_ELEMENTS(table->slots);
    if (table->slots[slot] == 0) {
        if (table->count == PNG_MAX_PALETTE_LENGTH)
            return -1;
        table->slots[slot] = key;
        table->slot_indices[slot] = (uint8_t)table->count;
        table->colors[table->count++] = (png_color){pixel[0], pixel[1], pixel[2]};
    }
    return (int32_t)slot;
}

/* Returns each pixel's index in the palette, or NULL if there are too many colours for one. A test
 * for each pixel of whether it repeats the last would cost more, as it is often mispredicted. */
static uint8_t *index_pixels(const obc_image *image, palette *table)
{
    enum { RUN_PX = 16 };
    const size_t count = (size_t)image->width_px * image->height_px;
    const uint8_t *const rgb = image->rgb;
    g_autofree uint8_t *indices = g_malloc(count);
    for (size_t i = 0; i < count;) {
        const size_t end = MIN(i + RUN_PX, count);
        if (i > 0 && end == i + RUN_PX &&
            memcmp(rgb + 3 * i, rgb + 3 * i - 3, (size_t)3 * RUN_PX) == 0) {
            memset(indices + i, indices[i - 1], RUN_PX);
            i = end;
        }
        for (; i < end; i++) {
            const uint32_t key = obc_load_u32(rgb + 3 * i) | 0xFF000000U;
            int32_t slot = (int32_t)first_slot(key);
            if (table->slots[slot] != key && (slot = find_or_add(table, key, rgb + 3 * i)) < 0)
                return NULL;
            indices[i] = table->slot_indices[slot];
        }
    }
    return g_steal_pointer(&indices);
}

static void append_bytes(png_structp png, png_bytep bytes, size_t size)
{
    g_string_append_len(png_get_io_ptr(png), (const char *)bytes, (gssize)size);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

typedef struct {
    const uint8_t *bytes;
    size_t stride_bytes;
    uint32_t width_px;
    uint32_t height_px; /* of the whole picture */
    uint32_t first_row;
    uint32_t row_count;
    const png_color *colors; /* NULL if the bytes are RGB */
    uint32_t color_count;
} pixel_rows;

struct obc_png_encoder {
    const char *comment;
    struct isal_zstream stream;
    uint8_t tables[ISAL_DEF_LVL1_MEDIUM];
    uint8_t plain[PORTION_BYTES];
    uint8_t packed[PORTION_BYTES];
};

_Static_assert(3 * OBC_MAX_FRAME_SIDE_PX < PORTION_BYTES, "a portion holds any row");

static void write_portion(png_structp png, obc_png_encoder *work, size_t size, bool is_last)
{
    work->stream.next_in = work->plain;
    work->stream.avail_in = (uint32_t)size;
    work->stream.end_of_stream = is_last;
    do {
        work->stream.next_out = work->packed;
        work->stream.avail_out = sizeof work->packed;
        if (isal_deflate(&work->stream) != COMP_OK)
            g_error("ISA-L refused its settings");
        if (work->stream.next_out > work->packed)
            png_write_chunk(png, (png_const_bytep) "IDAT", work->packed,
                            (size_t)(work->stream.next_out - work->packed));
    } while (is_last ? work->stream.internal_state.state != ZSTATE_END : work->stream.avail_in > 0);
}

static void write_header(png_structp png, obc_png_encoder *work, const pixel_rows *rows)
{
    png_infop info = png_create_info_struct(png);
    png_set_IHDR(png, info, rows->width_px, rows->height_px, 8,
                 rows->colors ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (rows->colors)
        png_set_PLTE(png, info, rows->colors, (int)rows->color_count);
    /* This note tells our frames from other pictures in a folder, which must not be replaced. */
    const png_text notes[] = {
        {.compression = PNG_TEXT_COMPRESSION_NONE, .key = "Software", .text = "obc"},
        {.compression = PNG_TEXT_COMPRESSION_NONE,
         .key = "Comment",
         .text = (char *)work->comment}};
    png_set_text(png, info, notes, work->comment ? 2 : 1);
    png_write_info(png, info);
    png_destroy_info_struct(png, &info);

    isal_deflate_init(&work->stream);
    work->stream.level = 1;
    work->stream.level_buf = work->tables;
    work->stream.level_buf_size = sizeof work->tables;
    work->stream.gzip_flag = IGZIP_ZLIB;
}

static GBytes *encode(obc_png_encoder *work, const pixel_rows *rows)
{
    GString *bytes = g_string_new(NULL);
    /* Only a lack of memory can fail here, and that ends the program. */
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_set_write_fn(png, bytes, append_bytes, flush_nothing);
    if (rows->first_row == 0)
        write_header(png, work, rows);

    const size_t row_bytes = (size_t)rows->width_px * (rows->colors ? 1 : 3);
    size_t used = 0;
    for (uint32_t row = 0; row < rows->row_count; row++) {
        if (used + 1 + row_bytes > sizeof work->plain) {
            write_portion(png, work, used, false);
            used = 0;
        }
        work->plain[used++] = PNG_FILTER_VALUE_NONE;
        memcpy(work->plain + used, rows->bytes + row * rows->stride_bytes, row_bytes);
        used += row_bytes;
    }
    const bool is_last = rows->first_row + rows->row_count == rows->height_px;
    write_portion(png, work, used, is_last);
    if (is_last)
        png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    png_destroy_write_struct(&png, NULL);
    return g_string_free_to_bytes(bytes);
}

obc_png_encoder *obc_png_encoder_new(const char *comment)
{
    obc_png_encoder *encoder = g_new0(obc_png_encoder, 1);
    encoder->comment = comment;
    return encoder;
}

GBytes *obc_png_encode_band(obc_png_encoder *encoder, const obc_image *band, uint32_t top_px,
                            uint32_t height_px)
{
    /* The palette comes first in the file, and so needs the whole picture. */
    palette table = {0};
    g_autofree uint8_t *indices = band->height_px == height_px ? index_pixels(band, &table) : NULL;
    return encode(encoder, &(pixel_rows){indices ? indices : band->rgb,
                                         (size_t)band->width_px * (indices ? 1 : 3), band->width_px,
                                         height_px, top_px, band->height_px,
                                         indices ? table.colors : NULL, table.count});
}

GBytes *obc_png_encode(const obc_image *image)
{
    g_autofree obc_png_encoder *encoder = obc_png_encoder_new(NULL);
    return obc_png_encode_band(encoder, image, 0, image->height_px);
}

GBytes *obc_png_encode_rgb222_band(obc_png_encoder *encoder, const obc_surface *band,
                                   uint32_t height_px)
{
    png_color colors[RGB222_COLORS];
    for (uint32_t i = 0; i < RGB222_COLORS; i++) {
        const obc_rgb888 color = obc_rgb888_from_222((obc_rgb222)i);
        colors[i] = (png_color){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color};
    }
    return encode(encoder, &(pixel_rows){band->pixels, band->stride_bytes, (uint32_t)band->width_px,
                                         height_px, (uint32_t)band->top_px,
                                         (uint32_t)band->height_px, colors, RGB222_COLORS});
}
