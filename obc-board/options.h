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
    const char *replay_path;
    int64_t cut_at_write; /* 0 for never */
} board_options;

/* Tells whether the firmware is left to itself on the card, which it may then change. */
static inline bool board_options_ride(const board_options *options)
{
    return options->card_path && !options->frames.script_path && !options->plan_map_path;
}

bool board_options_parse(board_options *options, int argc, char **argv, GError **error);

#endif
