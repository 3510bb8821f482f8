#include "render/route_line.h"

#include "base/ground.h"
#include "raster/clip.h"
#include "render/marker.h"
#include "render/route_size.h"

enum {
    LEAST_CHEVRON_SPACING_PX = 56,
    CHEVRON_CHORD_PX = 12, /* a chevron takes the direction of this much of the route */
    THIN_PX = 4,
    START_PX = 16, /* these two are across the marks */
    FINISH_PX = 20,
    START_GREEN = 0x0540,
    BLACK = 0x0000,
    WHITE = 0xFFFF,
};

void obc_sweep_begin(obc_route_sweep *sweep, obc_renderer *renderer, const obc_route *route,
                     int32_t reach_px)
{
    const obc_canvas *canvas = &renderer->brush.canvas;
    const obc_box mask = {{canvas->left_px * OBC_SUBPX, canvas->top_px * OBC_SUBPX},
                          {canvas->right_px * OBC_SUBPX, canvas->bottom_px * OBC_SUBPX}};
    sweep->renderer = renderer;
    sweep->route = route;
    sweep->view = obc_viewport_near(&renderer->viewport, obc_box_centre(route->bounds).x);
    obc_route_query_init(&sweep->query, &renderer->stretch, sweep);
    sweep->query.mpp = sweep->view.camera.mpp;
    sweep->query.region = obc_viewport_region(
        &sweep->view, obc_box_grow(mask, obc_scale_px(renderer->scale, reach_px) * OBC_SUBPX));
}

void obc_sweep_run(const obc_route_sweep *sweep)
{
    sweep->route->visit(sweep->route->source, &sweep->query, &sweep->renderer->stats.route_faults);
}

static void stroke_stretch(void *context, obc_stretch stretch)
{
    static const uint8_t no_marks[OBC_MAX_STRETCH_POINTS] = {0};
    const obc_route_sweep *sweep = context;
    const uint32_t from_cm = sweep->query.from_cm;
    const uint32_t to_cm = sweep->query.to_cm;
    obc_point *points = sweep->renderer->stretch_subpx;
    uint32_t count = 0;
    for (uint32_t i = 0; i < stretch.count && i < OBC_MAX_STRETCH_POINTS; i++) {
        /* A point outside the interval slides along its segment to the interval's end. */
        const obc_route_point *point = &stretch.points[i];
        obc_point ground = point->at;
        if (point->along_cm < from_cm) {
            if (i + 1 == stretch.count || point[1].along_cm <= from_cm)
                continue;
            ground = obc_route_between(*point, point[1], from_cm);
        } else if (point->along_cm > to_cm) {
            if (i == 0 || point[-1].along_cm >= to_cm)
                break;
            ground = obc_route_between(point[-1], *point, to_cm);
        }
        points[count++] = obc_viewport_to_screen(&sweep->view, ground);
    }
    obc_stroke_line(&sweep->renderer->brush.pen, &(obc_path){points, no_marks, count},
                    OBC_CAP_ROUND);
}

static void stroke(obc_renderer *renderer, const obc_route *route, uint32_t from_cm, uint32_t to_cm)
{
    obc_route_sweep sweep;
    obc_sweep_begin(&sweep, renderer, route, OBC_CHEVRON_PX);
    sweep.query.from_cm = from_cm;
    sweep.query.to_cm = to_cm;
    sweep.query.stretch = stroke_stretch;
    obc_sweep_run(&sweep);
}

/* A darker shade of the line parts it from light ground by day, and from bright roads by night. */
static obc_rgb565 casing_of(const obc_renderer *renderer, obc_ink ink)
{
    return obc_rgb565_mix(renderer->scene->inks.colors[ink], BLACK, 21);
}

/* All of the casing is drawn first, so that it stays between the legs of a hairpin only as long as
 * there is room for it. */
static void stroke_cased(obc_renderer *renderer, const obc_route *route, obc_ink ink)
{
    const int32_t width_px = obc_route_width_px(renderer->scale);
    /* A thin line is half casing, and with a dark one it would be dimmer than the main roads. */
    const obc_rgb565 casing = width_px > THIN_PX
                                  ? casing_of(renderer, ink)
                                  : obc_rgb565_mix(renderer->scene->inks.colors[ink], BLACK, 10);
    obc_use_color(renderer, casing, width_px);
    stroke(renderer, route, 0, UINT32_MAX);
    obc_use_ink(renderer, ink, width_px - OBC_CASING_PX);
    stroke(renderer, route, 0, UINT32_MAX);
}

/* The spacing is a power of two. So chevrons keep their places on the ground while the scale
 * changes, and every other one goes when it has doubled. */
static int64_t chevron_spacing_cm(obc_scale scale)
{
    const uint32_t least_cm = (uint32_t)(scale.mpp * (LEAST_CHEVRON_SPACING_PX * 100));
    return INT64_C(1) << obc_bit_length(least_cm);
}

static obc_point screen_along(const obc_route_sweep *sweep, obc_stretch stretch, int64_t along_cm)
{
    uint32_t to = 1;
    while (to + 1 < stretch.count && stretch.points[to].along_cm < along_cm)
        to++;
    const obc_route_point a = stretch.points[to - 1];
    const obc_route_point b = stretch.points[to];
    const int64_t length_cm = b.along_cm > a.along_cm ? b.along_cm - a.along_cm : 1;
    return obc_point_between(obc_viewport_to_screen(&sweep->view, a.at),
                             obc_viewport_to_screen(&sweep->view, b.at),
                             obc_clamp64(along_cm - a.along_cm, 0, length_cm), length_cm);
}

/* Returns whether the route is straight enough for a chevron there, which in a tight bend would
 * point nowhere and hide the bend. */
static bool is_straight(obc_stretch stretch, uint32_t from_cm, uint32_t to_cm)
{
    obc_point ends[2];
    for (uint32_t end = 0, to = 1; end < 2; end++) {
        const uint32_t along_cm = end ? to_cm : from_cm;
        while (to + 1 < stretch.count && stretch.points[to].along_cm < along_cm)
            to++;
        ends[end] = obc_route_between(stretch.points[to - 1], stretch.points[to], along_cm);
    }
    const uint64_t chord_cm =
        ((uint64_t)obc_ground_distance_udeg(ends[0], ends[1]) + 2) * OBC_CM_PER_1000_UDEG / 1000;
    return 4 * chord_cm >= 3 * (uint64_t)(to_cm - from_cm);
}

static void draw_chevron(const obc_route_sweep *sweep, obc_stretch stretch, int64_t along_cm)
{
    obc_renderer *renderer = sweep->renderer;
    const int64_t half_cm = (int32_t)(renderer->scale.mpp * (CHEVRON_CHORD_PX * 50));
    const uint32_t first_cm = stretch.points[0].along_cm;
    const uint32_t last_cm = stretch.points[stretch.count - 1].along_cm;
    const uint32_t from_cm = (uint32_t)obc_clamp64(along_cm - half_cm, first_cm, last_cm);
    const uint32_t to_cm = (uint32_t)obc_clamp64(along_cm + half_cm, first_cm, last_cm);
    const obc_point behind = screen_along(sweep, stretch, from_cm);
    const obc_point ahead = screen_along(sweep, stretch, to_cm);
    if (obc_point_equal(behind, ahead) || !is_straight(stretch, from_cm, to_cm))
        return;
    /* On a thin line the chevron stands out to both sides, and needs a rim of its own. */
    const bool is_inside = obc_route_width_px(renderer->scale) >= OBC_CHEVRON_PX;
    const obc_rgb565 *inks = renderer->scene->inks.colors;
    obc_marker_icon(
        renderer, OBC_ICON_CHEVRON, OBC_CHEVRON_PX, screen_along(sweep, stretch, along_cm),
        (obc_point){ahead.x - behind.x, ahead.y - behind.y},
        (obc_lettering_colors){inks[OBC_INK_CHEVRON],
                               is_inside ? inks[OBC_INK_ROUTE] : casing_of(renderer, OBC_INK_ROUTE),
                               is_inside ? 0 : obc_scale_px(renderer->scale, 1)});
}

static int64_t steps_between(obc_point a, obc_point b)
{
    return ((int64_t)obc_separation(a.x, b.x) + obc_separation(a.y, b.y) + 1) / 2;
}

/* Draws the chevrons on the part of one segment that is near the frame. */
static void draw_chevrons_on(const obc_route_sweep *sweep, obc_stretch stretch, uint32_t to)
{
    const obc_renderer *renderer = sweep->renderer;
    const int64_t spacing_cm = chevron_spacing_cm(renderer->scale);
    const int64_t start_cm = stretch.points[to - 1].along_cm;
    const int64_t length_cm = stretch.points[to].along_cm - start_cm;
    if ((-start_cm & (spacing_cm - 1)) >= length_cm)
        return;
    const obc_point a = obc_viewport_to_screen(&sweep->view, stretch.points[to - 1].at);
    const obc_point b = obc_viewport_to_screen(&sweep->view, stretch.points[to].at);
    obc_point enters = a;
    obc_point leaves = b;
    if (obc_point_equal(a, b) || !obc_clip_segment(renderer->brush.canvas.guard, &enters, &leaves))
        return;

    const int64_t first_cm = start_cm + length_cm * steps_between(a, enters) / steps_between(a, b);
    const int64_t end_cm = start_cm + length_cm * steps_between(a, leaves) / steps_between(a, b);
    /* A damaged route could claim a million chevrons here, so there is room for only so many. */
    int64_t room = steps_between(enters, leaves) / OBC_SUBPX / OBC_CHEVRON_PX + 1;
    for (int64_t at_cm = (first_cm + spacing_cm - 1) & -spacing_cm; at_cm < end_cm && room-- > 0;
         at_cm += spacing_cm) {
        if (at_cm > 0)
            draw_chevron(sweep, stretch, at_cm);
    }
}

static void draw_chevrons(void *sweep, obc_stretch stretch)
{
    for (uint32_t to = 1; to < stretch.count; to++)
        draw_chevrons_on(sweep, stretch, to);
}

void obc_route_draw(obc_renderer *renderer, const obc_overlay *overlay)
{
    stroke_cased(renderer, overlay->route, OBC_INK_ROUTE);
    if (overlay->skip_to_cm > overlay->skip_from_cm) {
        const int32_t width_px = obc_route_width_px(renderer->scale);
        obc_use_ink(renderer, OBC_INK_SKIPPED,
                    width_px - (width_px >= OBC_CHEVRON_PX ? 2 : 1) * OBC_CASING_PX);
        stroke(renderer, overlay->route, overlay->skip_from_cm, overlay->skip_to_cm);
        return;
    }
    /* The chevrons get a pass of their own, so that they stay on top where the route doubles back.
     */
    obc_route_sweep sweep;
    obc_sweep_begin(&sweep, renderer, overlay->route, OBC_CHEVRON_PX);
    sweep.query.stretch = draw_chevrons;
    obc_sweep_run(&sweep);
}

void obc_detour_draw(obc_renderer *renderer, const obc_route *detour)
{
    stroke_cased(renderer, detour, OBC_INK_DETOUR);
}

typedef struct {
    obc_route_sweep sweep;
    obc_point at;
    bool is_finish;
    bool is_found;
} end_search;

static void note_end(void *context, obc_stretch stretch)
{
    end_search *search = context;
    const obc_point *end = obc_stretch_end(search->sweep.route, stretch, search->is_finish);
    if (end && !search->is_found) {
        search->at = *end;
        search->is_found = true;
    }
}

/* Finds an end if it is near enough to the canvas for either mark to depend on it. */
static bool find_end(obc_renderer *renderer, const obc_route *route, bool is_finish,
                     obc_point *ground)
{
    end_search search = {.is_finish = is_finish};
    obc_sweep_begin(&search.sweep, renderer, route, 2 * OBC_END_PX);
    search.sweep.query.from_cm = search.sweep.query.to_cm = is_finish ? route->length_cm : 0;
    search.sweep.query.stretch = note_end;
    obc_sweep_run(&search.sweep);
    *ground = search.at;
    return search.is_found;
}

void obc_route_draw_ends(obc_renderer *renderer, const obc_route *route)
{
    obc_point start;
    obc_point finish;
    if (route->length_cm == 0)
        return;
    const bool has_start = find_end(renderer, route, false, &start);
    const bool has_finish = find_end(renderer, route, true, &finish);
    /* Where the two marks would hide each other, the finish is drawn inside the start. */
    const bool is_loop = has_start && has_finish &&
                         (float)obc_ground_distance_udeg(start, finish) * OBC_METRES_PER_UDEG <
                             renderer->scale.mpp * (FINISH_PX / 2.0F);
    if (has_start) {
        const obc_point at = obc_marker_anchor(renderer, start);
        const int32_t across_px = is_loop ? OBC_END_PX : START_PX;
        obc_marker_disc(renderer, at, across_px, BLACK);
        obc_marker_disc(renderer, at, across_px - 2, is_loop ? START_GREEN : WHITE);
        obc_marker_disc(renderer, at, across_px - 6, START_GREEN);
    }
    if (has_finish) {
        const obc_point at = obc_marker_anchor(renderer, is_loop ? start : finish);
        if (!is_loop)
            obc_marker_disc(renderer, at, FINISH_PX, BLACK);
        obc_marker_disc(renderer, at, FINISH_PX - 2, WHITE);
        obc_marker_icon(renderer, OBC_ICON_CHEQUERS, OBC_ICON_PX, at, OBC_UP,
                        (obc_lettering_colors){BLACK, WHITE, 0});
    }
}
