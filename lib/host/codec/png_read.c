#include <errno.h>
#include <png.h>

#include "host/codec/image.h"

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
    obc_image_clear(image);
    *image = (obc_image){width_px, height_px, g_malloc_n((size_t)height_px + 2, row_bytes)};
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
    const bool decoded = decode(png, info, image);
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
