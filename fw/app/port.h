/* All that the application needs from the machine that it runs on. */
#ifndef FW_APP_PORT_H
#define FW_APP_PORT_H

#include "drivers/card.h"
#include "obc/display.h"

#define APP_WIDTH_PX 240
#define APP_HEIGHT_PX 320
#define APP_BUTTON_COUNT 4

typedef enum {
    PANEL_IDLE,
    PANEL_BUSY,   /* it is reading the frame, which must be left alone */
    PANEL_FAILED, /* said once; the panel may then show anything */
} panel_state;

typedef struct {
    obc_presenter presenter;
    card_reader card;
    /* Called at each step. The presenter may leave it to this to start sending. */
    panel_state (*poll_panel)(void);
    void (*write_console)(const char *text, uint32_t size);
    uint64_t (*now_us)(void);
} app_port;

#endif
