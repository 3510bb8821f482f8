#include "host/frames/frame_context.h"

#include <time.h>

#include "host/codec/position.h"
#include "host/frames/poster.h"
#include "render/sprites.h"

obc_frame_context *obc_frame_context_new(const obc_map_file *map, bool counts_rows, GError **error)
{
    obc_map_file *file = obc_map_file_reopen(map, error);
    if (!file)
        return NULL;
    obc_frame_context *context = g_new0(obc_frame_context, 1);
    context->file = file;
    context->picture.counts_rows = counts_rows;
    return context;
}

bool obc_frame_context_use_library(obc_frame_context *context, obc_library *library, GError **error)
{
    context->library = library;
    context->chart = library ? obc_chart_open(context->file, library, error) : NULL;
    return !*error;
}

void obc_frame_context_free(obc_frame_context *context)
{
    g_clear_pointer(&context->chart, obc_chart_close);
    obc_map_file_close(context->file);
    g_free(context->texts);
    g_strfreev(context->layer_names);
    vec_free(&context->labels);
    obc_picture_clear(&context->picture);
    g_free(context);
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

static void note_label(void *data, const obc_label *label, obc_box box_px)
{
    obc_frame_context *context = data;
    vec_push(&context->labels,
             (obc_shown_label){label->text_id, label->layer, label->point_count == 1, box_px});
}

static obc_status use_theme(obc_frame_context *context, uint32_t theme)
{
    if (!context->restyle)
        return context->file->format->use_theme(context->file, theme);
    obc_restyle_apply(context->restyle, theme, &context->file->map);
    return OBC_OK;
}

static obc_overlay overlay_for(obc_frame_context *context, const obc_ride *ride, bool is_cold)
{
    obc_overlay overlay = ride->overlay;
    context->label_listener = (obc_label_listener){note_label, context};
    overlay.label_listener = &context->label_listener;
    overlay.guidance = ride->is_guided ? &ride->guidance : NULL;
    context->labels.count = 0;
    overlay.route = use_route(&context->route, ride->route, is_cold);
    overlay.detour = use_route(&context->detour, ride->detour, is_cold);
    if (ride->trail)
        overlay.trail =
            obc_trail_replay_until(&context->trail, &ride->trail->track, ride->trail_until_cm);
    return overlay;
}

obc_overlay obc_frame_begin(obc_frame_context *context, const obc_frame_spec *spec, bool is_cold)
{
    context->theme_status = use_theme(context, spec->theme);
    obc_picture_begin(&context->picture, spec, context->file->scene->inks.colors[OBC_INK_BULGE]);
    obc_poster_add_insets(&context->picture, context->file);
    start_counting(context->file->cache, is_cold);
    return overlay_for(context, &spec->ride, is_cold);
}

obc_frame_record obc_frame_end(obc_frame_context *context, const obc_frame_spec *spec)
{
    obc_faults_count(&context->renderer.stats.faults, context->theme_status);
    const obc_render_stats *stats = &context->renderer.stats;
    return (obc_frame_record){
        .name = g_strdup(spec->name),
        .width_px = (uint32_t)spec->width_px,
        .height_px = (uint32_t)spec->height_px,
        .hash = context->picture.hash,
        .lod = (int32_t)stats->lod,
        .features_drawn = stats->features_drawn,
        .features_dropped = stats->features_dropped,
    };
}

obc_frame_record obc_frame_draw(obc_frame_context *context, const obc_frame_spec *spec,
                                bool is_cold)
{
    const obc_map_file *map = context->file;
    const obc_camera camera = obc_frame_spec_camera(spec, map->scene);
    const obc_overlay overlay = obc_frame_begin(context, spec, is_cold);

    int64_t drawing_ns = -now_ns();
    const obc_chart_settings settings = obc_frame_spec_chart(spec);
    obc_faults faults = {0};
    const obc_scene *scene =
        context->chart ? obc_chart_portray_frame(context->chart, &camera, &settings, &faults)
                       : map->scene;
    /* A chart never drops anything, whatever its colours. */
    const obc_status status =
        obc_render_begin(&context->renderer, scene, &camera,
                         context->chart ? OBC_MODE_COMPLETE : obc_frame_spec_mode(spec));
    context->renderer.stats.faults = obc_faults_sum(context->renderer.stats.faults, faults);
    drawing_ns += now_ns();
    g_assert(status != OBC_ERR_ARGUMENT);
    while (obc_picture_next_band(&context->picture)) {
        const obc_surface surface = obc_picture_surface(&context->picture);
        drawing_ns -= now_ns();
        obc_render_draw(&context->renderer, &surface);
        obc_overlay_draw(&context->renderer, &overlay, &surface);
        drawing_ns += now_ns();
        obc_picture_take_surface(&context->picture, &surface);
    }
    context->render_us = (double)drawing_ns / 1000;
    if (context->picture.counts_rows && !is_cold && map->format->is_ours)
        obc_render_read_ahead(&context->renderer, &context->previous_camera,
                              map->cache->counters.bytes_read);
    context->previous_camera = camera;
    return obc_frame_end(context, spec);
}

bool obc_frame_saw_the_map(const obc_frame_context *context)
{
    const obc_viewport *view = &context->renderer.viewport;
    const obc_box frame = {{0, 0},
                           {view->camera.width_px * OBC_SUBPX, view->camera.height_px * OBC_SUBPX}};
    const obc_region region = obc_viewport_region(view, frame);
    return obc_region_touches(&region, context->file->scene->bounds);
}

bool obc_frame_blame_damage(const obc_frame_context *context, const obc_frame_spec *spec,
                            GError **error)
{
    const obc_route_file *route = spec->ride.route;
    const obc_route_file *detour = spec->ride.detour;
    g_autofree char *routes = g_strconcat(route ? route->path : "", route && detour ? " or " : "",
                                          detour ? detour->path : "", NULL);
    return obc_map_file_is_whole(context->file, error) &&
           obc_blame_damage(context->file->path, &context->renderer.stats.faults, error) &&
           obc_blame_damage(routes, &context->renderer.stats.route_faults, error);
}

static cJSON *box_json(obc_box box_px, int32_t supersample)
{
    const obc_point min = {box_px.min.x / supersample, box_px.min.y / supersample};
    const obc_point max = {(box_px.max.x + supersample - 1) / supersample,
                           (box_px.max.y + supersample - 1) / supersample};
    return cJSON_CreateIntArray((const int[]){min.x, min.y, max.x - min.x, max.y - min.y}, 4);
}

static cJSON *symbols_json(const obc_renderer *renderer, int32_t supersample)
{
    const obc_sprites *sprites = renderer->scene->sprites;
    cJSON *list = cJSON_CreateArray();
    for (const obc_sprite *own = sprites->items;
         sprites->count > 0 && own != sprites->items + sprites->count; own++) {
        obc_box box_px;
        if (!obc_sprite_box_px(renderer, own, &box_px))
            continue;
        cJSON *json = cJSON_CreateObject();
        cJSON_AddItemToObject(json, "name", obc_json_text(own->name));
        cJSON_AddStringToObject(json, "class", own->owner);
        cJSON_AddNumberToObject(json, "lat", own->at_udeg.y / 1e6);
        cJSON_AddNumberToObject(json, "lon", obc_longitude_degrees(own->at_udeg.x));
        cJSON_AddItemToObject(json, "box", box_json(box_px, supersample));
        cJSON_AddItemToArray(list, json);
    }
    return list;
}

/* Drawing needs neither section, so damage to them only empties these names. */
static cJSON *labels_json(obc_frame_context *context, int32_t supersample)
{
    if (!context->texts && !context->chart && context->labels.count > 0) {
        const obcm_counters counted = context->file->cache->counters;
        context->texts = obc_map_file_section(context->file, OBCM_SECTION_TEXTS, NULL);
        g_strfreev(context->layer_names);
        context->layer_names = obc_map_file_layer_names(context->file, NULL);
        context->file->cache->counters = counted;
    }
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < context->labels.count; i++) {
        const obc_shown_label *label = &context->labels.items[i];
        if (label->text_id == 0)
            continue;
        g_autofree char *words =
            context->chart
                ? obc_chart_label_words(context->chart, label->text_id)
                : g_strdup(context->texts
                               ? obc_label_text(&context->file->map, context->texts, label->text_id)
                               : "");
        cJSON *json = cJSON_CreateObject();
        cJSON_AddItemToObject(json, "text", obc_json_text(words));
        cJSON_AddItemToObject(json, "box", box_json(label->box_px, supersample));
        cJSON_AddStringToObject(
            json, "layer",
            context->chart ? obc_chart_label_class(context->chart, label->text_id)
                           : (context->layer_names ? context->layer_names[label->layer] : ""));
        cJSON_AddBoolToObject(json, "upright", label->is_upright);
        cJSON_AddItemToArray(list, json);
    }
    return list;
}

cJSON *obc_frame_stats_json(obc_frame_context *context, const obc_frame_spec *spec,
                            const obc_frame_record *frame)
{
    const obc_render_stats *stats = &context->renderer.stats;
    const obcm_counters *counters = &context->file->cache->counters;
    const uint64_t route_bytes = context->route.reader.file.cache.counters.bytes_read +
                                 context->detour.reader.file.cache.counters.bytes_read;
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
    cJSON_AddNumberToObject(json, "rows_changed", context->picture.rows_changed);
    obc_ride_add_progress(&spec->ride, json);
    cJSON_AddNumberToObject(json, "render_us", context->render_us);
    cJSON_AddNumberToObject(json, "labels_drawn", stats->labels_drawn);
    cJSON_AddItemToObject(json, "labels", labels_json(context, spec->supersample));
    if (context->renderer.scene && context->renderer.scene->sprites)
        cJSON_AddItemToObject(json, "symbols", symbols_json(&context->renderer, spec->supersample));
    return json;
}
