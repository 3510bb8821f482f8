/* The map that follows the rider, and the one that is panned. */
#ifndef FW_APP_SCREENS_MAP_H
#define FW_APP_SCREENS_MAP_H

#include "app/screens/screen.h"

/* Shows the whole map before the first fix, and a scale for riding after it. */
void map_reset_zoom(view *state);

void map_start_panning(view *state);

/* These two are as app_take_pointer and app_take_click. */
void map_steer(view *state, obc_point drag_px, int32_t closer);
bool map_position_at(const view *state, obc_point at_px, obc_point *position_udeg);

/* This is the `aim` of the map's page. */
bool map_aim_at_rider(const view *state, map_picture *picture);

/* Starts a picture of these rows, with north up, the route, the rider and the HUD. */
void map_begin_picture(const view *state, map_picture *picture, int32_t top_px, int32_t bottom_px);

/* Aims the camera so that the box fills the picture, but for a margin and these rows at its foot.
 */
void map_fit(map_picture *picture, obc_box box_udeg, int32_t kept_free_px);

/* Returns the box with a position added, on whichever side is nearer. */
obc_box map_box_with(obc_box box_udeg, obc_point at_udeg);

#endif
