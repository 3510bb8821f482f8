/* Turns the features of a GIS file into shapes, whichever reader they come from. */
#ifndef OBCM_BUILD_GIS_FEATURES_H
#define OBCM_BUILD_GIS_FEATURES_H

#include "areas/assemble.h"
#include "feedback/repairs.h"
#include "geometry/extent.h"
#include "geometry/shape.h"
#include "geometry/sites.h"
#include "gis/crs.h"

typedef struct {
    size_t record_count;
    size_t layer_count;
    extent land; /* of the shapes that were kept */
    extent sea;
    extent outside; /* of the shapes that match a layer, but lie outside the bounds */
    char
        *layer_names[OBCM_MAX_LAYERS]; /* for each of the style's layers, those that went into it */
} feature_totals;

typedef struct {
    const char *crs; /* these two may be NULL */
    const char *encoding;
    tag_classifier *classifier;
    repair_log *repairs;
    obc_box keep_udeg;     /* shapes outside are skipped; empty to keep all */
    obc_box keep_sea_udeg; /* the same for the sea */
    site_list *sites;
    shape_list *shapes;
    feature_totals *totals;
} feature_settings;

/* The points, lines or rings of one feature, in the file's own coordinates. */
typedef struct {
    source_geometry kind;
    double *x;
    double *y;
    size_t count;
    const int *part_starts;
    size_t part_count; /* 0 for points */
} feature_geometry;

/* One layer of a file. */
typedef struct {
    const char *file_name; /* for messages */
    const char *name;
    const feature_settings *settings;
    projection system;
    tag_list tags; /* the reader puts them here before each geometry */

    const char *name_key; /* of the column that most likely has the names; NULL for none */
    char color[8];
    bool tells_shape;
    bool is_sea;
    const caption *captions;
    area_parts parts;
    const object_class *last_class;
    layer_set used;
} feature_layer;

/* `keys` are the layer's columns, and must outlive it. The reader then opens `system`. */
void feature_layer_open(feature_layer *layer, const char *file_name, const char *name,
                        const GPtrArray *keys, const feature_settings *settings);
void feature_layer_close(feature_layer *layer);

/* Tells whether a column's values are needed. */
bool feature_layer_wants(const feature_layer *layer, const char *key);

/* Converts the coordinates to degrees in place. `number` is for messages. */
bool feature_layer_add(feature_layer *layer, feature_geometry geometry, int64_t number,
                       GError **error);

#endif
