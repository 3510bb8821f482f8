/* A style's JSON, with the styles that it extends worked in. */
#ifndef OBC_HOST_STYLE_SOURCE_H
#define OBC_HOST_STYLE_SOURCE_H

#include "host/codec/json.h"

/* A built-in style's name, or the path of a file. The paths of icons come out as seen from the
 * current folder. */
cJSON *style_source_load(const char *name, GError **error);

#endif
