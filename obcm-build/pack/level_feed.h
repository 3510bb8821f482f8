/* Generalises and encodes a map's levels, and hands them over in order. With more than one job, it
 * works ahead on a thread of its own, so that no core waits while labels are set or a tree is
 * packed. */
#ifndef OBCM_BUILD_PACK_LEVEL_FEED_H
#define OBCM_BUILD_PACK_LEVEL_FEED_H

#include "pack/level.h"

typedef struct level_feed level_feed;

/* The levels take this share of the progress bar, which no one else may move meanwhile. */
level_feed *level_feed_start(const map_content *content, double progress_share);

level_features level_feed_next(level_feed *feed);

/* Every level must have been taken. */
void level_feed_free(level_feed *feed);

#endif
