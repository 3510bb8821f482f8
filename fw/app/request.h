/* A frame that the console asks for, as words like lat=50.775. docs/device.md lists them. */
#ifndef FW_APP_REQUEST_H
#define FW_APP_REQUEST_H

#include "obcm/format.h"
#include "render/overlay.h"

typedef struct {
    obc_camera camera;
    obc_render_mode mode;
    obc_overlay overlay; /* without its pointers */
    uint32_t held_ms;
    uint32_t theme;
    bool is_cold;
    uint32_t map_id;   /* 0 for the open map */
    uint32_t route_id; /* 0 for none, as below */
    uint32_t detour_id;
    uint32_t trail_id;
    uint32_t trail_until_cm;
} frame_request;

/* Cuts the next word off `*text`. It is empty at the end. */
char *request_take_word(char **text);

/* Returns NULL, or the name of the key that is missing, unknown or out of range. */
const char *request_parse(frame_request *request, char *text);

#endif
