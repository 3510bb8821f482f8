/* obc-render's command line. */
#ifndef OBC_RENDER_CLI_OPTIONS_H
#define OBC_RENDER_CLI_OPTIONS_H

#include "host/message.h"
#include "host/shot.h"

typedef struct {
    const char *script_path; /* NULL for a single frame */
    const char *map_path;
    const char *output_path;
    const char *stats_path;
    const char *route_path;
    const char *style;
    uint32_t jobs;
    bool writes_png;
    bool is_cold;
    obc_shot shot;           /* the single frame */
    const char *shot_option; /* one of the options that described it, if any */
} render_options;

bool render_options_parse(render_options *options, int argc, char **argv, GError **error);

#endif
