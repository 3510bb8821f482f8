#include "render/hud.h"

#include "base/phrase.h"
#include "raster/text.h"
#include "render/marker.h"

enum {
    MARGIN_PX = 6,
    PADDING_PX = 4,
    LARGE = 2, /* the scale of text that is read while riding */
    LINE_PX = (OBC_TEXT_HEIGHT_PX + 2) * LARGE,
    COMPASS_RADIUS_PX = 14,
    MAX_BAR_PX = 80,
    PAN_ARROW_INSET_PX = 12,
};

typedef struct {
    char text[32];
} line;

static line text_line(const char *text)
{
    line made;
    obc_phrase phrase = obc_phrase_in(made.text, sizeof made.text);
    obc_phrase_add(&phrase, text);
    return made;
}

static line distance_line(const char *label, uint32_t metres)
{
    line made;
    obc_phrase phrase = obc_phrase_in(made.text, sizeof made.text);
    obc_phrase_add(&phrase, label);
    obc_phrase_add_distance(&phrase, metres);
    return made;
}

static uint32_t to_metres(uint32_t cm)
{
    return cm / 100 + (cm % 100 >= 50);
}

static const obc_canvas *canvas_in(obc_renderer *renderer, obc_ink ink)
{
    obc_canvas_set_color(&renderer->brush.canvas, renderer->scene->inks.colors[ink]);
    return &renderer->brush.canvas;
}

static int32_t panel_height_px(uint32_t line_count)
{
    return (int32_t)line_count * LINE_PX - 2 * LARGE + 2 * PADDING_PX;
}

static void draw_panel(obc_renderer *renderer, const line *lines, uint32_t count, int32_t top_px,
                       obc_ink border)
{
    int32_t width_px = 0;
    for (uint32_t i = 0; i < count; i++)
        width_px = obc_max(width_px, obc_text_width_px(lines[i].text, LARGE) + 2 * PADDING_PX);
    const int32_t height_px = panel_height_px(count);
    obc_canvas_rectangle(canvas_in(renderer, border), MARGIN_PX - 2, top_px - 2, width_px + 4,
                         height_px + 4);
    obc_canvas_rectangle(canvas_in(renderer, OBC_INK_HUD_BACKGROUND), MARGIN_PX, top_px, width_px,
                         height_px);
    for (uint32_t i = 0; i < count; i++)
        obc_text_draw(
            canvas_in(renderer, OBC_INK_HUD), lines[i].text,
            (obc_point){MARGIN_PX + PADDING_PX, top_px + PADDING_PX + (int32_t)i * LINE_PX}, LARGE);
}

static void draw_detour_panel(obc_renderer *renderer, const obc_overlay *overlay, int32_t bottom_px)
{
    const uint32_t skipped_m = to_metres(overlay->skip_to_cm - overlay->skip_from_cm);
    line lines[2] = {distance_line("Skip ", skipped_m)};
    if (overlay->detour) {
        const uint32_t detour_m = to_metres(overlay->detour->length_cm);
        lines[1] = detour_m >= skipped_m ? distance_line("Detour +", detour_m - skipped_m)
                                         : distance_line("Detour -", skipped_m - detour_m);
    }
    const uint32_t count = overlay->detour ? 2 : 1;
    draw_panel(renderer, lines, count, bottom_px - panel_height_px(count), OBC_INK_SKIPPED);
}

/* The longest of 1, 2, 5, 10, 20... metres that fits. Returns its top. */
static int32_t draw_scale_bar(obc_renderer *renderer)
{
    const float mpp = renderer->scale.mpp;
    uint32_t metres = 1;
    for (uint32_t step = 0, next = 2; (float)next <= mpp * MAX_BAR_PX; step++) {
        metres = next;
        next = step % 3 == 0 ? next / 2 * 5 : next * 2;
    }
    const line label = distance_line("", metres);
    const int32_t bar_px = (int32_t)((float)metres / mpp + 0.5F);
    const int32_t bar_top_px = renderer->viewport.camera.height_px - MARGIN_PX - 2;
    const int32_t text_top_px = bar_top_px - 3 - OBC_TEXT_HEIGHT_PX;

    const obc_canvas *canvas = canvas_in(renderer, OBC_INK_HUD_BACKGROUND);
    obc_canvas_rectangle(canvas, MARGIN_PX - 2, text_top_px - 2,
                         obc_max(bar_px, obc_text_width_px(label.text, 1) + 3) + 4,
                         bar_top_px - text_top_px + 6);
    canvas = canvas_in(renderer, OBC_INK_HUD);
    obc_canvas_rectangle(canvas, MARGIN_PX, bar_top_px, bar_px, 2);
    obc_canvas_rectangle(canvas, MARGIN_PX, bar_top_px - 3, 1, 3);
    obc_canvas_rectangle(canvas, MARGIN_PX + bar_px - 1, bar_top_px - 3, 1, 3);
    obc_text_draw(canvas, label.text, (obc_point){MARGIN_PX + 3, text_top_px}, 1);
    return text_top_px - 2;
}

static void draw_north_arrow(obc_renderer *renderer)
{
    static const obc_marker arrow = {{{0, -13 * OBC_SUBPX},
                                      {5 * OBC_SUBPX, -5 * OBC_SUBPX},
                                      {-5 * OBC_SUBPX, -5 * OBC_SUBPX},
                                      {-5 * OBC_SUBPX, -5 * OBC_SUBPX}}};
    const obc_camera *camera = &renderer->viewport.camera;
    const obc_point centre_px = {camera->width_px - MARGIN_PX - COMPASS_RADIUS_PX,
                                 MARGIN_PX + COMPASS_RADIUS_PX};
    const obc_point centre = {obc_centre_subpx(centre_px.x), obc_centre_subpx(centre_px.y)};
    obc_use_ink(renderer, OBC_INK_HUD, 2 * COMPASS_RADIUS_PX + 1);
    obc_pen_disc(&renderer->brush.pen, centre);
    obc_use_ink(renderer, OBC_INK_HUD_BACKGROUND, 2 * COMPASS_RADIUS_PX - 1);
    obc_pen_disc(&renderer->brush.pen, centre);
    obc_text_draw(canvas_in(renderer, OBC_INK_HUD), "N",
                  (obc_point){centre_px.x - 2, centre_px.y - OBC_TEXT_HEIGHT_PX / 2}, 1);
    obc_marker_fill(&renderer->brush, &arrow, centre,
                    obc_direction_of(0U - obc_angle_from_mdeg(camera->heading_mdeg)));
}

static void draw_pan_arrows(obc_renderer *renderer)
{
    static const obc_marker arrow = {{{0, -6 * OBC_SUBPX},
                                      {9 * OBC_SUBPX, 4 * OBC_SUBPX},
                                      {-9 * OBC_SUBPX, 4 * OBC_SUBPX},
                                      {-9 * OBC_SUBPX, 4 * OBC_SUBPX}}};
    static const obc_point directions[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const obc_camera *camera = &renderer->viewport.camera;
    const obc_point half = {camera->width_px * OBC_SUBPX / 2, camera->height_px * OBC_SUBPX / 2};
    for (size_t i = 0; i < sizeof directions / sizeof *directions; i++) {
        const obc_point at = {half.x + directions[i].x * (half.x - PAN_ARROW_INSET_PX * OBC_SUBPX),
                              half.y + directions[i].y * (half.y - PAN_ARROW_INSET_PX * OBC_SUBPX)};
        obc_use_ink(renderer, OBC_INK_HUD_BACKGROUND, 4);
        obc_marker_stroke(&renderer->brush, &arrow, at, directions[i]);
        obc_use_ink(renderer, OBC_INK_HUD, 1);
        obc_marker_fill(&renderer->brush, &arrow, at, directions[i]);
    }
}

static void draw_warnings(obc_renderer *renderer, const obc_overlay *overlay)
{
    line lines[2];
    uint32_t count = 0;
    if (overlay->notice)
        lines[count++] = text_line(overlay->notice);
    if (overlay->off_route_cm >= OBC_OFF_ROUTE_CM)
        lines[count++] = distance_line("Off by ", to_metres(overlay->off_route_cm));
    /* Below the pan arrow, if there is one. */
    if (count > 0)
        draw_panel(renderer, lines, count, overlay->is_panning ? 2 * PAN_ARROW_INSET_PX : MARGIN_PX,
                   OBC_INK_RIDER);
}

void obc_hud_draw(obc_renderer *renderer, const obc_overlay *overlay)
{
    if (overlay->is_panning)
        draw_pan_arrows(renderer);
    draw_warnings(renderer, overlay);
    const int32_t bar_top_px = draw_scale_bar(renderer);
    if (overlay->skip_to_cm > overlay->skip_from_cm)
        draw_detour_panel(renderer, overlay, bar_top_px - MARGIN_PX);
    draw_north_arrow(renderer);
}
