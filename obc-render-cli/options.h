/* obc-render's command line. */
#ifndef OBC_RENDER_CLI_OPTIONS_H
#define OBC_RENDER_CLI_OPTIONS_H

#include "camera_options.h"
#include "host/frames/script_options.h"

typedef enum { ENGINE_CPU, ENGINE_GL } render_engine;

typedef struct {
    obc_script_options frames; /* without a script for a single frame */
    const char *style;
    bool draws_legend;
    const char *frame_option; /* the name of one that was given and means nothing to a legend */
    uint32_t jobs;
    render_engine engine;
    camera_options camera; /* of a single frame */
} render_options;

bool render_options_parse(render_options *options, int argc, char **argv, GError **error);

#endif
