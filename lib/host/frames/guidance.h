/* Works out the guidance for the frames of a script that ask for it. */
#ifndef OBC_HOST_FRAMES_GUIDANCE_H
#define OBC_HOST_FRAMES_GUIDANCE_H

#include "host/files/map_file.h"
#include "host/frames/camera_script.h"

/* A route without cues gets them from the map, as it does on the device. */
bool obc_camera_script_guide(obc_camera_script *script, obc_map_file *map, GError **error);

#endif
