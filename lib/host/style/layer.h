/* Reading one layer of a style. */
#ifndef OBC_HOST_STYLE_LAYER_H
#define OBC_HOST_STYLE_LAYER_H

#include "host/style/style.h"

#define STYLE_MIN_MPP 0.01
#define STYLE_MAX_MPP 1e6
#define STYLE_MAX_AREA_PX 1e6

/* The layer needs clearing even after a failure. */
bool style_layer_parse(style_layer *layer, obc_json_object object, tag_keys *keys);
void style_layer_clear(style_layer *layer);

/* The words for each obc_category, and the keys for each of an obc_style's `colors`. Both lists end
 * with NULL. */
extern const char *const OBC_CATEGORY_NAMES[];
extern const char *const STYLE_COLOR_KEYS[];

bool style_color_from_text(const char *text, obc_rgb565 *color);

/* Reads "#RRGGBB" or "#RGB", like the other getters of obc_json_object. */
bool style_color(obc_json_object object, const char *key, obc_rgb565 *color);

#endif
