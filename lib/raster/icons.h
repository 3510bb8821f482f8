/* Small pictures, as outlines that are drawn like a glyph and so serve any size. */
#ifndef OBC_RASTER_ICONS_H
#define OBC_RASTER_ICONS_H

#include "raster/lettering.h"

#define OBC_ICON_PX 12 /* they are sharpest at multiples of this size */

typedef enum {
    OBC_ICON_FLAG,
    OBC_ICON_DROP,
    OBC_ICON_CUTLERY,
    OBC_ICON_BASKET,
    OBC_ICON_BED,
    OBC_ICON_TENT,
    OBC_ICON_MOUNTAIN,
    OBC_ICON_WARNING,
    OBC_ICON_SPANNER,
    OBC_ICON_CROSS,
    OBC_ICON_CAMERA,
    OBC_ICON_WC,
    OBC_ICON_TRAIN,
    OBC_ICON_CHEQUERS,
    OBC_ICON_CHEVRON,
    OBC_ICON_COUNT,
} obc_icon;

typedef struct {
    obc_point centre_q8; /* in pixels */
    int32_t size_q8;     /* up to 256 px */
    obc_point up;        /* where its top points on the screen; of any length but 0 */
} obc_icon_place;

/* Changes the canvas's colour. */
void obc_icon_draw(obc_lettering *sheet, obc_canvas *canvas, obc_icon icon, obc_icon_place place,
                   obc_lettering_colors colors);

#endif
