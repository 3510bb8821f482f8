/* The options that say what to plan, which obc-route and obc-board share. */
#ifndef OBC_HOST_PLANS_PLAN_OPTIONS_H
#define OBC_HOST_PLANS_PLAN_OPTIONS_H

#include "host/os/cli.h"
#include "obc/plan.h"

/* A program's own long options must stay below these codes. */
enum {
    OBC_OPTION_FROM = OBC_FIRST_LONG_OPTION + 128,
    OBC_OPTION_TO,
    OBC_OPTION_VIA,
    OBC_OPTION_PROFILE
};

#define OBC_PLAN_OPTIONS                                                                           \
    {"from", required_argument, NULL, OBC_OPTION_FROM},                                            \
        {"to", required_argument, NULL, OBC_OPTION_TO},                                            \
    {                                                                                              \
        "profile", required_argument, NULL, OBC_OPTION_PROFILE                                     \
    }

/* Start from all zero, apart from `argv`. */
typedef struct {
    char **argv;
    obc_point stops_udeg[OBC_MAX_PLAN_STOPS]; /* the start, the places on the way, and the end */
    uint32_t via_count;
    bool has_from;
    bool has_to;
    bool has_profile;
    obc_profile profile;
} obc_plan_options;

bool obc_plan_options_take(obc_plan_options *options, int code, const char *value, GError **error);

/* Returns a request for the route between the stops, which still needs its output. */
obc_plan_request obc_plan_options_request(const obc_plan_options *options);

const char *obc_profile_name(obc_profile profile);

/* Parses an option's value as people copy it from a map, such as "50.775, 6.085" or "33.9°S
 * 18.4°E". If the shell has split it after the comma, this takes the next of `argv` too. */
bool obc_cli_position(const char *option, const char *text, char **argv, obc_point *position_udeg,
                      GError **error);

#endif
