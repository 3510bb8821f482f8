#include "network/profiles.h"

#include <math.h>
#include <string.h>

#include "host/codec/json.h"
#include "host/os/output.h"

/* profiles/default.json, compiled in. */
extern const char *const BUILTIN_PROFILES_TEXTS[];

/* Each list of names is in the order of its enum. */
static const char *const PROFILES[] = {"touring", "road",    "gravel", "mountain",
                                       "comment", "$schema", NULL};
static const char *const CLASSES[OBC_WAY_CLASS_COUNT + 1] = {
    "trunk",         "primary",  "secondary", "tertiary", "unclassified", "residential",
    "living_street", "cycleway", "track",     "service",  "path",         "pedestrian",
    "driveway",      "footway",  "steps",     "ferry"};
static const char *const GOINGS[OBC_GOING_COUNT + 1] = {
    "paved", "cobbles", "compacted", "gravel", "ground", "mtb_trail", "downhill", "hiking_trail"};
static const char *const TRAFFICS[OBC_TRAFFIC_COUNT + 1] = {"none", "light", "busy", "heavy"};
static const char *const EVENTS[OBC_EVENT_COUNT + 1] = {
    "signals", "main_road", "barrier", "dismount", "u_turn", "destination", "private", "ferry"};

typedef struct {
    int32_t least;
    int32_t most;
    bool may_close;
} weight_range;

/* Four of the least percentage, multiplied and rounded, still leave a metre some cost. */
static const weight_range PERCENTAGE = {25, 10000, true};
static const weight_range EVENT_METRES = {0, 50000, true};
static const weight_range RATE_METRES = {0, 1000, false};

static void read_weight(obc_json_object object, const char *key, weight_range range,
                        uint16_t *weight)
{
    const cJSON *value = obc_json_get(object, key);
    const double number = cJSON_GetNumberValue(value);
    if (range.may_close && g_strcmp0(cJSON_GetStringValue(value), "closed") == 0) {
        *weight = OBC_CLOSED;
    } else if (number >= range.least && number <= range.most && number == floor(number)) {
        *weight = (uint16_t)number;
    } else if (value) {
        g_autofree char *expected =
            g_strdup_printf("a whole number from %d to %d%s", range.least, range.most,
                            range.may_close ? ", or \"closed\"" : "");
        obc_json_reject(object, key, expected);
    }
}

static void read_table(obc_json_object profile, const char *key, const char *const *names,
                       weight_range range, uint16_t *weights)
{
    g_autofree char *where = g_strdup_printf("%s: \"%s\"", profile.where, key);
    const obc_json_object table = {obc_json_get(profile, key), where, profile.error};
    if (!table.json || !obc_json_expect_keys(table, names))
        return;
    for (size_t i = 0; names[i]; i++)
        read_weight(table, names[i], range, &weights[i]);
}

static void read_profile(obc_json_object file, const char *name, obc_weights *weights)
{
    static const char *const keys[] = {
        "class_pct", "surface_pct", "traffic_pct",    "cycle_route_pct", "pushing_pct", "event_m",
        "climb_m",   "steep_m",     "ferry_minute_m", "comment",         NULL};
    g_autofree char *where = g_strdup_printf("%s: \"%s\"", file.where, name);
    const obc_json_object profile = {obc_json_get(file, name), where, file.error};
    if (!profile.json || !obc_json_expect_keys(profile, keys))
        return;
    read_table(profile, "class_pct", CLASSES, PERCENTAGE, weights->class_pct);
    read_table(profile, "surface_pct", GOINGS, PERCENTAGE, weights->going_pct);
    read_table(profile, "traffic_pct", TRAFFICS, PERCENTAGE, weights->traffic_pct);
    read_weight(profile, "cycle_route_pct", PERCENTAGE, &weights->cycle_route_pct);
    read_weight(profile, "pushing_pct", PERCENTAGE, &weights->pushing_pct);
    read_table(profile, "event_m", EVENTS, EVENT_METRES, weights->event_m);
    read_weight(profile, "climb_m", RATE_METRES, &weights->climb_m);
    read_weight(profile, "steep_m", RATE_METRES, &weights->steep_m);
    read_weight(profile, "ferry_minute_m", RATE_METRES, &weights->ferry_minute_m);
}

/* Takes over `json`, which is NULL if it could not be parsed. */
static bool read_profiles(cJSON *json, const char *name, obc_weights *weights, GError **error)
{
    g_autoptr(cJSON) owned = json;
    const obc_json_object file = {owned, name, error};
    if (!owned || !obc_json_expect_keys(file, PROFILES))
        return false;
    for (size_t i = 0; i < OBC_PROFILE_SHORTEST; i++)
        read_profile(file, PROFILES[i], &weights[i]);
    return !*error;
}

/* Its cost is the length in decimetres. */
static obc_weights shortest_weights(void)
{
    obc_weights weights = {.cycle_route_pct = 100, .pushing_pct = OBC_CLOSED};
    for (size_t i = 0; i < OBC_WAY_CLASS_COUNT; i++)
        weights.class_pct[i] = i == OBC_WAY_STEPS || i == OBC_WAY_FERRY ? OBC_CLOSED : 1000;
    for (size_t i = 0; i < OBC_GOING_COUNT; i++)
        weights.going_pct[i] = 100;
    for (size_t i = 0; i < OBC_TRAFFIC_COUNT; i++)
        weights.traffic_pct[i] = 100;
    weights.event_m[OBC_EVENT_PRIVATE] = OBC_CLOSED - 1;
    return weights;
}

bool profiles_load(obc_weights weights[OBC_PROFILE_COUNT], const char *path, GError **error)
{
    const char *name = "the built-in profiles";
    const char *text = BUILTIN_PROFILES_TEXTS[0];
    memset(weights, 0, OBC_PROFILE_COUNT * sizeof *weights);
    weights[OBC_PROFILE_SHORTEST] = shortest_weights();
    if (path)
        obc_input_protect(path);
    return read_profiles(obc_json_parse(name, text, strlen(text), error), name, weights, error) &&
           (!path || read_profiles(obc_json_load(path, error), path, weights, error));
}
