/* A presenter for a host: the panel is a second frame in memory, which only pushes can change. That
 * makes it the oracle for the rest of the display path. */
#ifndef OBC_DISPLAY_MEMORY_PANEL_H
#define OBC_DISPLAY_MEMORY_PANEL_H

#include "obc/display.h"

/* `panel` must outlive it. A push fails unless its frame has the same size and format. */
obc_presenter obc_memory_panel_presenter(obc_frame *panel);

#endif
