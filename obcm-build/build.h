/* The stages of a build, from the inputs to the map and the summary. A whole build runs them all.
 * Each step of a sharded one runs some of them. */
#ifndef OBCM_BUILD_BUILD_H
#define OBCM_BUILD_BUILD_H

#include "host/files/route_file.h"
#include "host/os/output.h"
#include "network/finish.h"
#include "network/profiles.h"
#include "options.h"
#include "pack/writer.h"

typedef struct {
    const build_options *options;
    char *output_path;
    bool is_chart; /* its cells are kept for S-52, besides what the style makes of them */
    bool is_step;
    const map_shards *shards; /* only in a merge */
    map_style style;
    tag_classifier *classifier;
    font_library *fonts; /* until the typesetter takes them */
    obc_route_file *tour;
    repair_log repairs;
    spill_pool *spill;
    map_input input;
    map_terrain terrain;
    obc_weights weights[OBC_PROFILE_COUNT];
    GStrv road_languages; /* NULL without routing */
    road_draft draft;
    road_network network;
    byte_list roads;
    byte_list places;
    map_totals totals;
    obc_outputs *outputs;
    FILE *map_file;
    FILE *report_file;
} build;

build build_new(const build_options *options);
void build_clear(build *work);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(build, build_clear)

bool build_load_style(build *work, GError **error);
bool build_load_profiles(build *work, GError **error);
bool build_open_outputs(build *work, GError **error);
bool build_read_inputs(build *work, GError **error);
bool build_index_places(build *work, GError **error);
bool build_add_ground(build *work, GError **error);
bool build_make_graph(build *work, GError **error);
bool build_write_map(build *work, GError **error);
bool build_commit_outputs(build *work, GError **error);

/* Reading the inputs is made of these two, around sources_open. */
void build_init_input(build *work);
bool build_settle_bounds(build *work, GError **error);

/* Brings the bounds and the shapes to the turn of the Earth at which they are stored. */
void build_turn_to_bounds(build *work);

/* It has no typesetter and no credit yet. */
map_content build_content(build *work);

bool build_map(const build_options *options, GError **error);

#endif
