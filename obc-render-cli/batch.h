/* Draws a list of frames on all threads. */
#ifndef OBC_RENDER_CLI_BATCH_H
#define OBC_RENDER_CLI_BATCH_H

#include "host/frames/frame_sink.h"
#include "painter.h"

typedef struct {
    paint_source source;
    const obc_frame_spec *specs;
    size_t spec_count;
    obc_frame_sink *sink;
} batch;

/* Warns of cameras and routes that miss the map. Damage to the map or a route does not stop the
 * work, and is described in `damage`. */
bool batch_draw(const batch *work, obc_manifest *frames, GError **damage, GError **error);

#endif
