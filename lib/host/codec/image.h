/* Frames as 8-bit RGB, and as PNG files. */
#ifndef OBC_HOST_CODEC_IMAGE_H
#define OBC_HOST_CODEC_IMAGE_H

#include <stdio.h>

#include "host/os/message.h"
#include "raster/surface.h"

typedef struct {
    uint32_t width_px;
    uint32_t height_px;
    uint8_t *rgb; /* rows follow each other without a gap, and two spare pixels follow them */
} obc_image;

/* Reuses the image's memory where it can. The pixels are left unset. */
void obc_image_resize(obc_image *image, uint32_t width_px, uint32_t height_px);
void obc_image_clear(obc_image *image);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(obc_image, obc_image_clear)

static inline uint8_t *obc_image_row(const obc_image *image, uint32_t row)
{
    return image->rgb + (size_t)row * image->width_px * 3;
}

static inline obc_rgb888 obc_rgb_load(const uint8_t *pixel)
{
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

static inline void obc_rgb_store(uint8_t *pixel, obc_rgb888 color)
{
    pixel[0] = (uint8_t)(color >> 16);
    pixel[1] = (uint8_t)(color >> 8);
    pixel[2] = (uint8_t)color;
}

/* Fills the image from a surface in RGB222, in little-endian RGB565, or in mono with the highest
 * bit first. */
void obc_image_from_surface(obc_image *image, const obc_surface *surface);

/* Gives what obc_image_from_surface and a shrink by 2 would from RGB565, but is quicker. */
void obc_image_from_doubled_surface(obc_image *image, const obc_surface *surface);

/* What would lie outside the image is left out. */
void obc_image_paste(obc_image *image, const obc_image *part, obc_point corner_px);

/* Copies the image onto a colour surface of the same size. */
void obc_image_to_surface(const obc_image *image, const obc_surface *surface);

/* Replaces each square of `factor` pixels a side by its average. The factor must divide both the
 * width and the height. */
void obc_image_shrink(obc_image *image, uint32_t factor);

/* Blackens the pixels that lie outside a round screen of `height_px` rows. The band starts at row
 * `top_px` of that screen. */
void obc_image_make_round(obc_image *band, uint32_t top_px, uint32_t height_px);

uint64_t obc_image_hash(const obc_image *image);

/* Returns a PNG file, which has a palette if there are at most 256 colours. */
GBytes *obc_png_encode(const obc_image *image);

/* Encodes one picture after another, each in bands from the top down. Free it with g_free. */
typedef struct obc_png_encoder obc_png_encoder;

/* Unless it is NULL, each picture carries the comment, which must outlive the encoder. */
obc_png_encoder *obc_png_encoder_new(const char *comment);

/* Each returns the next part of the file, for a picture of `height_px` rows. The second gives the
 * same picture as the first would from the surface's image, but is quicker. */
GBytes *obc_png_encode_band(obc_png_encoder *encoder, const obc_image *band, uint32_t top_px,
                            uint32_t height_px);
GBytes *obc_png_encode_rgb222_band(obc_png_encoder *encoder, const obc_surface *band,
                                   uint32_t height_px);

/* Reads any opaque PNG of a frame's size, ignoring gamma and colour profiles. */
bool obc_png_read(obc_image *image, const char *path, GError **error);

/* Reads a PNG that may be transparent, into an image with four bytes for each pixel. */
bool obc_png_read_rgba(obc_image *image, const char *path, uint32_t most_side_px, GError **error);

/* Says whether a PNG is encoded as release 0.1.0 encoded its frames. */
bool obc_png_is_from_first_release(const char *path);

#endif
