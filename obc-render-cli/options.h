/* obc-render's command line. */
#ifndef OBC_RENDER_CLI_OPTIONS_H
#define OBC_RENDER_CLI_OPTIONS_H

#include "camera_options.h"

typedef enum { ENGINE_CPU, ENGINE_GL } render_engine;

typedef struct {
    const char *script_path; /* NULL for a single frame */
    const char *map_path;
    const char *output_path;
    const char *stats_path;

    const char *style;
    uint32_t jobs;
    bool writes_png;
    bool is_cold;
    render_engine engine;
    camera_options camera; /* of a single frame */

} render_options;

bool render_options_parse(render_options *options, int argc, char **argv, GError **error);

#endif
