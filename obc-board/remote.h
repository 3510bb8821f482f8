/* Has the firmware draw frames. */
#ifndef OBC_BOARD_REMOTE_H
#define OBC_BOARD_REMOTE_H

#include "host/codec/image.h"
#include "host/codec/json.h"
#include "host/files/map_file.h"
#include "host/frames/camera_script.h"
#include "link.h"

/* Fails, naming it, if the card lacks the map or one of the script's routes. */
bool remote_check_files(console_link *link, const obc_map_file *map,
                        const obc_camera_script *script, GError **error);

/* Returns the firmware's report: "hash" as a string, and the rest as numbers. */
cJSON *remote_draw(console_link *link, const obc_map_file *map, const obc_frame_spec *spec,
                   bool is_cold, GError **error);

/* Fetches the last frame through the console, which takes some seconds. */
bool remote_fetch_image(console_link *link, obc_image *image, GError **error);

void image_from_panel_pixels(obc_image *image, const uint8_t *pixels);

#endif
