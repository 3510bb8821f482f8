/* What the pages of figures share. */
#ifndef FW_APP_SCREENS_PAGES_H
#define FW_APP_SCREENS_PAGES_H

#include "app/screens/screen.h"

#define PAGE_ROW_PX 36

/* Clears the frame, and puts the next turn at its top, so that the rider misses none on any page.
 */
void page_begin(const view *state, painter *page);

void page_draw_cue(const view *state, painter *page, const obc_cue *cue);

/* Draws the rest of a row whose icon is drawn. */
void page_draw_row(const view *state, painter *page, uint32_t ahead_cm, const char *name);

/* A small label with a large figure below it. The measure's number may be a time, with no unit. */
void page_draw_figure(const painter *page, const char *label, obc_measure measure, obc_point at_px,
                      int32_t size_px);

#endif
