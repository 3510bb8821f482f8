#include "render/overlay.h"

#include "render/hud.h"
#include "render/labels_beside.h"
#include "render/marker.h"
#include "render/route_line.h"
#include "render/route_size.h"
#include "render/waypoints.h"

enum {
    TRAIL_PX = 3,
    RIDER_RADIUS_PX = 7,
    RIDER_REACH_PX = 13,
    RIDER_RIM_PX = 3, /* half of it is under the rider */
};

static const obc_marker RIDER = {{{0, -12 * OBC_SUBPX},
                                  {8 * OBC_SUBPX, 8 * OBC_SUBPX},
                                  {0, 3 * OBC_SUBPX},
                                  {-8 * OBC_SUBPX, 8 * OBC_SUBPX}}};

void obc_overlay_init(obc_overlay *overlay)
{
    *overlay = (obc_overlay){.shows_labels = true};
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
                            &(obc_path){renderer->points, renderer->marks, count}, OBC_CAP_ROUND);
            count = 0;
        }
    }
}

static void draw_rider(obc_renderer *renderer, obc_rider rider)
{
    const obc_point at = obc_viewport_to_screen_near(&renderer->viewport, rider.position_udeg);
    const obc_angle turn = obc_angle_from_mdeg(rider.course_mdeg) -
                           obc_angle_from_mdeg(renderer->viewport.camera.heading_mdeg);
    const bool is_moving = rider.state == OBC_RIDER_MOVING;
    const obc_marker shape = is_moving ? RIDER : obc_marker_diamond(RIDER_RADIUS_PX);
    const obc_point direction = is_moving ? obc_direction_of(turn) : OBC_UP;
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
    uint32_t count = obc_hud_measure(renderer, overlay, obstacles);
    if (overlay->rider.state != OBC_RIDER_HIDDEN) {
        const obc_point at_px = obc_frame_pixel_at(renderer, overlay->rider.position_udeg);
        obstacles[count++] =
            obc_box_grow((obc_box){at_px, at_px}, obc_scale_px(renderer->scale, RIDER_REACH_PX));
    }
    const obc_label_hindrance routes = {
        {overlay->route, overlay->way_back ? overlay->way_back : overlay->detour},
        renderer->scale,
        renderer->viewport.camera.mpp,
        &renderer->stats.route_faults,
        &renderer->stretch};
    obc_label_options options = {obstacles, count, overlay->label_listener, NULL};
    /* On a chart, no sounding may move or give way to a route. */
    if ((overlay->route || overlay->detour) && !renderer->scene->sprites) {
        options.routes = &routes;
        obc_labels_draw_beside(renderer, &options);
    } else {
        obc_labels_draw(renderer, &options);
    }
    if (overlay->route)
        obc_waypoints_draw_names(renderer, overlay->route, obstacles, count);
}

static void draw_route_marks(obc_renderer *renderer, const obc_route *route)
{
    obc_waypoints_draw(renderer, route);
    obc_route_draw_ends(renderer, route);
}

static void draw_lines(obc_renderer *renderer, const obc_overlay *overlay)
{
    if (overlay->route)
        obc_route_draw(renderer, overlay);
    if (overlay->detour)
        obc_detour_draw(renderer, overlay->detour);
    if (overlay->way_back)
        obc_detour_draw(renderer, overlay->way_back);
    if (overlay->trail && overlay->trail->count > 0)
        draw_trail(renderer, overlay->trail);
    if (overlay->route && obc_is_overview(renderer->scale))
        draw_route_marks(renderer, overlay->route);
}

static void draw_markers(obc_renderer *renderer, const obc_overlay *overlay)
{
    if (overlay->route && !obc_is_overview(renderer->scale))
        draw_route_marks(renderer, overlay->route);
    if (overlay->rider.state != OBC_RIDER_HIDDEN)
        draw_rider(renderer, overlay->rider);
    if (overlay->route && overlay->skip_to_cm > overlay->skip_from_cm)
        draw_rejoin_ring(renderer, overlay);
    obc_hud_draw(renderer, overlay);
}

obc_status obc_overlay_draw_parts(obc_renderer *renderer, const obc_overlay *overlay,
                                  const obc_surface *surface, uint32_t parts)
{
    if (!renderer || !renderer->scene || !overlay || !obc_surface_is_valid(surface) ||
        (overlay->route && !obc_route_is_open(overlay->route)) ||
        (overlay->detour && !obc_route_is_open(overlay->detour)) ||
        (overlay->way_back && !obc_route_is_open(overlay->way_back)))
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
