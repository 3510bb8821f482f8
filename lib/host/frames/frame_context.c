#include "host/frames/frame_context.h"

#include <time.h>

#include "display/memory_panel.h"

obc_studio *obc_studio_new(const obc_map_file *map, bool counts_rows, GError **error)
{
    obc_map_file *file = obc_map_file_reopen(map, error);
    if (!file)
        return NULL;
    obc_studio *place = g_new0(obc_studio, 1);
    place->file = file;
    place->counts_rows = counts_rows;
    return place;
}

void obc_studio_free(obc_studio *place)
{
    obc_map_file_close(place->file);
    g_free(place->texts);
    g_strfreev(place->layer_names);
    vec_free(&place->labels);
    vec_free(&place->pixels);
    vec_free(&place->rows);
    vec_free(&place->panel_pixels);
    obc_image_clear(&place->image);
    g_free(place);
}

static int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static void start_counting(obcm_cache *cache, bool is_cold)
{
    if (is_cold)
        obcm_cache_clear(cache);
    cache->counters = (obcm_counters){0};
}

static const obc_route *use_route(obc_route_slot *slot, const obc_route_file *source, bool is_cold)
{
    if (source && source != slot->source) {
        obc_route_reader_open(&slot->reader, source);
        slot->source = source;
    }
    start_counting(&slot->reader.file.cache, is_cold);
    return source ? &slot->reader.file.route : NULL;
}

static void note_label(void *context, const obc_label *label, obc_box box_px)
{
    obc_studio *place = context;
    vec_push(&place->labels,
             (obc_shown_label){label->text_id, label->layer, label->point_count == 1, box_px});
}

static obc_status use_theme(obc_studio *place, uint32_t theme)
{
    if (!place->restyle)
        return obc_map_file_use_theme(place->file, theme);
    obc_restyle_apply(place->restyle, theme, &place->file->map);
    return OBC_OK;
}

static obc_overlay overlay_for(obc_studio *place, const obc_ride *ride, bool is_cold)
{
    obc_overlay overlay = ride->overlay;
    place->label_listener = (obc_label_listener){note_label, place};
    overlay.label_listener = &place->label_listener;
    place->labels.count = 0;
    overlay.route = use_route(&place->route, ride->route, is_cold);
    overlay.detour = use_route(&place->detour, ride->detour, is_cold);
    if (ride->trail)
        overlay.trail =
            obc_trail_replay_until(&place->trail, &ride->trail->track, ride->trail_until_cm);
    return overlay;
}

/* Takes the frame through the device's display path, and returns the panel. */
static const obc_frame *present(obc_studio *place, const obc_frame *frame, uint32_t held_ms)
{
    const obc_frame *before = &place->display.frame;
    if (!place->counts_rows || before->format != frame->format ||
        before->width_px != frame->width_px || before->height_px != frame->height_px) {
        vec_resize(&place->rows, (size_t)frame->height_px);
        vec_resize(&place->panel_pixels, place->pixels.count);
        obc_surface_init(&place->panel, frame->format, place->panel_pixels.items, frame->width_px,
                         frame->height_px);
        obc_display_init(&place->display, frame, place->rows.items,
                         obc_memory_panel_presenter(&place->panel), 0);
    }
    place->display.bulge_color = place->file->scene->inks.colors[OBC_INK_BULGE];
    obc_display_present(&place->display, held_ms);
    return &place->panel;
}

obc_overlay obc_studio_begin(obc_studio *place, const obc_shot *shot, bool is_cold)
{
    place->theme_status = use_theme(place, shot->theme);
    start_counting(place->file->cache, is_cold);
    return overlay_for(place, &shot->ride, is_cold);
}

static obc_surface surface_for(obc_studio *place, const obc_shot *shot)
{
    static const obc_pixel_format formats[] = {[OBC_COLOR_TRUE] = OBC_PIXELS_RGB565_LE,
                                               [OBC_COLOR_DEVICE] = OBC_PIXELS_RGB222,
                                               [OBC_COLOR_MONO] = OBC_PIXELS_MONO_MSB_FIRST};
    const obc_pixel_format format = formats[shot->color];
    const obc_point size_px = {shot->width_px * shot->supersample,
                               shot->height_px * shot->supersample};
    vec_resize(&place->pixels, (size_t)size_px.y * obc_row_bytes(format, size_px.x));
    /* The spare bits at the end of a row are never drawn, but are hashed. */
    if (shot->color == OBC_COLOR_MONO)
        memset(place->pixels.items, 0, place->pixels.count);
    obc_surface surface;
    obc_surface_init(&surface, format, place->pixels.items, size_px.x, size_px.y);
    return surface;
}

static void show(obc_studio *place, const obc_shot *shot, const obc_surface *surface)
{
    const bool needs_panel = place->counts_rows || shot->ride.held_ms > 0;
    place->shown = needs_panel ? *present(place, surface, shot->ride.held_ms) : *surface;
    obc_image_from_surface(&place->image, &place->shown);
}

static obc_frame_record finish(obc_studio *place, const obc_shot *shot)
{
    obc_faults_count(&place->renderer.stats.faults, place->theme_status);
    if (shot->supersample > 1)
        obc_image_shrink(&place->image, (uint32_t)shot->supersample);
    if (shot->shape == OBC_SHAPE_ROUND) {
        obc_image_make_round(&place->image);
        place->shown = (obc_surface){0};
    }
    const obc_render_stats *stats = &place->renderer.stats;
    return (obc_frame_record){
        .name = g_strdup(shot->name),
        .width_px = place->image.width_px,
        .height_px = place->image.height_px,
        .hash = obc_image_hash(&place->image),
        .lod = (int32_t)stats->lod,
        .features_drawn = stats->features_drawn,
        .features_dropped = stats->features_dropped,
    };
}

obc_frame_record obc_studio_draw(obc_studio *place, const obc_shot *shot, bool is_cold)
{
    const obc_map_file *map = place->file;
    const obc_camera camera = obc_shot_camera(shot, map->scene->bounds);
    const obc_surface surface = surface_for(place, shot);
    const obc_overlay overlay = obc_studio_begin(place, shot, is_cold);

    const int64_t start_ns = now_ns();
    const obc_status status =
        obc_render_begin(&place->renderer, map->scene, &camera, obc_shot_mode(shot));
    obc_render_draw(&place->renderer, &surface);
    obc_overlay_draw(&place->renderer, &overlay, &surface);
    place->render_us = (double)(now_ns() - start_ns) / 1000;
    g_assert(status != OBC_ERR_ARGUMENT);
    if (place->counts_rows && !is_cold && !map->upstream)
        obc_prefetch_ahead(&place->prefetch, &place->renderer, map->cache->counters.bytes_read);
    show(place, shot, &surface);
    return finish(place, shot);
}

/* Only a panel's colours and its bulge need the picture narrowed. */
obc_frame_record obc_studio_finish_image(obc_studio *place, const obc_shot *shot)
{
    place->shown = (obc_surface){0};
    place->display.rows_sent = 0;
    if (shot->color == OBC_COLOR_DEVICE || shot->ride.held_ms > 0) {
        const obc_surface surface = surface_for(place, shot);
        obc_image_to_surface(&place->image, &surface);
        show(place, shot, &surface);
    }
    return finish(place, shot);
}

GBytes *obc_studio_png(const obc_studio *place)
{
    const obc_surface *shown = &place->shown;
    return shown->format == OBC_PIXELS_RGB222 && (uint32_t)shown->width_px == place->image.width_px
               ? obc_png_encode_rgb222(shown)
               : obc_png_encode(&place->image);
}

bool obc_studio_saw_the_map(const obc_studio *place)
{
    const obc_viewport *view = &place->renderer.viewport;
    const obc_box frame = {{0, 0},
                           {view->camera.width_px * OBC_SUBPX, view->camera.height_px * OBC_SUBPX}};
    const obc_region region = obc_viewport_region(view, frame);
    return obc_region_touches(&region, place->file->scene->bounds);
}

bool obc_studio_blame_damage(const obc_studio *place, const obc_shot *shot, GError **error)
{
    const obc_route_file *route = shot->ride.route;
    const obc_route_file *detour = shot->ride.detour;
    g_autofree char *routes = g_strconcat(route ? route->path : "", route && detour ? " or " : "",
                                          detour ? detour->path : "", NULL);
    return obc_map_file_is_whole(place->file, error) &&
           obc_blame_damage(place->file->path, &place->renderer.stats.faults, error) &&
           obc_blame_damage(routes, &place->renderer.stats.route_faults, error);
}

/* Drawing needs neither section, so damage to them only empties these names. */
static cJSON *labels_json(obc_studio *place, int32_t supersample)
{
    if (!place->texts && place->labels.count > 0) {
        const obcm_counters counted = place->file->cache->counters;
        place->texts = obc_map_file_section(place->file, OBCM_SECTION_TEXTS, NULL);
        g_strfreev(place->layer_names);
        place->layer_names = obc_map_file_layer_names(place->file, NULL);
        place->file->cache->counters = counted;
    }
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < place->labels.count; i++) {
        const obc_shown_label *label = &place->labels.items[i];
        const obc_point min = {label->box_px.min.x / supersample,
                               label->box_px.min.y / supersample};
        const obc_point max = {(label->box_px.max.x + supersample - 1) / supersample,
                               (label->box_px.max.y + supersample - 1) / supersample};
        cJSON *json = cJSON_CreateObject();
        cJSON_AddItemToObject(
            json, "text",
            obc_json_text(place->texts
                              ? obc_label_text(&place->file->map, place->texts, label->text_id)
                              : ""));
        cJSON_AddItemToObject(
            json, "box",
            cJSON_CreateIntArray((const int[]){min.x, min.y, max.x - min.x, max.y - min.y}, 4));
        cJSON_AddStringToObject(json, "layer",
                                place->layer_names ? place->layer_names[label->layer] : "");
        cJSON_AddBoolToObject(json, "upright", label->is_upright);
        if (label->text_id != 0)
            cJSON_AddItemToArray(list, json);
        else
            cJSON_Delete(json);
    }
    return list;
}

cJSON *obc_studio_stats(obc_studio *place, const obc_shot *shot, const obc_frame_record *frame)
{
    const obc_render_stats *stats = &place->renderer.stats;
    const obcm_counters *counters = &place->file->cache->counters;
    const uint64_t route_bytes = place->route.reader.file.cache.counters.bytes_read +
                                 place->detour.reader.file.cache.counters.bytes_read;
    const obc_faults faults = obc_faults_sum(stats->faults, stats->route_faults);
    cJSON *json = obc_frame_record_json(frame);
    cJSON_DeleteItemFromObjectCaseSensitive(json, "file");
    cJSON_AddNumberToObject(json, "points_drawn", stats->points_drawn);
    cJSON_AddNumberToObject(json, "capacity_drops", faults.capacity_drops);
    cJSON_AddNumberToObject(json, "malformed_features", faults.malformed_features);
    cJSON_AddNumberToObject(json, "structural_failures", faults.structural_failures);
    cJSON_AddNumberToObject(json, "read_failures", faults.read_failures);
    cJSON_AddNumberToObject(json, "walks", stats->walks);
    cJSON_AddNumberToObject(json, "chunks_visited", counters->chunks_visited);
    cJSON_AddNumberToObject(json, "cache_hits", counters->cache_hits);
    cJSON_AddNumberToObject(json, "reads", counters->reads);
    cJSON_AddNumberToObject(json, "bytes_read", (double)(counters->bytes_read + route_bytes));
    cJSON_AddNumberToObject(json, "route_bytes_read", (double)route_bytes);
    cJSON_AddNumberToObject(json, "rows_changed", place->display.rows_sent);
    obc_ride_add_progress(&shot->ride, json);
    cJSON_AddNumberToObject(json, "render_us", place->render_us);
    cJSON_AddNumberToObject(json, "labels_drawn", stats->labels_drawn);
    cJSON_AddItemToObject(json, "labels", labels_json(place, shot->supersample));
    return json;
}
