/* A style's JSON, with the styles that it extends worked in. */
#ifndef OBC_HOST_STYLE_SOURCE_H
#define OBC_HOST_STYLE_SOURCE_H

#include "host/codec/json.h"

/* A built-in style's name, or the path of a file. The paths of icons come out as seen from the
 * current folder. */
cJSON *style_source_load(const char *name, GError **error);

/* Returns an array of the layers of all the built-in styles, as they are written there. */
cJSON *style_source_builtin_layers(void);

/* Whether one of those layers has this layer's name and the same value for this key. A layer that
 * was inherited or copied from a built-in style is not the work of the style's author. */
bool style_source_is_builtin(const cJSON *builtin_layers, const cJSON *layer, const char *key);

#endif
