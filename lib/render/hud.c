#include "render/hud.h"

#include "base/phrase.h"
#include "raster/font.h"
#include "render/marker.h"
#include "scene/route.h"

enum {
    MARGIN_PX = 6,
    PADDING_PX = 4,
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

/* The HUD is laid out in the style's pixels, and scaled by the pixel ratio as it is drawn. */
typedef struct {
    obc_renderer *renderer;
    obc_point size_px;
    int32_t text_px;   /* in panels */
    obc_box *boxes_px; /* if this is set, the parts are only measured */
    uint32_t box_count;
} hud;

static obc_point to_frame(const hud *work, obc_point point_px)
{
    const obc_scale scale = work->renderer->scale;
    return (obc_point){obc_scale_px(scale, point_px.x), obc_scale_px(scale, point_px.y)};
}

static obc_box box_of(int32_t left_px, int32_t top_px, int32_t width_px, int32_t height_px)
{
    return (obc_box){{left_px, top_px}, {left_px + width_px, top_px + height_px}};
}

static bool is_round(const hud *work)
{
    return work->renderer->viewport.camera.shape == OBC_SHAPE_ROUND;
}

/* On a round screen, moves a box by steps until the rim no longer cuts it, or else to the middle.
 */
static obc_box slid_inside(const hud *work, obc_box box_px, obc_point step_px)
{
    while (is_round(work) &&
           !obc_screen_covers(work->size_px, OBC_SHAPE_ROUND, obc_box_grow(box_px, 3))) {
        const obc_point centre = obc_box_centre(box_px);
        if ((work->size_px.x / 2 - centre.x) * step_px.x +
                (work->size_px.y / 2 - centre.y) * step_px.y <=
            0)
            break;
        box_px = box_of(box_px.min.x + step_px.x, box_px.min.y + step_px.y,
                        box_px.max.x - box_px.min.x, box_px.max.y - box_px.min.y);
    }
    return box_px;
}

/* Panels keep to the left or, on a round screen, to the middle. */
static obc_box place_panel(const hud *work, obc_box box_px)
{
    if (!is_round(work))
        return box_px;
    const obc_point size_px = {box_px.max.x - box_px.min.x, box_px.max.y - box_px.min.y};
    return slid_inside(
        work, box_of((work->size_px.x - size_px.x) / 2, box_px.min.y, size_px.x, size_px.y),
        (obc_point){0, obc_box_centre(box_px).y < work->size_px.y / 2 ? 1 : -1});
}

/* Each part of the HUD calls this first, to note its box. Returns whether it is to be drawn. */
static bool claim(hud *work, obc_box box_px)
{
    if (work->boxes_px)
        work->boxes_px[work->box_count++] =
            (obc_box){to_frame(work, box_px.min), to_frame(work, box_px.max)};
    return !work->boxes_px;
}

static const obc_canvas *canvas_in(const hud *work, obc_ink ink)
{
    obc_renderer *renderer = work->renderer;
    obc_canvas_set_color(&renderer->brush.canvas, renderer->scene->inks.colors[ink]);
    return &renderer->brush.canvas;
}

static void fill(const hud *work, obc_ink ink, obc_box box_px)
{
    const obc_point min = to_frame(work, box_px.min);
    const obc_point max = to_frame(work, box_px.max);
    obc_canvas_rectangle(canvas_in(work, ink), min.x, min.y, max.x - min.x, max.y - min.y);
}

static int32_t capital_px(int32_t size_px)
{
    return (size_px * OBC_FONT_CAPITAL + OBC_EM / 2) / OBC_EM;
}

/* Text is cut so that a panel ends before the north arrow. */
static obc_text_line set_text(const hud *work, const char *text, int32_t size_px)
{
    const obc_scale scale = work->renderer->scale;
    const int32_t room_px = work->size_px.x - 2 * (MARGIN_PX + PADDING_PX + COMPASS_RADIUS_PX + 2);
    return (obc_text_line){text, size_px * scale.ratio_q8,
                           obc_scale_px(scale, obc_max(room_px, MAX_BAR_PX))};
}

static int32_t text_width_px(const hud *work, const char *text, int32_t size_px)
{
    const int32_t ratio_q8 = work->renderer->scale.ratio_q8;
    return (obc_font_width_px(set_text(work, text, size_px)) * 256 + ratio_q8 - 1) / ratio_q8;
}

/* `corner_px` is the top left corner of a capital. */
static void write_text(const hud *work, const char *text, obc_point corner_px, int32_t size_px)
{
    obc_renderer *renderer = work->renderer;
    const obc_rgb565 *inks = renderer->scene->inks.colors;
    obc_lettering sheet = obc_lettering_in(&renderer->lettering);
    obc_font_draw(&sheet, &renderer->brush.canvas, set_text(work, text, size_px),
                  to_frame(work, (obc_point){corner_px.x, corner_px.y + capital_px(size_px)}),
                  (obc_lettering_colors){inks[OBC_INK_HUD], inks[OBC_INK_HUD_BACKGROUND], 0});
}

static int32_t lines_px(const hud *work, uint32_t count)
{
    return (int32_t)count * (work->text_px + 2);
}

static int32_t panel_height_px(const hud *work, uint32_t line_count)
{
    return lines_px(work, line_count - 1) + capital_px(work->text_px) + 2 * PADDING_PX + 2;
}

static void draw_panel(hud *work, const line *lines, uint32_t count, int32_t top_px, obc_ink border)
{
    int32_t widest_px = 0;
    for (uint32_t i = 0; i < count; i++)
        widest_px = obc_max(widest_px, text_width_px(work, lines[i].text, work->text_px));
    const obc_box inside = place_panel(
        work, box_of(MARGIN_PX, top_px, widest_px + 2 * PADDING_PX, panel_height_px(work, count)));
    if (!claim(work, obc_box_grow(inside, 2)))
        return;
    fill(work, border, obc_box_grow(inside, 2));
    fill(work, OBC_INK_HUD_BACKGROUND, inside);
    for (uint32_t i = 0; i < count; i++)
        write_text(work, lines[i].text,
                   (obc_point){inside.min.x + PADDING_PX,
                               inside.min.y + PADDING_PX + 1 + lines_px(work, i)},
                   work->text_px);
}

static void draw_detour_panel(hud *work, const obc_overlay *overlay, int32_t bottom_px)
{
    const uint32_t skipped_m = to_metres(overlay->skip_to_cm - overlay->skip_from_cm);
    line lines[2] = {distance_line("Skip ", skipped_m)};
    if (overlay->detour) {
        const uint32_t detour_m = to_metres(overlay->detour->length_cm);
        lines[1] = detour_m >= skipped_m
                       ? distance_line("Detour +", detour_m - skipped_m)
                       : distance_line("Detour \xE2\x88\x92", skipped_m - detour_m);
    }
    const uint32_t count = overlay->detour ? 2 : 1;
    draw_panel(work, lines, count, bottom_px - panel_height_px(work, count), OBC_INK_SKIPPED);
}

/* The bar is the longest of 1, 2, 5, 10, 20... metres that fits. Returns its top. */
static int32_t draw_scale_bar(hud *work, int32_t bottom_px)
{
    const float mpp = work->renderer->scale.mpp;
    uint32_t metres = 1;
    for (uint32_t step = 0, next = 2; (float)next <= mpp * MAX_BAR_PX; step++) {
        metres = next;
        next = step % 3 == 0 ? next / 2 * 5 : next * 2;
    }
    const line label = distance_line("", metres);
    const int32_t bar_px = (int32_t)((float)metres / mpp + 0.5F);
    const int32_t height_px = capital_px(SMALL_TEXT_PX) + 9;
    const obc_box plate = place_panel(
        work,
        box_of(MARGIN_PX - 2, bottom_px - height_px,
               obc_max(bar_px, text_width_px(work, label.text, SMALL_TEXT_PX) + 5) + 4, height_px));
    const obc_point bar = {plate.min.x + 2, plate.max.y - 4};
    if (claim(work, plate)) {
        fill(work, OBC_INK_HUD_BACKGROUND, plate);
        fill(work, OBC_INK_HUD, box_of(bar.x, bar.y, bar_px, 2));
        fill(work, OBC_INK_HUD, box_of(bar.x, bar.y - 3, 1, 3));
        fill(work, OBC_INK_HUD, box_of(bar.x + bar_px - 1, bar.y - 3, 1, 3));
        write_text(work, label.text, (obc_point){bar.x + 3, plate.min.y + 2}, SMALL_TEXT_PX);
    }
    return plate.min.y;
}

static void draw_north_arrow(hud *work)
{
    static const obc_marker arrow = {{{0, -13 * OBC_SUBPX},
                                      {4 * OBC_SUBPX, -7 * OBC_SUBPX},
                                      {-4 * OBC_SUBPX, -7 * OBC_SUBPX},
                                      {-4 * OBC_SUBPX, -7 * OBC_SUBPX}}};
    obc_renderer *renderer = work->renderer;
    /* A round screen has no corner, so there the north arrow goes just above the right pan
     * arrow. */
    const int32_t bottom_px = is_round(work) ? work->size_px.y / 2 - PAN_ARROW_INSET_PX
                                             : MARGIN_PX + 2 * COMPASS_RADIUS_PX + 1;
    const int32_t side_px = 2 * COMPASS_RADIUS_PX + 1;
    const obc_box box = slid_inside(
        work,
        box_of(work->size_px.x - MARGIN_PX - side_px + 1, bottom_px - side_px, side_px, side_px),
        (obc_point){-1, 0});
    const obc_point centre_px = obc_box_centre(box);
    if (!claim(work, box))
        return;
    const obc_point centre =
        to_frame(work, (obc_point){obc_centre_subpx(centre_px.x), obc_centre_subpx(centre_px.y)});
    obc_use_ink(renderer, OBC_INK_HUD, 2 * COMPASS_RADIUS_PX + 1);
    obc_pen_disc(&renderer->brush.pen, centre);
    obc_use_ink(renderer, OBC_INK_HUD_BACKGROUND, 2 * COMPASS_RADIUS_PX - 1);
    obc_pen_disc(&renderer->brush.pen, centre);
    write_text(work, "N",
               (obc_point){centre_px.x - 4, centre_px.y + 1 - capital_px(SMALL_TEXT_PX) / 2},
               SMALL_TEXT_PX);
    obc_use_ink(renderer, OBC_INK_HUD, 1);
    obc_marker_fill(
        renderer, &arrow, centre,
        obc_direction_of(0U - obc_angle_from_mdeg(renderer->viewport.camera.heading_mdeg)));
}

static void draw_pan_arrows(hud *work)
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
        if (!claim(work, obc_box_grow(box_of(at.x / OBC_SUBPX, at.y / OBC_SUBPX, 0, 0),
                                      PAN_ARROW_INSET_PX)))
            continue;
        obc_use_ink(work->renderer, OBC_INK_HUD_BACKGROUND, 4);
        obc_marker_stroke(work->renderer, &arrow, to_frame(work, at), directions[i]);
        obc_use_ink(work->renderer, OBC_INK_HUD, 1);
        obc_marker_fill(work->renderer, &arrow, to_frame(work, at), directions[i]);
    }
}

static void draw_warnings(hud *work, const obc_overlay *overlay)
{
    line lines[2];
    uint32_t count = 0;
    if (overlay->notice)
        lines[count++] = text_line(overlay->notice);
    if (overlay->off_route_cm >= OBC_OFF_ROUTE_CM)
        lines[count++] = distance_line("Off by ", to_metres(overlay->off_route_cm));
    /* The warnings go below the top pan arrow, if there is one. */
    if (count > 0)
        draw_panel(work, lines, count, overlay->is_panning ? 2 * PAN_ARROW_INSET_PX : MARGIN_PX,
                   OBC_INK_RIDER);
}

static uint32_t lay_out(obc_renderer *renderer, const obc_overlay *overlay, obc_box *boxes_px)
{
    const obc_camera *camera = &renderer->viewport.camera;
    const int32_t ratio_q8 = renderer->scale.ratio_q8;
    const obc_point size_px = {camera->width_px * 256 / ratio_q8,
                               camera->height_px * 256 / ratio_q8};
    const bool is_roomy = size_px.x >= ROOMY_WIDTH_PX && size_px.y >= ROOMY_HEIGHT_PX;
    hud work = {renderer, size_px, is_roomy ? LARGE_TEXT_PX : SMALL_TEXT_PX, boxes_px, 0};
    if (overlay->is_panning)
        draw_pan_arrows(&work);
    draw_north_arrow(&work);
    draw_warnings(&work, overlay);
    const int32_t bar_top_px = draw_scale_bar(
        &work, work.size_px.y - (is_round(&work) && overlay->is_panning ? 2 * PAN_ARROW_INSET_PX
                                                                        : MARGIN_PX - 2));
    if (overlay->skip_to_cm > overlay->skip_from_cm)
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
