#include "render/hud.h"

#include "base/phrase.h"
#include "render/hud_guidance.h"
#include "render/marker.h"
#include "scene/route.h"

enum {
    MARGIN_PX = 6,
    PADDING_PX = OBC_HUD_PADDING_PX,
    SMALL_TEXT_PX = 11,
    LARGE_TEXT_PX = 18,   /* for what is read while riding */
    ROOMY_WIDTH_PX = 236, /* a smaller screen has no room for that */
    ROOMY_HEIGHT_PX = 200,
    COMPASS_RADIUS_PX = 14,
    MAX_BAR_PX = 80,
    PAN_ARROW_INSET_PX = 12,
};

typedef struct {
    char text[64];
} line;

static line text_line(const char *text)
{
    line made;
    obc_phrase phrase = obc_phrase_in(made.text, sizeof made.text);
    obc_phrase_add(&phrase, text);
    return made;
}

static line measure_line(const char *label, const char *sign, obc_measure measure)
{
    line made;
    obc_phrase phrase = obc_phrase_in(made.text, sizeof made.text);
    const char *const parts[] = {label, sign, measure.number, " ", measure.unit};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        obc_phrase_add(&phrase, parts[i]);
    return made;
}

/* The font has no minus sign, so this is a dash. */
static const char *sign_of(int64_t change)
{
    return change < 0 ? "–" : "+";
}

static int32_t text_px(const obc_hud *work)
{
    return work->is_roomy ? LARGE_TEXT_PX : SMALL_TEXT_PX;
}

static int32_t lines_px(const obc_hud *work, uint32_t count)
{
    return (int32_t)count * (text_px(work) + 2);
}

static int32_t panel_height_px(const obc_hud *work, uint32_t line_count)
{
    return lines_px(work, line_count - 1) + obc_hud_capital_px(text_px(work)) + 2 * PADDING_PX + 2;
}

static void draw_panel(obc_hud *work, const line *lines, uint32_t count, int32_t top_px,
                       obc_ink border)
{
    int32_t widest_px = 0;
    for (uint32_t i = 0; i < count; i++)
        widest_px = obc_max(widest_px, obc_hud_text_width_px(work, lines[i].text, text_px(work)));
    const obc_box inside =
        obc_hud_place_panel(work, obc_hud_box(MARGIN_PX, top_px, widest_px + 2 * PADDING_PX,
                                              panel_height_px(work, count)));
    if (!obc_hud_claim(work, obc_box_grow(inside, 2)))
        return;
    obc_hud_fill(work, border, obc_box_grow(inside, 2));
    obc_hud_fill(work, OBC_INK_HUD_BACKGROUND, inside);
    for (uint32_t i = 0; i < count; i++)
        obc_hud_write(work, lines[i].text,
                      (obc_point){inside.min.x + PADDING_PX,
                                  inside.min.y + PADDING_PX + 1 + lines_px(work, i)},
                      text_px(work));
}

static void draw_detour_panel(obc_hud *work, const obc_overlay *overlay, int32_t bottom_px)
{
    const obc_route *detour = overlay->detour;
    const uint32_t skipped_cm = overlay->skip_to_cm - overlay->skip_from_cm;
    line lines[3] = {
        measure_line("Skip ", "", obc_distance_measure(skipped_cm, 1, overlay->units))};
    uint32_t count = 1;
    uint32_t climbed_m = 0;
    if (detour) {
        const int64_t added_cm = (int64_t)detour->length_cm - skipped_cm;
        lines[count++] =
            measure_line("Detour ", sign_of(added_cm),
                         obc_distance_measure((uint32_t)(added_cm < 0 ? -added_cm : added_cm), 1,
                                              overlay->units));
    }
    if (detour && obc_route_ascent_between(detour, 0, detour->length_cm, &climbed_m)) {
        /* If the route has no heights to compare with, this is the detour's whole climb. */
        uint32_t spared_m = 0;
        const bool is_compared = obc_route_ascent_between(overlay->route, overlay->skip_from_cm,
                                                          overlay->skip_to_cm, &spared_m);
        const int64_t added_m = (int64_t)climbed_m - (is_compared ? spared_m : 0);
        const int32_t added_cm =
            (int32_t)obc_clamp64(100 * (added_m < 0 ? -added_m : added_m), 0, INT32_MAX);
        lines[count++] = measure_line("Climb ", is_compared ? sign_of(added_m) : "",
                                      obc_height_measure(added_cm, overlay->units));
    }
    draw_panel(work, lines, count, bottom_px - panel_height_px(work, count), OBC_INK_SKIPPED);
}

/* The bar is the longest of 1, 2, 5, 10, 20... units that fits. Returns its top. */
static int32_t draw_scale_bar(obc_hud *work, obc_units units, int32_t bottom_px)
{
    static const struct {
        float metres;
        const char *name;
    } bar_units[][2] = {{{1, " m"}, {1000, " km"}}, {{0.3048F, " ft"}, {1609.344F, " mi"}}};
    const obc_viewport *view = &work->renderer->viewport;
    const float mpp = obc_viewport_mpp_at(view, (int32_t)(view->camera.lat_ndeg / 1000)) *
                      view->camera.pixel_ratio;
    const bool is_imperial = units == OBC_UNITS_IMPERIAL;
    const bool is_long = bar_units[is_imperial][1].metres <= mpp * MAX_BAR_PX;
    const float unit_m = bar_units[is_imperial][is_long].metres;
    uint32_t count = 1;
    for (uint32_t step = 0, next = 2; (float)next * unit_m <= mpp * MAX_BAR_PX; step++) {
        count = next;
        next = step % 3 == 0 ? next / 2 * 5 : next * 2;
    }
    line label;
    obc_phrase phrase = obc_phrase_in(label.text, sizeof label.text);
    obc_phrase_add_number(&phrase, count);
    obc_phrase_add(&phrase, bar_units[is_imperial][is_long].name);
    const int32_t bar_px = (int32_t)((float)count * unit_m / mpp + 0.5F);
    const int32_t height_px = obc_hud_capital_px(SMALL_TEXT_PX) + 9;
    const obc_box plate = obc_hud_place_panel(
        work,
        obc_hud_box(MARGIN_PX - 2, bottom_px - height_px,
                    obc_max(bar_px, obc_hud_text_width_px(work, label.text, SMALL_TEXT_PX) + 5) + 4,
                    height_px));
    const obc_point bar = {plate.min.x + 2, plate.max.y - 4};
    if (obc_hud_claim(work, plate)) {
        obc_hud_fill(work, OBC_INK_HUD_BACKGROUND, plate);
        obc_hud_fill(work, OBC_INK_HUD, obc_hud_box(bar.x, bar.y, bar_px, 2));
        obc_hud_fill(work, OBC_INK_HUD, obc_hud_box(bar.x, bar.y - 3, 1, 3));
        obc_hud_fill(work, OBC_INK_HUD, obc_hud_box(bar.x + bar_px - 1, bar.y - 3, 1, 3));
        obc_hud_write(work, label.text, (obc_point){bar.x + 3, plate.min.y + 2}, SMALL_TEXT_PX);
    }
    return plate.min.y;
}

static void draw_north_arrow(obc_hud *work)
{
    static const obc_marker arrow = {{{0, -13 * OBC_SUBPX},
                                      {4 * OBC_SUBPX, -7 * OBC_SUBPX},
                                      {-4 * OBC_SUBPX, -7 * OBC_SUBPX},
                                      {-4 * OBC_SUBPX, -7 * OBC_SUBPX}}};
    obc_renderer *renderer = work->renderer;
    /* A round screen has no corner, so there the north arrow goes just above the right pan
     * arrow. */
    const int32_t bottom_px = obc_hud_is_round(work)
                                  ? work->size_px.y / 2 - PAN_ARROW_INSET_PX
                                  : work->top_px + MARGIN_PX + 2 * COMPASS_RADIUS_PX + 1;
    const int32_t side_px = 2 * COMPASS_RADIUS_PX + 1;
    const obc_box box = obc_hud_slide_inside(work,
                                             obc_hud_box(work->size_px.x - MARGIN_PX - side_px + 1,
                                                         bottom_px - side_px, side_px, side_px),
                                             (obc_point){-1, 0});
    const obc_point centre_px = obc_box_centre(box);
    if (!obc_hud_claim(work, box))
        return;
    const obc_point centre = obc_hud_to_frame(
        work, (obc_point){obc_centre_subpx(centre_px.x), obc_centre_subpx(centre_px.y)});
    obc_use_ink(renderer, OBC_INK_HUD, 2 * COMPASS_RADIUS_PX + 1);
    obc_pen_disc(&renderer->brush.pen, centre);
    obc_use_ink(renderer, OBC_INK_HUD_BACKGROUND, 2 * COMPASS_RADIUS_PX - 1);
    obc_pen_disc(&renderer->brush.pen, centre);
    obc_hud_write(
        work, "N",
        (obc_point){centre_px.x - 4, centre_px.y + 1 - obc_hud_capital_px(SMALL_TEXT_PX) / 2},
        SMALL_TEXT_PX);
    obc_use_ink(renderer, OBC_INK_HUD, 1);
    obc_marker_fill(
        renderer, &arrow, centre,
        obc_direction_of(0U - obc_angle_from_mdeg(renderer->viewport.camera.heading_mdeg)));
}

static void draw_pan_arrows(obc_hud *work)
{
    static const obc_marker arrow = {{{0, -6 * OBC_SUBPX},
                                      {9 * OBC_SUBPX, 4 * OBC_SUBPX},
                                      {-9 * OBC_SUBPX, 4 * OBC_SUBPX},
                                      {-9 * OBC_SUBPX, 4 * OBC_SUBPX}}};
    static const obc_point directions[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const obc_point half = {work->size_px.x * OBC_SUBPX / 2, work->size_px.y * OBC_SUBPX / 2};
    for (size_t i = 0; i < sizeof directions / sizeof *directions; i++) {
        const obc_point at = {half.x + directions[i].x * (half.x - PAN_ARROW_INSET_PX * OBC_SUBPX),
                              half.y + directions[i].y * (half.y - PAN_ARROW_INSET_PX * OBC_SUBPX)};
        if (!obc_hud_claim(work, obc_box_grow(obc_hud_box(at.x / OBC_SUBPX, at.y / OBC_SUBPX, 0, 0),
                                              PAN_ARROW_INSET_PX)))
            continue;
        obc_use_ink(work->renderer, OBC_INK_HUD_BACKGROUND, 4);
        obc_marker_stroke(work->renderer, &arrow, obc_hud_to_frame(work, at), directions[i]);
        obc_use_ink(work->renderer, OBC_INK_HUD, 1);
        obc_marker_fill(work->renderer, &arrow, obc_hud_to_frame(work, at), directions[i]);
    }
}

static void draw_warnings(obc_hud *work, const obc_overlay *overlay)
{
    line lines[2];
    uint32_t count = 0;
    if (overlay->notice)
        lines[count++] = text_line(overlay->notice);
    if (overlay->off_route_cm >= OBC_OFF_ROUTE_CM && !overlay->guidance)
        lines[count++] = measure_line(
            "Off by ", "", obc_distance_measure(overlay->off_route_cm, 1, overlay->units));
    /* The warnings go below the top pan arrow, if there is one. */
    if (count > 0)
        draw_panel(work, lines, count,
                   work->top_px + (overlay->is_panning ? 2 * PAN_ARROW_INSET_PX : MARGIN_PX),
                   OBC_INK_RIDER);
}

static uint32_t lay_out(obc_renderer *renderer, const obc_overlay *overlay, obc_box *boxes_px)
{
    const obc_camera *camera = &renderer->viewport.camera;
    const int32_t ratio_q8 = renderer->scale.ratio_q8;
    const obc_point size_px = {camera->width_px * 256 / ratio_q8,
                               camera->height_px * 256 / ratio_q8};
    const bool is_roomy = size_px.x >= ROOMY_WIDTH_PX && size_px.y >= ROOMY_HEIGHT_PX;
    /* Text is cut so that a panel ends before the north arrow. */
    const int32_t room_px = size_px.x - 2 * (MARGIN_PX + PADDING_PX + COMPASS_RADIUS_PX + 2);
    obc_hud work = {renderer, size_px, is_roomy, 0, size_px.y, obc_max(room_px, MAX_BAR_PX),
                    boxes_px, 0};
    if (overlay->guidance)
        obc_hud_draw_guidance(&work, overlay);
    if (!overlay->shows_hud)
        return work.box_count;
    if (overlay->is_panning)
        draw_pan_arrows(&work);
    draw_north_arrow(&work);
    draw_warnings(&work, overlay);
    const bool clears_arrow = obc_hud_is_round(&work) && overlay->is_panning;
    const int32_t bar_top_px =
        draw_scale_bar(&work, overlay->units,
                       work.bottom_px - (clears_arrow ? 2 * PAN_ARROW_INSET_PX : MARGIN_PX - 2));
    if (overlay->skip_to_cm > overlay->skip_from_cm && !overlay->guidance)
        draw_detour_panel(&work, overlay, bar_top_px - MARGIN_PX);
    return work.box_count;
}

uint32_t obc_hud_measure(obc_renderer *renderer, const obc_overlay *overlay,
                         obc_box boxes_px[OBC_HUD_PARTS])
{
    return lay_out(renderer, overlay, boxes_px);
}

void obc_hud_draw(obc_renderer *renderer, const obc_overlay *overlay)
{
    lay_out(renderer, overlay, NULL);
}
