#include "obc/text.h"

#include "raster/font.h"

enum { FURTHEST_PX = 1 << 28 }; /* text that starts further out cannot reach a frame */

static bool is_valid(const obc_text_style *style)
{
    return style->size_px >= OBC_MIN_TEXT_PX && style->size_px <= OBC_MAX_TEXT_PX;
}

static int32_t scale_q8(const obc_text_style *style)
{
    return style->size_px * 256 / OBC_FONT_HEIGHT_PX;
}

int32_t obc_text_width_px(const obc_text_style *style, const char *text)
{
    return text && is_valid(style) ? obc_font_width_px(text, scale_q8(style)) : 0;
}

obc_status obc_text_draw(const obc_surface *surface, const obc_text_style *style, const char *text,
                         obc_point corner_px)
{
    if (!text || !is_valid(style) || !obc_surface_is_valid(surface))
        return OBC_ERR_ARGUMENT;
    obc_canvas canvas;
    obc_canvas_init(&canvas, surface, OBC_MAX_FRAME_SIDE_PX, OBC_MAX_FRAME_SIDE_PX);
    obc_canvas_set_color(&canvas, style->color);
    if ((obc_magnitude(corner_px.x) | obc_magnitude(corner_px.y)) < FURTHEST_PX)
        obc_font_draw(&canvas, text, corner_px, scale_q8(style), 0);
    return OBC_OK;
}
