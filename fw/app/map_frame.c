#include "app/map_frame.h"

static void take_counters(catalog *files, frame_report *report)
{
    report->map_reads = obcm_take_counters(files->map);
    report->route_bytes_read = (uint32_t)(obcr_take_counters(files->route.file).bytes_read +
                                          obcr_take_counters(files->spare.file).bytes_read);
}

obc_status map_frame_draw_map(app *device, const obc_camera *camera, obc_render_mode mode,
                              int32_t top_px)
{
    const obc_scene *scene = obcm_scene(device->bike.files.map);
    /* What was read between two frames belongs to neither. */
    take_counters(&device->bike.files, &device->last_frame);
    device->last_frame.camera = *camera;
    obc_surface_init(&device->last_frame.rows, OBC_PIXELS_RGB222,
                     device->pixels + (size_t)top_px * APP_WIDTH_PX, APP_WIDTH_PX,
                     camera->height_px);
    device->display.bulge_color = scene->inks.colors[OBC_INK_BULGE];
    device->renderer = obc_renderer_in(device->renderer_memory, OBC_RENDERER_BYTES);
    obc_render_begin(device->renderer, scene, camera, mode);
    return obc_render_draw(device->renderer, &device->last_frame.rows);
}

obc_status map_frame_draw_overlay(app *device, const obc_overlay *overlay)
{
    const obc_status status = obc_overlay_draw(device->renderer, overlay, &device->last_frame.rows);
    device->last_frame.stats = *obc_frame_stats(device->renderer);
    take_counters(&device->bike.files, &device->last_frame);
    return status;
}

void map_frame_read_ahead(app *device, const obc_camera *previous)
{
    obc_render_read_ahead(device->renderer, previous, device->last_frame.map_reads.bytes_read);
    device->last_frame.map_reads.bytes_read +=
        obcm_take_counters(device->bike.files.map).bytes_read;
}
