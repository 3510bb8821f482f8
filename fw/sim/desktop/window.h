/* The simulator in a window. */
#ifndef FW_SIM_DESKTOP_WINDOW_H
#define FW_SIM_DESKTOP_WINDOW_H

#include <stdint.h>

#include "host/os/message.h"

/* Runs the simulator until its window is closed. */
bool window_run(const char *title, int32_t scale, uint32_t km_h, GError **error);

#endif
