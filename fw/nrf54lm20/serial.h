/* The console's serial port, at 115200 baud. */
#ifndef FW_NRF54LM20_SERIAL_H
#define FW_NRF54LM20_SERIAL_H

#include <stdbool.h>
#include <stdint.h>

void serial_start(void);
bool serial_next_byte(uint8_t *byte);

/* Returns when all has been sent. */
void serial_write(const char *text, uint32_t size);

#endif
