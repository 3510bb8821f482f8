#include "host/frames/frame_spec.h"

#include <math.h>

#include "base/ground.h"
#include "base/mercator.h"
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
        .chart = OBC_USUAL_CHART_SETTINGS,
        .ride = {.trail_until_cm = UINT32_MAX, .overlay.shows_labels = true},
        .width_px = OBC_PANEL_WIDTH_PX,
        .height_px = OBC_PANEL_HEIGHT_PX,
    };
}

static int32_t heading_mdeg(const obc_frame_spec *spec)
{
    return (int32_t)((llround(spec->heading_deg * 1000) % 360000 + 360000) % 360000);
}

/* A box as a projection shows it. The unit is a microdegree of latitude, or in Mercator one of
 * longitude. */
typedef struct {
    obc_point centre_udeg;
    double across;
    double down;
} projected_box;

/* Uses the renderer's own trigonometry, so that the scale does not depend on the C library. */
static projected_box project(const obc_frame_spec *spec, obc_box box)
{
    obc_point centre = obc_box_centre(box);
    double east = obc_separation(box.min.x, box.max.x);
    double north = obc_separation(box.min.y, box.max.y);
    if (spec->zoom_kind == OBC_ZOOM_NONE) {
        east *= (double)obc_ground_aspect_q30(centre.y) / OBC_ONE_Q30;
    } else {
        const int64_t south = obc_northing(box.min.y);
        const int64_t height = obc_northing(box.max.y) - south;
        centre.y = obc_latitude_at(south + height / 2);
        north = ldexp((double)height * OBC_TURN_UDEG, -OBC_PLANE_BITS);
    }
    const obc_angle heading = obc_angle_from_mdeg(heading_mdeg(spec));
    const double cosine = (double)obc_magnitude(obc_cos_q30(heading)) / OBC_ONE_Q30;
    const double sine = (double)obc_magnitude(obc_sin_q30(heading)) / OBC_ONE_Q30;
    return (projected_box){centre, east * cosine + north * sine, east * sine + north * cosine};
}

static double given_udeg_per_px(const obc_frame_spec *spec)
{
    return spec->zoom_kind == OBC_ZOOM_GIVEN ? OBC_TURN_UDEG / (OBC_TILE_PX * exp2(spec->zoom))
                                             : spec->mpp / (double)OBC_METRES_PER_UDEG;
}

bool obc_frame_spec_size_to_box(obc_frame_spec *spec)
{
    const double udeg_per_px = given_udeg_per_px(spec);
    if (spec->aim != OBC_AIM_BOX || spec->has_size || udeg_per_px == 0)
        return true;
    const projected_box box = project(spec, spec->box_udeg);
    if (fmax(box.across, box.down) / udeg_per_px > OBC_MAX_FRAME_SIDE_PX)
        return false;
    spec->width_px = obc_max((int32_t)lround(box.across / udeg_per_px), 1);
    spec->height_px = obc_max((int32_t)lround(box.down / udeg_per_px), 1);
    return true;
}

/* In Mercator, this leaves the scale at the equator in `mpp`. */
static void fit(obc_camera *camera, const obc_frame_spec *spec, obc_box box_udeg, int32_t margin_px,
                float least_mpp)
{
    const projected_box box = project(spec, box_udeg);
    const double across =
        box.across / obc_max(camera->width_px - 2 * margin_px, (camera->width_px + 1) / 2);
    const double down =
        box.down / obc_max(camera->height_px - 2 * margin_px, (camera->height_px + 1) / 2);
    const double udeg_per_px =
        camera->shape == OBC_SHAPE_ROUND ? sqrt(across * across + down * down) : fmax(across, down);

    camera->lon_ndeg = box.centre_udeg.x * INT64_C(1000);
    camera->lat_ndeg = box.centre_udeg.y * INT64_C(1000);
    camera->mpp = fminf(fmaxf((float)udeg_per_px * OBC_METRES_PER_UDEG, least_mpp), OBC_MAX_MPP);
}

/* All frames of a zoom must have the same level, widths and labels, or tiles would not match. So
 * they take the scale where the map is nearest to the equator, which leaves labels the least room.
 */
static void use_mercator(obc_camera *camera, const obc_frame_spec *spec, obc_box bounds_udeg)
{
    const double equator_m = OBC_TURN_UDEG * (double)OBC_METRES_PER_UDEG;
    const double equator_px =
        spec->zoom_kind == OBC_ZOOM_GIVEN
            ? OBC_TILE_PX * exp2(spec->zoom)
            : fmin(equator_m / (double)camera->mpp, ldexp(OBC_TILE_PX, OBC_SPEC_MAX_ZOOM));
    const int32_t aspect_q30 =
        obc_ground_aspect_q30(obc_clamp(0, bounds_udeg.min.y, bounds_udeg.max.y));
    camera->equator_px = (float)(equator_px * spec->supersample);
    camera->mpp = (float)(equator_m / equator_px * aspect_q30 / OBC_ONE_Q30);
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
    camera.heading_mdeg = heading_mdeg(spec);
    if (spec->aim == OBC_AIM_MAP) {
        fit(&camera, spec, scene->bounds, 0, OBC_MIN_MPP);
        /* The outermost places of such a map lie on its bounds, and a label that the frame would
         * cut is not drawn. */
        if (spec->mpp == 0 && is_mostly_labels(scene, camera.mpp * (float)spec->scale))
            fit(&camera, spec, scene->bounds, (int32_t)(LABEL_MARGIN_PX * spec->scale),
                OBC_MIN_MPP);
    } else if (spec->aim == OBC_AIM_BOX) {
        fit(&camera, spec, spec->box_udeg, 0, OBC_MIN_MPP);
    } else if (spec->aim == OBC_AIM_ROUTE) {
        fit(&camera, spec, obc_route_of(spec->ride.route)->bounds,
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
    if (spec->zoom_kind != OBC_ZOOM_NONE)
        use_mercator(&camera, spec, scene->bounds);
    camera.cuts_labels = spec->cuts_labels;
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
