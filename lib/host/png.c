#include <errno.h>
#include <png.h>

#include "host/image.h"

/* Maps are long runs of few colours, which filters and harder searching hardly shrink. */
enum { COMPRESSION_LEVEL = 2, PALETTE_SLOT_BITS = 10 };

typedef struct {
    png_color colors[PNG_MAX_PALETTE_LENGTH];
    uint32_t count;
    uint32_t slots[1 << PALETTE_SLOT_BITS]; /* the colour, and above it one bit; 0 if free */
    uint8_t slot_indices[1 << PALETTE_SLOT_BITS];
} palette;

static bool palette_index(palette *table, const uint8_t *pixel, uint8_t *index)
{
    const uint32_t key = obc_rgb_load(pixel) | 1U << 24;
    uint32_t slot = key * 0x9E3779B1U >> (32 - PALETTE_SLOT_BITS);
    while (table->slots[slot] != 0 && table->slots[slot] != key)
        slot = (slot + 1) % G_N_ELEMENTS(table->slots);
    if (table->slots[slot] == 0) {
        if (table->count == PNG_MAX_PALETTE_LENGTH)
            return false;
        table->slots[slot] = key;
        table->slot_indices[slot] = (uint8_t)table->count;
        table->colors[table->count++] = (png_color){pixel[0], pixel[1], pixel[2]};
    }
    *index = table->slot_indices[slot];
    return true;
}

/* NULL if there are too many colours. */
static uint8_t *index_pixels(const obc_image *image, palette *table)
{
    const size_t count = (size_t)image->width_px * image->height_px;
    g_autofree uint8_t *indices = g_malloc(count);
    for (size_t i = 0; i < count; i++) {
        if (!palette_index(table, image->rgb + 3 * i, &indices[i]))
            return NULL;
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

GBytes *obc_png_encode(const obc_image *image)
{
    palette table = {0};
    g_autofree uint8_t *indices = index_pixels(image, &table);
    GString *bytes = g_string_new(NULL);

    /* Only a lack of memory can fail here, and libpng then aborts as GLib does. */
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, bytes, append_bytes, flush_nothing);
    png_set_IHDR(png, info, image->width_px, image->height_px, 8,
                 indices ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (indices)
        png_set_PLTE(png, info, table.colors, (int)table.count);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_set_check_for_invalid_index(png, 0);
    png_write_info(png, info);
    for (uint32_t row = 0; row < image->height_px; row++)
        png_write_row(png, indices ? indices + (size_t)row * image->width_px
                                   : obc_image_row(image, row));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return g_string_free_to_bytes(bytes);
}

typedef struct {
    const char *path;
    uint32_t most_side_px;
    bool has_alpha;
    GError **error;
} reading;

static void on_error(png_structp png, png_const_charp message)
{
    const reading *file = png_get_error_ptr(png);
    obc_fail(file->error, "%s: not a usable PNG: %s", file->path,
             g_str_equal(message, "Read Error") ? "it is cut short" : message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void drop_alpha(png_structp png, obc_image *image)
{
    const size_t count = (size_t)image->width_px * image->height_px;
    for (size_t i = 0; i < count; i++) {
        if (image->rgb[4 * i + 3] != UINT8_MAX)
            png_error(png, "it has transparent pixels, which no frame has");
        obc_rgb_store(image->rgb + 3 * i, obc_rgb_load(image->rgb + 4 * i));
    }
}

static bool decode(png_structp png, png_infop info, obc_image *image)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_read_info(png, info);
    const uint32_t width_px = png_get_image_width(png, info);
    const uint32_t height_px = png_get_image_height(png, info);
    const reading *file = png_get_error_ptr(png);
    if (MAX(width_px, height_px) > file->most_side_px)
        return obc_fail(file->error, "%s: not a usable PNG: a side is longer than %u pixels",
                        file->path, file->most_side_px);
    if (file->has_alpha)
        png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const size_t row_bytes = png_get_rowbytes(png, info);
    *image = (obc_image){width_px, height_px, g_realloc_n(image->rgb, height_px, row_bytes)};
    for (int pass = 0; pass < passes; pass++) {
        for (uint32_t row = 0; row < height_px; row++)
            png_read_row(png, image->rgb + row * row_bytes, NULL);
    }
    png_read_end(png, NULL);
    if (png_get_channels(png, info) == 4 && !file->has_alpha)
        drop_alpha(png, image);
    return true;
}

static bool read_file(obc_image *image, reading context)
{
    const char *path = context.path;
    GError **error = context.error;
    FILE *file = fopen(path, "rb");
    if (!file)
        return obc_fail_errno(error, path, "open");

    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &context, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    const bool decoded = info ? decode(png, info, image) : obc_fail(error, "%s: no memory", path);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return decoded;
}

bool obc_png_read(obc_image *image, const char *path, GError **error)
{
    return read_file(image, (reading){path, OBC_MAX_FRAME_SIDE_PX, false, error});
}

bool obc_png_read_rgba(obc_image *image, const char *path, uint32_t most_side_px, GError **error)
{
    return read_file(image, (reading){path, most_side_px, true, error});
}
