/* Draws the open map into the application's frame, for the rider or for the console. */
#ifndef FW_APP_MAP_FRAME_H
#define FW_APP_MAP_FRAME_H

#include "app/state.h"

/* Begins a frame and draws the map, from this row down. The result is as for obc_render_begin. */
obc_status map_frame_draw_map(app *device, const obc_camera *camera, obc_render_mode mode,
                              int32_t top_px);

/* Ends that frame, and fills in `last_frame`. The result is as for obc_overlay_draw. */
obc_status map_frame_draw_overlay(app *device, const obc_overlay *overlay);

/* Reads what the next frames will need. Call it before the catalog is next used, with the camera of
 * the frame before the last. */
void map_frame_read_ahead(app *device, const obc_camera *previous);

#endif
