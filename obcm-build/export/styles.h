/* Turns a style's layers into the nearest styles that upstream has. */
#ifndef OBCM_BUILD_EXPORT_STYLES_H
#define OBCM_BUILD_EXPORT_STYLES_H

#include "host/style/style.h"

typedef struct {
    uint8_t ids[OBCM_MAX_LODS][OBCM_MAX_LAYERS]; /* 0 where a layer is left out */
    byte_list tables[2];                         /* light and dark */
    obc_rgb565 markers[2];
    GString *left_out; /* the names of layers that it cannot draw */
} upstream_styles;

/* Fails if there would be too many styles. `styles` must be cleared in either case. */
bool upstream_styles_make(upstream_styles *styles, const map_style *style, GError **error);
void upstream_styles_clear(upstream_styles *styles);

#endif
