/* obc-render's GL engine, for one thread. */
#ifndef OBC_RENDER_CLI_GL_OFFSCREEN_H
#define OBC_RENDER_CLI_GL_OFFSCREEN_H

#include "host/frames/frame_context.h"

typedef struct offscreen offscreen;

offscreen *offscreen_new(obc_frame_context *context, GError **error);
void offscreen_free(offscreen *work);

/* As obc_frame_draw. A frame waits for the scene that it asks for, unless it is moving: that scene
 * then arrives with the next frame, however long it took. */
bool offscreen_draw(offscreen *work, const obc_frame_spec *spec, bool is_cold,
                    obc_frame_record *frame, GError **error);

/* Of the last frame. */
void offscreen_add_stats(const offscreen *work, cJSON *stats);

#endif
