/* All that the application needs from the machine that it runs on. */
#ifndef FW_APP_PORT_H
#define FW_APP_PORT_H

#include "app/screens/panel.h"
#include "drivers/card.h"
#include "obc/display.h"

/* How far a port can be asked to move the picture on its panel. Sideways it moves in twos. */
#define APP_MOST_UP_PX 1
#define APP_MOST_DOWN_PX 2
#define APP_MOST_RIGHT_PX 8

typedef enum {
    PANEL_IDLE,
    PANEL_BUSY,   /* it is reading the frame, which must be left alone */
    PANEL_FAILED, /* this is returned once for each failure; the panel may then show anything */
} panel_state;

typedef struct {
    obc_presenter presenter;
    card_driver card;
    /* This is called at each step. A presenter may just note the rows, and start sending here. */
    panel_state (*poll_panel)(void);
    void (*write_console)(const char *text, uint32_t size);
    uint64_t (*now_us)(void);
    /* Moves the rows that are sent from now on, right by x and down by y. It is called while the
     * panel is idle. It is NULL if the panel needs no such adjustment. */
    void (*shift_panel)(obc_point shift_px);
} app_port;

#endif
