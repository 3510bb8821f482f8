/* Reads a whole style. */
#ifndef OBC_HOST_STYLE_LOAD_H
#define OBC_HOST_STYLE_LOAD_H

#include "host/style/style.h"

/* `name` is a built-in style's name, or the path of a file. */
bool style_load(map_style *style, const char *name, GError **error);

void style_clear(map_style *style);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(map_style, style_clear)

#endif
