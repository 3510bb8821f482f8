/* Reading the keys of one camera, or of a script's defaults. */
#ifndef OBC_HOST_FRAMES_CAMERA_KEYS_H
#define OBC_HOST_FRAMES_CAMERA_KEYS_H

#include "host/codec/json.h"
#include "host/frames/camera_script.h"

/* A camera as written: a frame, or with "follow" the pattern for many. */
typedef struct {
    obc_frame_spec spec;
    obc_route_file *followed;
    double every_m;
    bool has_heading;
    bool shows_followed_route; /* these three stand for `true` in place of a file or position */
    bool shows_followed_trail;
    bool has_rider_at_camera;

} obc_camera_settings;

void obc_camera_settings_init(obc_camera_settings *settings);

/* Overrides what the object has. It may have a "name" only if `is_named`. Opens the files that it
 * names, which the script then owns. */
bool obc_camera_settings_read(obc_camera_settings *settings, obc_json_object camera, bool is_named,
                              obc_camera_script *script);

/* Checks that the keys, with the defaults under them, make sense together. */
bool obc_camera_settings_finish(obc_camera_settings *settings, obc_json_object camera);

#endif
