/* Fills the store from the scene. A view that fits takes one walk. One that does not takes another
 * for the stubs, and then decoding of the winners alone. */
#ifndef OBC_RENDER_COLLECT_H
#define OBC_RENDER_COLLECT_H

#include "render/renderer.h"

/* Collects the whole frame by priority. In complete mode a view that does not fit is only counted,
 * and the renderer is set to streaming. */
void obc_collect_frame(obc_renderer *renderer, obc_render_mode mode);

/* One round of a streaming frame, for the brush's canvas. Everything with the key `direct` is drawn
 * straight from the walk, however much that is; as many whole keys after it as fit are stored.
 * Returns the first key that was not, or OBC_NO_CUTOFF. */
obc_paint_key obc_collect_round(obc_renderer *renderer, obc_paint_key direct);

static inline obc_geometry obc_renderer_scratch(obc_renderer *renderer)
{
    return (obc_geometry){renderer->points, renderer->marks, OBC_MAX_FEATURE_POINTS, 0, 0};
}

#endif
