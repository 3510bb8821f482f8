/* A layer's icon: one of ours, or a PNG. */
#ifndef OBC_HOST_STYLE_ICON_H
#define OBC_HOST_STYLE_ICON_H

#include "host/style/style.h"

/* Reads "icon", and leaves it in the layer as the map stores it. */
void style_icon_parse(style_layer *layer, obc_json_object object);

#endif
