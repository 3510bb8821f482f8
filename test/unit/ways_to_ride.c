/* What the road network makes of one way's tags. The expectations follow the OSM wiki. */
#include "support/networks.h"

/* The edge of a way that has these tags, or one that is closed if the network lacks it. */
static road_edge edge_with(const char *tags)
{
    write_plan("a.osm", "ab/cd", 100, format("ab %s; cd", tags));
    const road_network *roads = network_of("a.osm", (network_options){0});
    for (size_t i = 0; i < roads->edges.count; i++) {
        const road_edge edge = roads->edges.items[i];
        if (obc_point_equal(roads->nodes.items[edge.ends[0]].at, plan_position("ab", 100, 'a')))
            return edge;
    }
    return (road_edge){0};
}

/* The letters say whether it is ridden, pushed or closed, forward and then backward. */
static const char *const PASSAGES[][2] = {
    {"highway=residential", "RR"},
    {"highway=trunk", "RR"},
    {"highway=path", "RR"},
    {"highway=motorway", "--"},
    {"highway=motorway_link access=yes", "--"},
    {"highway=trunk motorroad=yes", "--"},
    {"highway=construction construction=cycleway", "--"},
    {"highway=proposed", "--"},
    {"highway=raceway", "--"},

    {"access=no", "--"},
    {"access=no vehicle=yes", "RR"},
    {"vehicle=no bicycle=yes", "RR"},
    {"access=yes bicycle=no", "--"},
    {"motor_vehicle=no", "RR"},
    {"bicycle:forward=no", "-R"},
    {"highway=primary bicycle=use_sidepath", "--"},
    {"highway=primary bicycle:backward=use_sidepath", "R-"},

    {"highway=primary oneway=yes sidewalk=no", "R-"},
    {"highway=primary oneway=-1 maxspeed=80", "-R"},
    {"highway=primary_link oneway=yes", "R-"},
    {"highway=cycleway oneway=yes", "R-"},
    {"junction=roundabout", "R-"},
    {"junction=circular", "R-"},
    {"oneway=yes foot=no", "R-"},
    {"oneway=yes", "RP"},
    {"oneway=-1", "PR"},
    {"oneway:conditional=yes~@~(Mo-Fr~07:00-09:00)", "RP"},
    {"oneway=yes oneway:bicycle=no", "RR"},
    {"oneway=yes cycleway=opposite", "RR"},
    {"oneway=yes cycleway:left=opposite_lane", "RR"},
    {"oneway=yes cycleway:left=lane cycleway:left:oneway=-1", "RR"},
    {"oneway=yes cycleway:left=lane", "RP"},
    {"highway=path oneway:bicycle=yes surface=asphalt", "RP"},

    {"highway=footway", "PP"},
    {"highway=pedestrian", "PP"},
    {"highway=cycleway bicycle=dismount", "PP"},
    {"highway=footway bicycle=yes", "RR"},
    {"highway=footway bicycle=no", "--"},
    {"highway=footway foot=no", "--"},
    {"highway=pedestrian bicycle=yes bicycle:conditional=no~@~(10:00-18:00)", "PP"},
    {"highway=steps", "PP"},
    {"highway=steps bicycle=yes", "PP"},
    {"highway=steps conveying=yes", "--"},
    {"highway=path sac_scale=alpine_hiking", "PP"},
    {"highway=path sac_scale=demanding_alpine_hiking", "--"},

    {"route=ferry", "RR"},
    {"route=ferry bicycle=dismount", "RR"},
    {"route=ferry bicycle=no", "--"},
    {"route=ferry foot=no motor_vehicle=yes", "--"},
};

TEST(a_way_is_ridden_pushed_or_closed_as_its_tags_say)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PASSAGES); i++) {
        const obc_way way = edge_with(PASSAGES[i][0]).way;
        const char *found = format("%c%c", "-PR"[way.passage[0]], "-PR"[way.passage[1]]);
        require(g_str_equal(found, PASSAGES[i][1]), "%s is %s", PASSAGES[i][0], found);
    }
}

#define CLASS(name) offsetof(obc_way, way_class), OBC_WAY_##name
#define GOING(name) offsetof(obc_way, going), OBC_GOING_##name
#define TRAFFIC(name) offsetof(obc_way, traffic), OBC_TRAFFIC_##name

static const struct {
    const char *tags;
    size_t field;
    uint8_t value;
} TRAITS[] = {
    {"highway=primary_link", CLASS(PRIMARY)},
    {"highway=path bicycle=designated", CLASS(CYCLEWAY)},
    {"highway=service service=parking_aisle", CLASS(DRIVEWAY)},
    {"highway=steps", CLASS(STEPS)},
    {"highway=steps ramp:bicycle=yes", CLASS(FOOTWAY)},
    {"highway=footway step_count=12", CLASS(STEPS)},
    {"highway=footway steps=yes bicycle=designated", CLASS(STEPS)},
    {"highway=footway step_count=0", CLASS(FOOTWAY)},
    {"route=ferry", CLASS(FERRY)},

    {"highway=residential", GOING(PAVED)},
    {"surface=sett", GOING(COBBLES)},
    {"highway=track", GOING(GRAVEL)},
    {"highway=track tracktype=grade1", GOING(PAVED)},
    {"highway=track surface=fine_gravel", GOING(COMPACTED)},
    {"highway=track surface=gravel smoothness=horrible", GOING(GROUND)},
    {"highway=path mtb:scale=2", GOING(MTB_TRAIL)},
    {"highway=path mtb:scale=2 surface=asphalt", GOING(PAVED)},
    {"highway=path mtb:scale:imba=3 oneway=yes", GOING(DOWNHILL)},
    {"highway=path sac_scale=mountain_hiking", GOING(HIKING_TRAIL)},

    {"highway=cycleway", TRAFFIC(NONE)},
    {"highway=residential", TRAFFIC(LIGHT)},
    {"highway=residential bicycle_road=yes", TRAFFIC(NONE)},
    {"highway=tertiary motor_vehicle=no", TRAFFIC(NONE)},
    {"highway=tertiary maxspeed=DE:rural", TRAFFIC(BUSY)},
    {"highway=primary", TRAFFIC(BUSY)},
    {"highway=primary maxspeed=50~mph", TRAFFIC(HEAVY)},
    {"highway=primary maxspeed=20~mph", TRAFFIC(LIGHT)},
    {"highway=primary cycleway=lane", TRAFFIC(LIGHT)},
    {"highway=primary cycleway:right=lane", TRAFFIC(BUSY)},
    {"highway=primary cycleway:both=track", TRAFFIC(NONE)},
    {"highway=trunk", TRAFFIC(HEAVY)},

    {"lcn=yes", offsetof(obc_way, is_cycle_route), true},
    {"lcn=proposed", offsetof(obc_way, is_cycle_route), false},
    {"junction=roundabout", offsetof(obc_way, is_roundabout), true},
};

TEST(a_way_has_the_class_surface_and_traffic_that_its_tags_say)
{
    for (size_t i = 0; i < G_N_ELEMENTS(TRAITS); i++) {
        const road_edge edge = edge_with(TRAITS[i].tags);
        const uint8_t value = ((const uint8_t *)&edge.way)[TRAITS[i].field];
        require(edge_is_open(&edge) && value == TRAITS[i].value, "%s has %u, not %u",
                TRAITS[i].tags, value, TRAITS[i].value);
    }
}

TEST(a_crossing_takes_its_stated_time_or_else_one_from_its_length)
{
    static const struct {
        const char *value;
        uint32_t minutes;
    } durations[] = {{"45", 45},      {"1:30", 90},       {"00:20:30", 21},
                     {"PT2H5M", 125}, {"1~h~10~min", 70}, {"long", 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(durations); i++) {
        const road_edge edge = edge_with(format("route=ferry duration=%s", durations[i].value));
        require(edge.ferry_minutes == durations[i].minutes, "%s is %u minutes", durations[i].value,
                edge.ferry_minutes);
    }
}

TEST(a_way_is_named_in_the_chosen_language_or_else_by_its_number)
{
    write_plan("a.osm", "abcd", 100,
               "ab name=Rue name:de=Gasse; bc ref=L~12;K~3; cd name=Weg ref=9");
    const road_network *roads = network_of("a.osm", (network_options){.language = "de"});
    const char *const names[] = {"Gasse", "L 12", "Weg"};
    ck_assert_uint_eq(roads->edges.count, G_N_ELEMENTS(names));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        ck_assert_str_eq(roads->names.items + roads->edges.items[i].name, names[i]);
}
