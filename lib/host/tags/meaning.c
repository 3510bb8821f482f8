#include "host/tags/meaning.h"

#include <glib.h>

const char *const HIGHWAY_NAMES[HIGHWAY_COUNT] = {
    NULL,           "motorway",      "motorway_link",  "trunk",    "trunk_link",    "primary",
    "primary_link", "secondary",     "secondary_link", "tertiary", "tertiary_link", "unclassified",
    "residential",  "living_street", "service",        "busway",   "pedestrian",    "track",
    "cycleway",     "path",          "bridleway",      "footway",  "steps",         "corridor",
    "ferry",
};

static double number_of(const char *value, double otherwise)
{
    double number = otherwise;
    return value && tag_leading_number(value, &number) ? number : otherwise;
}

/* What the object is, and where it lies. */

static object_state state_of(const known_tags *tags)
{
    static const word_meaning states[] = {
        {"proposed planned", STATE_PROPOSED},
        {"construction", STATE_CONSTRUCTION},
        {"disused", STATE_DISUSED},
        {"abandoned razed dismantled demolished removed", STATE_ABANDONED},
        {0},
    };
    /* A street that follows a lifted railway has both keys, and is in use. */
    static const known_tag main_keys[] = {TAG_HIGHWAY, TAG_RAILWAY, TAG_BUILDING, TAG_LANDUSE};
    const char *main_value = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(main_keys) && !tag_is_set(main_value); i++)
        main_value = tags->of[main_keys[i]];
    const int32_t state = tag_look_up(main_value, states, TAGS_UNSAID);
    if (state != TAGS_UNSAID)
        return (object_state)state;

    static const known_tag prefixed_keys[STATE_COUNT] = {
        [STATE_PROPOSED] = TAG_PROPOSED_HIGHWAY,
        [STATE_CONSTRUCTION] = TAG_CONSTRUCTION_HIGHWAY,
        [STATE_DISUSED] = TAG_DISUSED_HIGHWAY,
        [STATE_ABANDONED] = TAG_ABANDONED_HIGHWAY,
    };
    for (size_t i = STATE_PROPOSED; i < STATE_COUNT && !main_value; i++) {
        if (tags->of[prefixed_keys[i]])
            return (object_state)i;
    }

    /* Any other value of these keys, as in construction=minor or proposed=cycleway, tells of a
     * change to something that is open. */
    if (tag_is_any(tags->of[TAG_PROPOSED], "yes") || tag_is_any(tags->of[TAG_STATE], "proposed"))
        return STATE_PROPOSED;
    if (tag_is_any(tags->of[TAG_CONSTRUCTION], "yes"))
        return STATE_CONSTRUCTION;
    if (tags->of[TAG_HIGHWAY] && tags->of[TAG_RAILWAY])
        return STATE_IN_USE;
    if (tag_is_any(tags->of[TAG_ABANDONED], "yes"))
        return STATE_ABANDONED;
    return tag_is_any(tags->of[TAG_DISUSED], "yes") ? STATE_DISUSED : STATE_IN_USE;
}

static highway_class highway_of(const known_tags *tags)
{
    static const word_meaning aliases[] = {
        {"road unknown", HIGHWAY_UNCLASSIFIED},
        {"driveway", HIGHWAY_SERVICE},
        {"bus_guideway", HIGHWAY_BUSWAY},
        {"track_grade1 track_grade2 track_grade3 track_grade4 track_grade5", HIGHWAY_TRACK},
        {"elevator", HIGHWAY_CORRIDOR},
        {0},
    };
    const char *value = tags->of[TAG_HIGHWAY];
    /* Geofabrik numbers roads from 5100. Its "track" and "service" can also be places. */
    const double code = number_of(tags->of[TAG_CODE], 5100);
    if (!value && code >= 5100 && code < 5200)
        value = tags->of[TAG_FCLASS];
    const char *rest = value;
    for (tag_item item; tag_next_item(&rest, &item);) {
        for (size_t i = HIGHWAY_NONE + 1; i < HIGHWAY_FERRY; i++) {
            if (item.text[0] == HIGHWAY_NAMES[i][0] && tag_item_is(item, HIGHWAY_NAMES[i]))
                return (highway_class)i;
        }
    }
    return (highway_class)tag_look_up(
        value, aliases, tag_is_any(tags->of[TAG_ROUTE], "ferry") ? HIGHWAY_FERRY : HIGHWAY_NONE);
}

/* Stairs from the street to a cellar are on both levels, and can be seen from above. */
static bool is_below_ground_floor(const char *levels)
{
    bool is_below = false;
    for (tag_item item; tag_next_item(&levels, &item); is_below = true) {
        if (number_of(item.text, 0) >= 0)
            return false;
    }
    return is_below;
}

static shelter_kind shelter_of(const known_tags *tags)
{
    const char *tunnel = tags->of[TAG_TUNNEL];
    const bool is_passage =
        tag_is_any(tunnel, "building_passage passage covered avalanche_protector");
    if (tag_is_set(tunnel) && !is_passage && !tag_is_any(tunnel, "proposed"))
        return SHELTER_TUNNEL;
    const bool is_indoor = tag_is_set(tags->of[TAG_INDOOR]) ||
                           tag_is_any(tags->of[TAG_LOCATION], "indoor") ||
                           tag_is_any(tags->of[TAG_HIGHWAY], "corridor");
    /* A negative layer alone says only that something else passes above. */
    const bool is_low = number_of(tags->of[TAG_LAYER], 0) < 0;
    if (tag_is_any(tags->of[TAG_LOCATION], "underground underwater") ||
        tag_is_any(tags->of[TAG_PARKING], "underground") ||
        (is_below_ground_floor(tags->of[TAG_LEVEL]) && (is_indoor || is_low)) ||
        (is_low && (is_indoor || tag_is_set(tags->of[TAG_BUILDING]))))
        return SHELTER_UNDERGROUND;
    if (is_indoor)
        return SHELTER_INDOOR;
    return is_passage || tag_is_set(tags->of[TAG_COVERED]) ? SHELTER_ROOF : SHELTER_NONE;
}

static int8_t level_of(const known_tags *tags, const tag_meaning *meaning, highway_class highway)
{
    const double layer = number_of(tags->of[TAG_LAYER], 0);
    const int32_t level = (int32_t)CLAMP(layer, -TAGS_MAX_LEVEL, TAGS_MAX_LEVEL);
    if (meaning->is_bridge)
        return (int8_t)MAX(level, 1);
    if (meaning->covered >= SHELTER_TUNNEL)
        return (int8_t)MIN(level, -1);
    const bool carries_traffic = highway != HIGHWAY_NONE || tag_is_set(tags->of[TAG_RAILWAY]);
    return (int8_t)(carries_traffic ? MAX(level, 0) : 0);
}

/* Who may go which way. */

int32_t tags_oneway_said(const char *value)
{
    /* Geofabrik writes F for forward, T for backward and B for both. */
    static const word_meaning rules[] = {
        {"no false 0 B alternating reversible", ONEWAY_NO},
        {"yes true 1 F", ONEWAY_FORWARD},
        {"-1 reverse T", ONEWAY_BACKWARD},
        {0},
    };
    return tag_look_up(value, rules, TAGS_UNSAID);
}

static oneway_rule traffic_oneway_of(const known_tags *tags, highway_class highway)
{
    const int32_t said = tags_oneway_said(tags->of[TAG_ONEWAY]);
    if (said != TAGS_UNSAID)
        return (oneway_rule)said;
    return highway == HIGHWAY_MOTORWAY || tag_is_any(tags->of[TAG_JUNCTION], "roundabout circular")
               ? ONEWAY_FORWARD
               : ONEWAY_NO;
}

static bool is_opposite(const char *cycleway)
{
    return tag_is_any(cycleway, "opposite opposite_lane opposite_track opposite_share_busway");
}

/* Returns the most specific of the three tags that can tell of one side. */
static const char *for_side(const known_tags *tags, known_tag side, known_tag both, known_tag plain)
{
    if (tags->of[side])
        return tags->of[side];
    return tags->of[both] ? tags->of[both] : tags->of[plain];
}

static const known_tag LANE_KEYS[SIDE_COUNT] = {TAG_CYCLEWAY_LEFT, TAG_CYCLEWAY_RIGHT};
static const known_tag LANE_ONEWAY_KEYS[SIDE_COUNT] = {TAG_CYCLEWAY_LEFT_ONEWAY,
                                                       TAG_CYCLEWAY_RIGHT_ONEWAY};

/* A lane on the far side of a one-way street runs with the traffic, unless a tag says otherwise. */
static bool has_contraflow(const known_tags *tags, oneway_rule traffic)
{
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const char *lane = for_side(tags, LANE_KEYS[side], TAG_CYCLEWAY_BOTH, TAG_CYCLEWAY);
        const int32_t said = tags_oneway_said(
            for_side(tags, LANE_ONEWAY_KEYS[side], TAG_CYCLEWAY_BOTH_ONEWAY, TAG_CYCLEWAY_ONEWAY));
        const bool is_elsewhere = lane && tag_is_any(lane, "no none separate");
        if (is_opposite(lane) || (said != TAGS_UNSAID && said != (int32_t)traffic && !is_elsewhere))
            return true;
    }
    const char *against =
        tags->of[traffic == ONEWAY_FORWARD ? TAG_BICYCLE_BACKWARD : TAG_BICYCLE_FORWARD];
    return is_opposite(tags->of[TAG_CYCLEWAY]) || is_opposite(tags->of[TAG_BICYCLE]) ||
           tag_is_any(against, "yes designated permissive");
}

static oneway_rule bicycle_oneway_of(const known_tags *tags, oneway_rule traffic)
{
    int32_t said = tags_oneway_said(tags->of[TAG_ONEWAY_BICYCLE]);
    /* On a street with oneway=-1, mappers write oneway:bicycle=yes to mean "bicycles too". */
    if (said == ONEWAY_FORWARD && traffic == ONEWAY_BACKWARD)
        said = ONEWAY_BACKWARD;
    if (traffic != ONEWAY_NO && has_contraflow(tags, traffic) && said == TAGS_UNSAID)
        return ONEWAY_NO;
    return said != TAGS_UNSAID ? (oneway_rule)said : traffic;
}

int32_t tags_access_said(const char *value)
{
    /* A list names all who may pass, so its most generous entry comes first. */
    static const word_meaning rules[] = {
        {"designated official", ACCESS_DESIGNATED},
        {"yes permissive public discouraged optional_sidepath mtb", ACCESS_YES},
        {"destination customers", ACCESS_DESTINATION},
        {"dismount", ACCESS_DISMOUNT},
        {"use_sidepath", ACCESS_USE_SIDEPATH},
        {"private permit residents delivery", ACCESS_PRIVATE},
        {"no agricultural forestry military emergency restricted psv bus hov", ACCESS_NO},
        {0},
    };
    return tag_look_up(value, rules, TAGS_UNSAID);
}

/* Countries differ on trunk roads, paths and bridleways. These are OSM's worldwide defaults. */
static bicycle_access usual_access(highway_class highway)
{
    switch (highway) {
    case HIGHWAY_MOTORWAY:
    case HIGHWAY_MOTORWAY_LINK:
    case HIGHWAY_BUSWAY:
        return ACCESS_NO;
    case HIGHWAY_PEDESTRIAN:
    case HIGHWAY_BRIDLEWAY:
    case HIGHWAY_FOOTWAY:
    case HIGHWAY_STEPS:
    case HIGHWAY_CORRIDOR:
        return ACCESS_DISMOUNT;
    case HIGHWAY_CYCLEWAY:
        return ACCESS_DESIGNATED;
    default:
        return ACCESS_YES;
    }
}

static bool is_cycle_street(const known_tags *tags)
{
    return tag_is_set(tags->of[TAG_BICYCLE_ROAD]) || tag_is_set(tags->of[TAG_CYCLESTREET]);
}

int32_t tags_first_access(const known_tags *tags, known_tag first, known_tag second)
{
    const int32_t said = tags_access_said(tags->of[first]);
    return said != TAGS_UNSAID ? said : tags_access_said(tags->of[second]);
}

/* The tag for one direction goes before the tag for both. */
static bicycle_access access_of(const known_tags *tags, highway_class highway,
                                way_direction direction)
{
    const bool is_forward = direction == DIRECTION_FORWARD;
    const int32_t own = tags_first_access(
        tags, is_forward ? TAG_BICYCLE_FORWARD : TAG_BICYCLE_BACKWARD, TAG_BICYCLE);
    if (own != TAGS_UNSAID)
        return (bicycle_access)(highway == HIGHWAY_STEPS ? MIN(own, ACCESS_DISMOUNT) : own);
    if (tag_is_set(tags->of[TAG_MOTORROAD]))
        return ACCESS_NO;
    /* These streets are often closed to other vehicles by a tag that forgets to exempt bicycles. */
    if (is_cycle_street(tags))
        return ACCESS_DESIGNATED;

    /* The broader tags can close a way, but access=yes does not open a motorway to bicycles. */
    const bicycle_access usual = usual_access(highway);
    const int32_t vehicle = tags_first_access(
        tags, is_forward ? TAG_VEHICLE_FORWARD : TAG_VEHICLE_BACKWARD, TAG_VEHICLE);
    const int32_t all =
        tags_first_access(tags, is_forward ? TAG_ACCESS_FORWARD : TAG_ACCESS_BACKWARD, TAG_ACCESS);
    if (usual == ACCESS_DISMOUNT && vehicle >= ACCESS_DESTINATION && highway != HIGHWAY_STEPS)
        return (bicycle_access)MIN(vehicle, ACCESS_YES);
    /* Someone who pushes a bicycle counts as a pedestrian. */
    const int32_t foot = tags_access_said(tags->of[TAG_FOOT]);
    int32_t said = vehicle != TAGS_UNSAID ? vehicle : all;
    if (usual == ACCESS_DISMOUNT)
        said = foot != TAGS_UNSAID ? foot : all;
    return said == TAGS_UNSAID || said >= ACCESS_YES ? usual
                                                     : (bicycle_access)MIN(said, (int32_t)usual);
}

bicycle_access tags_best_access(const tag_meaning *meaning)
{
    if (meaning->oneway == ONEWAY_NO)
        return MAX(meaning->access[DIRECTION_FORWARD], meaning->access[DIRECTION_BACKWARD]);
    return meaning
        ->access[meaning->oneway == ONEWAY_FORWARD ? DIRECTION_FORWARD : DIRECTION_BACKWARD];
}

/* What the way is like to ride. */

static cycle_lane lane_of(const known_tags *tags, oneway_rule traffic, way_side side)
{
    static const word_meaning lanes[] = {
        {"track opposite_track", LANE_TRACK},
        {"lane opposite_lane buffered_lane", LANE_PAINTED},
        {"shared_lane share_busway opposite_share_busway shoulder", LANE_SHARED},
        {0},
    };
    const char *value = for_side(tags, LANE_KEYS[side], TAG_CYCLEWAY_BOTH, TAG_CYCLEWAY);
    const bool names_no_side = !tags->of[LANE_KEYS[side]] && !tags->of[TAG_CYCLEWAY_BOTH];
    if (value && names_no_side && traffic != ONEWAY_NO) {
        /* A one-way street has the lane at the kerb, and an opposite one across from it. */
        const bool keeps_left = tag_is_any(tags->of[TAG_DRIVING_SIDE], "left");
        const way_side kerb = keeps_left == (traffic == ONEWAY_FORWARD) ? SIDE_LEFT : SIDE_RIGHT;
        const bool wanted = side == kerb ? tag_is_any(value, "lane track buffered_lane shared_lane "
                                                             "share_busway shoulder")
                                         : is_opposite(value);
        if (!wanted)
            return LANE_NONE;
    }
    return (cycle_lane)tag_look_up(value, lanes, LANE_NONE);
}

static bool is_path(highway_class highway)
{
    return highway >= HIGHWAY_TRACK && highway <= HIGHWAY_FOOTWAY;
}

/* Returns SURFACE_NONE if no tag tells of it. */
static surface_class surface_said(const known_tags *tags)
{
    /* The roughest entry of a list decides which bicycle gets through. */
    static const word_meaning surfaces[] = {
        {"ground dirt earth soil grass sand mud clay rock bare_rock scree woodchips snow ice salt "
         "stepping_stones",
         SURFACE_GROUND},
        {"gravel pebblestone shells grass_paver", SURFACE_GRAVEL},
        {"compacted fine_gravel", SURFACE_COMPACTED},
        {"sett cobblestone unhewn_cobblestone cobblestone:flattened stone", SURFACE_COBBLES},
        {"asphalt paved concrete concrete:plates concrete:lanes paving_stones paving_stones:lanes "
         "chipseal brick bricks metal metal_grid wood tartan rubber tiles",
         SURFACE_PAVED},
        {0},
    };
    static const word_meaning grades[] = {
        {"grade5 grade4 track_grade5 track_grade4", SURFACE_GROUND},
        {"grade3 track_grade3", SURFACE_GRAVEL},
        {"grade2 track_grade2", SURFACE_COMPACTED},
        {"grade1 track_grade1", SURFACE_PAVED},
        {0},
    };
    static const word_meaning smoothnesses[] = {
        {"horrible very_horrible impassable", SURFACE_GROUND},
        {"very_bad", SURFACE_GRAVEL},
        {"excellent good", SURFACE_PAVED},
        {0},
    };
    const char *grade = tags->of[tags->of[TAG_TRACKTYPE] ? TAG_TRACKTYPE : TAG_FCLASS];
    const int32_t by_wear = tag_look_up(tags->of[TAG_SMOOTHNESS], smoothnesses, SURFACE_NONE);
    const int32_t hinted = tag_look_up(grade, grades, by_wear);
    int32_t surface = tag_look_up(tags->of[TAG_SURFACE], surfaces, SURFACE_NONE);
    /* "unpaved" leaves the other tags to say how rough it is. */
    if (surface < SURFACE_COMPACTED && tag_is_any(tags->of[TAG_SURFACE], "unpaved"))
        surface = hinted == SURFACE_NONE ? SURFACE_GRAVEL : MAX(hinted, SURFACE_COMPACTED);
    else if (surface == SURFACE_NONE)
        surface = hinted;
    return (surface_class)(surface >= SURFACE_COMPACTED ? MAX(surface, by_wear) : surface);
}

static trail_kind trail_of(const known_tags *tags, highway_class highway)
{
    if (!is_path(highway))
        return TRAIL_NONE;
    const double scale = number_of(tags->of[TAG_MTB_SCALE], -1);
    const bool is_for_bicycles =
        highway == HIGHWAY_CYCLEWAY || tags_access_said(tags->of[TAG_BICYCLE]) == ACCESS_DESIGNATED;
    const bool is_graded = number_of(tags->of[TAG_MTB_SCALE_IMBA], -1) >= 0 || scale >= 1;
    /* A bike park's runs go one way and are not shared with walkers. Many have no grade, and are
     * told from a roadside track by being a path with no paving. */
    const bool is_bare_run = highway == HIGHWAY_PATH && is_for_bicycles && !tags->of[TAG_FOOT] &&
                             surface_said(tags) != SURFACE_PAVED;
    if (tag_is_any(tags->of[TAG_MTB_TYPE], "downhill freeride") ||
        ((is_graded || is_bare_run) && highway != HIGHWAY_TRACK &&
         tags_oneway_said(tags->of[TAG_ONEWAY]) > ONEWAY_NO))
        return TRAIL_DOWNHILL;
    /* Grades from 4 up are for trial riders, and anyone else carries the bicycle. */
    if (scale >= 4 && !is_for_bicycles)
        return TRAIL_HIKING;
    if (is_graded || tag_is_set(tags->of[TAG_MTB_TYPE]) ||
        tag_is_any(tags->of[TAG_MTB], "designated") || tag_is_any(tags->of[TAG_BICYCLE], "mtb"))
        return TRAIL_MTB;
    const char *hiking = tags->of[TAG_SAC_SCALE];
    return scale < 0 && tag_is_set(hiking) && !tag_is_any(hiking, "strolling hiking T1")
               ? TRAIL_HIKING
               : TRAIL_NONE;
}

static surface_class usual_surface(const known_tags *tags, const tag_meaning *meaning)
{
    if (meaning->highway == HIGHWAY_TRACK)
        return SURFACE_GRAVEL;
    if (meaning->trail != TRAIL_NONE || meaning->highway == HIGHWAY_BRIDLEWAY)
        return SURFACE_GROUND;
    const bool is_built = meaning->cycleway != CYCLEWAY_NONE ||
                          tags_access_said(tags->of[TAG_FOOT]) == ACCESS_DESIGNATED;
    return meaning->highway == HIGHWAY_PATH && !is_built ? SURFACE_GROUND : SURFACE_PAVED;
}

static cycleway_kind cycleway_of(const known_tags *tags, const tag_meaning *meaning)
{
    const bicycle_access access = tags_best_access(meaning);
    if (!is_path(meaning->highway))
        return is_cycle_street(tags) && access >= ACCESS_DESTINATION ? CYCLEWAY_STREET
                                                                     : CYCLEWAY_NONE;
    const bool is_meant = meaning->highway == HIGHWAY_CYCLEWAY || access == ACCESS_DESIGNATED;
    return is_meant && meaning->trail == TRAIL_NONE ? CYCLEWAY_PATH : CYCLEWAY_NONE;
}

static void read_way(const known_tags *tags, tag_meaning *meaning)
{
    const highway_class highway = meaning->highway;
    meaning->oneway = bicycle_oneway_of(tags, meaning->traffic_oneway);
    for (size_t i = 0; i < DIRECTION_COUNT; i++)
        meaning->access[i] = access_of(tags, highway, (way_direction)i);
    const bicycle_access access = tags_best_access(meaning);
    meaning->is_banned = usual_access(highway) >= ACCESS_YES && access < ACCESS_DESTINATION &&
                         access != ACCESS_USE_SIDEPATH;
    if (highway == HIGHWAY_FERRY)
        return;

    /* On a path, "cycleway" says what kind of path it is. */
    for (size_t i = 0; i < SIDE_COUNT && highway < HIGHWAY_TRACK; i++)
        meaning->lanes[i] = lane_of(tags, meaning->traffic_oneway, (way_side)i);
    meaning->trail = trail_of(tags, highway);
    meaning->cycleway = cycleway_of(tags, meaning);
    meaning->surface = surface_said(tags);
    meaning->is_surface_assumed = meaning->surface == SURFACE_NONE;
    if (meaning->is_surface_assumed)
        meaning->surface = usual_surface(tags, meaning);
}

tag_meaning tags_meaning_of(const known_tags *tags)
{
    tag_meaning meaning = {0};
    const highway_class highway = highway_of(tags);
    meaning.state = state_of(tags);
    meaning.covered = shelter_of(tags);
    meaning.is_bridge = tag_is_set(tags->of[TAG_BRIDGE]);
    meaning.level = level_of(tags, &meaning, highway);
    meaning.traffic_oneway = traffic_oneway_of(tags, highway);
    if (meaning.state == STATE_IN_USE && highway != HIGHWAY_NONE) {
        meaning.highway = highway;
        read_way(tags, &meaning);
    }
    return meaning;
}

tag_meaning tags_meaning(const tag *tags, size_t count)
{
    known_tags known;
    return known_tags_pick(&known, tags, count) ? tags_meaning_of(&known) : (tag_meaning){0};
}
