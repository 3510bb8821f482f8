/* Offers what an object's tags mean to styles, as keys that start with @. A key is absent where
 * none of its values holds.
 *
 * For any object:
 *   @state        proposed, construction, disused, abandoned. It is absent for what is in use.
 *   @covered      roof (at street level), indoor, tunnel, underground
 *   @bridge       yes
 *
 * Only for a way that is in use, so never for one that is proposed or being built:
 *   @highway      motorway, trunk, primary, secondary, tertiary, each also with _link;
 * unclassified, residential, living_street, service, busway, pedestrian, track, cycleway, path,
 *                 bridleway, footway, steps, corridor, ferry
 *   @bicycle      designated, yes, destination, dismount, use_sidepath, private, no
 *   @bicycle_ban  yes, if ways of its class are open to riders but this one is not
 *   @oneway       forward, backward: the only direction in which a bicycle may be ridden
 *   @contraflow   forward, backward: the direction that is open to bicycles alone
 *   @cycleway     path (a cycleway, or a path meant for bicycles, but no trail), street
 *   @cycle_left   track, lane, shared
 *   @cycle_right  track, lane, shared
 *   @surface      paved, cobbles, compacted, gravel, ground
 *   @paved        yes (paved or cobbles), no
 *   @trail        mtb, downhill, hiking (too steep or rough to ride)
 */
#ifndef OBC_HOST_TAGS_DERIVED_H
#define OBC_HOST_TAGS_DERIVED_H

#include "host/tags/meaning.h"

typedef enum {
    DERIVED_STATE,
    DERIVED_COVERED,
    DERIVED_BRIDGE,
    DERIVED_HIGHWAY,
    DERIVED_BICYCLE,
    DERIVED_BICYCLE_BAN,
    DERIVED_ONEWAY,
    DERIVED_CONTRAFLOW,
    DERIVED_CYCLEWAY,
    DERIVED_CYCLE_LEFT,
    DERIVED_CYCLE_RIGHT,
    DERIVED_SURFACE,
    DERIVED_PAVED,
    DERIVED_TRAIL,
    DERIVED_COUNT,
} derived_key;

typedef struct {
    const char *name;
    const char *const *values; /* The first is NULL, which stands for an absent key. */
    size_t value_count;
} derived_key_info;

extern const derived_key_info DERIVED_KEYS[DERIVED_COUNT];

/* Returns NULL if there is no such key. */
const derived_key_info *derived_key_find(const char *name);

/* Gives each key its value, or NULL. */
void derived_values(const tag_meaning *meaning, const char *values[DERIVED_COUNT]);

#endif
