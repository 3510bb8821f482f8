/* Reads the keys of one camera, or of a script's defaults. */
#ifndef OBC_HOST_FRAMES_CAMERA_KEYS_H
#define OBC_HOST_FRAMES_CAMERA_KEYS_H

#include "host/codec/json.h"
#include "host/frames/frame_spec.h"

/* This is a camera as the script gives it. It makes one frame, or many if it has "follow". */
typedef struct {
    const char *script_path; /* files are named relative to it */
    obc_route_set *routes;
    obc_frame_spec spec;
    obc_route_file *followed;
    double every_m;
    bool has_heading;
    bool shows_followed_route; /* these three stand for `true` in place of a file or position */
    bool shows_followed_trail;
    bool has_rider_at_camera;
} obc_camera_settings;

void obc_camera_settings_init(obc_camera_settings *settings, const char *script_path,
                              obc_route_set *routes);

/* Overrides each setting that the object has, and opens the routes that it names. The object may
 * have a "name" only if `is_named` is set. */
bool obc_camera_settings_read(obc_camera_settings *settings, obc_json_object camera, bool is_named);

/* Checks that the camera's keys and the defaults make sense together. */
bool obc_camera_settings_finish(obc_camera_settings *settings, obc_json_object camera);

#endif
