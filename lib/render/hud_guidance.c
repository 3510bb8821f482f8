#include "render/hud_guidance.h"

#include "render/symbols.h"

enum { RULE_PX = 2, DISTANCE_STEP = 10, ROUND_WIDTH_PCT = 62 };

typedef struct {
    int32_t icon_px;
    int32_t figure_px; /* these three are sizes of text */
    int32_t name_px;
    int32_t unit_px;
} sizes;

static sizes sizes_for(const obc_hud *work)
{
    return work->is_roomy && !obc_hud_is_round(work) ? (sizes){42, 25, 18, 13}
                                                     : (sizes){24, 13, 11, 11};
}

/* A band spans the screen, or on a round one only its middle. */
static obc_box place_band(const obc_hud *work, int32_t top_px, int32_t height_px)
{
    const int32_t width_px =
        obc_hud_is_round(work) ? work->size_px.x * ROUND_WIDTH_PCT / 100 : work->size_px.x;
    return obc_hud_place_panel(work, obc_hud_box(0, top_px, width_px, height_px));
}

static bool draw_band(obc_hud *work, obc_box band)
{
    if (!obc_hud_claim(work, obc_box_grow(band, RULE_PX)))
        return false;
    obc_hud_fill(work, OBC_INK_HUD, obc_box_grow(band, RULE_PX));
    obc_hud_fill(work, OBC_INK_HUD_BACKGROUND, band);
    return true;
}

static int32_t measure_width_px(const obc_hud *work, const obc_measure *measure)
{
    const sizes size = sizes_for(work);
    return obc_hud_text_width_px(work, measure->number, size.figure_px) + 3 +
           obc_hud_text_width_px(work, measure->unit, size.unit_px);
}

static void write_measure(const obc_hud *work, const obc_measure *measure, obc_point corner_px)
{
    const sizes size = sizes_for(work);
    obc_hud_write(work, measure->number, corner_px, size.figure_px);
    corner_px.x += obc_hud_text_width_px(work, measure->number, size.figure_px) + 3;
    corner_px.y += obc_hud_capital_px(size.figure_px) - obc_hud_capital_px(size.unit_px);
    obc_hud_write(work, measure->unit, corner_px, size.unit_px);
}

static void draw_icon(const obc_hud *work, const obc_cue *cue, obc_point corner_px, int32_t size_px)
{
    obc_renderer *renderer = work->renderer;
    const obc_rgb565 *inks = renderer->scene->inks.colors;
    obc_lettering sheet = obc_lettering_in(&renderer->lettering);
    corner_px = obc_hud_to_frame(work, corner_px);
    size_px = obc_scale_px(renderer->scale, size_px);
    if (cue)
        obc_turn_paint(&sheet, &renderer->brush.canvas, cue, corner_px, size_px,
                       (obc_lettering_colors){inks[OBC_INK_HUD], inks[OBC_INK_HUD_BACKGROUND], 0});
    else
        obc_icon_draw(&sheet, &renderer->brush.canvas, OBC_ICON_WARNING,
                      obc_icon_upright(corner_px, size_px),
                      (obc_lettering_colors){inks[OBC_INK_RIDER], inks[OBC_INK_HUD_BACKGROUND], 0});
}

static const obc_cue FINISH = {.turn = OBC_TURN_ARRIVE};

static void draw_turn(obc_hud *work, const obc_overlay *overlay)
{
    static const char *const travels[] = {"", "Push", "Ferry"};
    const obc_guidance *guidance = overlay->guidance;
    const obc_cue *cue = guidance->state == OBC_GUIDE_ARRIVED ? &FINISH : &guidance->cue;
    const sizes size = sizes_for(work);
    const obc_box band = place_band(work, 0, size.icon_px + 2 * OBC_HUD_PADDING_PX);
    work->top_px = band.max.y + RULE_PX;
    if (!draw_band(work, band))
        return;
    const obc_point corner = {band.min.x + OBC_HUD_PADDING_PX, band.min.y + OBC_HUD_PADDING_PX};
    const int32_t left_px = corner.x + size.icon_px + 2 * OBC_HUD_PADDING_PX;
    const bool is_off = guidance->state == OBC_GUIDE_OFF_ROUTE;
    draw_icon(work, is_off ? NULL : cue, corner, size.icon_px);
    work->text_room_px = obc_max(band.max.x - OBC_HUD_PADDING_PX - left_px, 1);
    const char *name = is_off ? "Off the route" : obc_cue_title(cue);
    if (guidance->state == OBC_GUIDE_ARRIVED) {
        obc_hud_write(
            work, "Arrived",
            (obc_point){left_px,
                        corner.y + (size.icon_px - obc_hud_capital_px(size.figure_px)) / 2},
            size.figure_px);
        return;
    }
    const obc_measure distance = obc_distance_measure(
        is_off ? overlay->off_route_cm : cue->along_cm, DISTANCE_STEP, overlay->units);
    write_measure(work, &distance, (obc_point){left_px, corner.y + work->is_roomy});
    const char *travel =
        !is_off && (uint32_t)cue->travel <= OBC_TRAVEL_FERRY ? travels[cue->travel] : "";
    obc_hud_write(work, travel,
                  (obc_point){band.max.x - OBC_HUD_PADDING_PX -
                                  obc_hud_text_width_px(work, travel, size.name_px),
                              corner.y + work->is_roomy},
                  size.name_px);
    obc_hud_write(work, name,
                  (obc_point){left_px, corner.y + size.icon_px - 1 - work->is_roomy -
                                           obc_hud_capital_px(size.name_px)},
                  size.name_px);
}

static void draw_strip(obc_hud *work, const obc_overlay *overlay)
{
    const obc_guidance *guidance = overlay->guidance;
    const int32_t capital_px = obc_hud_capital_px(sizes_for(work).figure_px);
    const int32_t height_px = capital_px + 2 * OBC_HUD_PADDING_PX;
    const obc_box band = place_band(work, work->size_px.y - height_px, height_px);
    const int32_t top_px = band.min.y + OBC_HUD_PADDING_PX;
    work->bottom_px = band.min.y - RULE_PX;
    if (!draw_band(work, band))
        return;
    obc_measure speed = obc_speed_measure(guidance->speed_mm_s, overlay->units);
    if (!guidance->has_speed)
        __builtin_memcpy(speed.number, "--", sizeof "--");
    write_measure(work, &speed, (obc_point){band.min.x + OBC_HUD_PADDING_PX, top_px});
    if (guidance->state == OBC_GUIDE_NO_ROUTE)
        return;
    const obc_measure to_go =
        obc_distance_measure(guidance->to_go_cm, DISTANCE_STEP, overlay->units);
    const int32_t left_px = band.max.x - OBC_HUD_PADDING_PX - measure_width_px(work, &to_go);
    const int32_t flag_px = left_px - capital_px - OBC_HUD_PADDING_PX;
    write_measure(work, &to_go, (obc_point){left_px, top_px});
    if (flag_px > band.min.x + 2 * OBC_HUD_PADDING_PX + measure_width_px(work, &speed))
        draw_icon(work, &FINISH, (obc_point){flag_px, top_px}, capital_px);
}

void obc_hud_draw_guidance(obc_hud *work, const obc_overlay *overlay)
{
    const int32_t text_room_px = work->text_room_px;
    draw_strip(work, overlay);
    if (overlay->guidance->state != OBC_GUIDE_NO_ROUTE)
        draw_turn(work, overlay);
    work->text_room_px = text_room_px;
}
