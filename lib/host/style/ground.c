#include "host/style/ground.h"

#include <math.h>

#include "host/style/layer.h"

#define DEFAULT_STRENGTH 0.8

static style_layer new_layer(const char *name, const char *legend, layer_source source)
{
    style_layer layer = {.name = g_strdup(name),
                         .legend = g_strdup(legend),
                         .source = source,
                         .max_mpp = INFINITY,
                         .min_area_px = -1};
    obc_style_init(&layer.paint, OBC_AREA, 0);
    layer.paint.priority = 1;
    return layer;
}

static void parse_relief(map_style *style, obc_json_object relief)
{
    static const char *const keys[] = {"shadow",  "light",   "strength", "z",
                                       "min_mpp", "max_mpp", "comment",  NULL};
    if (!obc_json_expect_keys(relief, keys) || !obc_json_require(relief, "shadow", "\"#AAAAAA\""))
        return;
    style_layer layer = new_layer("@relief", "Hills, lit from the north-west", LAYER_OF_RELIEF);
    double strength = DEFAULT_STRENGTH;
    int32_t z = 0;
    style_color(relief, "shadow", &layer.paint.color);
    layer.paint.has_color2 = style_color(relief, "light", &layer.paint.color2);
    obc_json_number(relief, "strength", 0, 4, &strength);
    obc_json_integer(relief, "z", INT16_MIN, INT16_MAX - 1, &z);
    obc_json_number(relief, "min_mpp", 0, STYLE_MAX_MPP, &layer.min_mpp);
    obc_json_number(relief, "max_mpp", STYLE_MIN_MPP, STYLE_MAX_MPP, &layer.max_mpp);
    layer.paint.weight_q8 = (uint16_t)lround(strength * 256);
    layer.paint.z = (int16_t)z;
    layer.rules_hash =
        obc_scramble(obc_float_bits((float)layer.min_mpp)) + obc_float_bits((float)layer.max_mpp);
    vec_push(&style->layers, layer);
}

bool style_ground_parse(map_style *style, obc_json_object top)
{
    g_autofree char *where = g_strconcat(top.where, ": \"relief\"", NULL);
    const obc_json_object relief = {obc_json_get(top, "relief"), where, top.error};
    const bool has_relief = relief.json && !cJSON_IsFalse(relief.json);
    if (has_relief)
        parse_relief(style, relief);
    obc_rgb565 color = 0;
    if (style_color(top, "no_data", &color) && !*top.error) {
        /* Heights reach a little beyond the data, and this hides what is drawn from them there. */
        style_layer layer = new_layer("@no-data", "No data", LAYER_OF_NO_DATA);
        layer.paint.z = (int16_t)(has_relief ? vec_last(&style->layers).paint.z + 1 : INT16_MIN);
        layer.paint.color = color;
        layer.paint.marks_no_data = true;
        vec_push(&style->layers, layer);
    }
    return !*top.error && (style->layers.count <= OBCM_MAX_LAYERS ||
                           obc_json_fail(top,
                                         "with \"relief\" and \"no_data\", which count as one "
                                         "each, a style has at most %d layers",
                                         OBCM_MAX_LAYERS));
}

/* A style that takes away its base's relief still inherits the themes' colours for it, so colours
 * for a layer that is not there are no error. */
void style_ground_recolor(style_theme *theme, const map_style *style, obc_json_object object)
{
    static const char *const keys[] = {"shadow", "light", NULL};
    g_autofree char *where = g_strconcat(object.where, ": \"relief\"", NULL);
    const obc_json_object relief = {obc_json_get(object, "relief"), where, object.error};
    for (size_t i = 0; i < style->layers.count; i++) {
        const layer_source source = style->layers.items[i].source;
        if (source == LAYER_OF_NO_DATA)
            style_color(object, "no_data", &theme->colors[i][0]);
        for (size_t j = 0; source == LAYER_OF_RELIEF && relief.json && j < 2 &&
                           obc_json_expect_keys(relief, keys);
             j++)
            style_color(relief, keys[j], &theme->colors[i][j]);
    }
}
