#include "app/map_view.h"

static void take_counters(catalog *files, frame_report *report)
{
    report->map_reads = obcm_take_counters(files->map);
    report->route_bytes_read = (uint32_t)(obcr_take_counters(files->route.file).bytes_read +
                                          obcr_take_counters(files->detour.file).bytes_read);
}

obc_status map_view_draw_map(app *device, const obc_camera *camera, obc_render_mode mode)
{
    const obc_scene *scene = obcm_scene(device->files.map);
    /* What was read between two frames belongs to neither. */
    take_counters(&device->files, &device->last_frame);
    device->last_frame.camera = *camera;
    device->display.bulge_color = scene->inks.colors[OBC_INK_BULGE];
    device->renderer = obc_renderer_in(device->renderer_memory, OBC_RENDERER_BYTES);
    obc_render_begin(device->renderer, scene, camera, mode);
    return obc_render_draw(device->renderer, &device->display.frame);
}

obc_status map_view_draw_overlay(app *device, const obc_overlay *overlay)
{
    const obc_status status = obc_overlay_draw(device->renderer, overlay, &device->display.frame);
    device->last_frame.stats = *obc_frame_stats(device->renderer);
    take_counters(&device->files, &device->last_frame);
    return status;
}

void map_view_read_ahead(app *device, const obc_camera *previous)
{
    obc_render_read_ahead(device->renderer, previous, device->last_frame.map_reads.bytes_read);
    device->last_frame.map_reads.bytes_read += obcm_take_counters(device->files.map).bytes_read;
}
