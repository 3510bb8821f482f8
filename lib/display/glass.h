/* A presenter for a host: the glass is a second frame in memory, which only pushes can change. That
 * makes it the oracle for the rest of the display path. */
#ifndef OBC_DISPLAY_GLASS_H
#define OBC_DISPLAY_GLASS_H

#include "obc/display.h"

/* `glass` must outlive it. A push fails unless its frame has the same size and format. */
obc_presenter obc_glass_presenter(obc_frame *glass);

#endif
