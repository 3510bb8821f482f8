#include "host/tags/place.h"

#include <glib.h>
#include <string.h>

#include "host/tags/known.h"
#include "host/tags/meaning.h"

enum { RANK_MINOR = 1, RANK_USUAL, RANK_NOTABLE };

typedef struct {
    const tag *items;
    size_t count;
} tag_set;

typedef struct {
    const char *key;
    const char *words;
    obc_find_kind kind;
    uint8_t rank;
} place_rule;

/* The first rule that holds gives an object's kind, and later ones what else it serves as. */
static const place_rule RULES[] = {
    {"place", "city national_capital", OBC_FIND_CITY, 11},
    {"place", "town", OBC_FIND_TOWN, 8},
    {"place", "village", OBC_FIND_VILLAGE, 6},
    {"place", "borough suburb", OBC_FIND_DISTRICT, 5},
    {"place", "quarter neighbourhood", OBC_FIND_DISTRICT, 4},
    {"place", "hamlet", OBC_FIND_HAMLET, 4},
    {"place", "isolated_dwelling farm", OBC_FIND_HAMLET, RANK_USUAL},
    {"place", "country state island", OBC_FIND_PLACE, 6},
    {"place", "square", OBC_FIND_STREET, RANK_NOTABLE},
    {"railway", "station halt", OBC_FIND_STATION, 4},
    {"mountain_pass", "yes", OBC_FIND_PASS, RANK_NOTABLE},
    {"natural", "saddle", OBC_FIND_PASS, RANK_USUAL},
    {"natural", "peak volcano hill", OBC_FIND_SUMMIT, RANK_NOTABLE},
    {"tourism", "camp_site caravan_site", OBC_FIND_CAMP, RANK_USUAL},
    {"tourism", "hotel hostel guest_house motel chalet apartment alpine_hut", OBC_FIND_LODGING,
     RANK_USUAL},
    {"amenity", "hospital", OBC_FIND_MEDICAL, RANK_NOTABLE},
    {"amenity", "pharmacy clinic", OBC_FIND_MEDICAL, RANK_USUAL},
    {"amenity", "fuel", OBC_FIND_FUEL, RANK_USUAL},
    {"shop", "bicycle", OBC_FIND_BIKE, RANK_USUAL},
    {"amenity", "restaurant cafe fast_food pub biergarten food_court ice_cream", OBC_FIND_FOOD,
     RANK_USUAL},
    {"shop", "supermarket convenience grocery general greengrocer farm deli kiosk bakery",
     OBC_FIND_SHOP, RANK_USUAL},
    {"shop", "bakery", OBC_FIND_FOOD, RANK_USUAL},
    {"tourism", "alpine_hut", OBC_FIND_FOOD, RANK_USUAL},
    {"amenity", "toilets", OBC_FIND_TOILET, RANK_MINOR},
    {"amenity", "drinking_water water_point", OBC_FIND_WATER, RANK_MINOR},
    {"amenity", "bicycle_repair_station", OBC_FIND_BIKE, RANK_MINOR},
    {"tourism", "wilderness_hut", OBC_FIND_SHELTER, RANK_USUAL},
    {"amenity", "shelter", OBC_FIND_SHELTER, RANK_MINOR},
    {"amenity", "bus_station", OBC_FIND_STOP, RANK_USUAL},
    {"highway", "bus_stop", OBC_FIND_STOP, RANK_MINOR},
    {"railway", "tram_stop", OBC_FIND_STOP, RANK_MINOR},
    {"service:bicycle:repair", "yes", OBC_FIND_BIKE, RANK_USUAL},
    {"drinking_water", "yes treated", OBC_FIND_WATER, RANK_MINOR},
};

/* With one of these keys and a name, an object is a place even if no rule holds. */
static const char FEATURE_KEYS[] =
    "amenity shop tourism leisure historic natural place office craft building landuse aeroway "
    "aerialway man_made healthcare emergency club water waterway attraction";

/* These have the name of something else, or one that nobody looks for. */
static const struct {
    const char *key;
    const char *words;
} NOT_PLACES[] = {
    {"amenity",
     "atm bench bicycle_parking charging_station parking_entrance parking_space post_box "
     "recycling telephone vending_machine waste_basket"},
    {"information", "board guidepost map route_marker"},
    {"memorial", "stolperstein"},
    {"memorial:type", "stolperstein"},
    {"natural", "coastline"},
    {"man_made", "pipeline street_cabinet surveillance survey_point"},
    {"public_transport", "platform stop_position"},
    {"place", "municipality county district province region"},
};

static const char *value_of(tag_set tags, const char *key)
{
    for (size_t i = 0; i < tags.count; i++) {
        const tag *item = &tags.items[i];
        if (item->key[0] == key[0] && strcmp(item->key, key) == 0)
            return item->value[0] ? item->value : NULL;
    }
    return NULL;
}

/* A shapefile's columns may be in capitals, and have an underscore for the colon. */
static const char *name_in(tag_set tags, const char *language)
{
    for (size_t i = 0; i < tags.count; i++) {
        const tag *item = &tags.items[i];
        if ((item->key[0] | 0x20) != 'n' || g_ascii_strncasecmp(item->key, "name", 4) != 0 ||
            !item->value[0])
            continue;
        const char *rest = item->key + 4;
        if (language ? *rest && strchr(":_", *rest) && g_ascii_strcasecmp(rest + 1, language) == 0
                     : !*rest)
            return item->value;
    }
    return NULL;
}

static bool holds(const place_rule *rule, tag_set tags, const char *fclass)
{
    /* Geofabrik's shapefiles have OSM's value without its key. */
    return tag_is_any(fclass ? fclass : value_of(tags, rule->key), rule->words);
}

static bool is_usable(obc_find_kind kind, tag_set tags)
{
    if (place_is_settlement(kind) || kind == OBC_FIND_PASS || kind == OBC_FIND_SUMMIT)
        return true;
    if (tag_is_any(value_of(tags, "access"), "private no military employees students") ||
        tag_is_any(value_of(tags, "operational_status"), "closed broken out_of_order") ||
        tag_is_any(value_of(tags, "opening_hours"), "closed off"))
        return false;
    if (kind == OBC_FIND_WATER)
        return !tag_is_any(value_of(tags, "drinking_water"), "no boil") &&
               !tag_is_any(value_of(tags, "drinkable"), "no");
    if (kind == OBC_FIND_STATION)
        return !tag_is_any(value_of(tags, "station"), "miniature disused abandoned");
    return kind != OBC_FIND_SHELTER ||
           !tag_is_any(value_of(tags, "shelter_type"), "field_shelter wildlife_hide");
}

static bool apply_rules(tag_set tags, place_meaning *place)
{
    const char *fclass = value_of(tags, "fclass");
    bool has_kind = false;
    for (const place_rule *rule = RULES; rule < RULES + G_N_ELEMENTS(RULES); rule++) {
        if (!holds(rule, tags, fclass) || !is_usable(rule->kind, tags))
            continue;
        if (!has_kind) {
            place->kind = rule->kind;
            place->rank = rule->rank;
        } else if (rule->kind != place->kind && rule->kind >= OBC_FIND_WATER) {
            place->also_kinds |= OBC_FIND_BIT(rule->kind);
        }
        has_kind = true;
    }
    return has_kind;
}

static double population_of(const char *value)
{
    double population = 0;
    return value && tag_leading_number(value, &population) ? population : 0;
}

static uint8_t rank_for_population(obc_find_kind kind, double population)
{
    if (kind == OBC_FIND_CITY)
        return (uint8_t)((population >= 3e5) + (population >= 1e6) + (population >= 5e6));
    if (kind == OBC_FIND_TOWN)
        return (uint8_t)((population >= 1e4) + (population >= 3e4));
    return kind == OBC_FIND_VILLAGE && population >= 1500;
}

/* Natural Earth's towns have no class but their population. */
static bool read_natural_earth(tag_set tags, place_meaning *place)
{
    const char *value = value_of(tags, "pop_max");
    value = value ? value : value_of(tags, "POP_MAX");
    if (!value)
        return false;
    const double population = population_of(value);
    const place_rule *rule = &RULES[population < 1e5];
    place->kind = rule->kind;
    place->rank = (uint8_t)(rule->rank + rank_for_population(rule->kind, population));
    return true;
}

static bool is_other_place(tag_set tags)
{
    for (size_t i = 0; i < G_N_ELEMENTS(NOT_PLACES); i++) {
        if (tag_is_any(value_of(tags, NOT_PLACES[i].key), NOT_PLACES[i].words))
            return false;
    }
    for (size_t i = 0; i < tags.count; i++) {
        if (tag_is_any(tags.items[i].key, FEATURE_KEYS) && tag_is_set(tags.items[i].value))
            return true;
    }
    /* Whatever has a name in a shapefile is there to be found. */
    return value_of(tags, "@layer") ||
           tag_is_any(value_of(tags, "highway"), "services rest_area") ||
           tag_is_any(value_of(tags, "boundary"), "national_park protected_area");
}

/* Most objects are houses and paths without a name, and must cost little. */
static bool may_have_kind(tag_set tags)
{
    static const char *const keys[] = {"amenity", "shop",          "tourism", "drinking_water",
                                       "natural", "mountain_pass", "fclass"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (value_of(tags, keys[i]))
            return true;
    }
    return false;
}

/* Other names cost room, so they are kept only for the places that riders head for, and for those
 * whose own name has no Latin letter to type. */
static void read_other_names(tag_set tags, place_meaning *place)
{
    static const char *const keys[PLACE_OTHER_NAMES] = {"name:en", "int_name", "short_name",
                                                        "alt_name", "official_name"};
    const bool is_goal = place_is_landmark(place->kind) ||
                         (place->kind != OBC_FIND_STREET && value_of(tags, "wikipedia"));
    bool is_latin = false;
    for (const char *at = place->name; *at; at++)
        is_latin |= g_ascii_isalpha(*at);
    for (size_t i = 0; i < (is_goal ? PLACE_OTHER_NAMES : is_latin ? 0 : 2); i++)
        place->other_names[i] = value_of(tags, keys[i]);
}

static bool read_place(const tag *tags, size_t count, const char *const *languages,
                       place_meaning *place)
{
    const tag_set all = {tags, count};
    const char *local = name_in(all, NULL);
    *place = (place_meaning){.kind = OBC_FIND_PLACE, .rank = RANK_MINOR};
    for (; *languages && !place->name; languages++)
        place->name = name_in(all, *languages);
    if (!place->name)
        place->name = local;
    else if (local && strcmp(local, place->name) != 0)
        place->local_name = local;
    if (!place->name && !may_have_kind(all))
        return false;

    const tag_meaning meaning = tags_meaning(tags, count);
    if (meaning.state != STATE_IN_USE)
        return false;
    if (meaning.highway != HIGHWAY_NONE) {
        place->kind = OBC_FIND_STREET;
        place->rank = RANK_NOTABLE;
        place->is_linear = !tag_is_any(value_of(all, "area"), "yes");
        return place->name && meaning.highway != HIGHWAY_FERRY &&
               meaning.highway != HIGHWAY_CORRIDOR;
    }
    if (read_natural_earth(all, place))
        return place->name;
    const bool has_kind = apply_rules(all, place);
    place->rank += rank_for_population(place->kind, population_of(value_of(all, "population")));
    if (place->rank < RANK_NOTABLE && place->kind != OBC_FIND_STOP && value_of(all, "wikipedia"))
        place->rank = RANK_NOTABLE;
    place->is_linear = tag_is_any(value_of(all, "waterway"), "river stream canal ditch drain");
    if (has_kind)
        return place->name || (place->kind >= OBC_FIND_WATER && place->kind != OBC_FIND_STOP);
    return place->name && is_other_place(all);
}

bool tags_place(const tag *tags, size_t count, const char *const *languages, place_meaning *place)
{
    if (!read_place(tags, count, languages, place))
        return false;
    if (place->name)
        read_other_names((tag_set){tags, count}, place);
    return true;
}

bool tags_place_reads(const char *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++) {
        if (g_str_equal(key, RULES[i].key))
            return true;
    }
    return g_ascii_strncasecmp(key, "name", 4) == 0 ||
           tag_is_any(key, "population pop_max POP_MAX");
}
