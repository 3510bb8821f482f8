/* What a build knows of its inputs. The stages that build.c lists fill it in, one after another. */
#ifndef OBCM_BUILD_INPUT_MAP_INPUT_H
#define OBCM_BUILD_INPUT_MAP_INPUT_H

#include "geometry/mask.h"
#include "geometry/polygons.h"
#include "gis/cell.h"
#include "gis/elevation.h"
#include "gis/shapefile.h"
#include "osm/osm_shapes.h"

/* The parts of a build's progress bar that reading the files and assembling their objects take. */
#define READING_SHARE 0.18
#define ASSEMBLING_SHARE 0.12

typedef struct {
    char *const *paths;
    size_t path_count;
    obc_box bbox_udeg; /* empty unless the user gave one */
    const char *crs;
    const char *encoding;
    tag_classifier *classifier;
    repair_log *repairs;
    uint32_t jobs;
    char *const *road_languages; /* see road_reader */
} input_settings;

typedef struct {
    input_settings settings;

    osm_data osm;
    gis_list gis_files;
    tile_list tiles;
    cell_list cells;

    region_list regions;        /* at first, one for each OSM file */
    bool has_undeclared_bounds; /* an OSM file does not say what it covers */
    obc_box data_udeg;          /* around all OSM positions and skipped shapes; may be empty */
    obc_box bounds_udeg;        /* empty if no input has a position */
    bool are_bounds_final;

    shape_list shapes;
    size_t feature_shape_count; /* these come first */
    size_t shard_shape_count;   /* in a merge; the shards also give the mask its first runs */
    shore_evidence shore;
    site_list sites;

    path_list corridor; /* empty unless the map is cut to a tour */
    data_mask mask;
    polygon_list coverage;
    layer_choice no_data; /* for the ground outside the coverage */

    size_t node_count;
    size_t way_count;
    size_t relation_count;
    feature_totals feature_totals;
    size_t tile_count; /* of heights, within the bounds */
    bool has_openstreetmap;
    bool has_natural_earth;
    bool has_srtm;
    bool has_copernicus;
} map_input;

void map_input_init(map_input *input, input_settings settings, spill_pool *spill);
void map_input_clear(map_input *input);

#endif
