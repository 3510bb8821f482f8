/* What the command lines of all programs have in common. */
#ifndef OBC_HOST_OS_CLI_H
#define OBC_HOST_OS_CLI_H

#include <getopt.h>
#include <stdint.h>

#include "host/os/message.h"

#define OBC_MAX_JOBS 256

/* Every program's option table ends with this. */
#define OBC_COMMON_OPTIONS                                                                         \
    {"help", no_argument, NULL, 'h'}, {"version", no_argument, NULL, 'V'},                         \
        {"quiet", no_argument, NULL, 'q'}, {"jobs", required_argument, NULL, 'j'},                 \
    {                                                                                              \
        NULL, 0, NULL, 0                                                                           \
    }

/* Options that have no short form take their codes from this number upwards. */
#define OBC_FIRST_LONG_OPTION 256

typedef struct {
    const char *name;
    const char *help;
    const char *short_options; /* in addition to the common ones */
    const struct option *options;
    bool (*take_option)(void *context, int code, const char *value, GError **error);
} obc_program;

typedef struct {
    uint32_t jobs;
    char **operands;
    size_t operand_count;
} obc_arguments;

/* Call this before opening any file. It also names the program, guards its standard descriptors,
 * and arranges for temporary files to be removed on a signal. It exits after --help and --version.
 */
bool obc_cli_parse(const obc_program *program, int argc, char **argv, void *context,
                   obc_arguments *arguments, GError **error);

/* Parses exactly `count` finite numbers with commas between them, and fails on anything else. */
bool obc_parse_numbers(const char *text, double *numbers, size_t count);

/* Refuses a second file for the option, since the first would be ignored in silence. */
bool obc_cli_one_file(const char *option, const char *text, const char **path, GError **error);

bool obc_cli_integer(const char *option, const char *text, int64_t min, int64_t max, int64_t *value,
                     GError **error);
bool obc_cli_number(const char *option, const char *text, double min, double max, double *value,
                    GError **error);

/* Prints and frees the error, if any. Returns the exit status: 0, 1, or 2 for a misuse. */
int obc_cli_finish(GError *error);

#endif
