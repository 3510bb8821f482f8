/* Turns a shapefile's points, lines and polygons into shapes. */
#ifndef OBCM_BUILD_SHAPEFILE_H
#define OBCM_BUILD_SHAPEFILE_H

#include "feedback/repairs.h"
#include "geometry/extent.h"
#include "geometry/shape.h"
#include "input/shapefile_list.h"
#include "input/sites.h"

typedef struct {
    const char *crs; /* these two may be NULL */
    const char *encoding;
    tag_classifier *classifier;
    repair_log *repairs;
    obc_box keep_udeg;     /* shapes outside are skipped; empty to keep all */
    obc_box keep_sea_udeg; /* the same for the sea */
    site_list *sites;
} shapefile_settings;

typedef struct {
    size_t record_count;
    extent land; /* of the shapes that were kept */
    extent sea;
    extent outside; /* of the shapes that match a layer, but lie outside the bounds */
} shapefile_totals;

bool shapefile_read(const shapefile_source *source, const shapefile_settings *settings,
                    shape_list *shapes, shapefile_totals *totals, GError **error);

#endif
