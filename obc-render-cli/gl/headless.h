/* An OpenGL context without a display, on a GPU if there is one. */
#ifndef OBC_RENDER_CLI_GL_HEADLESS_H
#define OBC_RENDER_CLI_GL_HEADLESS_H

#include <stdint.h>

#include "host/codec/image.h"

typedef struct headless headless;

/* Creates the context, and makes it current on this thread. */
headless *headless_new(GError **error);
void headless_free(headless *display);

/* Returns the longest side that headless_use accepts. */
int32_t headless_most_side_px(void);

/* Binds a framebuffer with depth, and sets the viewport to this size. */
bool headless_use(headless *display, int32_t width_px, int32_t height_px, GError **error);

/* Copies the viewport into the image, with its top left corner at this position. */
void headless_read(obc_image *image, int32_t left_px, int32_t top_px);

#endif
