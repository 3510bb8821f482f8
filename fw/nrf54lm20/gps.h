/* The satellite receiver. Its sentences are parsed as they arrive, so that however long a frame
 * takes, the newest fix is waiting after it. */
#ifndef FW_NRF54LM20_GPS_H
#define FW_NRF54LM20_GPS_H

#include "drivers/nmea.h"

void gps_start(void);

/* Returns whether there is a new fix. While the receiver's bytes make no sense, it also tries one
 * baud rate after another. */
bool gps_next_fix(gps_fix *fix);

#endif
