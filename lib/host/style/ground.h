/* A style's "relief" and "no_data". Each becomes a layer that no object matches. */
#ifndef OBC_HOST_STYLE_GROUND_H
#define OBC_HOST_STYLE_GROUND_H

#include "host/style/style.h"

/* Appends those two layers, if the style has their keys. */
bool style_ground_parse(map_style *style, obc_json_object top);

/* Reads the same keys in a theme, where they give only colours. */
void style_ground_recolor(style_theme *theme, const map_style *style, obc_json_object object);

#endif
