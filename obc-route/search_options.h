/* The options that say what to find. */
#ifndef OBC_ROUTE_SEARCH_OPTIONS_H
#define OBC_ROUTE_SEARCH_OPTIONS_H

#include "host/plans/plan_options.h"

enum {
    SEARCH_FIND = OBC_FIRST_LONG_OPTION + 64,
    SEARCH_NEAREST,
    SEARCH_NEAR,
    SEARCH_AFTER,
    SEARCH_WITHIN,
    SEARCH_COUNT,
};

/* clang-format off */
#define SEARCH_OPTIONS                                                                             \
    {"find", required_argument, NULL, SEARCH_FIND},                                                \
    {"nearest", required_argument, NULL, SEARCH_NEAREST},                                          \
    {"near", required_argument, NULL, SEARCH_NEAR},                                                \
    {"after-m", required_argument, NULL, SEARCH_AFTER},                                            \
    {"within-m", required_argument, NULL, SEARCH_WITHIN},                                          \
    {"count", required_argument, NULL, SEARCH_COUNT}
/* clang-format on */

/* Start from all zero. A number is 0 unless it was given. */
typedef struct {
    bool is_wanted; /* one of these options was given */
    const char *text;
    uint32_t kinds;
    bool has_position;
    obc_point position_udeg;
    bool has_start;
    double after_m;
    double within_m;
    int64_t count;
} search_options;

static inline bool is_search_option(int code)
{
    return code >= SEARCH_FIND && code <= SEARCH_COUNT;
}

bool search_options_take(search_options *options, int code, const char *value, char **argv,
                         GError **error);

bool search_options_check(const search_options *options, bool has_ride, GError **error);

#endif
