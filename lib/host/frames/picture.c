#include "host/frames/picture.h"

#include "base/checksum.h"
#include "display/row_hash.h"
#include "raster/canvas.h"

/* A band takes about six bytes a pixel. */
enum { BAND_PIXELS = 8 << 20 };

static void drop_insets(obc_picture *picture)
{
    for (size_t i = 0; i < picture->insets.count; i++)
        obc_image_clear(&picture->insets.items[i].image);
    vec_free(&picture->insets);
}

void obc_picture_begin(obc_picture *picture, const obc_frame_spec *spec, obc_rgb565 bulge_color)
{
    drop_insets(picture);
    picture->spec = spec;
    picture->bulge_color = bulge_color;
    picture->band_px = (obc_box){{0, 0}, {spec->width_px * spec->supersample, 0}};
    picture->hash = obc_frame_hash_start((uint32_t)spec->width_px, (uint32_t)spec->height_px);
    picture->rows_changed = 0;

    obc_surface frame;
    const obc_surface *last = &picture->last_frame;
    obc_surface_init(&frame, obc_frame_spec_format(spec), NULL, picture->band_px.max.x,
                     spec->height_px * spec->supersample);
    if (last->format != frame.format || last->width_px != frame.width_px ||
        last->height_px != frame.height_px) {
        vec_resize(&picture->rows, (size_t)frame.height_px);
        for (size_t row = 0; row < picture->rows.count; row++)
            picture->rows.items[row] = (obc_row_state){.is_stale = true};
    }
    picture->last_frame = frame;
}

bool obc_picture_next_band(obc_picture *picture)
{
    obc_box *band = &picture->band_px;
    const int32_t factor = picture->spec->supersample;
    band->min.y = band->max.y;
    band->max.y = MIN(band->min.y + BAND_PIXELS / band->max.x / factor * factor,
                      picture->last_frame.height_px);
    return band->min.y < band->max.y;
}

obc_surface obc_picture_surface(obc_picture *picture)
{
    const obc_box band = picture->band_px;
    obc_surface surface;
    obc_surface_init(&surface, obc_frame_spec_format(picture->spec), NULL, band.max.x,
                     band.max.y - band.min.y);
    vec_resize(&picture->pixels, (size_t)surface.height_px * surface.stride_bytes);
    surface.pixels = picture->pixels.items;
    surface.top_px = band.min.y;
    /* The spare bits at the end of a row are never drawn, but are hashed. */
    if (obc_is_mono(surface.format))
        memset(surface.pixels, 0, picture->pixels.count);
    return surface;
}

/* This does for a band what obc_display_present does for a whole frame. */
static void present(obc_picture *picture, const obc_surface *band)
{
    const int32_t height_px = picture->last_frame.height_px;
    obc_canvas canvas;
    obc_canvas_init(&canvas, band, band->width_px, height_px);
    obc_canvas_set_color(&canvas, picture->bulge_color);
    for (int32_t row = band->top_px; row < band->top_px + band->height_px; row++) {
        const obc_row_state now = {obc_row_hash(band, row - band->top_px),
                                   obc_bulge_px(row, height_px, picture->spec->ride.held_ms),
                                   false};
        obc_row_state *shown = &picture->rows.items[row];
        picture->rows_changed +=
            shown->is_stale || shown->hash != now.hash || shown->bulge_px != now.bulge_px;
        *shown = now;
        obc_canvas_span(&canvas, row, band->width_px - now.bulge_px, band->width_px);
    }
}

/* `surface` is NULL if only the image has the band. */
static void finish_band(obc_picture *picture, const obc_surface *surface)
{
    const obc_frame_spec *spec = picture->spec;
    obc_image *image = &picture->image;
    const uint32_t top_px = (uint32_t)(picture->band_px.min.y / spec->supersample);
    const uint32_t height_px = (uint32_t)spec->height_px;
    if (image->width_px > (uint32_t)spec->width_px)
        obc_image_shrink(image, (uint32_t)spec->supersample);
    for (size_t i = 0; i < picture->insets.count; i++) {
        const obc_inset *inset = &picture->insets.items[i];
        obc_image_paste(image, &inset->image,
                        (obc_point){inset->corner_px.x, inset->corner_px.y - (int32_t)top_px});
    }
    if (spec->shape == OBC_SHAPE_ROUND)
        obc_image_make_round(image, top_px, height_px);
    picture->hash =
        obc_frame_hash_rows(picture->hash, image->rgb, image->width_px, image->height_px);
    if (!picture->png.write)
        return;

    if (!picture->encoder)
        picture->encoder = obc_png_encoder_new(picture->png.comment);
    g_autoptr(GBytes) bytes = surface && surface->format == OBC_PIXELS_RGB222 &&
                                      spec->shape != OBC_SHAPE_ROUND && picture->insets.count == 0
                                  ? obc_png_encode_rgb222_band(picture->encoder, surface, height_px)
                                  : obc_png_encode_band(picture->encoder, image, top_px, height_px);
    picture->png.write(picture->png.context, bytes);
}

void obc_picture_take_surface(obc_picture *picture, const obc_surface *surface)
{
    if (picture->counts_rows || picture->spec->ride.held_ms > 0)
        present(picture, surface);
    if (picture->spec->supersample == 2)
        obc_image_from_doubled_surface(&picture->image, surface);
    else
        obc_image_from_surface(&picture->image, surface);
    finish_band(picture, surface);
}

void obc_picture_take_image(obc_picture *picture)
{
    /* Only a panel's colours and its bulge need the image narrowed to a surface. */
    if (picture->spec->color == OBC_COLOR_TRUE && picture->spec->ride.held_ms == 0) {
        finish_band(picture, NULL);
        return;
    }
    const obc_surface surface = obc_picture_surface(picture);
    obc_image_to_surface(&picture->image, &surface);
    obc_picture_take_surface(picture, &surface);
}

void obc_picture_clear(obc_picture *picture)
{
    drop_insets(picture);
    obc_image_clear(&picture->image);
    vec_free(&picture->pixels);
    vec_free(&picture->rows);
    g_free(picture->encoder);
}
