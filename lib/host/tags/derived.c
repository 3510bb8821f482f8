#include "host/tags/derived.h"

#include <glib.h>

static const char *const FLAG[] = {NULL, "yes"};
static const char *const NO_OR_YES[] = {NULL, "no", "yes"};
static const char *const STATES[STATE_COUNT] = {NULL, "proposed", "construction", "disused",
                                                "abandoned"};
static const char *const SHELTERS[SHELTER_COUNT] = {NULL, "roof", "indoor", "tunnel",
                                                    "underground"};
static const char *const ACCESSES[1 + ACCESS_COUNT] = {
    NULL, "no", "private", "use_sidepath", "dismount", "destination", "yes", "designated"};
static const char *const DIRECTIONS[ONEWAY_COUNT] = {NULL, "forward", "backward"};
static const char *const CYCLEWAYS[CYCLEWAY_COUNT] = {NULL, "path", "street"};
static const char *const LANES[LANE_COUNT] = {NULL, "shared", "lane", "track"};
static const char *const SURFACES[SURFACE_COUNT] = {NULL,        "paved",  "cobbles",
                                                    "compacted", "gravel", "ground"};
static const char *const TRAILS[TRAIL_COUNT] = {NULL, "mtb", "downhill", "hiking"};

#define VALUES(list) list, G_N_ELEMENTS(list)

const derived_key_info DERIVED_KEYS[DERIVED_COUNT] = {
    [DERIVED_STATE] = {"@state", VALUES(STATES)},
    [DERIVED_COVERED] = {"@covered", VALUES(SHELTERS)},
    [DERIVED_BRIDGE] = {"@bridge", VALUES(FLAG)},
    [DERIVED_HIGHWAY] = {"@highway", VALUES(HIGHWAY_NAMES)},
    [DERIVED_BICYCLE] = {"@bicycle", VALUES(ACCESSES)},
    [DERIVED_BICYCLE_BAN] = {"@bicycle_ban", VALUES(FLAG)},
    [DERIVED_ONEWAY] = {"@oneway", VALUES(DIRECTIONS)},
    [DERIVED_CONTRAFLOW] = {"@contraflow", VALUES(DIRECTIONS)},
    [DERIVED_CYCLEWAY] = {"@cycleway", VALUES(CYCLEWAYS)},
    [DERIVED_CYCLE_LEFT] = {"@cycle_left", VALUES(LANES)},
    [DERIVED_CYCLE_RIGHT] = {"@cycle_right", VALUES(LANES)},
    [DERIVED_SURFACE] = {"@surface", VALUES(SURFACES)},
    [DERIVED_PAVED] = {"@paved", VALUES(NO_OR_YES)},
    [DERIVED_TRAIL] = {"@trail", VALUES(TRAILS)},
};

const derived_key_info *derived_key_find(const char *name)
{
    for (size_t i = 0; i < DERIVED_COUNT; i++) {
        if (g_str_equal(name, DERIVED_KEYS[i].name))
            return &DERIVED_KEYS[i];
    }
    return NULL;
}

/* A way that may not be ridden at all has no direction worth showing. */
static bool is_ridden(const tag_meaning *meaning)
{
    return tags_best_access(meaning) >= ACCESS_DESTINATION;
}

static oneway_rule riding_direction(const tag_meaning *meaning)
{
    if (!is_ridden(meaning))
        return ONEWAY_NO;
    /* Being sent to a side path in one direction still leaves a way to go there. */
    for (size_t i = 0; i < DIRECTION_COUNT && meaning->oneway == ONEWAY_NO; i++) {
        if (meaning->access[i] < ACCESS_DESTINATION && meaning->access[i] != ACCESS_USE_SIDEPATH)
            return i == DIRECTION_FORWARD ? ONEWAY_BACKWARD : ONEWAY_FORWARD;
    }
    return meaning->oneway;
}

static oneway_rule contraflow_of(const tag_meaning *meaning)
{
    if (meaning->traffic_oneway == ONEWAY_NO || !is_ridden(meaning) ||
        riding_direction(meaning) == meaning->traffic_oneway)
        return ONEWAY_NO;
    return meaning->traffic_oneway == ONEWAY_FORWARD ? ONEWAY_BACKWARD : ONEWAY_FORWARD;
}

void derived_values(const tag_meaning *meaning, const char *values[DERIVED_COUNT])
{
    const size_t chosen[DERIVED_COUNT] = {
        [DERIVED_STATE] = meaning->state,
        [DERIVED_COVERED] = meaning->covered,
        [DERIVED_BRIDGE] = meaning->is_bridge,
        [DERIVED_HIGHWAY] = meaning->highway,
        [DERIVED_BICYCLE] = meaning->highway ? 1U + tags_best_access(meaning) : 0,
        [DERIVED_BICYCLE_BAN] = meaning->is_banned,
        [DERIVED_ONEWAY] = riding_direction(meaning),
        [DERIVED_CONTRAFLOW] = contraflow_of(meaning),
        [DERIVED_CYCLEWAY] = meaning->cycleway,
        [DERIVED_CYCLE_LEFT] = meaning->lanes[SIDE_LEFT],
        [DERIVED_CYCLE_RIGHT] = meaning->lanes[SIDE_RIGHT],
        [DERIVED_SURFACE] = meaning->surface,
        [DERIVED_PAVED] = meaning->surface ? 1U + (meaning->surface <= SURFACE_COBBLES) : 0,
        [DERIVED_TRAIL] = meaning->trail,
    };
    for (size_t i = 0; i < DERIVED_COUNT; i++)
        values[i] = DERIVED_KEYS[i].values[chosen[i]];
}
