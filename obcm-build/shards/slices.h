/* Divides an OSM file into slices that can be read apart, and reads one. */
#ifndef OBCM_BUILD_SHARDS_SLICES_H
#define OBCM_BUILD_SHARDS_SLICES_H

#include "geometry/paths.h"
#include "osm/osm_data.h"
#include "shards/plan.h"

/* Fills the plan's slices, its declared bounds and its count of nodes. Gives a sample of the nodes'
 * positions. */
bool slices_plan(build_plan *plan, tag_classifier *classifier, point_list *sample, GError **error);

/* Keeps only the objects of the step's own kind, and fails if the file is not sorted as planned. */
bool slice_read(const build_plan *plan, step_id step, osm_sink *sink, uint32_t jobs,
                GError **error);

#endif
