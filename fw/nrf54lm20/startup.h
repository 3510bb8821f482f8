/* From reset to main. */
#ifndef FW_NRF54LM20_STARTUP_H
#define FW_NRF54LM20_STARTUP_H

#include <stdbool.h>

#include "nrf54lm20/registers.h"

typedef enum { RESET_BY_POWER, RESET_BY_USER, RESET_BY_WATCHDOG, RESET_BY_FAULT } reset_cause;

/* Everything up to the crystal is running when main.c gets control. */
_Noreturn void firmware_run(reset_cause cause);

/* The vector table's handlers. */
_Noreturn void on_reset(void);
void on_tick(void);
void on_console_byte(void);
void on_gps_byte(void);
void on_scan_done(void);

#endif
