/* Has the firmware draw frames and plan routes. */
#ifndef OBC_BOARD_REMOTE_H
#define OBC_BOARD_REMOTE_H

#include "host/codec/image.h"
#include "host/codec/json.h"
#include "host/files/map_file.h"
#include "host/frames/camera_script.h"
#include "host/plans/plan_report.h"
#include "link.h"

/* Fails, naming it, if the card lacks the map or one of the routes of the script, which may be
 * NULL. */
bool remote_check_files(console_link *link, const obc_map_file *map,
                        const obc_camera_script *script, GError **error);

/* Returns the firmware's report: "hash" as a string, and the rest as numbers. */
cJSON *remote_draw(console_link *link, const obc_map_file *map, const obc_frame_spec *spec,
                   bool is_cold, GError **error);

/* Returns a number from such a report, or 0 if it has none of that name. */
uint32_t remote_count(const cJSON *report, const char *key);

/* Plans from the request's first stop to its second. Returns the route's bytes, of which there are
 * none unless the report says that the plan is done, or NULL if the firmware gave no report. */
GBytes *remote_plan(console_link *link, const obc_map_file *map, const obc_plan_request *request,
                    obc_plan_report *report, GError **error);

/* Fetches the last frame through the console, which takes some seconds. */
bool remote_fetch_image(console_link *link, obc_image *image, GError **error);

void image_from_panel_pixels(obc_image *image, const uint8_t *pixels);

#endif
