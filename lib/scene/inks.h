/* The colours of what is drawn over a map that gives none. */
#ifndef OBC_SCENE_INKS_H
#define OBC_SCENE_INKS_H

#include "base/color.h"
#include "obc/style.h"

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
