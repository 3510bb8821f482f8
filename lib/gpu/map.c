/* A map as the host sees it: its rebuilds, and its passes. */
#include "gpu/resident.h"
#include "gpu/worker.h"

struct obc_gl_map {
    obc_gl *engine;
    obc_scene *scene;
    uint32_t styles_version;
    obc_gl_worker *worker;
    /* This is the plan that was last asked for. The scene on the screen may be older. */
    obc_gl_plan newest;
    obc_gl_resident resident;
    obc_gl_patch patch;
    bool lacks_room; /* the last scene did not fit the GPU, so none is drawn */
    obc_gl_view view;
    obc_gl_view_state state;
    obc_gl_stats stats;
};

obc_gl_map *obc_gl_map_new(obc_gl *engine, const obc_scene *scene, void (*redraw)(void *context),
                           void *context)
{
    obc_gl_map *map = g_new0(obc_gl_map, 1);
    map->engine = engine;
    map->scene = obc_gl_copy_scene(scene);
    map->worker = obc_gl_worker_new(engine->atlas, redraw, context);
    return map;
}

void obc_gl_map_free(obc_gl_map *map)
{
    obc_gl_worker_free(map->worker);
    obc_gl_resident_clear(&map->resident);
    obc_gl_patch_clear(&map->patch);
    g_free(map->scene);
    g_free(map);
}

void obc_gl_map_restyle(obc_gl_map *map, const obc_scene *styled)
{
    if (map->scene->portrayer)
        return;
    obc_scene mixed = *map->scene;
    mixed.styles = styled->styles;
    mixed.layer_count = styled->layer_count;
    mixed.background = styled->background;
    g_free(map->scene);
    map->scene = obc_gl_copy_scene(&mixed);
    map->styles_version++;
}

static void adopt_finished(obc_gl_map *map)
{
    obc_gl_mesh *mesh = obc_gl_worker_take(map->worker);
    if (!mesh)
        return;
    obc_gl *engine = map->engine;
    obc_gl_stats stats = mesh->layout.stats;
    stats.builds_requested = map->stats.builds_requested;
    stats.draw_calls = map->stats.draw_calls;
    stats.triangles = map->stats.triangles;
    stats.draw_call_us = map->stats.draw_call_us;
    obc_gl_log(engine, "built level %u, %u features and %u labels in %zu ranges, in %.1f ms",
               stats.lod, stats.features, stats.labels, mesh->layout.ranges.count,
               (double)stats.build_us / 1000);

    obc_gl_host host;
    obc_gl_enter(&engine->driver, &host);
    stats.bytes_uploaded = map->stats.bytes_uploaded + obc_gl_upload_atlas(engine);
    map->lacks_room = !obc_gl_resident_load(&map->resident, mesh, engine->merges_draws, &stats);
    obc_gl_leave(&engine->driver, &host);
    obc_gl_worker_recycle(map->worker, mesh);
    map->stats = stats;
}

obc_status obc_gl_map_update(obc_gl_map *map, const obc_gl_view *view)
{
    obc_gl_view_state state;
    if (!obc_scene_is_valid(map->scene) ||
        obc_gl_view_state_init(&state, &view->camera, map->scene, &map->engine->settings) != OBC_OK)
        return OBC_ERR_ARGUMENT;
    state.detail.styles_version = map->styles_version;
    state.detail.chart = view->chart;
    map->state = state;
    map->view = *view;

    /* A finished scene is adopted before the next is requested. Otherwise a race would decide which
     * frame first shows the new one. */
    adopt_finished(map);
    const bool is_first = map->stats.builds_requested == 0;
    const char *reason =
        is_first ? "there is no scene" : obc_gl_plan_fault(&map->newest, &state, view->is_moving);
    if (reason) {
        obc_gl_log(map->engine, "building for %g m/px: %s", (double)view->camera.mpp, reason);
        map->newest = obc_gl_plan_for(&state, is_first ? NULL : &map->newest);
        map->stats.builds_requested++;
        obc_gl_worker_request(map->worker, &map->newest, map->scene);
    }
    if (is_first)
        adopt_finished(map);
    const obc_gl_layout *shown = &map->resident.layout;
    map->stats.lacks_ground =
        !shown->styles || !obc_gl_plan_covers(&shown->plan, &state, shown->margin_udeg);
    return map->lacks_room ? OBC_ERR_CAPACITY : OBC_OK;
}

void obc_gl_map_wait(obc_gl_map *map)
{
    obc_gl_worker_wait(map->worker);
}

const obc_gl_stats *obc_gl_map_stats(const obc_gl_map *map)
{
    return &map->stats;
}

static obc_point size_of(obc_box box)
{
    return (obc_point){box.max.x - box.min.x, box.max.y - box.min.y};
}

/* Returns where a part of the window lies in its framebuffer. */
static obc_point corner_of(const obc_gl_window *window, obc_box part_px)
{
    return (obc_point){
        window->corner_px.x + (part_px.min.x - window->box_px.min.x) * window->factor,
        window->corner_px.y + (window->box_px.max.y - part_px.max.y) * window->factor};
}

/* Clips the part to the window, and returns false if nothing is left. */
static bool clip_to(const obc_gl_window *window, obc_box *part_px)
{
    *part_px = obc_box_intersection(*part_px, window->box_px);
    if (part_px->min.x >= part_px->max.x || part_px->min.y >= part_px->max.y)
        return false;
    const obc_point corner = corner_of(window, *part_px);
    glScissor(corner.x, corner.y, size_of(*part_px).x * window->factor,
              size_of(*part_px).y * window->factor);
    return true;
}

static void draw_ground(obc_gl_map *map, const obc_gl_window *window, const obc_gl_target *target,
                        obc_box part_px, bool has_depth)
{
    const obc_gl_paint background = obc_gl_paint_of(map->resident.layout.styles->background, 0);
    const bool uses_depth = has_depth && map->engine->settings.uses_depth;
    glClearColor((float)background.rgb[0] / 255, (float)background.rgb[1] / 255,
                 (float)background.rgb[2] / 255, 1);
    glDepthMask(GL_TRUE);
    glClear((target->stencil != 0 || target->may_omit_background ? 0 : GL_COLOR_BUFFER_BIT) |
            (uses_depth ? GL_DEPTH_BUFFER_BIT : 0));
    if (target->stencil != 0 && !target->may_omit_background) {
        glViewport(window->corner_px.x, window->corner_px.y, size_of(window->box_px).x,
                   size_of(window->box_px).y);
        obc_gl_cover(map->engine, background.rgb);
    }
    obc_gl_resident_draw(&map->resident, map->engine,
                         uses_depth ? OBC_GL_GROUND_BY_DEPTH : OBC_GL_GROUND_BY_PAINTING, window,
                         part_px, &map->stats);
}

/* Draws the areas and lines with supersampling. Returns false if the driver has no target for
 * that. */
static bool draw_smooth_ground(obc_gl_map *map, const obc_gl_host *host,
                               const obc_gl_window *window, obc_box part_px)
{
    obc_gl *engine = map->engine;
    const int32_t factor = (int32_t)engine->settings.supersample;
    const int32_t wanted_px = obc_max(size_of(part_px).x, size_of(part_px).y) * factor;
    const int32_t tile_px = engine->most_side_px / factor;
    for (int32_t top = part_px.min.y; top < part_px.max.y; top += tile_px) {
        for (int32_t left = part_px.min.x; left < part_px.max.x; left += tile_px) {
            obc_box tile = obc_box_intersection(
                part_px, (obc_box){{left, top}, {left + tile_px, top + tile_px}});
            const obc_gl_window large = {window->state, tile, {0, 0}, factor, NULL};
            const bool has_target = obc_gl_bind_target(engine, wanted_px);
            if (has_target && clip_to(&large, &tile))
                draw_ground(map, &large, &(obc_gl_target){0}, tile, true);
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)host->draw_framebuffer);
            if (!has_target)
                return false;
            const obc_point corner = corner_of(window, tile);
            clip_to(window, &tile);
            glViewport(corner.x, corner.y, size_of(tile).x, size_of(tile).y);
            obc_gl_shrink_target(engine, corner);
            map->stats.draw_calls++;
        }
    }
    return true;
}

/* Icons and text have smooth edges of their own, and never go through the supersampling. That also
 * makes the two passes add up to exactly the whole. */
static void draw_base(obc_gl_map *map, const obc_gl_host *host, const obc_gl_window *window,
                      const obc_gl_target *target, obc_box part_px)
{
    if (!clip_to(window, &part_px))
        return;
    const bool is_smooth = !map->view.is_moving && map->engine->settings.supersample > 1 &&
                           draw_smooth_ground(map, host, window, part_px);
    clip_to(window, &part_px);
    if (!is_smooth)
        draw_ground(map, window, target, part_px, host->depth_bits >= 16);
    obc_gl_resident_draw(&map->resident, map->engine, OBC_GL_LIST_SYMBOLS, window, part_px,
                         &map->stats);
    if (map->view.shows_labels)
        obc_gl_resident_draw(&map->resident, map->engine, OBC_GL_LIST_ICONS, window, part_px,
                             &map->stats);
}

static void use_stencil(obc_gl_map *map, const obc_gl_host *host, const obc_gl_target *target)
{
    if (target->stencil == 0) {
        obc_gl_patch_clear(&map->patch);
        return;
    }
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, target->stencil, UINT8_MAX);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    if (target->is_patch && map->engine->driver.has_framebuffers)
        glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)host->draw_framebuffer);
    if (target->is_patch)
        obc_gl_patch_read(&map->patch, &map->state.viewport,
                          (obc_point){host->viewport[0], host->viewport[1]}, target->stencil);
}

void obc_gl_map_draw(obc_gl_map *map, obc_gl_pass pass, const obc_gl_target *target)
{
    if (!map->resident.layout.styles)
        return;
    const obc_gl *engine = map->engine;
    obc_gl_host host;
    obc_gl_enter(&engine->driver, &host);
    const GLint *viewport = host.viewport;
    obc_gl_log(engine, "pass %d in framebuffer %d, viewport %d,%d %dx%d, %d depth bits, program %d",
               (int)pass, host.draw_framebuffer, viewport[0], viewport[1], viewport[2], viewport[3],
               host.depth_bits, host.program);

    const obc_point corner = target->corner_px;
    obc_box whole_px = {corner, {corner.x + viewport[2], corner.y + viewport[3]}};
    obc_gl_window window = {&map->state, whole_px, {viewport[0], viewport[1]}, 1, NULL};
    glEnable(GL_SCISSOR_TEST);
    if (pass & OBC_GL_BASE)
        use_stencil(map, &host, target);
    for (uint32_t i = 0; pass & OBC_GL_BASE && i < (target->clip_px ? target->clip_count : 1); i++)
        draw_base(map, &host, &window, target, target->clip_px ? target->clip_px[i] : whole_px);
    window.patch = &map->patch;
    if (pass & OBC_GL_TEXT && map->view.shows_labels && clip_to(&window, &whole_px))
        obc_gl_resident_draw(&map->resident, engine, OBC_GL_LIST_TEXT, &window, whole_px,
                             &map->stats);
    obc_gl_leave(&engine->driver, &host);
}
