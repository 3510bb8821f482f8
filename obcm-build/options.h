/* obcm-build's command line. */
#ifndef OBCM_BUILD_OPTIONS_H
#define OBCM_BUILD_OPTIONS_H

#include "base/geometry.h"
#include "host/os/message.h"

#define OPTIONS_MAX_FONTS 64

typedef enum { TASK_BUILD, TASK_INFO, TASK_CHECK, TASK_DUMP } build_task;

/* A string is NULL where its option was not given. */
typedef struct {
    build_task task;
    char **inputs; /* a task other than building has just one map here */
    size_t input_count;
    uint32_t jobs;

    const char *output_path;
    bool has_map_options; /* whether any option of the group below was given */

    const char *style;
    bool has_routing;         /* the road graph and the name index; never in upstream's format */
    uint8_t upstream_version; /* 0 for our own format */
    obc_box bbox_udeg;        /* empty if not given */
    const char *profiles_path;
    const char *tour_path;
    double radius_km;
    const char *report_path;
    const char *crs;
    const char *encoding;
    const char *attribution;
    const char *language;
    char *fonts[OPTIONS_MAX_FONTS + 1]; /* ends with NULL */

    int64_t shard_nodes;
    const char *step; /* the one input is then a plan */
    bool makes_plan;

    bool prints_json;
    const char *route_path;
    int64_t lod; /* negative for the finest */
} build_options;

bool build_options_parse(build_options *options, int argc, char **argv, GError **error);

#endif
