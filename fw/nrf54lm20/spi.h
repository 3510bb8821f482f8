/* The bus to the SD card. */
#ifndef FW_NRF54LM20_SPI_H
#define FW_NRF54LM20_SPI_H

#include "drivers/sd.h"

const sd_bus *spi_start(void);

#endif
