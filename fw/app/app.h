/* The bike computer. A port hands it what happens, calls app_step, and may then sleep until the
 * next event or for APP_TICK_MS. Nothing here waits, except on the card. */
#ifndef FW_APP_APP_H
#define FW_APP_APP_H

#include "app/controls.h"
#include "app/port.h"
#include "obc/display.h"
#include "render/prefetch.h"

#define APP_TICK_MS 20
#define APP_LINE_BYTES 480

typedef enum {
    CONSOLE_LISTENING,
    CONSOLE_HAS_LINE,
    CONSOLE_SHOWING, /* the reply waits until the frame is on the panel */
} console_state;

typedef struct {
    console_state state;
    bool has_the_screen; /* until "resume" or a button */
    bool has_the_trail;  /* there is memory for only one */
    uint32_t render_us;
    uint32_t length;
    char line[APP_LINE_BYTES];
} console;

/* About 300 KiB, and the only memory that the application has. Ports may read it. */
typedef struct {
    app_port port;
    catalog files;
    journey trip;
    controls controls;
    gesture_tracker buttons;
    console console;

    uint64_t next_card_check_us;
    uint64_t welcome_ends_us; /* 0 when it is not shown */
    uint64_t next_rewrite_us;
    obc_point map_chosen_at_udeg;
    bool is_off_the_map;
    bool needs_drawing;
    bool needs_rewriting; /* the frame is right, but the panel may not be */
    bool has_panel_failed;
    uint32_t held_ms;       /* as the bulge shows it */
    uint32_t failed_frames; /* in a row */
    uint32_t frames_drawn;

    obc_renderer renderer;
    obc_prefetch prefetch;
    obc_display display;
    obc_row_state rows[APP_HEIGHT_PX];
    _Alignas(4) uint8_t pixels[APP_WIDTH_PX * APP_HEIGHT_PX];
} app;

/* `device` must be all zero. */
void app_start(app *device, const app_port *port);

void app_take_button(app *device, uint32_t button, bool is_down, uint64_t at_us);

/* For a port with a mouse or a touch screen: drags the map, and zooms in by so many steps. */
void app_take_pointer(app *device, obc_point drag_px, int32_t closer);

void app_take_fix(app *device, const gps_fix *fix);

/* While this is false, the port keeps the console's bytes waiting. */
static inline bool app_is_listening(const app *device)
{
    return device->console.state == CONSOLE_LISTENING;
}
void app_take_console_byte(app *device, uint8_t byte);

/* Takes the screen back from the console. */
void app_resume(app *device);

/* Does what is due, which is at most one frame. */
void app_step(app *device);

#endif
