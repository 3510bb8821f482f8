/* Hands the shards' features and labels to the map's writer, a shard at a time. */
#ifndef OBCM_BUILD_SHARDS_MERGE_H
#define OBCM_BUILD_SHARDS_MERGE_H

#include "input/map_input.h"
#include "shards/shard.h"

typedef struct shard_merger shard_merger;

/* Checks that every shard is there, and tells the input what ground they have data on. A later
 * failure also goes to `error`, which must last. */
shard_merger *merger_new(const build_plan *plan, part_store *store, map_input *input,
                         GError **error);
void merger_free(shard_merger *merger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(shard_merger, merger_free)

const map_shards *merger_shards(shard_merger *merger);

#endif
