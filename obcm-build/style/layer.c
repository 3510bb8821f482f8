#include "style/layer.h"

#include <math.h>

static const char *const LAYER_KEYS[] = {
    "name",    "match",      "geometry", "color",   "color2",         "z",           "priority",
    "min_mpp", "max_mpp",    "continue", "outline", "enclosed",       "min_area_px", "weight",
    "dash",    "line_style", "width_px", "comment", "color2_max_mpp", NULL,
};

bool style_color(obc_json_object object, const char *key, obc_rgb565 *color)
{
    if (!obc_json_get(object, key))
        return false;
    const char *text = cJSON_GetStringValue(obc_json_get(object, key));
    const size_t digits = text && text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || text[1 + digits] != '\0')
        return obc_json_reject(object, key, "a colour such as \"#55AAFF\"");

    obc_rgb888 value = 0;
    for (size_t i = 0; i < 6; i++)
        value = value << 4 | (uint32_t)g_ascii_xdigit_value(text[1 + (digits == 3 ? i / 2 : i)]);
    *color = obc_rgb565_from_888(value);
    return true;
}

static int compare_coarsest_first(const void *a, const void *b)
{
    return COMPARE(((const obc_width_stop *)b)->mpp, ((const obc_width_stop *)a)->mpp);
}

static bool parse_stops(style_layer *layer, const cJSON *json)
{
    if (!cJSON_IsArray(json) || cJSON_GetArraySize(json) > STYLE_MAX_STOPS)
        return false;
    uint8_t count = 0;
    const cJSON *stop = NULL;
    cJSON_ArrayForEach (stop, json) {
        double pair[2];
        if (!obc_json_is_pair(stop, 0, STYLE_MAX_MPP, pair) || pair[0] < STYLE_MIN_MPP ||
            pair[1] <= 0 || pair[1] > OBC_MAX_LINE_PX)
            return false;
        layer->stops[count++] = (obc_width_stop){(float)pair[0], (uint16_t)lround(pair[1] * 256)};
    }
    qsort(layer->stops, count, sizeof *layer->stops, compare_coarsest_first);
    for (size_t i = 1; i < count; i++) {
        if (layer->stops[i].mpp >= layer->stops[i - 1].mpp)
            return false;
    }
    layer->look.stop_count = count;
    return count > 0;
}

static void parse_width(style_layer *layer, obc_json_object object)
{
    double weight = 1;
    obc_json_number(object, "weight", 0, UINT8_MAX, &weight);
    layer->look.weight_q8 = (uint16_t)lround(weight * 256);

    const cJSON *stops = obc_json_get(object, "width_px");
    if (stops && cJSON_IsNumber(stops)) {
        double width_px = 1;
        obc_json_number(object, "width_px", 1, OBC_MAX_LINE_PX, &width_px);
        layer->stops[0] = (obc_width_stop){1, (uint16_t)lround(width_px * 256)};
        layer->look.stop_count = 1;
    } else if (stops && !parse_stops(layer, stops)) {
        obc_json_reject(
            object, "width_px",
            "1 to " G_STRINGIFY(STYLE_MAX_STOPS) " pairs of a scale and a width of up "
                                                 "to " G_STRINGIFY(
                                                     OBC_MAX_LINE_PX) ", each scale once, such as "
                                                                      "[[30, 1], [1, 8]]");
    }
}

static void parse_dashes(obc_style *look, obc_json_object object)
{
    static const char *const line_styles[] = {"solid", "dashed", NULL};
    const cJSON *dash = obc_json_get(object, "dash");
    int32_t is_dashed = dash != NULL;
    obc_json_choice(object, "line_style", line_styles, &is_dashed);
    look->dashed = is_dashed;
    if (!dash)
        return;

    double rhythm[2] = {0};
    if (!is_dashed)
        obc_json_fail(object, "%s", "a solid line has no \"dash\"; remove one of the two");
    else if (!obc_json_is_pair(dash, 1, UINT8_MAX, rhythm))
        obc_json_reject(object, "dash", "[on, off], in pixels from 1 to 255");
    look->dash_on_px = (uint8_t)lround(rhythm[0]);
    look->dash_off_px = (uint8_t)lround(rhythm[1]);
}

static void parse_look(style_layer *layer, obc_json_object object)
{
    static const char *const kinds[] = {"area", "line", NULL};
    obc_style *look = &layer->look;
    int32_t kind = OBC_AREA;
    obc_json_choice(object, "geometry", kinds, &kind);
    obc_style_init(look, (obc_kind)kind, 0);
    style_color(object, "color", &look->color);
    look->has_color2 = style_color(object, "color2", &look->color2);

    int32_t number = 0;
    if (obc_json_integer(object, "z", INT16_MIN, INT16_MAX, &number))
        look->z = (int16_t)number;
    if (obc_json_integer(object, "priority", 1, OBC_LOWEST_PRIORITY, &number))
        look->priority = (uint8_t)number;
    double mpp = 0;
    if (obc_json_number(object, "color2_max_mpp", STYLE_MIN_MPP, STYLE_MAX_MPP, &mpp))
        look->color2_max_mpp = (float)mpp;
    parse_width(layer, object);
    parse_dashes(look, object);
    if (look->kind == OBC_AREA && look->dashed)
        obc_json_fail(object, "%s",
                      "an area cannot be dashed; add a line layer with \"outline\": true");
}

bool style_layer_parse(style_layer *layer, obc_json_object object, tag_keys *keys)
{
    *layer = (style_layer){.max_mpp = INFINITY, .min_area_px = -1};
    const char *name = NULL;
    if (!obc_json_expect_keys(object, LAYER_KEYS) ||
        !obc_json_require(object, "name", "\"lake\"") ||
        !obc_json_require(object, "match", "{\"natural\": \"water\"}") ||
        !obc_json_require(object, "geometry", "\"area\"") ||
        !obc_json_require(object, "color", "\"#55AAFF\"") ||
        !obc_json_string(object, "name", &name))
        return false;
    layer->name = g_strdup(name);

    parse_look(layer, object);
    obc_json_number(object, "min_mpp", 0, STYLE_MAX_MPP, &layer->min_mpp);
    obc_json_number(object, "max_mpp", STYLE_MIN_MPP, STYLE_MAX_MPP, &layer->max_mpp);
    obc_json_number(object, "min_area_px", 0, STYLE_MAX_AREA_PX, &layer->min_area_px);
    obc_json_bool(object, "continue", &layer->continues);
    obc_json_bool(object, "outline", &layer->takes_outlines);
    obc_json_bool(object, "enclosed", &layer->takes_enclosures);
    if (layer->takes_outlines && layer->look.kind == OBC_AREA)
        obc_json_fail(object, "%s", "\"outline\" is for line layers; an area's is its \"color2\"");
    if (layer->min_mpp >= layer->max_mpp)
        obc_json_fail(object, "%s", "\"min_mpp\" must be below \"max_mpp\"");
    return tag_match_parse(&layer->match, object, keys);
}

void style_layer_clear(style_layer *layer)
{
    g_free(layer->name);
    tag_match_clear(&layer->match);
}
