/* The screens that the buttons do not lead to. Each fills the whole frame. */
#ifndef FW_APP_SCREENS_NOTICES_H
#define FW_APP_SCREENS_NOTICES_H

#include "app/ride/catalog.h"
#include "app/screens/paint.h"

/* Says why the catalog is not ready, and what to do about it. */
void notice_draw_trouble(painter *page, const catalog *files);

/* Shows the map's name, its attribution and what holding the buttons does. */
void notice_draw_welcome(painter *page, catalog *files);

/* Shows whether the panel has every row, column and colour where it should. */
void notice_draw_test_picture(const obc_surface *frame);

#endif
