/* The screens that show no map. */
#ifndef FW_APP_SCREENS_H
#define FW_APP_SCREENS_H

#include "app/catalog.h"
#include "raster/surface.h"

/* Says why the catalog is not ready, and what to do about it. */
void screen_draw_trouble(const obc_surface *frame, const catalog *files);

/* The map's name, its attribution and the buttons. */
void screen_draw_welcome(const obc_surface *frame, catalog *files);

/* Position 0 is "no route". */
void screen_draw_routes(const obc_surface *frame, catalog *files, uint32_t position);

#endif
