/* Reads the words after a console command, such as lat=50.775. docs/device.md lists them. */
#ifndef FW_APP_REQUEST_H
#define FW_APP_REQUEST_H

#include "obc/plan.h"

typedef struct {
    obc_camera camera;
    obc_render_mode mode;
    obc_overlay overlay; /* its routes, trail and guidance are still NULL */
    bool is_guided;
    obc_guidance guidance;
    uint32_t held_ms;
    uint32_t theme;
    bool is_cold;
    uint32_t map_id;   /* 0 for the open map */
    uint32_t route_id; /* these three are 0 for none */
    uint32_t detour_id;
    uint32_t trail_id;
    uint32_t trail_until_cm;
} frame_request;

typedef struct {
    obc_point ends_udeg[2];
    obc_profile profile;
    uint32_t map_id; /* 0 for the open map */
    bool sends_route;
} plan_request;

/* Each returns NULL, or the name of the key that is missing, unknown or out of range. The last
 * changes only what the text names. */
const char *request_parse(frame_request *request, char *text);
const char *request_parse_plan(plan_request *request, char *text);
const char *request_parse_shift(obc_point *shift_px, char *text);

#endif
