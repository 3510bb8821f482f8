/* The sizes of the renderer's buffers. They are counts, so that a 64-bit desktop drops exactly what
 * the device drops. */
#ifndef OBC_RENDER_CAPACITY_H
#define OBC_RENDER_CAPACITY_H

/* A feature with more points is a capacity drop. */
#define OBC_MAX_FEATURE_POINTS 2048

/* The frame's budget, in 32-bit words. A feature costs OBC_SLOT_WORDS, and one word a point. A
 * point costs two in a dashed or offset line, and in a feature that reaches far beyond the frame.
 */
#define OBC_FRAME_WORDS 22528
#define OBC_SLOT_WORDS 4

#define OBC_MAX_RENDERER_BYTES (128 << 10)

#endif
