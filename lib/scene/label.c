#include "scene/label.h"

#include "base/ground.h"

#define POLEWARD_PX 200.0F

int32_t obc_label_least_aspect_q30(int32_t lat_udeg, float mpp)
{
    const float reach_udeg = mpp * (POLEWARD_PX / OBC_METRES_PER_UDEG);
    const int32_t poleward_udeg =
        obc_min((int32_t)obc_magnitude(lat_udeg), OBC_POLE_UDEG) +
        (reach_udeg < (float)OBC_POLE_UDEG ? (int32_t)reach_udeg : OBC_POLE_UDEG);
    const int32_t aspect_q30 = obc_ground_aspect_q30(poleward_udeg);
    /* A 64th more is allowed, which is enough for a frame as large as a poster of a city. */
    return aspect_q30 - aspect_q30 / 64;
}

static int32_t to_px(const obc_style *style, uint32_t units)
{
    return (int32_t)((units * style->label_px_q4 + OBC_EM * 16 - 1) / (OBC_EM * 16));
}

obc_box obc_label_text_box_px(const obc_style *style, uint32_t half_width, uint32_t half_height)
{
    const int32_t rim_px = style->has_shield ? OBC_SHIELD_PX : OBC_HALO_PX;
    const obc_point half = {to_px(style, half_width) + rim_px, to_px(style, half_height) + rim_px};
    const int32_t drop_px = style->icon_px > 0 ? style->icon_px / 2 + half.y : 0;
    return (obc_box){{-half.x, drop_px - half.y}, {half.x, drop_px + half.y}};
}

obc_box obc_label_box_px(const obc_style *style, uint32_t half_width, uint32_t half_height)
{
    const obc_box icon = obc_box_grow((obc_box){{0, 0}, {0, 0}}, (style->icon_px + 1) / 2);
    return half_width > 0
               ? obc_box_union(icon, obc_label_text_box_px(style, half_width, half_height))
               : icon;
}
