/* A presenter for a desktop, whose panel is a second frame in memory. Only pushes change that
 * frame, so it shows whether the right rows were sent. */
#ifndef OBC_DISPLAY_MEMORY_PANEL_H
#define OBC_DISPLAY_MEMORY_PANEL_H

#include "obc/display.h"

/* `panel` must outlive it. A push fails unless its frame has the same size and format. */
obc_presenter obc_memory_panel_presenter(obc_frame *panel);

#endif
