/* All of the application's memory, which the main loop and the console share. */
#ifndef FW_APP_STATE_H
#define FW_APP_STATE_H

#include "app/port.h"
#include "app/screens/screen.h"

#define APP_LINE_BYTES 768

typedef enum {
    CONSOLE_LISTENING,
    CONSOLE_HAS_LINE,
    CONSOLE_SHOWING, /* the reply waits until the frame is on the panel */
    CONSOLE_PLANNING,
} console_state;

typedef struct {
    console_state state;
    bool has_the_screen; /* until "resume" or a button gives it back */
    bool has_the_trail;  /* it has replaced the rider's, as there is memory for only one */
    bool sends_route;    /* with the reply to "plan" */
    obc_point panel_shift_px;
    uint32_t render_us;
    uint32_t length;
    char line[APP_LINE_BYTES];
} console;

/* What the last frame of the map showed and cost. */
typedef struct {
    obc_camera camera;
    obc_surface rows; /* of the frame, that it was drawn in */
    obc_render_stats stats;
    obcm_counters map_reads;
    uint32_t route_bytes_read;
} frame_report;

/* It takes nearly all of the chip's RAM, and cannot be moved. A port may read it. */
typedef struct {
    app_port port;
    computer bike;
    view seen;
    gesture_tracker buttons;
    console console;

    uint64_t next_card_check_us;
    uint64_t welcome_ends_us; /* 0 while the opening screen is not shown */
    uint64_t next_rewrite_us;
    uint64_t pressed_at_us;
    uint32_t last_map_id; /* it outlasts a pulled card, so that the same map gets no welcome */
    uint32_t shown_minute;
    bool needs_drawing;
    bool has_work;        /* for the planner, or for the screen */
    bool has_worked;      /* for the screen, since it was last drawn */
    bool needs_rewriting; /* the frame is right, but the panel may not be */
    bool has_panel_failed;
    uint32_t held_ms; /* as the bulge shows it */
    uint32_t frames_drawn;
    frame_report last_frame;

    /* The renderer needs this during a frame. Between frames the catalog uses it as its scratch. */
    uint8_t renderer_memory[OBC_RENDERER_BYTES];
    obc_renderer *renderer;
    obc_display display;
    obc_row_state rows[APP_HEIGHT_PX];
    _Alignas(4) uint8_t pixels[APP_WIDTH_PX * APP_HEIGHT_PX];
} app;

_Static_assert(CATALOG_SCRATCH_BYTES <= OBC_RENDERER_BYTES, "the catalog's scratch fits");

#endif
