/* Gives the network its heights.
 *
 * A grid of heights is tens of metres wrong beside a cliff, and knows nothing of bridges and
 * tunnels, so a road that followed it would climb where the real one does not. The heights are
 * therefore fitted by least squares: each point is drawn towards the ground below it, and each step
 * along a way resists being steep. The ground draws less where it is steep itself, and hardly at
 * all under a bridge or over a tunnel. A main road resists more than a path. */
#ifndef OBCM_BUILD_NETWORK_HEIGHTS_H
#define OBCM_BUILD_NETWORK_HEIGHTS_H

#include "network/draft.h"
#include "terrain/height_store.h"

typedef struct road_heights road_heights;

/* Fits the heights of the draft's nodes, and sets them. Returns NULL if the store has none. */
road_heights *road_heights_new(road_draft *draft, height_store *store);
void road_heights_free(road_heights *heights);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(road_heights, road_heights_free)

typedef struct {
    obc_point at;
    double height_m; /* NaN where there is none */
} profile_point;

typedef VEC(profile_point) profile_points;

/* Appends the arc's points with both its ends, and more along its long segments. */
void road_heights_along(road_heights *heights, uint32_t arc, profile_points *points);

int16_t road_height_rounded(double height_m);

#endif
