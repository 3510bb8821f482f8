/* The steps that read the OSM file, turn its objects into shapes, and send those to the shards.
 *
 * A shape belongs to the shard that holds its centre, and is never cut at a border. The shards that
 * it reaches into get a copy, for their labels and for the points that their own shapes share. */
#ifndef OBCM_BUILD_SHARDS_SPLIT_H
#define OBCM_BUILD_SHARDS_SPLIT_H

#include "input/map_input.h"
#include "shards/part.h"

typedef struct {
    const build_plan *plan;
    step_id step;
    map_input *input;
    part_store *store;
    part_writer part;
} step_work;

bool split_nodes(step_work *work, GError **error);
bool split_relations(step_work *work, GError **error);

/* These two need the bounds. */
bool split_ways(step_work *work, GError **error);
bool split_areas(step_work *work, GError **error);

/* Gives the input the region that it would have if it had read the whole OSM file. */
bool split_take_region(step_work *work, GError **error);

/* Gives the input a shard's own shapes, and lists the copies that it got of others. */
bool split_take_shapes(step_work *work, shape_list *copies, GError **error);
bool split_take_shore(step_work *work, GError **error);

#endif
