/* A glyph's shape, at any size: closed contours of lines and quadratic curves, as in TrueType. */
#ifndef OBC_BASE_OUTLINE_H
#define OBC_BASE_OUTLINE_H

#include "base/geometry.h"

#define OBC_EM 128 /* units to the font's size */

/* A point is two bytes, x and then y, with y upwards. Each has seven bits of position. */
enum {
    OBC_OUTLINE_POSITION = 0x7F,
    /* This bit of x marks a control point. Between two such points the curve passes through their
     * middle. A contour does not start with one. */
    OBC_OUTLINE_IS_CONTROL = 0x80,
    OBC_OUTLINE_ENDS_CONTOUR = 0x80, /* this is a bit of y */
    OBC_MAX_OUTLINE_SHIFT = 3,
};

typedef struct {
    const uint8_t *points;
    uint32_t point_count;
    obc_box box;    /* relative to the pen; points count from its lower left corner */
    uint32_t shift; /* points are in steps of 2^shift units */
    int32_t advance;
} obc_outline;

#endif
