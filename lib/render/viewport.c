#include "render/viewport.h"

#include "base/ground.h"
#include "scene/style.h"

enum {
    NDEG_PER_UDEG = 1000,

    FINE_PER_SUBPX = (1 << OBC_FINE_BITS) / OBC_SUBPX,
    MAX_SHIFT = 42, /* leaves room in 64 bits for any screen position */
};

#define SUBPX_PER_UDEG_AT_1_MPP (OBC_METRES_PER_UDEG * OBC_SUBPX)

void obc_camera_init(obc_camera *camera, int32_t width_px, int32_t height_px)
{
    *camera = (obc_camera){
        .mpp = 1.0F,
        .width_px = width_px,
        .height_px = height_px,
        .anchor_x = 0.5F,
        .anchor_y = 0.5F,
        .pixel_ratio = 1.0F,
    };
}

static bool is_within(int64_t value, int64_t low, int64_t high)
{
    return value >= low && value <= high;
}

static bool is_fraction(float value)
{
    return value >= 0.0F && value <= 1.0F;
}

static bool camera_is_valid(const obc_camera *camera)
{
    return is_within(camera->lat_ndeg, -90 * OBC_NDEG_PER_DEGREE, 90 * OBC_NDEG_PER_DEGREE) &&
           is_within(camera->lon_ndeg, -540 * OBC_NDEG_PER_DEGREE, 540 * OBC_NDEG_PER_DEGREE) &&
           is_within(camera->width_px, 1, OBC_MAX_FRAME_SIDE_PX) &&
           is_within(camera->height_px, 1, OBC_MAX_FRAME_SIDE_PX) &&
           obc_mpp_is_valid(camera->mpp) && is_fraction(camera->anchor_x) &&
           is_fraction(camera->anchor_y) && camera->pixel_ratio >= 1.0F &&
           camera->pixel_ratio <= OBC_MAX_PIXEL_RATIO && camera->shape <= OBC_SHAPE_ROUND &&
           (camera->equator_px == 0.0F ||
            (camera->equator_px >= 1.0F && camera->equator_px <= OBC_MAX_EQUATOR_PX));
}

/* The value is mantissa / 2^shift, with the mantissa below 2^30. */
typedef struct {
    int32_t mantissa;
    uint32_t shift;
} ratio;

static ratio to_ratio(float value)
{
    uint32_t shift = 0;
    for (; value < (float)(1 << 29) && shift < MAX_SHIFT; shift++)
        value *= 2.0F;
    return (ratio){(int32_t)value, shift};
}

typedef struct {
    int32_t cos_q30;
    int32_t sin_q30;
    int32_t aspect_q30;
    obc_point anchor_subpx;
} orientation;

static orientation orient(const obc_camera *camera)
{
    const obc_angle heading = obc_angle_from_mdeg(camera->heading_mdeg);
    return (orientation){
        obc_cos_q30(heading),
        obc_sin_q30(heading),
        obc_ground_aspect_q30((int32_t)(camera->lat_ndeg / NDEG_PER_UDEG)),
        {(int32_t)(camera->anchor_x * (float)(camera->width_px * OBC_SUBPX)),
         (int32_t)(camera->anchor_y * (float)(camera->height_px * OBC_SUBPX))},
    };
}

static int32_t times_q30(int32_t value, int32_t factor_q30)
{
    return (int32_t)((int64_t)value * factor_q30 >> 30);
}

static int64_t times_ndeg(int32_t per_udeg, int64_t ndeg)
{
    return per_udeg * (ndeg / NDEG_PER_UDEG) + per_udeg * (ndeg % NDEG_PER_UDEG) / NDEG_PER_UDEG;
}

static obc_axis make_axis(const obc_viewport *viewport, int32_t per_lon, int32_t per_lat,
                          int32_t anchor_subpx)
{
    /* The extra half rounds to nearest, the same on both sides of the camera. */
    const int64_t anchor = ((int64_t)anchor_subpx * 2 + 1) << (viewport->shift - 1);
    return (obc_axis){per_lon, per_lat,
                      anchor - times_ndeg(per_lon, viewport->camera.lon_ndeg) -
                          times_ndeg(per_lat, viewport->camera.lat_ndeg)};
}

static int64_t nearest_turn_ndeg(int64_t lon_ndeg, int32_t map_lon_udeg)
{
    const int64_t half_turn = 180 * OBC_NDEG_PER_DEGREE;
    const int64_t map_ndeg =
        obc_clamp64((int64_t)map_lon_udeg * NDEG_PER_UDEG, -half_turn, 3 * half_turn);
    while (lon_ndeg - map_ndeg > half_turn)
        lon_ndeg -= 2 * half_turn;
    while (map_ndeg - lon_ndeg > half_turn)
        lon_ndeg += 2 * half_turn;
    return lon_ndeg;
}

static int64_t to_fine(const obc_mercator_view *view, int64_t on_plane)
{
    return obc_times_q30(on_plane, view->mantissa_q30) >> view->shift;
}

static int64_t from_fine(const obc_mercator_view *view, int64_t fine)
{
    const int64_t limit = INT64_C(1) << (44 - view->shift);
    const int64_t scaled = obc_clamp64(fine, -limit, limit) * (INT64_C(1) << view->shift);
    return scaled / view->mantissa_q30 * OBC_ONE_Q30 +
           scaled % view->mantissa_q30 * OBC_ONE_Q30 / view->mantissa_q30;
}

/* `low` and `high` are on the plane, a microdegree apart. */
static int64_t camera_fine(const obc_mercator_view *view, int64_t low, int64_t high, int64_t ndeg)
{
    const int64_t fine = to_fine(view, low + (high - low) * (ndeg % NDEG_PER_UDEG) / NDEG_PER_UDEG);
    return (fine + FINE_PER_SUBPX / 2) & -(int64_t)FINE_PER_SUBPX;
}

static obc_mercator_view view_mercator(const obc_camera *camera, orientation turn)
{
    /* The mantissa has all of the float's bits, so that a whole zoom is exact. */
    const ratio equator = to_ratio(camera->equator_px / 16.0F);
    obc_mercator_view view = {.mantissa_q30 = equator.mantissa,
                              .shift = equator.shift + OBC_PLANE_BITS - 30 - 4 - OBC_FINE_BITS,
                              .cos_q30 = turn.cos_q30,
                              .sin_q30 = turn.sin_q30,
                              .anchor_subpx = turn.anchor_subpx};
    const obc_point at = {(int32_t)(camera->lon_ndeg / NDEG_PER_UDEG),
                          (int32_t)(camera->lat_ndeg / NDEG_PER_UDEG)};
    view.camera_east_fine =
        camera_fine(&view, obc_easting(at.x), obc_easting(at.x + 1), camera->lon_ndeg);
    view.camera_north_fine =
        camera_fine(&view, obc_northing(at.y), obc_northing(at.y + 1), camera->lat_ndeg);
    return view;
}

int64_t obc_mercator_east_fine(const obc_mercator_view *view, int32_t lon_udeg)
{
    return to_fine(view, obc_easting(lon_udeg)) - view->camera_east_fine;
}

int64_t obc_mercator_north_fine(const obc_mercator_view *view, int32_t lat_udeg)
{
    return to_fine(view, obc_northing(lat_udeg)) - view->camera_north_fine;
}

static int32_t to_subpx(int64_t fine, int32_t anchor_subpx)
{
    return (int32_t)obc_clamp64(((fine + FINE_PER_SUBPX / 2) >> (OBC_FINE_BITS - OBC_SUBPX_BITS)) +
                                    anchor_subpx,
                                -OBC_MAX_SUBPX, OBC_MAX_SUBPX);
}

obc_point obc_mercator_to_screen(const obc_mercator_view *view, obc_point ground)
{
    const int64_t east = obc_mercator_east_fine(view, ground.x);
    const int64_t north = obc_mercator_north_fine(view, ground.y);
    return (obc_point){
        to_subpx(obc_times_q30(east, view->cos_q30) - obc_times_q30(north, view->sin_q30),
                 view->anchor_subpx.x),
        to_subpx(-obc_times_q30(east, view->sin_q30) - obc_times_q30(north, view->cos_q30),
                 view->anchor_subpx.y)};
}

static obc_point mercator_to_ground(const obc_mercator_view *view, obc_point screen)
{
    const int64_t x = ((int64_t)screen.x - view->anchor_subpx.x) * FINE_PER_SUBPX;
    const int64_t y = ((int64_t)screen.y - view->anchor_subpx.y) * FINE_PER_SUBPX;
    const int64_t east = obc_times_q30(x, view->cos_q30) - obc_times_q30(y, view->sin_q30);
    const int64_t north = -obc_times_q30(x, view->sin_q30) - obc_times_q30(y, view->cos_q30);
    return (obc_point){obc_longitude_at(from_fine(view, view->camera_east_fine + east)),
                       obc_latitude_at(from_fine(view, view->camera_north_fine + north))};
}

float obc_viewport_mpp_at(const obc_viewport *viewport, int32_t lat_udeg)
{
    if (!viewport->is_mercator)
        return viewport->camera.mpp;
    return OBC_METRES_PER_UDEG * OBC_TURN_UDEG / viewport->camera.equator_px *
           ((float)obc_ground_aspect_q30(lat_udeg) / (float)OBC_ONE_Q30);
}

obc_status obc_viewport_init(obc_viewport *viewport, const obc_camera *camera, int32_t map_lon_udeg)
{
    if (!camera_is_valid(camera))
        return OBC_ERR_ARGUMENT;
    viewport->camera = *camera;
    viewport->camera.lon_ndeg = nearest_turn_ndeg(camera->lon_ndeg, map_lon_udeg);

    const orientation turn = orient(camera);
    const ratio scale = to_ratio(SUBPX_PER_UDEG_AT_1_MPP / camera->mpp);
    const int32_t north = scale.mantissa;
    const int32_t east = times_q30(north, turn.aspect_q30);
    viewport->shift = scale.shift;
    viewport->subpx_per_udeg = (uint32_t)north;
    viewport->x = make_axis(viewport, times_q30(east, turn.cos_q30),
                            -times_q30(north, turn.sin_q30), turn.anchor_subpx.x);
    viewport->y = make_axis(viewport, -times_q30(east, turn.sin_q30),
                            -times_q30(north, turn.cos_q30), turn.anchor_subpx.y);
    viewport->is_mercator = camera->equator_px > 0.0F;
    if (viewport->is_mercator)
        viewport->mercator = view_mercator(&viewport->camera, turn);
    return OBC_OK;
}

obc_viewport obc_viewport_near(const obc_viewport *viewport, int32_t lon_udeg)
{
    obc_viewport view = *viewport;
    obc_viewport_init(&view, &viewport->camera, lon_udeg);
    return view;
}

obc_point obc_viewport_to_screen_near(const obc_viewport *viewport, obc_point ground)
{
    const obc_viewport view = obc_viewport_near(viewport, ground.x);
    return obc_viewport_to_screen(&view, ground);
}

bool obc_screen_covers(obc_point size_px, obc_shape shape, obc_box box_px)
{
    if (!obc_box_covers((obc_box){{0, 0}, size_px}, box_px))
        return false;
    if (shape == OBC_SHAPE_RECTANGLE)
        return true;
    /* The screen's ellipse is stretched to a circle, and the box's furthest corner must be
     * inside. */
    const int64_t x =
        (int64_t)obc_max(size_px.x - 2 * box_px.min.x, 2 * box_px.max.x - size_px.x) * size_px.y;
    const int64_t y =
        (int64_t)obc_max(size_px.y - 2 * box_px.min.y, 2 * box_px.max.y - size_px.y) * size_px.x;
    const int64_t radius = (int64_t)size_px.x * size_px.y;
    return x * x + y * y <= radius * radius;
}

bool obc_camera_shows_label(const obc_camera *camera, obc_box box_px)
{
    const obc_point size_px = {camera->width_px, camera->height_px};
    return camera->cuts_labels ? box_px.max.x > 0 && box_px.max.y > 0 && box_px.min.x < size_px.x &&
                                     box_px.min.y < size_px.y
                               : obc_screen_covers(size_px, camera->shape, box_px);
}

static int32_t offset_position_udeg(int64_t origin_ndeg, int64_t offset, uint32_t shift)
{
    /* Eight fraction bits are kept until the end, so that there is only one rounding. */
    const int64_t udeg_q8 = origin_ndeg * 256 / NDEG_PER_UDEG + (offset >> (shift - 8));
    return (int32_t)obc_clamp64((udeg_q8 + 128) >> 8, -(1 << 30), 1 << 30);
}

obc_point obc_viewport_to_ground(const obc_viewport *viewport, obc_point screen)
{
    if (viewport->is_mercator)
        return mercator_to_ground(&viewport->mercator, screen);
    const obc_camera *camera = &viewport->camera;
    const orientation turn = orient(camera);
    const ratio scale = to_ratio(camera->mpp / SUBPX_PER_UDEG_AT_1_MPP);
    const int64_t x = screen.x - turn.anchor_subpx.x;
    const int64_t y = screen.y - turn.anchor_subpx.y;

    /* The rotation, with its flip of y, is its own inverse. */
    const int64_t cosine = (int64_t)scale.mantissa * turn.cos_q30;
    const int64_t sine = (int64_t)scale.mantissa * turn.sin_q30;
    const int64_t east = cosine / turn.aspect_q30 * x - sine / turn.aspect_q30 * y;
    const int64_t north = -(sine >> 30) * x - (cosine >> 30) * y;
    return (obc_point){offset_position_udeg(camera->lon_ndeg, east, scale.shift),
                       offset_position_udeg(camera->lat_ndeg, north, scale.shift)};
}

obc_status obc_camera_pan(obc_camera *camera, obc_point step_px)
{
    obc_viewport view;
    if (obc_magnitude(step_px.x) > OBC_MAX_FRAME_SIDE_PX ||
        obc_magnitude(step_px.y) > OBC_MAX_FRAME_SIDE_PX ||
        obc_viewport_init(&view, camera, 0) != OBC_OK)
        return OBC_ERR_ARGUMENT;
    const obc_point anchor = orient(camera).anchor_subpx;
    const obc_point to_udeg = obc_viewport_to_ground(
        &view, (obc_point){anchor.x + step_px.x * OBC_SUBPX, anchor.y + step_px.y * OBC_SUBPX});
    camera->lon_ndeg = (int64_t)obc_longitude_near(to_udeg.x, 0) * NDEG_PER_UDEG;
    camera->lat_ndeg = (int64_t)obc_clamp(to_udeg.y, -OBC_POLE_UDEG, OBC_POLE_UDEG) * NDEG_PER_UDEG;
    return OBC_OK;
}

static obc_slab make_slab(obc_axis axis, uint32_t shift, int32_t min_subpx, int32_t max_subpx)
{
    const int64_t unit = INT64_C(1) << shift;
    return (obc_slab){axis.per_lon, axis.per_lat, min_subpx * unit - axis.offset,
                      (max_subpx + INT64_C(1)) * unit - axis.offset};
}

obc_region obc_viewport_region(const obc_viewport *viewport, obc_box screen)
{
    /* The box only has to hold the slabs, so it is made wide enough to cover any rounding. */
    const obc_box wider = obc_box_grow(screen, 2);
    obc_box ground = obc_box_empty();
    for (uint32_t corner = 0; corner < 4; corner++) {
        const obc_point point = {corner & 1U ? wider.max.x : wider.min.x,
                                 corner & 2U ? wider.max.y : wider.min.y};
        ground = obc_box_add(ground, obc_viewport_to_ground(viewport, point));
    }
    return (obc_region){obc_box_grow(ground, 1),
                        !viewport->is_mercator && viewport->x.per_lon != 0 &&
                            viewport->x.per_lat != 0,
                        {make_slab(viewport->x, viewport->shift, screen.min.x, screen.max.x),
                         make_slab(viewport->y, viewport->shift, screen.min.y, screen.max.y)}};
}
