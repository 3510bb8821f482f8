/* obc-board's command line. */
#ifndef OBC_BOARD_OPTIONS_H
#define OBC_BOARD_OPTIONS_H

#include <glib.h>
#include <stdbool.h>

/* All but the script and the output may be NULL. */
typedef struct {
    const char *script_path;
    const char *map_path;
    const char *output_path;
    const char *stats_path;
    const char *firmware_path;
    const char *card_path;
    const char *port;
    bool writes_png;
    bool is_cold;
} board_options;

bool board_options_parse(board_options *options, int argc, char **argv, GError **error);

#endif
