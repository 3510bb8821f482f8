/* Finds the separate places in which two pictures of one size differ. */
#ifndef OBC_DIFF_SPOTS_H
#define OBC_DIFF_SPOTS_H

#include "base/geometry.h"
#include "host/codec/image.h"
#include "host/os/vec.h"

typedef struct {
    obc_box box_px;
    uint64_t changed_pixels;
} spot;

typedef VEC(spot) spot_list;

/* Changes that lie near each other make one spot. The largest comes first. */
spot_list spots_find(const obc_image *expected, const obc_image *actual);

#endif
