/* The serial console, which docs/device.md describes. The reply to a command ends with a line that
 * starts with "ok" or "error". Lines that start with "#" are notes, and may come at any time. */
#ifndef FW_APP_CONSOLE_H
#define FW_APP_CONSOLE_H

#include "app/state.h"

typedef enum { CONSOLE_DONE, CONSOLE_ASKS_TO_RESUME } console_outcome;

/* Adds a byte to the line that is being typed. */
void console_take_byte(console *input, uint8_t byte);

/* Runs the line that is waiting. The panel must be idle. */
console_outcome console_run(app *device);

/* Sends the reply to "frame". Call it once the panel has that frame. */
void console_report_frame(app *device);

/* Both do nothing unless "plan" is under way. The first replies once the plan has ended. */
void console_check_plan(app *device);
void console_cancel_plan(app *device, const char *reason);

void console_note(const app *device, const char *text);

#endif
