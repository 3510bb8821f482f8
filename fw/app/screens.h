/* The screens that show no map. */
#ifndef FW_APP_SCREENS_H
#define FW_APP_SCREENS_H

#include "app/shelf.h"
#include "raster/surface.h"

/* Says why the shelf is not ready, and what to do about it. */
void screen_draw_trouble(const obc_surface *frame, const shelf *files);

/* The map's name, its attribution and the buttons. */
void screen_draw_welcome(const obc_surface *frame, shelf *files);

/* Position 0 is "no route". */
void screen_draw_routes(const obc_surface *frame, shelf *files, uint32_t position);

#endif
