/* Reads an object's tags as OSM means them, from a cyclist's side. Styles and the road graph share
 * these rules. The columns of Geofabrik's shapefiles are understood too.
 *
 * Forward is the direction in which a way's nodes are listed, and left and right are as seen going
 * forward. Rules that hold only at certain times (`*:conditional`) are not read here. */
#ifndef OBC_HOST_TAGS_MEANING_H
#define OBC_HOST_TAGS_MEANING_H

#include <stdint.h>

#include "host/tags/known.h"

typedef enum {
    STATE_IN_USE,
    STATE_PROPOSED,
    STATE_CONSTRUCTION,
    STATE_DISUSED,
    STATE_ABANDONED,
    STATE_COUNT,
} object_state;

typedef enum {
    HIGHWAY_NONE,
    HIGHWAY_MOTORWAY,
    HIGHWAY_MOTORWAY_LINK,
    HIGHWAY_TRUNK,
    HIGHWAY_TRUNK_LINK,
    HIGHWAY_PRIMARY,
    HIGHWAY_PRIMARY_LINK,
    HIGHWAY_SECONDARY,
    HIGHWAY_SECONDARY_LINK,
    HIGHWAY_TERTIARY,
    HIGHWAY_TERTIARY_LINK,
    HIGHWAY_UNCLASSIFIED,
    HIGHWAY_RESIDENTIAL,
    HIGHWAY_LIVING_STREET,
    HIGHWAY_SERVICE,
    HIGHWAY_BUSWAY,
    HIGHWAY_PEDESTRIAN,
    HIGHWAY_TRACK,
    HIGHWAY_CYCLEWAY,
    HIGHWAY_PATH,
    HIGHWAY_BRIDLEWAY,
    HIGHWAY_FOOTWAY,
    HIGHWAY_STEPS,
    HIGHWAY_CORRIDOR,
    HIGHWAY_FERRY,
    HIGHWAY_COUNT,
} highway_class;

/* These run from the most restricted to the least, so they can be compared. */
typedef enum {
    ACCESS_NO,
    ACCESS_PRIVATE,
    ACCESS_USE_SIDEPATH, /* A cycle track beside the road must be taken instead. */
    ACCESS_DISMOUNT,
    ACCESS_DESTINATION, /* The way may be used to reach a place on it, but not to pass through. */
    ACCESS_YES,
    ACCESS_DESIGNATED,
    ACCESS_COUNT,
} bicycle_access;

typedef enum { DIRECTION_FORWARD, DIRECTION_BACKWARD, DIRECTION_COUNT } way_direction;
typedef enum { ONEWAY_NO, ONEWAY_FORWARD, ONEWAY_BACKWARD, ONEWAY_COUNT } oneway_rule;
typedef enum { SIDE_LEFT, SIDE_RIGHT, SIDE_COUNT } way_side;

/* These run from the least protection to the most. A shared lane is marked, but not reserved. */
typedef enum { LANE_NONE, LANE_SHARED, LANE_PAINTED, LANE_TRACK, LANE_COUNT } cycle_lane;

typedef enum { CYCLEWAY_NONE, CYCLEWAY_PATH, CYCLEWAY_STREET, CYCLEWAY_COUNT } cycleway_kind;

/* These run from the smoothest to the roughest. */
typedef enum {
    SURFACE_NONE, /* A ferry has none, nor has anything that is no way. */
    SURFACE_PAVED,
    SURFACE_COBBLES,
    SURFACE_COMPACTED,
    SURFACE_GRAVEL,
    SURFACE_GROUND,
    SURFACE_COUNT,
} surface_class;

typedef enum { TRAIL_NONE, TRAIL_MTB, TRAIL_DOWNHILL, TRAIL_HIKING, TRAIL_COUNT } trail_kind;

typedef enum {
    SHELTER_NONE,
    SHELTER_ROOF, /* An arcade, a gallery or a passage through a building is at street level. */
    SHELTER_INDOOR,
    SHELTER_TUNNEL,
    SHELTER_UNDERGROUND, /* It lies below the ground, but is not tagged as a tunnel. */
    SHELTER_COUNT,
} shelter_kind;

enum { TAGS_MAX_LEVEL = 5, TAGS_UNSAID = -1 };

typedef struct {
    /* These hold for any object. */
    object_state state;
    shelter_kind covered;
    bool is_bridge;
    int8_t level; /* It is above 0 for bridges and raised roads, and below 0 under the ground. */
    oneway_rule traffic_oneway; /* This is the rule for traffic in general. */

    /* The rest is all zero unless the object is a way that is in use. */
    highway_class highway;

    /* A bicycle may go in a direction if `access` allows it and `oneway` does not forbid it. The
     * two are kept apart because a bicycle may still be pushed against a one-way street. */
    bicycle_access access[DIRECTION_COUNT];
    oneway_rule oneway;
    bool is_banned; /* Ways of its class are open to riders, but this one is not. */

    cycleway_kind cycleway;
    cycle_lane lanes[SIDE_COUNT];
    surface_class surface;
    bool is_surface_assumed; /* No tag tells of it, so it is the usual one for the class. */
    trail_kind trail;
} tag_meaning;

/* Any thread may call this. It keeps no pointer, and allocates nothing. */
tag_meaning tags_meaning(const tag *tags, size_t count);
tag_meaning tags_meaning_of(const known_tags *tags);

/* These return the bicycle_access or the oneway_rule that one value states, or TAGS_UNSAID. */
int32_t tags_access_said(const char *value);
int32_t tags_oneway_said(const char *value);

/* Returns the access that the first tag states, or else what the second does. */
int32_t tags_first_access(const known_tags *tags, known_tag first, known_tag second);

/* Returns the better access of the directions that the one-way rule leaves open. */
bicycle_access tags_best_access(const tag_meaning *meaning);

/* OSM's word for each class. The first is NULL. */
extern const char *const HIGHWAY_NAMES[HIGHWAY_COUNT];

#endif
