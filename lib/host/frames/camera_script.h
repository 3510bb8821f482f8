/* Camera scripts; docs/cameras.md describes them. */
#ifndef OBC_HOST_FRAMES_CAMERA_SCRIPT_H
#define OBC_HOST_FRAMES_CAMERA_SCRIPT_H

#include "host/frames/frame_spec.h"
#include "host/os/message.h"
#include "host/os/vec.h"

#define OBC_MAX_FRAMES 1000000

typedef struct {
    char *path;
    char *map_path; /* NULL if the script names none */
    VEC(obc_frame_spec) specs;
    GStringChunk *names;
    obc_route_set *routes;
} obc_camera_script;

bool obc_camera_script_read(obc_camera_script *script, const char *path, GError **error);

/* Starts a script that has no frames. `path` may be NULL. */
void obc_camera_script_init(obc_camera_script *script, const char *path);

/* Returns the path of the map that the script names, or else of the only map beside the script. */
char *obc_camera_script_find_map(const obc_camera_script *script, GError **error);

/* Looks up each frame's theme among the map's, and gives the frame its number. */
bool obc_camera_script_find_themes(obc_camera_script *script, const char *const *themes,
                                   const char *owner, GError **error);

void obc_camera_script_clear(obc_camera_script *script);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(obc_camera_script, obc_camera_script_clear)

#endif
