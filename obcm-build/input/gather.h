/* Reads all the inputs, and settles the map's bounds. */
#ifndef OBCM_BUILD_GATHER_H
#define OBCM_BUILD_GATHER_H

#include "feedback/repairs.h"
#include "geometry/shape.h"

/* The part of a build's progress that gather_inputs reports. */
#define GATHER_SHARE 0.4

typedef struct {
    char *const *paths;
    size_t path_count;
    obc_box bbox_udeg; /* empty unless the user gave one */
    const char *crs;
    const char *encoding;
    tag_classifier *classifier;
    repair_log *repairs;
    uint32_t jobs;
    spill_pool *spill;
} input_settings;

typedef struct {
    shape_list shapes;   /* not yet placed in the bounds */
    obc_box bounds_udeg; /* empty if no input has a position */
    obc_box data_udeg;   /* of all OSM positions; may be empty */
    size_t node_count;
    size_t way_count;
    size_t relation_count;
    size_t record_count;
    bool has_openstreetmap;
    bool has_natural_earth;
    size_t tile_count; /* of heights, within the bounds */
} gathered_input;

/* A quick look at the names, so that a slip in the last does not wait for the first to be read. */
bool gather_check_paths(char *const *names, size_t count, GError **error);

bool gather_inputs(const input_settings *settings, gathered_input *input, GError **error);

#endif
