#include "studio.h"

#include <time.h>

studio *studio_new(const obc_map_file *map, GError **error)
{
    obc_map_file *file = obc_map_file_reopen(map, error);
    if (!file)
        return NULL;
    studio *place = g_new0(studio, 1);
    place->file = file;
    return place;
}

void studio_free(studio *place)
{
    obc_map_file_close(place->file);
    vec_free(&place->pixels);
    obc_image_clear(&place->image);
    g_free(place);
}

static int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

obc_frame_record studio_draw(studio *place, const obc_shot *shot, bool is_cold)
{
    obcm_map *map = &place->file->map;
    const obc_camera camera = obc_shot_camera(shot, map->scene.bounds);
    const obc_pixel_format format =
        shot->color == OBC_COLOR_DEVICE ? OBC_PIXELS_RGB222 : OBC_PIXELS_RGB565_LE;
    vec_resize(&place->pixels,
               (size_t)camera.width_px * (size_t)camera.height_px * obc_pixel_bytes(format));
    obc_surface surface;
    obc_surface_init(&surface, format, place->pixels.items, camera.width_px, camera.height_px);
    if (is_cold)
        obcm_cache_clear(&map->cache);
    map->cache.counters = (obcm_counters){0};

    const int64_t start_ns = now_ns();
    const obc_status status =
        obc_render(&place->renderer, &map->scene, &camera, obc_shot_mode(shot), &surface);
    place->render_us = (double)(now_ns() - start_ns) / 1000;
    g_assert(status != OBC_ERR_ARGUMENT);

    obc_image_from_surface(&place->image, &surface);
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

bool studio_saw_the_map(const studio *place)
{
    const obc_viewport *view = &place->renderer.viewport;
    const obc_box frame = {{0, 0},
                           {view->camera.width_px * OBC_SUBPX, view->camera.height_px * OBC_SUBPX}};
    const obc_region region = obc_viewport_region(view, frame);
    return obc_region_touches(&region, place->file->map.scene.bounds);
}

void studio_print_stats(const studio *place, const obc_frame_record *frame, FILE *file)
{
    const obc_render_stats *stats = &place->renderer.stats;
    const obcm_counters *counters = &place->file->map.cache.counters;
    cJSON *json = obc_frame_record_json(frame);
    cJSON_DeleteItemFromObjectCaseSensitive(json, "file");
    cJSON_AddNumberToObject(json, "points_drawn", stats->points_drawn);
    cJSON_AddNumberToObject(json, "capacity_drops", stats->faults.capacity_drops);
    cJSON_AddNumberToObject(json, "malformed_features", stats->faults.malformed_features);
    cJSON_AddNumberToObject(json, "structural_failures", stats->faults.structural_failures);
    cJSON_AddNumberToObject(json, "read_failures", stats->faults.read_failures);
    cJSON_AddNumberToObject(json, "walks", stats->walks);
    cJSON_AddNumberToObject(json, "chunks_visited", counters->chunks_visited);
    cJSON_AddNumberToObject(json, "cache_hits", counters->cache_hits);
    cJSON_AddNumberToObject(json, "reads", counters->reads);
    cJSON_AddNumberToObject(json, "bytes_read", (double)counters->bytes_read);
    cJSON_AddNumberToObject(json, "render_us", place->render_us);
    obc_json_print_line(json, file);
}
