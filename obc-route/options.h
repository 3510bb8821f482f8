/* obc-route's command line. */
#ifndef OBC_ROUTE_OPTIONS_H
#define OBC_ROUTE_OPTIONS_H

#include "search_options.h"

/* A path is NULL unless it was given. */
typedef struct {
    const char *map_path;
    const char *ride_path;
    const char *output_path;
    obc_plan_options plan;
    search_options search;
    bool skips;
    uint32_t skip_from_cm;
    uint32_t skip_to_cm;
    bool prints_json;
} route_options;

bool route_options_parse(route_options *options, int argc, char **argv, GError **error);

#endif
