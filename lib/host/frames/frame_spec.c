#include "host/frames/frame_spec.h"

#include <math.h>

#include "base/ground.h"
#include "scene/scene.h"

#define DEFAULT_MPP 2.0
#define ROUTE_MARGIN_PX 16
#define LABEL_MARGIN_PX 64
#define ROUTE_LEAST_MPP 0.3F

const char *const OBC_COLOR_DEPTH_NAMES[] = {"true", "device", "mono", NULL};
const char *const OBC_SHAPE_NAMES[] = {"rectangle", "round", NULL};

void obc_frame_spec_init(obc_frame_spec *spec)
{
    *spec = (obc_frame_spec){
        .anchor = {0.5, 0.5},
        .scale = 1,
        .supersample = 1,
        .ride = {.trail_until_cm = UINT32_MAX, .overlay.shows_labels = true},
        .width_px = OBC_PANEL_WIDTH_PX,
        .height_px = OBC_PANEL_HEIGHT_PX,
    };
}

/* Uses the renderer's own trigonometry, so that the scale does not depend on the C library. */
static void fit(obc_camera *camera, obc_box box, int32_t margin_px, float least_mpp)
{
    const obc_point centre = obc_box_centre(box);
    const obc_angle heading = obc_angle_from_mdeg(camera->heading_mdeg);
    const double cosine = (double)obc_magnitude(obc_cos_q30(heading)) / OBC_ONE_Q30;
    const double sine = (double)obc_magnitude(obc_sin_q30(heading)) / OBC_ONE_Q30;
    const double aspect = (double)obc_ground_aspect_q30(centre.y) / OBC_ONE_Q30;
    const double east = obc_separation(box.min.x, box.max.x) * aspect;
    const double north = obc_separation(box.min.y, box.max.y);
    const double across = (east * cosine + north * sine) /
                          obc_max(camera->width_px - 2 * margin_px, (camera->width_px + 1) / 2);
    const double down = (east * sine + north * cosine) /
                        obc_max(camera->height_px - 2 * margin_px, (camera->height_px + 1) / 2);
    const double udeg_per_px =
        camera->shape == OBC_SHAPE_ROUND ? sqrt(across * across + down * down) : fmax(across, down);

    camera->lon_ndeg = centre.x * INT64_C(1000);
    camera->lat_ndeg = centre.y * INT64_C(1000);
    camera->mpp = fminf(fmaxf((float)udeg_per_px * OBC_METRES_PER_UDEG, least_mpp), OBC_MAX_MPP);
}

static void count_feature(void *surplus, const obc_candidate *feature)
{
    (void)feature;
    --*(int64_t *)surplus;
}

static void count_label(void *surplus, const obc_label *label)
{
    (void)label;
    ++*(int64_t *)surplus;
}

static bool is_mostly_labels(const obc_scene *scene, float mpp)
{
    const uint32_t lod = obc_scene_pick_lod(scene, mpp);
    const obc_region all = obc_region_from_box(scene->bounds);
    int64_t surplus = 0;
    obc_label scratch;
    if (scene->visit_labels)
        scene->visit_labels(scene->source,
                            &(obc_label_query){lod, all, obc_scale_code(obc_scale_at(mpp)),
                                               &scratch, count_label, &surplus, 0},
                            &(obc_faults){0});
    if (surplus > 0)
        scene->visit(scene->source, &(obc_query){lod, all, count_feature, &surplus},
                     &(obc_faults){0});
    return surplus > 0;
}

obc_camera obc_frame_spec_camera(const obc_frame_spec *spec, const obc_scene *scene)
{
    obc_camera camera;
    obc_camera_init(&camera, spec->width_px, spec->height_px);
    camera.shape = spec->shape;
    camera.heading_mdeg = (int32_t)((llround(spec->heading_deg * 1000) % 360000 + 360000) % 360000);
    if (spec->aim == OBC_AIM_MAP) {
        fit(&camera, scene->bounds, 0, OBC_MIN_MPP);
        /* The outermost places of such a map lie on its bounds, and a label that the frame would
         * cut is not drawn. */
        if (spec->mpp == 0 && is_mostly_labels(scene, camera.mpp * (float)spec->scale))
            fit(&camera, scene->bounds, (int32_t)(LABEL_MARGIN_PX * spec->scale), OBC_MIN_MPP);
    } else if (spec->aim == OBC_AIM_ROUTE) {
        fit(&camera, obc_route_of(spec->ride.route)->bounds,
            (int32_t)(ROUTE_MARGIN_PX * spec->scale), ROUTE_LEAST_MPP);
    } else {
        camera.lat_ndeg = llround(spec->lat_deg * OBC_NDEG_PER_DEGREE);
        camera.lon_ndeg = llround(spec->lon_deg * OBC_NDEG_PER_DEGREE);
        camera.mpp = DEFAULT_MPP;
        camera.anchor_x = (float)spec->anchor[0];
        camera.anchor_y = (float)spec->anchor[1];
    }
    if (spec->mpp > 0)
        camera.mpp = (float)spec->mpp;
    camera.hidden_categories = spec->hidden_categories;
    camera.hides_relief = spec->hides_relief;
    camera.width_px *= spec->supersample;
    camera.height_px *= spec->supersample;
    camera.pixel_ratio = (float)(spec->scale * spec->supersample);
    camera.mpp = fmaxf(camera.mpp / (float)spec->supersample, OBC_MIN_MPP);
    return camera;
}

obc_render_mode obc_frame_spec_mode(const obc_frame_spec *spec)
{
    if (spec->completeness == OBC_COMPLETE_BY_COLOR)
        return spec->color == OBC_COLOR_TRUE ? OBC_MODE_COMPLETE : OBC_MODE_BUDGET;
    return spec->completeness == OBC_COMPLETE_YES ? OBC_MODE_COMPLETE : OBC_MODE_BUDGET;
}

obc_pixel_format obc_frame_spec_format(const obc_frame_spec *spec)
{
    static const obc_pixel_format formats[] = {[OBC_COLOR_TRUE] = OBC_PIXELS_RGB565_LE,
                                               [OBC_COLOR_DEVICE] = OBC_PIXELS_RGB222,
                                               [OBC_COLOR_MONO] = OBC_PIXELS_MONO_MSB_FIRST};
    return formats[spec->color];
}
