/* The camera, and the projection between ground and screen that it defines: equirectangular about
 * the camera's position, in integers. */
#ifndef OBC_RENDER_VIEWPORT_H
#define OBC_RENDER_VIEWPORT_H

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

typedef struct {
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
    return (int32_t)obc_clamp64((sum + axis.offset) >> shift, -OBC_MAX_SUBPX, OBC_MAX_SUBPX);
}

static inline obc_point obc_viewport_to_screen(const obc_viewport *viewport, obc_point ground)
{
    return (obc_point){obc_axis_project(viewport->x, viewport->shift, ground),
                       obc_axis_project(viewport->y, viewport->shift, ground)};
}

/* Returns the viewport moved by whole turns of the Earth to near a longitude. A route or a rider
 * may be at -170 degrees on a map that stores the same place as 190. */
obc_viewport obc_viewport_near(const obc_viewport *viewport, int32_t lon_udeg);
obc_point obc_viewport_to_screen_near(const obc_viewport *viewport, obc_point ground);

/* Returns whether all of a box is on the screen. The box's right and bottom lie just outside it. */
bool obc_screen_covers(obc_point size_px, obc_shape shape, obc_box box_px);

/* The point must be within 2^23 subpixels of the frame. Results far off the Earth saturate. */
obc_point obc_viewport_to_ground(const obc_viewport *viewport, obc_point screen);

static inline uint64_t obc_viewport_length_subpx(const obc_viewport *viewport, uint32_t length_udeg)
{
    return (uint64_t)length_udeg * viewport->subpx_per_udeg >> viewport->shift;
}

/* Returns the ground under a box on the screen, which must be within a frame's size of the
 * frame. */
obc_region obc_viewport_region(const obc_viewport *viewport, obc_box screen);

#endif
