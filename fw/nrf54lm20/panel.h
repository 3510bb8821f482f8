/* The LS021B7DD02, through the FLPR. Pushes only add rows to a plan, and the next poll has them all
 * sent in one scan. */
#ifndef FW_NRF54LM20_PANEL_H
#define FW_NRF54LM20_PANEL_H

#include "app/port.h"

/* Drives every line low. The FLPR must be stopped. */
void panel_set_up(void);

obc_presenter panel_presenter(void);
panel_state panel_poll(void);

/* As the shift_panel of an app_port. */
void panel_shift(obc_point shift_px);

/* Starts a scan if there are rows to send. */
void panel_flush(void);

/* Sends a frame of zeros and waits for it, as the panel needs after its power comes on. */
void panel_blacken(const uint8_t *zeros);

#endif
