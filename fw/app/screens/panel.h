/* The size of the screen, and its buttons. */
#ifndef FW_APP_SCREENS_PANEL_H
#define FW_APP_SCREENS_PANEL_H

#define APP_WIDTH_PX 240
#define APP_HEIGHT_PX 320
#define APP_BUTTON_COUNT 4

/* The rows above the buttons' captions. */
#define APP_PAGE_PX 300

#endif
