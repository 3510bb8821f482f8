/* The serial console. A command's reply ends with a line that starts with "ok" or "error"; lines
 * that start with "#" may come at any time. docs/device.md has the rest. */
#ifndef FW_APP_CONSOLE_H
#define FW_APP_CONSOLE_H

#include "app/app.h"

/* Runs the waiting line. The panel must be idle. */
void console_run(app *device);

/* The reply to "frame", once the panel is done. */
void console_report_frame(app *device);

void console_note(const app *device, const char *text);

#endif
