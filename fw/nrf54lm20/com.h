/* The panel's COM: VCOM and VB are one 60 Hz square wave, and VA is its inverse. If it stops, DC
 * lies across the liquid crystal and harms it.
 *
 * The tick's timer toggles the pins through DPPI, so that the wave outlives a hang or a
 * breakpoint. That path is untried on silicon, so the tick reads the pin back, and takes over if it
 * does not move. */
#ifndef FW_NRF54LM20_COM_H
#define FW_NRF54LM20_COM_H

/* Holds all three low. */
void com_set_up(void);
void com_start(void);

/* Only on_tick may call this. */
void com_take_tick(void);

#endif
