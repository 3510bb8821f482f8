#include "host/tags/known.h"

#include <stdlib.h>
#include <string.h>

const char *const KNOWN_TAG_KEYS[TAG_COUNT] = {
    [TAG_ABANDONED] = "abandoned",
    [TAG_ABANDONED_HIGHWAY] = "abandoned:highway",
    [TAG_ACCESS] = "access",
    [TAG_ACCESS_BACKWARD] = "access:backward",
    [TAG_ACCESS_FORWARD] = "access:forward",
    [TAG_AREA] = "area",
    [TAG_BARRIER] = "barrier",
    [TAG_BICYCLE] = "bicycle",
    [TAG_BICYCLE_BACKWARD] = "bicycle:backward",
    [TAG_BICYCLE_CONDITIONAL] = "bicycle:conditional",
    [TAG_BICYCLE_FORWARD] = "bicycle:forward",
    [TAG_BICYCLE_ROAD] = "bicycle_road",
    [TAG_BRIDGE] = "bridge",
    [TAG_BUILDING] = "building",
    [TAG_CODE] = "code",
    [TAG_CONSTRUCTION] = "construction",
    [TAG_CONSTRUCTION_HIGHWAY] = "construction:highway",
    [TAG_CONVEYING] = "conveying",
    [TAG_COVERED] = "covered",
    [TAG_CROSSING] = "crossing",
    [TAG_CYCLESTREET] = "cyclestreet",
    [TAG_CYCLEWAY] = "cycleway",
    [TAG_CYCLEWAY_BOTH] = "cycleway:both",
    [TAG_CYCLEWAY_BOTH_ONEWAY] = "cycleway:both:oneway",
    [TAG_CYCLEWAY_LEFT] = "cycleway:left",
    [TAG_CYCLEWAY_LEFT_ONEWAY] = "cycleway:left:oneway",
    [TAG_CYCLEWAY_ONEWAY] = "cycleway:oneway",
    [TAG_CYCLEWAY_RIGHT] = "cycleway:right",
    [TAG_CYCLEWAY_RIGHT_ONEWAY] = "cycleway:right:oneway",
    [TAG_DISUSED] = "disused",
    [TAG_DISUSED_HIGHWAY] = "disused:highway",
    [TAG_DRIVING_SIDE] = "driving_side",
    [TAG_DURATION] = "duration",
    [TAG_EXCEPT] = "except",
    [TAG_FCLASS] = "fclass",
    [TAG_FOOT] = "foot",
    [TAG_FORD] = "ford",
    [TAG_HIGHWAY] = "highway",
    [TAG_ICN] = "icn",
    [TAG_INDOOR] = "indoor",
    [TAG_JUNCTION] = "junction",
    [TAG_LANDUSE] = "landuse",
    [TAG_LAYER] = "layer",
    [TAG_LCN] = "lcn",
    [TAG_LEVEL] = "level",
    [TAG_LOCATION] = "location",
    [TAG_LOCKED] = "locked",
    [TAG_MAXSPEED] = "maxspeed",
    [TAG_MAXSPEED_BACKWARD] = "maxspeed:backward",
    [TAG_MAXSPEED_FORWARD] = "maxspeed:forward",
    [TAG_MAXSPEED_TYPE] = "maxspeed:type",
    [TAG_MOTOR_VEHICLE] = "motor_vehicle",
    [TAG_MOTORROAD] = "motorroad",
    [TAG_MTB] = "mtb",
    [TAG_MTB_SCALE] = "mtb:scale",
    [TAG_MTB_SCALE_IMBA] = "mtb:scale:imba",
    [TAG_MTB_TYPE] = "mtb:type",
    [TAG_NCN] = "ncn",
    [TAG_ONEWAY] = "oneway",
    [TAG_ONEWAY_BICYCLE] = "oneway:bicycle",
    [TAG_ONEWAY_BICYCLE_CONDITIONAL] = "oneway:bicycle:conditional",
    [TAG_ONEWAY_CONDITIONAL] = "oneway:conditional",
    [TAG_PARKING] = "parking",
    [TAG_PROPOSED] = "proposed",
    [TAG_PROPOSED_HIGHWAY] = "proposed:highway",
    [TAG_RAILWAY] = "railway",
    [TAG_RAMP_BICYCLE] = "ramp:bicycle",
    [TAG_RCN] = "rcn",
    [TAG_RESTRICTION] = "restriction",
    [TAG_RESTRICTION_BICYCLE] = "restriction:bicycle",
    [TAG_RESTRICTION_BICYCLE_CONDITIONAL] = "restriction:bicycle:conditional",
    [TAG_RESTRICTION_CONDITIONAL] = "restriction:conditional",
    [TAG_ROUTE] = "route",
    [TAG_SAC_SCALE] = "sac_scale",
    [TAG_SERVICE] = "service",
    [TAG_SIDEWALK] = "sidewalk",
    [TAG_SMOOTHNESS] = "smoothness",
    [TAG_STATE] = "state",
    [TAG_STEP_COUNT] = "step_count",
    [TAG_STEPS] = "steps",
    [TAG_SURFACE] = "surface",
    [TAG_TRACKTYPE] = "tracktype",
    [TAG_TRAFFIC_SIGNALS_DIRECTION] = "traffic_signals:direction",
    [TAG_TUNNEL] = "tunnel",
    [TAG_TYPE] = "type",
    [TAG_VEHICLE] = "vehicle",
    [TAG_VEHICLE_BACKWARD] = "vehicle:backward",
    [TAG_VEHICLE_FORWARD] = "vehicle:forward",
    [TAG_ZONE_MAXSPEED] = "zone:maxspeed",
};

static int compare_keys(const void *key, const void *entry)
{
    const char *first = key;
    const char *second = *(const char *const *)entry;
    /* Most comparisons end at the first letter, which needs no call. */
    return *first != *second ? (uint8_t)*first - (uint8_t)*second : strcmp(first, second);
}

known_tag known_tag_find(const char *key)
{
    const char *const *found =
        bsearch(key, KNOWN_TAG_KEYS, TAG_COUNT, sizeof *KNOWN_TAG_KEYS, compare_keys);
    return found ? (known_tag)(found - KNOWN_TAG_KEYS) : TAG_COUNT;
}

bool known_tags_pick(known_tags *known, const tag *tags, size_t count)
{
    bool has_any = false;
    *known = (known_tags){0};
    for (size_t i = 0; i < count; i++) {
        const known_tag key = known_tag_find(tags[i].key);
        if (key != TAG_COUNT && tags[i].value[0]) {
            known->of[key] = tags[i].value;
            has_any = true;
        }
    }
    return has_any;
}

bool tag_has_any_of(const char *value, const char *words)
{
    for (tag_item item; tag_next_item(&value, &item);) {
        for (const char *at = words; (at = strchr(at, item.text[0])); at++) {
            if ((at == words || at[-1] == ' ') && strncmp(at, item.text, item.length) == 0 &&
                (at[item.length] == ' ' || at[item.length] == '\0') &&
                !memchr(at, ' ', item.length))
                return true;
        }
    }
    return false;
}

int32_t tag_look_up(const char *value, const word_meaning *table, int32_t otherwise)
{
    for (; value && table->words; table++) {
        if (tag_is_any(value, table->words))
            return table->meaning;
    }
    return otherwise;
}
