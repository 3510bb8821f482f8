#include "render/symbols.h"

#include "base/phrase.h"
#include "obc/text.h"
#include "raster/font.h"
#include "raster/text.h"

obc_icon obc_waypoint_icon(obc_waypoint_kind kind)
{
    static const obc_icon icons[OBC_WAYPOINT_KIND_COUNT] = {
        [OBC_WAYPOINT_PLAIN] = OBC_ICON_FLAG,      [OBC_WAYPOINT_WATER] = OBC_ICON_DROP,
        [OBC_WAYPOINT_FOOD] = OBC_ICON_CUTLERY,    [OBC_WAYPOINT_SHOP] = OBC_ICON_BASKET,
        [OBC_WAYPOINT_LODGING] = OBC_ICON_BED,     [OBC_WAYPOINT_CAMP] = OBC_ICON_TENT,
        [OBC_WAYPOINT_SUMMIT] = OBC_ICON_MOUNTAIN, [OBC_WAYPOINT_DANGER] = OBC_ICON_WARNING,
        [OBC_WAYPOINT_REPAIR] = OBC_ICON_SPANNER,  [OBC_WAYPOINT_AID] = OBC_ICON_CROSS,
        [OBC_WAYPOINT_SIGHT] = OBC_ICON_CAMERA,    [OBC_WAYPOINT_TOILET] = OBC_ICON_WC,
        [OBC_WAYPOINT_TRANSPORT] = OBC_ICON_TRAIN,
    };
    return (uint32_t)kind < OBC_WAYPOINT_KIND_COUNT ? icons[kind] : OBC_ICON_FLAG;
}

void obc_turn_paint(obc_lettering *sheet, obc_canvas *canvas, const obc_cue *cue,
                    obc_point corner_px, int32_t size_px, obc_lettering_colors colors)
{
    static const obc_icon icons[] = {
        [OBC_TURN_STRAIGHT] = OBC_ICON_STRAIGHT,
        [OBC_TURN_SLIGHT_LEFT] = OBC_ICON_SLIGHT_LEFT,
        [OBC_TURN_LEFT] = OBC_ICON_LEFT,
        [OBC_TURN_SHARP_LEFT] = OBC_ICON_SHARP_LEFT,
        [OBC_TURN_SLIGHT_RIGHT] = OBC_ICON_SLIGHT_RIGHT,
        [OBC_TURN_RIGHT] = OBC_ICON_RIGHT,
        [OBC_TURN_SHARP_RIGHT] = OBC_ICON_SHARP_RIGHT,
        [OBC_TURN_U_TURN] = OBC_ICON_U_TURN,
        [OBC_TURN_ROUNDABOUT] = OBC_ICON_ROUNDABOUT,
        [OBC_TURN_ARRIVE] = OBC_ICON_FINISH,
    };
    const obc_turn turn = (uint32_t)cue->turn <= OBC_TURN_ARRIVE ? cue->turn : OBC_TURN_STRAIGHT;
    obc_icon_draw(sheet, canvas, icons[turn], obc_icon_upright(corner_px, size_px), colors);
    if (turn != OBC_TURN_ROUNDABOUT || cue->exit == 0)
        return;
    /* The exit's number stands in the ring, whose centre is 5/12 of the way down. */
    char digits[4];
    obc_phrase number = obc_phrase_in(digits, sizeof digits);
    obc_phrase_add_number(&number, cue->exit);
    const obc_text_line line = {digits, size_px * (cue->exit < 10 ? 144 : 100), 0};
    obc_font_draw(
        sheet, canvas, line,
        (obc_point){corner_px.x + (size_px - obc_font_width_px(line) + 1) / 2,
                    corner_px.y + (5 * size_px + 6 * obc_font_px(line, OBC_FONT_CAPITAL) + 6) / 12},
        colors);
}

obc_status obc_turn_draw(const obc_surface *surface, const obc_text_style *style,
                         const obc_cue *cue, obc_point corner_px)
{
    obc_text_sheet text;
    const obc_status status =
        cue ? obc_text_begin(&text, surface, style, corner_px) : OBC_ERR_ARGUMENT;
    if (status == OBC_OK && text.is_in_reach)
        obc_turn_paint(&text.sheet, &text.canvas, cue, corner_px, style->size_px, text.colors);
    return status;
}

obc_status obc_waypoint_draw(const obc_surface *surface, const obc_text_style *style,
                             obc_waypoint_kind kind, obc_point corner_px)
{
    obc_text_sheet text;
    const obc_status status = obc_text_begin(&text, surface, style, corner_px);
    if (status == OBC_OK && text.is_in_reach)
        obc_icon_draw(&text.sheet, &text.canvas, obc_waypoint_icon(kind),
                      obc_icon_upright(corner_px, style->size_px), text.colors);
    return status;
}
