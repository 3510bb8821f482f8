/* Draws obc-render's frames with the GPU engine. Only one thread may use it. */
#ifndef OBC_RENDER_CLI_GL_OFFSCREEN_H
#define OBC_RENDER_CLI_GL_OFFSCREEN_H

#include "host/frames/frame_context.h"

typedef struct offscreen offscreen;

offscreen *offscreen_new(obc_frame_context *context, GError **error);
void offscreen_free(offscreen *work);

/* Works like obc_frame_draw. A frame waits for the scene that it asks for, unless it is moving. In
 * that case the scene arrives with the next frame, however long it took to build. */
bool offscreen_draw(offscreen *work, const obc_frame_spec *spec, bool is_cold,
                    obc_frame_record *frame, GError **error);

/* Adds the engine's statistics of the last frame. */
void offscreen_add_stats(const offscreen *work, cJSON *stats);

#endif
