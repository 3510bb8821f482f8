/* Draws a frame_job or plans a route in WebAssembly, with the very objects that the page is made
 * of. */
#include <stdlib.h>
#include <string.h>

#include "device/plans.h"
#include "display/memory_panel.h"
#include "render/trail.h"
#include "web/job.h"

static uint8_t map_memory[OBCM_MAP_BYTES], map_cache[OBCM_CACHE_BYTES],
    route_memory[OBCR_FILE_BYTES], route_cache[OBCR_MIN_CACHE_BYTES], trail_memory[OBC_TRAIL_BYTES],
    renderer_memory[OBC_RENDERER_BYTES];
static obc_row_state rows[OBC_MAX_FRAME_SIDE_PX];

static bool read_memory(void *bytes, uint64_t offset, void *buffer, uint32_t size)
{
    memcpy(buffer, (const uint8_t *)bytes + offset, size);
    return true;
}

static obc_overlay overlay_of(frame_job *job)
{
    obc_overlay overlay = {.skip_from_cm = job->skip_from_cm,
                           .skip_to_cm = job->skip_to_cm,
                           .shows_labels = job->shows_labels,
                           .rider = job->rider,
                           .shows_hud = job->shows_hud,
                           .is_panning = job->is_panning,
                           .off_route_cm = job->off_route_cm};
    obcr_file *route = obcr_file_in(route_memory, sizeof route_memory);
    if (obcr_open(route, (obc_storage){read_memory, job + 1, job->route_bytes}, route_cache,
                  sizeof route_cache) == OBC_OK)
        overlay.route = obcr_route(route);
    if (job->has_trail) {
        obc_trail *trail = obc_trail_in(trail_memory, sizeof trail_memory);
        obc_trail_retrace(trail, overlay.route, job->trail_until_cm);
        overlay.trail = trail;
    }
    return overlay;
}

/* Returns how many bytes of `shown` it has filled; `pixels` is as large. */
#pragma clang diagnostic ignored "-Wmissing-prototypes"
__attribute__((export_name("draw"))) uint32_t draw(void *map_bytes, uint32_t map_size,
                                                   frame_job *job, uint8_t *pixels, uint8_t *shown)
{
    obcm_map *map = obcm_map_in(map_memory, sizeof map_memory);
    obc_renderer *renderer = obc_renderer_in(renderer_memory, sizeof renderer_memory);
    const obc_overlay overlay = overlay_of(job);
    obc_frame frame;
    obc_frame panel;
    obc_display display;
    obc_surface_init(&frame, job->format, pixels, job->camera.width_px, job->camera.height_px);
    obc_surface_init(&panel, job->format, shown, frame.width_px, frame.height_px);
    if (obcm_open(map, (obc_storage){read_memory, map_bytes, map_size}, map_cache,
                  sizeof map_cache) ||
        obcm_use_theme(map, job->theme) ||
        obc_render_begin(renderer, obcm_scene(map), &job->camera, job->mode) ||
        obc_render_draw(renderer, &frame) || obc_overlay_draw(renderer, &overlay, &frame) ||
        obc_display_init(&display, &frame, rows, obc_memory_panel_presenter(&panel),
                         obcm_scene(map)->inks.colors[OBC_INK_BULGE]))
        abort();
    obc_display_present(&display, job->held_ms);
    return panel.stride_bytes * (uint32_t)panel.height_px;
}

__attribute__((export_name("plan"))) uint32_t
plan(uint32_t number, void *map_bytes, uint32_t map_size, void *ride_bytes, uint32_t ride_size)
{
    obcm_map *map = obcm_map_in(map_memory, sizeof map_memory);
    obcr_file *ride = obcr_file_in(route_memory, sizeof route_memory);
    if (obcm_open(map, (obc_storage){read_memory, map_bytes, map_size}, map_cache,
                  sizeof map_cache) ||
        obcr_open(ride, (obc_storage){read_memory, ride_bytes, ride_size}, route_cache,
                  sizeof route_cache))
        abort();
    return swept_plan(number, map, obcr_route(ride));
}
