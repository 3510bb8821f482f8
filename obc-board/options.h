/* obc-board's command line. */
#ifndef OBC_BOARD_OPTIONS_H
#define OBC_BOARD_OPTIONS_H

#include "host/frames/script_options.h"
#include "host/plans/plan_options.h"

/* A path is NULL unless it was given. */
typedef struct {
    obc_script_options frames; /* with a script and an output, unless it plans */
    const char *plan_map_path;
    obc_plan_options plan;
    const char *firmware_path;
    const char *card_path;
    const char *port;
} board_options;

bool board_options_parse(board_options *options, int argc, char **argv, GError **error);

#endif
