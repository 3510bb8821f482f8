/* Road networks for tests, and a plain search through them. */
#ifndef TEST_NETWORKS_H
#define TEST_NETWORKS_H

#include "base/geometry.h"
#include "network/draft.h"
#include "support/harness.h"

/* Writes an OSM file. The plan has a letter for each node, in rows that are parted by slashes, and
 * its cells are `cell_m` wide. The objects are parted by semicolons with a space after them:
 *
 *     abc highway=path     a way, which is residential unless it has a highway or a route
 *     b barrier=gate       a node's tags
 *     ab,b,bc type=...     a relation: from, via and to, or else members without roles
 *
 * A ~ in a value is a space. A way's letter that the plan lacks is an absent node. */
void write_plan(const char *name, const char *plan, double cell_m, const char *objects);
obc_point plan_position(const char *plan, double cell_m, char letter);

typedef struct {
    obc_box bbox_udeg; /* none if it is all zero */
    const char *language;
    const char *tour;
    double radius_km;
    uint32_t jobs;
} network_options;

/* The files are parted by spaces, and may name variables such as $OBC_DATA. The network lasts until
 * the test ends. */
const road_network *network_of(const char *files, network_options options);

const obc_weights *builtin_weights(obc_profile profile);

typedef struct {
    road_point point;
    uint32_t arc; /* by which it was reached */
} ride_point;

typedef struct {
    bool is_found;
    double length_m;
    double ascent_m;
    double descent_m;
    uint32_t events;          /* a bit for each kind that was met */
    const ride_point *points; /* they last until the test ends */
    size_t point_count;
} plain_ride;

/* Dijkstra's search, between the nearest points on edges that the profile can use. */
plain_ride ride_between(const road_network *roads, const obc_weights *weights, obc_point from,
                        obc_point to);

/* Returns the distance from a point to a segment, and gives how far along it the nearest point is.
 */
double distance_to_segment_m(obc_point at, obc_point from, obc_point to, double *share);

#endif
