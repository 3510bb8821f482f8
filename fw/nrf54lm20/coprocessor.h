/* Starts and stops the FLPR, the chip's RISC-V coprocessor, whose program is in flpr/. */
#ifndef FW_NRF54LM20_COPROCESSOR_H
#define FW_NRF54LM20_COPROCESSOR_H

/* This touches only registers, so it can be the first step after a reset. */
void coprocessor_stop(void);

/* Copies the program to RAM and runs it. The FLPR must be stopped. */
void coprocessor_start(void);

#endif
