/* The road networks of real extracts. */
#include "support/networks.h"

static void assert_same_network(const road_network *a, const road_network *b)
{
    ck_assert(a->edges.count > 1000 && a->edges.count == b->edges.count);
    for (uint32_t arc = 0; arc < 2 * a->edges.count; arc += 2) {
        const road_edge *ours = arc_edge(a, arc);
        const road_edge *theirs = arc_edge(b, arc);
        require(memcmp(&ours->way, &theirs->way, sizeof ours->way) == 0 &&
                    memcmp(ours->events, theirs->events, sizeof ours->events) == 0 &&
                    memcmp(ours->ends, theirs->ends, sizeof ours->ends) == 0 &&
                    g_str_equal(a->names.items + ours->name, b->names.items + theirs->name) &&
                    ours->point_count == theirs->point_count,
                "edge %u differs", arc / 2);
        for (size_t i = 0; i <= ours->point_count + 1; i++)
            require(obc_point_equal(arc_point(a, arc, i), arc_point(b, arc, i)), "edge %u moved",
                    arc / 2);
    }
}

TEST(xml_and_pbf_give_the_same_network_on_any_number_of_threads)
{
    const char *sample = "$ROOT/examples/helsinki.osm.pbf";
    run(format("osmium cat %s -o a.osm -f osm,add_metadata=false && "
               "osmium cat %s -o sparse.pbf -f pbf,pbf_dense_nodes=false",
               sample, sample));
    const road_network *roads = network_of(sample, (network_options){0});
    assert_same_network(roads, network_of("a.osm", (network_options){0}));
    assert_same_network(roads, network_of("sparse.pbf", (network_options){.jobs = 3}));
    assert_same_network(roads, network_of(format("a.osm %s", sample), (network_options){0}));
}

/* The main road from Andorra la Vella to the Spanish border falls all the way, between cliffs. */
DATA_TEST(a_road_down_a_valley_hardly_climbs)
{
    const road_network *roads = network_of(
        "$OBC_DATA/osm/andorra.osm.pbf $OBC_DATA/dem/N42E001.hgt.zip", (network_options){0});
    obc_weights weights = *builtin_weights(OBC_PROFILE_ROAD);
    weights.climb_m = 0;
    const plain_ride ride = ride_between(roads, &weights, (obc_point){1521800, 42507800},
                                         (obc_point){1474000, 42438000});
    ck_assert(ride.is_found);
    assert_near(ride.points[0].point.height_m, 1023, 30);
    assert_near(ride.descent_m - ride.ascent_m, 170, 40);
    require(ride.ascent_m < 30, "it climbs %.0f m", ride.ascent_m);
}
