/* The counters, the keys and the map's credit, beside the panel. */
#ifndef FW_SIM_DESKTOP_SIDEBAR_H
#define FW_SIM_DESKTOP_SIDEBAR_H

#include "sim/sim.h"

#define SIDEBAR_WIDTH_PX 156

/* Returns the sidebar's pixels, in little-endian RGB565. It is as high as the panel. */
void *sidebar_draw(void);

#endif
