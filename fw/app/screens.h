/* The screens that show no map. Each fills the whole frame, which must be RGB222. */
#ifndef FW_APP_SCREENS_H
#define FW_APP_SCREENS_H

#include "app/catalog.h"
#include "obc/surface.h"

/* Says why the catalog is not ready, and what to do about it. */
void screen_draw_trouble(const obc_surface *frame, const catalog *files);

/* Shows the map's name, its attribution and what the buttons do. */
void screen_draw_welcome(const obc_surface *frame, catalog *files);

/* Lists the routes, with one selected. Position 0 is "no route". */
void screen_draw_routes(const obc_surface *frame, catalog *files, uint32_t position);

/* Shows whether the panel has every row, column and colour where it should. */
void screen_draw_test_picture(const obc_surface *frame);

#endif
