/* Turns what an engine draws into a frame's picture, its hash and its PNG. A large frame goes
 * through in bands of rows, so the memory that it takes does not depend on its size. */
#ifndef OBC_HOST_FRAMES_PICTURE_H
#define OBC_HOST_FRAMES_PICTURE_H

#include "host/codec/image.h"
#include "host/frames/frame_spec.h"
#include "host/os/vec.h"
#include "obc/display.h"

/* Takes each part of a PNG file in turn. */
typedef struct {
    void (*write)(void *context, GBytes *bytes);
    void *context;
    const char *comment; /* may be NULL; it must be the same for every frame */
} obc_png_target;

/* Something that is pasted over the finished picture, such as its legend. */
typedef struct {
    obc_image image;
    obc_point corner_px;
} obc_inset;

/* It starts as all zero, and keeps its memory from one frame to the next. */
typedef struct {
    obc_png_target png; /* no PNG is made while this is zero */
    bool counts_rows;   /* each frame is then compared with the one before */

    obc_box band_px;       /* in the engine's pixels, of which supersampling has more */
    obc_image image;       /* the band, which is the whole picture unless that is large */
    VEC(obc_inset) insets; /* each frame begins with none */
    uint64_t hash;
    uint32_t rows_changed; /* those that a panel would be sent */

    const obc_frame_spec *spec;
    obc_rgb565 bulge_color;
    VEC(uint8_t) pixels;
    VEC(obc_row_state) rows;
    obc_surface last_frame; /* only its size and format */
    obc_png_encoder *encoder;
} obc_picture;

void obc_picture_begin(obc_picture *picture, const obc_frame_spec *spec, obc_rgb565 bulge_color);

/* Moves on to the next band, and returns false after the last. */
bool obc_picture_next_band(obc_picture *picture);

/* An engine either draws on the band's surface and hands that back, */
obc_surface obc_picture_surface(obc_picture *picture);
void obc_picture_take_surface(obc_picture *picture, const obc_surface *surface);

/* or it fills `image` with the band in true colour. */
void obc_picture_take_image(obc_picture *picture);

void obc_picture_clear(obc_picture *picture);

#endif
