/* Picks the tags that the rules read out of an object's list, and tests their values. */
#ifndef OBC_HOST_TAGS_KNOWN_H
#define OBC_HOST_TAGS_KNOWN_H

#include <stdint.h>

#include "host/tags/tag.h"

typedef enum {
    TAG_ABANDONED,
    TAG_ABANDONED_HIGHWAY,
    TAG_ACCESS,
    TAG_ACCESS_BACKWARD,
    TAG_ACCESS_FORWARD,
    TAG_AREA,
    TAG_BARRIER,
    TAG_BICYCLE,
    TAG_BICYCLE_BACKWARD,
    TAG_BICYCLE_CONDITIONAL,
    TAG_BICYCLE_FORWARD,
    TAG_BICYCLE_ROAD,
    TAG_BRIDGE,
    TAG_BUILDING,
    TAG_CODE,
    TAG_CONSTRUCTION,
    TAG_CONSTRUCTION_HIGHWAY,
    TAG_CONVEYING,
    TAG_COVERED,
    TAG_CROSSING,
    TAG_CYCLESTREET,
    TAG_CYCLEWAY,
    TAG_CYCLEWAY_BOTH,
    TAG_CYCLEWAY_BOTH_ONEWAY,
    TAG_CYCLEWAY_LEFT,
    TAG_CYCLEWAY_LEFT_ONEWAY,
    TAG_CYCLEWAY_ONEWAY,
    TAG_CYCLEWAY_RIGHT,
    TAG_CYCLEWAY_RIGHT_ONEWAY,
    TAG_DISUSED,
    TAG_DISUSED_HIGHWAY,
    TAG_DRIVING_SIDE,
    TAG_DURATION,
    TAG_EXCEPT,
    TAG_FCLASS,
    TAG_FOOT,
    TAG_FORD,
    TAG_HIGHWAY,
    TAG_ICN,
    TAG_INDOOR,
    TAG_JUNCTION,
    TAG_LANDUSE,
    TAG_LAYER,
    TAG_LCN,
    TAG_LEVEL,
    TAG_LOCATION,
    TAG_LOCKED,
    TAG_MAXSPEED,
    TAG_MAXSPEED_BACKWARD,
    TAG_MAXSPEED_FORWARD,
    TAG_MAXSPEED_TYPE,
    TAG_MOTOR_VEHICLE,
    TAG_MOTORROAD,
    TAG_MTB,
    TAG_MTB_SCALE,
    TAG_MTB_SCALE_IMBA,
    TAG_MTB_TYPE,
    TAG_NCN,
    TAG_ONEWAY,
    TAG_ONEWAY_BICYCLE,
    TAG_ONEWAY_BICYCLE_CONDITIONAL,
    TAG_ONEWAY_CONDITIONAL,
    TAG_PARKING,
    TAG_PROPOSED,
    TAG_PROPOSED_HIGHWAY,
    TAG_RAILWAY,
    TAG_RAMP_BICYCLE,
    TAG_RCN,
    TAG_RESTRICTION,
    TAG_RESTRICTION_BICYCLE,
    TAG_RESTRICTION_BICYCLE_CONDITIONAL,
    TAG_RESTRICTION_CONDITIONAL,
    TAG_ROUTE,
    TAG_SAC_SCALE,
    TAG_SERVICE,
    TAG_SIDEWALK,
    TAG_SMOOTHNESS,
    TAG_STATE,
    TAG_STEP_COUNT,
    TAG_STEPS,
    TAG_SURFACE,
    TAG_TRACKTYPE,
    TAG_TRAFFIC_SIGNALS_DIRECTION,
    TAG_TUNNEL,
    TAG_TYPE,
    TAG_VEHICLE,
    TAG_VEHICLE_BACKWARD,
    TAG_VEHICLE_FORWARD,
    TAG_ZONE_MAXSPEED,
    TAG_COUNT,
} known_tag;

/* The keys must stay in the order of strcmp, for the search. */
extern const char *const KNOWN_TAG_KEYS[TAG_COUNT];

/* A value is NULL where the object lacks the key. */
typedef struct {
    const char *of[TAG_COUNT];
} known_tags;

/* Returns TAG_COUNT for any other key. */
known_tag known_tag_find(const char *key);

/* Returns whether there were any. */
bool known_tags_pick(known_tags *known, const tag *tags, size_t count);

/* Whether an entry of the value is among the words, which have a space between them. */
bool tag_has_any_of(const char *value, const char *words);

/* This also takes an absent tag. Most are, and they then cost no call. */
static inline bool tag_is_any(const char *value, const char *words)
{
    return value && tag_has_any_of(value, words);
}

/* Whether the value is present and says anything but no. Geofabrik's shapefiles write F for it. */
static inline bool tag_is_set(const char *value)
{
    return value && !tag_has_any_of(value, "no none false 0 F");
}

/* A table of these ends with one that has no words. */
typedef struct {
    const char *words;
    int32_t meaning;
} word_meaning;

/* Returns the meaning of the first row that has an entry of the value, or else `otherwise`. The
 * order of the rows thus settles a list whose entries disagree. */
int32_t tag_look_up(const char *value, const word_meaning *table, int32_t otherwise);

#endif
