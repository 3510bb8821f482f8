/* The sizes of the library's buffers. They are counts, so that a 64-bit desktop drops exactly what
 * the device drops. */
#ifndef OBC_BASE_CAPACITY_H
#define OBC_BASE_CAPACITY_H

#include "obc/base.h"

#define OBC_MAX_LAYERS OBC_BY_PROFILE(512, 256)

/* A feature with more points is left out, and counted among the capacity drops. */
#define OBC_MAX_FEATURE_POINTS OBC_BY_PROFILE(2048, 1296)

/* The frame's budget, in 32-bit words. A feature costs OBC_SLOT_WORDS, and one word a point. A
 * point costs two in a dashed or offset line, and in a feature that reaches far beyond the frame.
 */
#define OBC_FRAME_WORDS OBC_BY_PROFILE(22528, 3840)
#define OBC_SLOT_WORDS 4

/* A polygon or a text that needs more is drawn in several parts, with the same pixels. */
#define OBC_FILL_BYTES OBC_BY_PROFILE(6144, 2056)
#define OBC_LETTERING_CELLS OBC_BY_PROFILE(4096, 2400)

/* The most blocks that one bank of a cache holds. */
#define OBC_CACHE_ENTRIES OBC_BY_PROFILE(128, 24)

#endif
