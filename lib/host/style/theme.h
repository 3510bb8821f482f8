/* A style's palettes. */
#ifndef OBC_HOST_STYLE_THEME_H
#define OBC_HOST_STYLE_THEME_H

#include "host/style/style.h"

/* The layers must have been read. The first theme is the style's own colours. */
bool style_themes_parse(map_style *style, obc_json_object top);

#endif
