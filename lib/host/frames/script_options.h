/* The options of the programs that draw a camera script. */
#ifndef OBC_HOST_FRAMES_SCRIPT_OPTIONS_H
#define OBC_HOST_FRAMES_SCRIPT_OPTIONS_H

#include "host/os/cli.h"

enum {
    OBC_OPTION_CAM = OBC_FIRST_LONG_OPTION + 64, /* above any program's own codes */
    OBC_OPTION_NO_PNG,
    OBC_OPTION_STATS,
    OBC_OPTION_COLD,
};

#define OBC_SCRIPT_OPTIONS                                                                         \
    {"cam", required_argument, NULL, OBC_OPTION_CAM},                                              \
        {"no-png", no_argument, NULL, OBC_OPTION_NO_PNG},                                          \
        {"stats", required_argument, NULL, OBC_OPTION_STATS},                                      \
        {"cold", no_argument, NULL, OBC_OPTION_COLD},                                              \
    {                                                                                              \
        "output", required_argument, NULL, 'o'                                                     \
    }

/* One of several shares of a job. All zero is the whole job. */
typedef struct {
    uint32_t index; /* from 0 */
    uint32_t count;
} obc_part;

/* A path is NULL unless it was given. */
typedef struct {
    const char *script_path;
    const char *map_path;
    const char *output_path;
    const char *stats_path;
    obc_part part;
    bool writes_png;
    bool is_cold;
} obc_script_options;

/* Takes one of the options in OBC_SCRIPT_OPTIONS. */
bool obc_script_options_take(obc_script_options *options, int code, const char *value,
                             GError **error);

/* Takes the map from the operands, of which there may be only one. */
bool obc_script_options_take_map(obc_script_options *options, const obc_arguments *arguments,
                                 GError **error);

#endif
