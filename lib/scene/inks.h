/* The colours of what is drawn over the map. They travel in the map, so that they suit its style.
 */
#ifndef OBC_SCENE_INKS_H
#define OBC_SCENE_INKS_H

#include "base/color.h"

/* Stored in this order. */
typedef enum {
    OBC_INK_ROUTE,
    OBC_INK_CHEVRON,
    OBC_INK_SKIPPED,
    OBC_INK_DETOUR,
    OBC_INK_TRAIL,
    OBC_INK_WAYPOINT,
    OBC_INK_RIDER,
    OBC_INK_HUD,
    OBC_INK_HUD_BACKGROUND,
    OBC_INK_BULGE,
    OBC_INK_COUNT,
} obc_ink;

typedef struct {
    obc_rgb565 colors[OBC_INK_COUNT];
} obc_inks;

static inline obc_inks obc_default_inks(void)
{
    return (obc_inks){{
        [OBC_INK_ROUTE] = obc_rgb565_from_888(0xFF00FF),
        [OBC_INK_CHEVRON] = obc_rgb565_from_888(0xFFFFFF),
        [OBC_INK_SKIPPED] = obc_rgb565_from_888(0xFF5500),
        [OBC_INK_DETOUR] = obc_rgb565_from_888(0x0055FF),
        [OBC_INK_TRAIL] = obc_rgb565_from_888(0x0000AA),
        [OBC_INK_WAYPOINT] = obc_rgb565_from_888(0x000000),
        [OBC_INK_RIDER] = obc_rgb565_from_888(0xFF0000),
        [OBC_INK_HUD] = obc_rgb565_from_888(0x000000),
        [OBC_INK_HUD_BACKGROUND] = obc_rgb565_from_888(0xFFFFFF),
        [OBC_INK_BULGE] = obc_rgb565_from_888(0x101010),
    }};
}

#endif
