/* Draws frames with obc-render, and measures them. */
#ifndef TEST_SUPPORT_PICTURES_H
#define TEST_SUPPORT_PICTURES_H

#include "base/geometry.h"
#include "host/codec/image.h"
#include "support/harness.h"

typedef struct {
    obc_image image;
    const cJSON *stats;
} photo;

/* Draws one camera with these keys, and returns its picture and statistics. `arguments` are the map
 * and any options. */
photo shoot(const char *arguments, const char *keys);

obc_image load_png(const char *path);

static inline obc_rgb888 color_at(obc_image image, int32_t x, int32_t y)
{
    return obc_rgb_load(obc_image_row(&image, (uint32_t)y) + (size_t)3 * (size_t)x);
}

/* Counts the pixels of one colour. Unless `box` is NULL, it gets the box round them. */
size_t find_color(obc_image image, obc_rgb888 color, obc_box *box);

/* Returns the texts of the frame's labels in sorted order, each followed by a semicolon. */
const char *label_texts(photo taken);

#endif
