/* The camera, and the projection between ground and screen that it defines: equirectangular about
 * the camera's position, or else Web Mercator. Both are in integers. */
#ifndef OBC_RENDER_VIEWPORT_H
#define OBC_RENDER_VIEWPORT_H

#include "base/mercator.h"
#include "obc/base.h"
#include "obc/camera.h"
#include "raster/canvas.h"
#include "scene/region.h"

/* One screen coordinate, in subpixels, is (per_lon * lon + per_lat * lat + offset) >> shift. */
typedef struct {
    int32_t per_lon;
    int32_t per_lat;
    int64_t offset;
} obc_axis;

/* The screen is Mercator's plane, scaled to fine pixels, moved to the camera and then turned. The
 * camera lies on a whole subpixel, so two frames of one zoom differ only by a shift. */
#define OBC_FINE_BITS 6 /* to a pixel */

typedef struct {
    int32_t mantissa_q30; /* a unit of the plane is mantissa / 2^shift fine pixels */
    uint32_t shift;
    int64_t camera_east_fine;
    int64_t camera_north_fine;
    int32_t cos_q30;
    int32_t sin_q30;
    obc_point anchor_subpx;
} obc_mercator_view;

typedef struct {
    bool is_mercator;
    obc_mercator_view mercator; /* it then takes the place of the two axes */
    obc_axis x;
    obc_axis y;
    uint32_t shift;
    uint32_t subpx_per_udeg; /* of latitude; scaled up by `shift` */
    obc_camera camera;       /* with its longitude brought near the map */
} obc_viewport;

/* The camera's longitude is moved by whole turns to within 180 degrees of `map_lon_udeg`. Fails
 * with OBC_ERR_ARGUMENT if the camera is out of range. */
obc_status obc_viewport_init(obc_viewport *viewport, const obc_camera *camera,
                             int32_t map_lon_udeg);

static inline int32_t obc_axis_project(obc_axis axis, uint32_t shift, obc_point ground)
{
    const int64_t sum = (int64_t)axis.per_lon * ground.x + (int64_t)axis.per_lat * ground.y;
    const int64_t subpx = (sum + axis.offset) >> shift;
    if (__builtin_expect(subpx < -OBC_MAX_SUBPX || subpx > OBC_MAX_SUBPX, 0))
        return subpx < 0 ? -OBC_MAX_SUBPX : OBC_MAX_SUBPX;
    return (int32_t)subpx;
}

/* Returns how far east and north of the camera a position is, in fine pixels. */
int64_t obc_mercator_east_fine(const obc_mercator_view *view, int32_t lon_udeg);
int64_t obc_mercator_north_fine(const obc_mercator_view *view, int32_t lat_udeg);
obc_point obc_mercator_to_screen(const obc_mercator_view *view, obc_point ground);

static inline obc_point obc_viewport_to_screen(const obc_viewport *viewport, obc_point ground)
{
    if (viewport->is_mercator)
        return obc_mercator_to_screen(&viewport->mercator, ground);
    return (obc_point){obc_axis_project(viewport->x, viewport->shift, ground),
                       obc_axis_project(viewport->y, viewport->shift, ground)};
}

/* Returns the viewport moved by whole turns of the Earth to near a longitude. A route or a rider
 * may be at -170 degrees on a map that stores the same place as 190. */
obc_viewport obc_viewport_near(const obc_viewport *viewport, int32_t lon_udeg);
obc_point obc_viewport_to_screen_near(const obc_viewport *viewport, obc_point ground);

/* Returns whether all of a box is on the screen. The box's right and bottom lie just outside it. */
bool obc_screen_covers(obc_point size_px, obc_shape shape, obc_box box_px);

/* Returns whether enough of a label's box is on the screen for the camera to show it. */
bool obc_camera_shows_label(const obc_camera *camera, obc_box box_px);

/* The point must be within 2^23 subpixels of the frame. Results far off the Earth saturate. */
obc_point obc_viewport_to_ground(const obc_viewport *viewport, obc_point screen);

/* Returns the metres that a pixel really has at a latitude, from south to north. */
float obc_viewport_mpp_at(const obc_viewport *viewport, int32_t lat_udeg);

static inline uint64_t obc_viewport_length_subpx(const obc_viewport *viewport, uint32_t length_udeg)
{
    return (uint64_t)length_udeg * viewport->subpx_per_udeg >> viewport->shift;
}

/* Returns the ground under a box on the screen, which must be within a frame's size of the
 * frame. */
obc_region obc_viewport_region(const obc_viewport *viewport, obc_box screen);

#endif
