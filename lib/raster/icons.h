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
    OBC_ICON_STRAIGHT,
    OBC_ICON_SLIGHT_RIGHT,
    OBC_ICON_RIGHT,
    OBC_ICON_SHARP_RIGHT,
    OBC_ICON_SLIGHT_LEFT,
    OBC_ICON_LEFT,
    OBC_ICON_SHARP_LEFT,
    OBC_ICON_U_TURN,
    OBC_ICON_ROUNDABOUT,
    OBC_ICON_FINISH,
    OBC_ICON_COUNT,
} obc_icon;

typedef struct {
    obc_point centre_q8; /* in pixels */
    int32_t size_q8;     /* up to 256 px */
    obc_point up;        /* where its top points on the screen; of any length but 0 */
} obc_icon_place;

static inline obc_icon_place obc_icon_upright(obc_point corner_px, int32_t size_px)
{
    return (obc_icon_place){{256 * corner_px.x + 128 * size_px, 256 * corner_px.y + 128 * size_px},
                            256 * size_px,
                            {0, -1}};
}

/* Changes the canvas's colour. */
void obc_icon_draw(obc_lettering *sheet, obc_canvas *canvas, obc_icon icon, obc_icon_place place,
                   obc_lettering_colors colors);

#endif
