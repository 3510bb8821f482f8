/* obc-render's command line. */
#ifndef OBC_RENDER_CLI_OPTIONS_H
#define OBC_RENDER_CLI_OPTIONS_H

#include "camera_options.h"
#include "host/frames/script_options.h"

typedef enum { ENGINE_CPU, ENGINE_GL } render_engine;

typedef enum { TASK_FRAME, TASK_SCRIPT, TASK_LEGEND, TASK_TILES, TASK_PICK } render_task;

typedef struct {
    render_task task;
    obc_script_options frames; /* without a script for a single frame */
    const char *style;
    uint32_t jobs;
    render_engine engine;
    camera_options camera; /* of a single frame, or what all tiles have in common */
    bool writes_world_file;
    uint32_t first_zoom; /* of the tiles */
    uint32_t last_zoom;
} render_options;

bool render_options_parse(render_options *options, int argc, char **argv, GError **error);

#endif
