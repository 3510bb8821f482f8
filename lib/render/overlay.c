#include "render/overlay.h"

#include "raster/clip.h"
#include "render/hud.h"
#include "render/labels.h"
#include "render/marker.h"

#define CHEVRON_MAX_MPP 4.0F

enum {
    ROUTE_PX = 11,
    SKIPPED_PX = 7,
    TRAIL_PX = 3,
    CHEVRON_SPACING_PX = 66,
    WAYPOINT_RADIUS_PX = 4,
    RIDER_RADIUS_PX = 7,
    RIDER_REACH_PX = 13,
    RIDER_RIM_PX = 3, /* half of it is under the rider */
    REACH_PX = 8,     /* how far from a route's line anything is drawn */
};

static const obc_marker CHEVRON = {
    {{0, -5 * OBC_SUBPX}, {72, 3 * OBC_SUBPX}, {-72, 3 * OBC_SUBPX}, {-72, 3 * OBC_SUBPX}}};
static const obc_marker RIDER = {{{0, -12 * OBC_SUBPX},
                                  {8 * OBC_SUBPX, 8 * OBC_SUBPX},
                                  {0, 3 * OBC_SUBPX},
                                  {-8 * OBC_SUBPX, 8 * OBC_SUBPX}}};
static const obc_point UP = {0, -1};

/* One pass over the part of a route that is in view. */
typedef struct {
    obc_renderer *renderer;
    obc_viewport view;
    obc_route_query query;
} sweep;

void obc_overlay_init(obc_overlay *overlay)
{
    *overlay = (obc_overlay){.shows_labels = true};
}

static void begin_sweep(sweep *pass, obc_renderer *renderer, const obc_route *route)
{
    const obc_canvas *canvas = &renderer->brush.canvas;
    const obc_box mask = {{canvas->left_px * OBC_SUBPX, canvas->top_px * OBC_SUBPX},
                          {canvas->right_px * OBC_SUBPX, canvas->bottom_px * OBC_SUBPX}};
    pass->renderer = renderer;
    pass->view = obc_viewport_near(&renderer->viewport, obc_box_centre(route->bounds).x);
    obc_route_query_init(&pass->query, pass);
    pass->query.mpp = pass->view.camera.mpp;
    pass->query.region = obc_viewport_region(
        &pass->view, obc_box_grow(mask, obc_scale_px(renderer->scale, REACH_PX) * OBC_SUBPX));
}

static void run_sweep(const sweep *pass, const obc_route *route)
{
    route->visit(route->source, &pass->query, &pass->renderer->stats.route_faults);
}

static void stroke_stretch(void *context, obc_stretch stretch)
{
    static const uint8_t no_marks[OBC_MAX_STRETCH_POINTS] = {0};
    const sweep *pass = context;
    const uint32_t from_cm = pass->query.from_cm;
    const uint32_t to_cm = pass->query.to_cm;
    obc_point *points = pass->renderer->points;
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
        points[count++] = obc_viewport_to_screen(&pass->view, ground);
    }
    obc_stroke_line(&pass->renderer->brush.pen, (obc_path){points, no_marks, count}, OBC_CAP_ROUND);
}

static void stroke_route(obc_renderer *renderer, const obc_route *route, uint32_t from_cm,
                         uint32_t to_cm)
{
    sweep pass;
    begin_sweep(&pass, renderer, route);
    pass.query.from_cm = from_cm;
    pass.query.to_cm = to_cm;
    pass.query.stretch = stroke_stretch;
    run_sweep(&pass, route);
}

static int64_t steps_between(obc_point a, obc_point b)
{
    return ((int64_t)obc_separation(a.x, b.x) + obc_separation(a.y, b.y) + 1) / 2;
}

/* Chevrons stand at fixed distances along the route, which pins them to the ground. */
static void draw_chevrons_on(const sweep *pass, obc_route_point from, obc_route_point to)
{
    obc_brush *brush = &pass->renderer->brush;
    const int64_t spacing_cm = (int32_t)(pass->renderer->scale.mpp * (CHEVRON_SPACING_PX * 100));
    const obc_point a = obc_viewport_to_screen(&pass->view, from.at);
    const obc_point b = obc_viewport_to_screen(&pass->view, to.at);
    obc_point enters = a;
    obc_point leaves = b;
    if (to.along_cm <= from.along_cm || obc_point_equal(a, b) ||
        !obc_clip_segment(brush->canvas.guard, &enters, &leaves))
        return;

    const int64_t length_cm = to.along_cm - from.along_cm;
    const int64_t first_cm =
        from.along_cm + length_cm * steps_between(a, enters) / steps_between(a, b);
    const int64_t end_cm =
        from.along_cm + length_cm * steps_between(a, leaves) / steps_between(a, b);
    /* A damaged route could claim a million chevrons here, so at most one is drawn for each
     * pixel. */
    int64_t room = steps_between(enters, leaves) / OBC_SUBPX + 1;
    for (int64_t at_cm =
             (first_cm + (spacing_cm - 1) / 2) / spacing_cm * spacing_cm + spacing_cm / 2;
         at_cm < end_cm && room-- > 0; at_cm += spacing_cm)
        obc_marker_fill(pass->renderer, &CHEVRON,
                        obc_point_between(a, b, at_cm - from.along_cm, length_cm),
                        (obc_point){b.x - a.x, b.y - a.y});
}

static void draw_chevrons(void *pass, obc_stretch stretch)
{
    for (uint32_t i = 1; i < stretch.count; i++)
        draw_chevrons_on(pass, stretch.points[i - 1], stretch.points[i]);
}

static void draw_route(obc_renderer *renderer, const obc_overlay *overlay)
{
    obc_use_ink(renderer, OBC_INK_ROUTE, ROUTE_PX);
    stroke_route(renderer, overlay->route, 0, UINT32_MAX);
    if (overlay->skip_to_cm > overlay->skip_from_cm) {
        obc_use_ink(renderer, OBC_INK_SKIPPED, SKIPPED_PX);
        stroke_route(renderer, overlay->route, overlay->skip_from_cm, overlay->skip_to_cm);
    } else if (renderer->scale.mpp <= CHEVRON_MAX_MPP) {
        /* The chevrons get a pass of their own, so that they stay on top where the route doubles
         * back. */
        sweep pass;
        begin_sweep(&pass, renderer, overlay->route);
        pass.query.stretch = draw_chevrons;
        obc_use_ink(renderer, OBC_INK_CHEVRON, 1);
        run_sweep(&pass, overlay->route);
    }
}

static void draw_trail(obc_renderer *renderer, const obc_trail *trail)
{
    _Static_assert(OBC_TRAIL_POINTS < OBC_MAX_FEATURE_POINTS, "a trail fits the scratch");
    const obc_viewport view = obc_viewport_near(&renderer->viewport, trail->latest.x);
    obc_use_ink(renderer, OBC_INK_TRAIL, TRAIL_PX);
    uint32_t count = 0;
    for (uint32_t i = 0; i <= trail->count; i++) {
        renderer->points[count++] =
            obc_viewport_to_screen(&view, i < trail->count ? trail->points[i] : trail->latest);
        if (i == trail->count || (i + 1 < trail->count && trail->follows_gap[i + 1])) {
            obc_stroke_line(&renderer->brush.pen,
                            (obc_path){renderer->points, renderer->marks, count}, OBC_CAP_ROUND);
            count = 0;
        }
    }
}

static void draw_waypoint(void *context, obc_waypoint waypoint)
{
    const sweep *pass = context;
    const obc_marker diamond = obc_marker_diamond(WAYPOINT_RADIUS_PX);
    obc_marker_fill(pass->renderer, &diamond, obc_viewport_to_screen(&pass->view, waypoint.at), UP);
}

static void draw_waypoints(obc_renderer *renderer, const obc_route *route)
{
    sweep pass;
    begin_sweep(&pass, renderer, route);
    pass.query.waypoint = draw_waypoint;
    obc_use_ink(renderer, OBC_INK_WAYPOINT, 1);
    run_sweep(&pass, route);
}

static void draw_rider(obc_renderer *renderer, obc_rider rider)
{
    const obc_point at = obc_viewport_to_screen_near(&renderer->viewport, rider.position_udeg);
    const obc_angle turn = obc_angle_from_mdeg(rider.course_mdeg) -
                           obc_angle_from_mdeg(renderer->viewport.camera.heading_mdeg);
    const bool is_moving = rider.state == OBC_RIDER_MOVING;
    const obc_marker shape = is_moving ? RIDER : obc_marker_diamond(RIDER_RADIUS_PX);
    const obc_point direction = is_moving ? obc_direction_of(turn) : UP;
    /* The red rider would hardly show on the magenta route without a rim. */
    obc_use_ink(renderer, OBC_INK_CHEVRON, RIDER_RIM_PX);
    obc_marker_stroke(renderer, &shape, at, direction);
    obc_use_ink(renderer, OBC_INK_RIDER, 1);
    obc_marker_fill(renderer, &shape, at, direction);
}

static void draw_rejoin_ring(obc_renderer *renderer, const obc_overlay *overlay)
{
    static const struct {
        obc_ink ink;
        int32_t radius_px;
    } discs[] = {{OBC_INK_HUD_BACKGROUND, 10}, {OBC_INK_SKIPPED, 7}, {OBC_INK_HUD, 3}};
    obc_point at;
    const obc_status status = obc_route_locate(overlay->route, overlay->skip_to_cm, &at);
    if (status != OBC_ERR_ARGUMENT)
        obc_faults_count(&renderer->stats.route_faults, status);
    if (status != OBC_OK)
        return;
    for (size_t i = 0; i < sizeof discs / sizeof *discs; i++) {
        obc_use_ink(renderer, discs[i].ink, 2 * discs[i].radius_px);
        obc_pen_disc(&renderer->brush.pen, obc_viewport_to_screen_near(&renderer->viewport, at));
    }
}

static void draw_labels(obc_renderer *renderer, const obc_overlay *overlay)
{
    obc_box obstacles[OBC_HUD_PARTS + 1];
    uint32_t count = overlay->shows_hud ? obc_hud_measure(renderer, overlay, obstacles) : 0;
    if (overlay->rider.state != OBC_RIDER_HIDDEN) {
        const obc_point at_px = obc_frame_pixel_at(renderer, overlay->rider.position_udeg);
        obstacles[count++] =
            obc_box_grow((obc_box){at_px, at_px}, obc_scale_px(renderer->scale, RIDER_REACH_PX));
    }
    obc_labels_draw(renderer, &(obc_label_options){obstacles, count, overlay->label_listener});
}

static void draw_lines(obc_renderer *renderer, const obc_overlay *overlay)
{
    if (overlay->route)
        draw_route(renderer, overlay);
    if (overlay->detour) {
        obc_use_ink(renderer, OBC_INK_DETOUR, ROUTE_PX);
        stroke_route(renderer, overlay->detour, 0, UINT32_MAX);
    }
    if (overlay->trail && overlay->trail->count > 0)
        draw_trail(renderer, overlay->trail);
}

static void draw_markers(obc_renderer *renderer, const obc_overlay *overlay)
{
    if (overlay->route)
        draw_waypoints(renderer, overlay->route);
    if (overlay->rider.state != OBC_RIDER_HIDDEN)
        draw_rider(renderer, overlay->rider);
    if (overlay->route && overlay->skip_to_cm > overlay->skip_from_cm)
        draw_rejoin_ring(renderer, overlay);
    if (overlay->shows_hud)
        obc_hud_draw(renderer, overlay);
}

obc_status obc_overlay_draw_parts(obc_renderer *renderer, const obc_overlay *overlay,
                                  const obc_surface *surface, uint32_t parts)
{
    if (!renderer || !renderer->scene || !overlay || !obc_surface_is_valid(surface) ||
        (overlay->route && !obc_route_is_open(overlay->route)) ||
        (overlay->detour && !obc_route_is_open(overlay->detour)))
        return OBC_ERR_ARGUMENT;
    obc_renderer_use(renderer, surface);
    if (parts & OBC_OVERLAY_LINES)
        draw_lines(renderer, overlay);
    if (parts & OBC_OVERLAY_LABELS && overlay->shows_labels)
        draw_labels(renderer, overlay);
    if (parts & OBC_OVERLAY_MARKERS)
        draw_markers(renderer, overlay);
    const obc_faults all = obc_faults_sum(renderer->stats.faults, renderer->stats.route_faults);
    return obc_faults_status(&all);
}

obc_status obc_overlay_draw(obc_renderer *renderer, const obc_overlay *overlay,
                            const obc_surface *surface)
{
    return obc_overlay_draw_parts(renderer, overlay, surface, UINT32_MAX);
}
