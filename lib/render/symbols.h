/* The pictures of turns and of waypoints. */
#ifndef OBC_RENDER_SYMBOLS_H
#define OBC_RENDER_SYMBOLS_H

#include "raster/icons.h"
#include "scene/route.h"

obc_icon obc_waypoint_icon(obc_waypoint_kind kind);

/* `corner_px` is the top left corner of its square. Changes the canvas's colour. */
void obc_turn_paint(obc_lettering *sheet, obc_canvas *canvas, const obc_cue *cue,
                    obc_point corner_px, int32_t size_px, obc_lettering_colors colors);

#endif
