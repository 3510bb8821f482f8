#include "render/waypoints.h"

#include "base/ground.h"
#include "raster/mono.h"
#include "render/marker.h"
#include "render/route_line.h"
#include "render/route_size.h"
#include "render/symbols.h"

enum { TURN_PX = 6, DOT_PX = 8 };

/* Returns black for a light ink, and otherwise white. */
static obc_rgb565 paper_for(obc_rgb565 ink)
{
    return (obc_rgb565)~obc_mono_solid(ink, UINT16_MAX);
}

static void draw_badge(void *context, obc_waypoint waypoint)
{
    obc_renderer *renderer = ((const obc_route_sweep *)context)->renderer;
    const obc_point at = obc_marker_anchor(renderer, waypoint.at);
    const obc_rgb565 ink = renderer->scene->inks.colors[OBC_INK_WAYPOINT];
    const obc_rgb565 paper = paper_for(ink);
    const bool is_overview = obc_is_overview(renderer->scale);
    if (is_overview && !obc_waypoint_has_badge(waypoint))
        return;
    const int32_t across_px = is_overview                        ? DOT_PX
                              : obc_waypoint_has_badge(waypoint) ? OBC_BADGE_PX
                                                                 : TURN_PX;
    obc_marker_disc(renderer, at, across_px, paper);
    obc_marker_disc(renderer, at, across_px - 2, ink);
    if (across_px == OBC_BADGE_PX)
        obc_marker_icon(renderer, obc_waypoint_icon(waypoint.kind), OBC_ICON_PX, at, OBC_UP,
                        (obc_lettering_colors){paper, ink, 0});
}

void obc_waypoints_draw(obc_renderer *renderer, const obc_route *route)
{
    obc_route_sweep sweep;
    obc_sweep_begin(&sweep, renderer, route, OBC_BADGE_PX);
    sweep.query.waypoint = draw_badge;
    obc_sweep_run(&sweep);
}

/* A route cannot be asked about one waypoint's neighbours while it reports that waypoint. So the
 * names are taken one at a time. */
typedef struct {
    obc_route_sweep sweep;
    uint32_t seen;
    uint32_t done; /* how many of the reported waypoints have been dealt with */
    bool has_name;
    obc_point at;
    obc_text_line line;
    obc_box box_px;
    int32_t reach_px;
    char text[OBC_NAME_BYTES];
    uint32_t crowd; /* the marks in the name's way, with its own badge */
} name_search;

static void take_next_name(void *context, obc_waypoint waypoint)
{
    name_search *search = context;
    if (search->has_name || search->seen++ < search->done)
        return;
    search->done++;
    if (!obc_region_touches(&search->sweep.query.region, (obc_box){waypoint.at, waypoint.at}))
        return;
    const obc_renderer *renderer = search->sweep.renderer;
    const obc_scale scale = renderer->scale;
    const obc_canvas *canvas = &renderer->brush.canvas;
    search->at = waypoint.at;
    search->line = obc_waypoint_name(waypoint, scale, search->text);
    search->reach_px = obc_waypoint_reach_px(waypoint, scale);
    const obc_point anchor = obc_marker_anchor(renderer, waypoint.at);
    const obc_point at = {anchor.x >> OBC_SUBPX_BITS, anchor.y >> OBC_SUBPX_BITS};
    const int32_t half_px =
        (obc_font_width_px(search->line) + 1) / 2 + obc_scale_px(scale, OBC_HALO_PX);
    search->box_px = (obc_box){{at.x - half_px, at.y + obc_scale_px(scale, OBC_BADGE_PX / 2)},
                               {at.x + half_px, at.y + obc_scale_px(scale, OBC_NAME_BOTTOM_PX)}};
    const obc_box mask = {{canvas->left_px, canvas->top_px}, {canvas->right_px, canvas->bottom_px}};
    search->has_name =
        search->reach_px > OBC_BADGE_PX / 2 &&
        obc_box_touches(obc_box_grow(search->box_px, obc_scale_px(scale, OBC_BADGE_PX / 2)), mask);
}

static float distance_px(const name_search *search, obc_point other)
{
    return (float)obc_ground_distance_udeg(search->at, other) * OBC_METRES_PER_UDEG /
           search->sweep.renderer->scale.mpp;
}

/* A waypoint that is right at an end of the route names that end. */
static void count_ends_in_the_way(void *context, obc_stretch stretch)
{
    name_search *search = context;
    for (uint32_t is_finish = 0; is_finish < 2; is_finish++) {
        const obc_point *end = obc_stretch_end(search->sweep.route, stretch, is_finish);
        const float apart_px = end ? distance_px(search, *end) : 0;
        search->crowd += apart_px > 3 && apart_px < (float)search->reach_px + OBC_END_PX / 2.0F;
    }
}

/* A name gives way to any badge, and to the name of a waypoint further north. The test is made on
 * the ground, so that turning the map cannot change it. */
static void count_if_in_the_way(void *context, obc_waypoint other)
{
    name_search *search = context;
    const obc_scale scale = search->sweep.renderer->scale;
    const float apart_px = distance_px(search, other.at);
    if (!obc_waypoint_has_badge(other) || apart_px > 2 * OBC_WAYPOINT_MOST_REACH_PX)
        return;
    const bool comes_first =
        other.at.y != search->at.y ? other.at.y > search->at.y : other.at.x < search->at.x;
    /* Both names hang under their badges, so the discs that they sweep may overlap a little. */
    const int32_t needed_px =
        comes_first
            ? obc_max(search->reach_px + obc_waypoint_reach_px(other, scale) - OBC_BADGE_PX / 2,
                      search->reach_px + OBC_BADGE_PX / 2)
            : search->reach_px + OBC_BADGE_PX / 2;
    search->crowd += apart_px < (float)needed_px;
}

static bool has_room(name_search *search, const obc_box *obstacles_px, uint32_t obstacle_count)
{
    obc_renderer *renderer = search->sweep.renderer;
    const obc_camera *camera = &renderer->viewport.camera;
    if (!obc_camera_shows_label(camera, search->box_px) ||
        obc_box_touches_any(search->box_px, obstacles_px, obstacle_count))
        return false;
    obc_route_query query;
    obc_route_query_init(&query, &renderer->stretch, search);
    query.region = obc_region_from_box(obc_ground_box_grow(
        (obc_box){search->at, search->at}, renderer->scale.mpp * (2 * OBC_WAYPOINT_MOST_REACH_PX)));
    query.mpp = search->sweep.query.mpp;
    query.stretch = count_ends_in_the_way;
    query.waypoint = count_if_in_the_way;
    search->crowd = 0;
    const obc_route *route = search->sweep.route;
    route->visit(route->source, &query, &renderer->stats.route_faults);
    return search->crowd == 1;
}

void obc_waypoints_draw_names(obc_renderer *renderer, const obc_route *route,
                              const obc_box *obstacles_px, uint32_t obstacle_count)
{
    if (obc_is_overview(renderer->scale))
        return;
    const obc_rgb565 ink = renderer->scene->inks.colors[OBC_INK_WAYPOINT];
    const int32_t halo_px = obc_scale_px(renderer->scale, OBC_HALO_PX);
    name_search search = {.done = 0};
    obc_sweep_begin(&search.sweep, renderer, route, OBC_WAYPOINT_MOST_REACH_PX);
    search.sweep.query.waypoint = take_next_name;
    do {
        search.seen = 0;
        search.has_name = false;
        obc_sweep_run(&search.sweep);
        if (!search.has_name || !has_room(&search, obstacles_px, obstacle_count))
            continue;
        const int32_t baseline_px =
            search.box_px.max.y -
            obc_scale_px(renderer->scale, OBC_NAME_BOTTOM_PX - OBC_NAME_BASELINE_PX);
        obc_lettering sheet = obc_lettering_in(&renderer->lettering);
        obc_font_draw(&sheet, &renderer->brush.canvas, search.line,
                      (obc_point){search.box_px.min.x + halo_px, baseline_px},
                      (obc_lettering_colors){ink, paper_for(ink), halo_px});
    } while (search.has_name);
}
