#include "host/frames/chart_keys.h"

#include <math.h>

#define DEEPEST_M 11000

enum { DEPTH_COUNT = 4, SWITCH_COUNT = 5, UNITS_KEY = DEPTH_COUNT + SWITCH_COUNT };

static const char *const KEYS[] = {"shallow_m",
                                   "safety_contour_m",
                                   "deep_m",
                                   "safety_depth_m",
                                   "two_shades",
                                   "simplified_points",
                                   "plain_boundaries",
                                   "meta_objects",
                                   "hide_text",
                                   "units",
                                   NULL};
static const char *const UNITS[] = {"metres", "feet", "fathoms", "meters", "m", "ft", "fm", NULL};
static const obc_depth_unit UNIT_OF_WORD[] = {
    OBC_DEPTHS_IN_METRES, OBC_DEPTHS_IN_FEET, OBC_DEPTHS_IN_FATHOMS, OBC_DEPTHS_IN_METRES,
    OBC_DEPTHS_IN_METRES, OBC_DEPTHS_IN_FEET, OBC_DEPTHS_IN_FATHOMS};

/* These are in the order of KEYS. */
typedef struct {
    float *depths[DEPTH_COUNT];
    bool *switches[SWITCH_COUNT];
} fields;

static fields fields_of(obc_chart_settings *own)
{
    return (fields){{&own->shallow_m, &own->safety_contour_m, &own->deep_m, &own->safety_depth_m},
                    {&own->has_two_shades, &own->has_simplified_points, &own->has_plain_boundaries,
                     &own->shows_meta_objects, &own->hides_text}};
}

bool obc_chart_keys_read(obc_json_object object, obc_frame_spec *spec)
{
    const fields own = fields_of(&spec->chart);
    if (!obc_json_expect_keys(object, KEYS))
        return false;
    for (size_t i = 0; i < DEPTH_COUNT; i++) {
        double depth_m = 0;
        if (obc_json_number(object, KEYS[i], 0, DEEPEST_M, &depth_m))
            *own.depths[i] = (float)depth_m;
    }
    for (size_t i = 0; i < SWITCH_COUNT; i++)
        obc_json_bool(object, KEYS[DEPTH_COUNT + i], own.switches[i]);
    int32_t word = 0;
    if (obc_json_choice(object, KEYS[UNITS_KEY], UNITS, &word))
        spec->chart.units = UNIT_OF_WORD[word];
    spec->has_chart_settings = true;
    spec->has_safety_depth |= obc_json_get(object, "safety_depth_m") != NULL;
    if (!spec->has_safety_depth)
        spec->chart.safety_depth_m = spec->chart.safety_contour_m;
    return !*object.error;
}

cJSON *obc_chart_keys_json(const obc_chart_settings *settings)
{
    obc_chart_settings copy = *settings;
    const fields own = fields_of(&copy);
    cJSON *json = cJSON_CreateObject();
    for (size_t i = 0; i < DEPTH_COUNT; i++)
        cJSON_AddNumberToObject(json, KEYS[i], round((double)*own.depths[i] * 100) / 100);
    for (size_t i = 0; i < SWITCH_COUNT; i++)
        cJSON_AddBoolToObject(json, KEYS[DEPTH_COUNT + i], *own.switches[i]);
    cJSON_AddStringToObject(json, KEYS[UNITS_KEY], UNITS[settings->units]);
    return json;
}
