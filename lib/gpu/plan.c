#include "gpu/plan.h"

#include <math.h>
#include <string.h>

#include "base/ground.h"

#define STYLE_PX_PER_MM (1 / 0.28F)

static float valid_mpp(float mpp)
{
    return fminf(fmaxf(mpp, OBC_MIN_MPP), OBC_MAX_MPP);
}

obc_status obc_gl_view_state_init(obc_gl_view_state *state, const obc_camera *camera,
                                  const obc_scene *scene, const obc_gl_settings *settings)
{
    if (obc_viewport_init(&state->viewport, camera, obc_box_centre(scene->bounds).x) != OBC_OK)
        return OBC_ERR_ARGUMENT;
    const float clutter = exp2f(settings->declutter_levels);
    const float symbol_ratio =
        settings->symbol_size *
        (settings->px_per_mm > 0 ? settings->px_per_mm / STYLE_PX_PER_MM : camera->pixel_ratio);
    state->scale = obc_scale_at(camera->mpp * camera->pixel_ratio);
    state->scale.ratio_q8 = (int32_t)(camera->pixel_ratio * 256);
    state->zoom = -log2((double)obc_viewport_mpp_at(&state->viewport, 0));
    state->label_mpp = valid_mpp(camera->mpp * symbol_ratio * clutter);
    state->feature_scale_code = obc_scale_code(obc_scale_at(valid_mpp(state->scale.mpp * clutter)));
    state->detail = (obc_gl_detail){
        .lod = obc_scene_pick_lod(scene, state->scale.mpp),
        .label_lod = obc_scene_pick_lod(scene, state->label_mpp),
        .width_px = camera->width_px,
        .height_px = camera->height_px,
        .pixel_ratio = camera->pixel_ratio,
        .symbol_ratio = symbol_ratio,
        .is_chart = scene->portrayer != NULL,
    };
    for (uint32_t layer = 0; layer < scene->layer_count; layer++)
        state->detail.second_colors += obc_style_shows_color2(
            &scene->styles[layer], state->scale.mpp, state->detail.lod + 1 == scene->lod_count);
    return OBC_OK;
}

#define UDEG_PER_RADIAN (OBC_HALF_TURN_UDEG / M_PI)

static double north_of(const obc_gl_view_state *state, int32_t lat_udeg)
{
    return state->viewport.is_mercator
               ? ldexp((double)obc_northing(lat_udeg), -OBC_PLANE_BITS) * OBC_TURN_UDEG
               : lat_udeg;
}

static int32_t coordinate(double udeg)
{
    return (int32_t)lrint(fmin(fmax(udeg, 1 - (1 << 30)), (1 << 30) - 1));
}

obc_point obc_gl_plan_place(const obc_gl_plan *plan, obc_point ground_udeg)
{
    return (obc_point){coordinate((double)ground_udeg.x - plan->centre_udeg.x),
                       coordinate(north_of(&plan->state, ground_udeg.y) - plan->centre_north_udeg)};
}

obc_point obc_gl_plan_ground(const obc_gl_plan *plan, obc_point place_udeg)
{
    const double north_udeg = place_udeg.y + plan->centre_north_udeg;
    return (obc_point){coordinate((double)place_udeg.x + plan->centre_udeg.x),
                       coordinate(plan->state.viewport.is_mercator
                                      ? atan(sinh(north_udeg / UDEG_PER_RADIAN)) * UDEG_PER_RADIAN
                                      : north_udeg)};
}

obc_gl_plan obc_gl_plan_for(const obc_gl_view_state *state, const obc_gl_plan *before)
{
    const obc_camera *camera = &state->viewport.camera;
    /* A chart's text is set for the view's own zoom. */
    const bool zooms_out = before && !state->detail.is_chart && state->zoom < before->state.zoom;
    obc_gl_plan plan = {
        .state = *state,
        .centre_udeg = obc_viewport_to_ground(
            &state->viewport,
            (obc_point){camera->width_px * OBC_SUBPX / 2, camera->height_px * OBC_SUBPX / 2}),
        .aspect =
            state->viewport.is_mercator
                ? 1
                : (double)obc_ground_aspect_q30((int32_t)(camera->lat_ndeg / 1000)) / OBC_ONE_Q30,
        .zoom = state->zoom - (zooms_out ? OBC_GL_ZOOM_OUT_LEAD : 0),
    };
    plan.centre_north_udeg = north_of(state, plan.centre_udeg.y);
    /* The radius has a little to spare, because the centre and the corners are each rounded to a
     * microdegree, which Mercator stretches. */
    plan.radius_udeg = OBC_GL_COVERAGE * hypot(camera->width_px, camera->height_px) / 2 *
                           exp2(-plan.zoom) / (double)OBC_METRES_PER_UDEG +
                       (state->viewport.is_mercator ? 24 : 2);
    return plan;
}

bool obc_gl_plan_reaches(const obc_gl_plan *plan, obc_box box_udeg, double margin_udeg)
{
    const obc_point centre = plan->centre_udeg;
    const obc_point nearest =
        obc_gl_plan_place(plan, (obc_point){obc_clamp(centre.x, box_udeg.min.x, box_udeg.max.x),
                                            obc_clamp(centre.y, box_udeg.min.y, box_udeg.max.y)});
    const double east = plan->aspect * nearest.x;
    const double north = nearest.y;
    const double reach = plan->radius_udeg + margin_udeg;
    return east * east + north * north <= reach * reach;
}

bool obc_gl_plan_covers(const obc_gl_plan *plan, const obc_gl_view_state *state, double margin_udeg)
{
    const obc_point far = {state->detail.width_px * OBC_SUBPX, state->detail.height_px * OBC_SUBPX};
    for (uint32_t corner = 0; corner < 4; corner++) {
        const obc_point ground = obc_viewport_to_ground(
            &state->viewport, (obc_point){corner & 1U ? far.x : 0, corner & 2U ? far.y : 0});
        if (!obc_gl_plan_reaches(plan, (obc_box){ground, ground}, margin_udeg))
            return false;
    }
    return true;
}

static bool details_agree(const obc_gl_detail *a, const obc_gl_detail *b)
{
    return a->lod == b->lod && a->label_lod == b->label_lod &&
           a->second_colors == b->second_colors && a->styles_version == b->styles_version &&
           a->width_px == b->width_px && a->height_px == b->height_px &&
           a->pixel_ratio == b->pixel_ratio && a->symbol_ratio == b->symbol_ratio;
}

const char *obc_gl_plan_fault(const obc_gl_plan *plan, const obc_gl_view_state *state,
                              bool is_moving)
{
    if (!details_agree(&plan->state.detail, &state->detail) ||
        plan->state.viewport.is_mercator != state->viewport.is_mercator)
        return "another level, size or style";
    if (state->detail.is_chart &&
        !obc_chart_settings_agree(&plan->state.detail.chart, &state->detail.chart))
        return "other settings for the chart";
    const double turn_mdeg = remainder((double)state->viewport.camera.heading_mdeg -
                                           plan->state.viewport.camera.heading_mdeg,
                                       360000);
    if (state->detail.is_chart && !is_moving && fabs(turn_mdeg) > OBC_KEPT_TURN_MDEG)
        return "the chart's text was set for another heading";
    if (!obc_gl_plan_covers(plan, state, 0))
        return "the view left the coverage";
    return fabs(state->zoom - plan->zoom) > (is_moving ? OBC_GL_GESTURE_BAND : OBC_GL_ZOOM_BAND)
               ? "the zoom left the band"
               : NULL;
}
