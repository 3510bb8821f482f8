/* One frame for the WebAssembly build to draw. It has the same layout there and here, since no
 * field is a pointer or a long. The route's bytes follow it. */
#ifndef TEST_WEB_JOB_H
#define TEST_WEB_JOB_H

#include "obc.h"

typedef struct {
    obc_camera camera;
    obc_render_mode mode;
    obc_pixel_format format;
    uint32_t theme;
    uint32_t held_ms;
    uint32_t skip_from_cm;
    uint32_t skip_to_cm;
    uint32_t off_route_cm;
    obc_rider rider;
    bool shows_labels;
    bool shows_hud;
    bool is_panning;
    bool has_trail;
    uint32_t route_bytes;
    uint32_t trail_until_cm;
} frame_job;

#endif
