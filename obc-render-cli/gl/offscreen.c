#include "gl/offscreen.h"

#include "gl/compositor.h"
#include "gl/headless.h"

struct offscreen {
    headless *display;
    gl_compositor compositor;
    obc_gl_stats before; /* the totals before the last frame began */
    int64_t submit_us;
};

offscreen *offscreen_new(obc_frame_context *context, GError **error)
{
    headless *display = headless_new(error);
    if (!display)
        return NULL;
    offscreen *work = g_new0(offscreen, 1);
    work->display = display;
    if (!compositor_open(&work->compositor, context, NULL, error))
        g_clear_pointer(&work, offscreen_free);
    return work;
}

void offscreen_free(offscreen *work)
{
    compositor_close(&work->compositor);
    headless_free(work->display);
    g_free(work);
}

static bool draw_band(offscreen *work, GError **error)
{
    obc_frame_context *context = work->compositor.context;
    const int32_t side_px = headless_most_side_px();
    obc_image *image = &context->picture.image;
    const obc_box band = context->picture.band_px;
    obc_image_resize(image, (uint32_t)band.max.x, (uint32_t)(band.max.y - band.min.y));
    for (int32_t top = band.min.y; top < band.max.y; top += side_px) {
        for (int32_t left = 0; left < band.max.x; left += side_px) {
            const obc_box tile = {
                {left, top}, {MIN(left + side_px, band.max.x), MIN(top + side_px, band.max.y)}};
            if (!headless_use(work->display, tile.max.x - left, tile.max.y - top, error))
                return false;
            const int64_t start_us = g_get_monotonic_time();
            compositor_draw(&work->compositor, tile);
            work->submit_us += g_get_monotonic_time() - start_us;
            glFinish();
            context->render_us += (double)(g_get_monotonic_time() - start_us);
            headless_read(image, left, top - band.min.y);
        }
    }
    const GLenum fault = glGetError();
    return fault == GL_NO_ERROR || obc_fail(error, "the OpenGL driver reports error 0x%04X", fault);
}

bool offscreen_draw(offscreen *work, const obc_frame_spec *spec, bool is_cold,
                    obc_frame_record *frame, GError **error)
{
    gl_compositor *compositor = &work->compositor;
    obc_frame_context *context = compositor->context;
    obcm_cache *cache = compositor->reader->cache;
    const obc_camera camera = obc_frame_spec_camera(spec, context->file->scene);
    if (spec->color == OBC_COLOR_MONO)
        return obc_fail(error, "camera \"%s\": only --engine cpu draws in mono", spec->name);
    if (is_cold)
        obcm_cache_clear(cache);
    cache->counters = (obcm_counters){0};
    work->before = *obc_gl_map_stats(compositor->map);

    const int64_t start_us = g_get_monotonic_time();
    if (!compositor_begin(compositor, spec, camera, !spec->is_moving, error))
        return false;
    work->submit_us = g_get_monotonic_time() - start_us;
    context->render_us = (double)work->submit_us;
    while (obc_picture_next_band(&context->picture)) {
        if (!draw_band(work, error))
            return false;
        obc_picture_take_image(&context->picture);
    }

    obc_gl_map_wait(compositor->map);
    context->file->cache->counters = cache->counters;
    *frame = obc_frame_end(context, spec);
    return true;
}

void offscreen_add_stats(const offscreen *work, cJSON *stats)
{
    const obc_gl_stats *now = obc_gl_map_stats(work->compositor.map);
    cJSON_AddBoolToObject(stats, "rebuilt", now->builds_requested > work->before.builds_requested);
    cJSON_AddNumberToObject(stats, "draw_calls",
                            (double)(now->draw_calls - work->before.draw_calls));
    cJSON_AddNumberToObject(stats, "triangles", (double)(now->triangles - work->before.triangles));
    cJSON_AddNumberToObject(stats, "bytes_uploaded",
                            (double)(now->bytes_uploaded - work->before.bytes_uploaded));
    cJSON_AddNumberToObject(stats, "build_us", (double)now->build_us);
    cJSON_AddNumberToObject(stats, "submit_us", (double)work->submit_us);
    cJSON_AddNumberToObject(stats, "draw_call_us",
                            (double)(now->draw_call_us - work->before.draw_call_us));
    cJSON_AddItemToObject(stats, "renderer", obc_json_text((const char *)glGetString(GL_RENDERER)));
}
