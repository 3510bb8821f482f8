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

/* A script with no frames. `path` may be NULL. */
void obc_camera_script_init(obc_camera_script *script, const char *path);

/* The map that the script names, or else the only one beside it. */
char *obc_camera_script_find_map(const obc_camera_script *script, GError **error);

/* Gives each frame the number of its theme. */
bool obc_camera_script_find_themes(obc_camera_script *script, const char *const *themes,
                                   const char *owner, GError **error);

void obc_camera_script_clear(obc_camera_script *script);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(obc_camera_script, obc_camera_script_clear)

#endif
