#include "render/route_size.h"

#include "scene/label.h"

enum { NAME_SIZE_PX = 13, WIDEST_NAME_PX = 124 };

int32_t obc_route_width_px(obc_scale scale)
{
    /* The width steps between the scales that a device zooms through, and never at one. */
    static const struct {
        float max_mpp;
        int32_t width_px;
    } steps[] = {{1.4F, 11}, {2.8F, 10}, {5.6F, 7}, {11.0F, 5}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        if (scale.mpp <= steps[i].max_mpp)
            return steps[i].width_px;
    }
    return 4;
}

int32_t obc_route_reach_px(obc_scale scale)
{
    return (obc_max(obc_route_width_px(scale), OBC_CHEVRON_PX) + 1) / 2;
}

obc_text_line obc_waypoint_name(obc_waypoint waypoint, obc_scale scale, char text[OBC_NAME_BYTES])
{
    const uint32_t size =
        waypoint.name_bytes < OBC_NAME_BYTES ? waypoint.name_bytes : OBC_NAME_BYTES - 1;
    __builtin_memcpy(text, waypoint.name, size);
    text[size] = '\0';
    return (obc_text_line){obc_font_can_start(text) ? text : "", NAME_SIZE_PX * scale.ratio_q8,
                           obc_scale_px(scale, WIDEST_NAME_PX)};
}

int32_t obc_waypoint_reach_px(obc_waypoint waypoint, obc_scale scale)
{
    if (!obc_waypoint_has_badge(waypoint) || obc_is_overview(scale))
        return 0;
    char text[OBC_NAME_BYTES];
    const int32_t width_px = obc_font_width_px(obc_waypoint_name(waypoint, scale, text));
    if (width_px == 0)
        return OBC_BADGE_PX / 2;
    return obc_min((int32_t)obc_hypot((uint32_t)(width_px * 128 / scale.ratio_q8 + OBC_HALO_PX),
                                      OBC_NAME_BOTTOM_PX),
                   OBC_WAYPOINT_MOST_REACH_PX);
}
