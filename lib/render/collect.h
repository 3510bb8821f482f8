/* Fills the store with the scene's features. A walk is one visit to all that is in view, and a view
 * that fits takes one. Otherwise a second walk collects stubs, as store.h calls them, and only the
 * features that selection keeps are decoded. */
#ifndef OBC_RENDER_COLLECT_H
#define OBC_RENDER_COLLECT_H

#include "render/renderer.h"

/* Collects the whole frame by priority. In complete mode a view that does not fit is only counted,
 * and the renderer is set to streaming. */
void obc_collect_frame(obc_renderer *renderer, obc_render_mode mode);

/* Does one round of a streaming frame, on the brush's canvas. Everything with the key `direct` is
 * drawn straight from the walk, however much that is. As many of the following keys as fit whole
 * are stored. Returns the first key that was not stored, or OBC_NO_CUTOFF. */
obc_paint_key obc_collect_round(obc_renderer *renderer, obc_paint_key direct);

/* Says whether a visible feature can be projected before it is painted, as store.h does for near
 * points. */
static inline bool obc_is_near(const obc_renderer *renderer, const obc_style *style, obc_box box)
{
    const uint64_t size_udeg =
        (uint64_t)obc_separation(box.min.x, box.max.x) + obc_separation(box.min.y, box.max.y);
    return !style->is_dashed && style->offset_stop_count == 0 &&
           size_udeg < renderer->near_limit_udeg;
}

static inline obc_geometry obc_renderer_scratch(obc_renderer *renderer)
{
    return (obc_geometry){renderer->points, renderer->marks, OBC_MAX_FEATURE_POINTS, 0, 0};
}

#endif
