/* A whole route on the map, below its name and figures. */
#ifndef FW_APP_SCREENS_PREVIEW_H
#define FW_APP_SCREENS_PREVIEW_H

#include "app/base/words.h"
#include "app/screens/map.h"

/* Gives a text like "48.3 km, 1190 m up". `route` is NULL for a damaged one. */
words_line preview_figures(const view *state, const obc_route *route);

void preview_aim(const view *state, map_picture *picture, const obc_route *route);
void preview_draw_heading(const view *state, painter *page, const char *title,
                          const obc_route *route);

#endif
