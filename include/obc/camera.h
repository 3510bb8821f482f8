/* What a frame shows, and on what kind of screen. */
#ifndef OBC_CAMERA_H
#define OBC_CAMERA_H

#include "obc/base.h"

OBC_BEGIN_C

/* The scales that a camera or a style may name, in metres per pixel. */
#define OBC_MIN_MPP 0.01F
#define OBC_MAX_MPP 1000000.0F

#define OBC_MAX_PIXEL_RATIO 4
#define OBC_MAX_EQUATOR_PX 4294967296.0F

#define OBC_NDEG_PER_DEGREE INT64_C(1000000000)

/* Groups of layers that a viewer can switch off, as on a nautical chart. */
typedef enum {
    OBC_CATEGORY_STANDARD,
    OBC_CATEGORY_BASE,
    OBC_CATEGORY_OTHER,
    OBC_CATEGORY_SOUNDINGS,
    OBC_CATEGORY_COUNT,
} obc_category;

/* On a round screen, labels and the HUD keep inside the ellipse that fills the frame. */
typedef enum { OBC_SHAPE_RECTANGLE, OBC_SHAPE_ROUND } obc_shape;

typedef struct {
    int64_t lat_ndeg;     /* nanodegrees, within +-90 degrees */
    int64_t lon_ndeg;     /* within +-540 degrees */
    float mpp;            /* metres per pixel, OBC_MIN_MPP to OBC_MAX_MPP */
    int32_t heading_mdeg; /* the compass direction that points up, in thousandths of a degree */
    int32_t width_px;     /* of the whole frame, 1 to OBC_MAX_FRAME_SIDE_PX */
    int32_t height_px;
    float anchor_x; /* where in the frame the position lies, 0 to 1 from the top left */
    float anchor_y;
    /* For a screen with small pixels, from 1 to OBC_MAX_PIXEL_RATIO. At 2, lines, text and markers
     * are twice as large, and the map has the detail that it would have at twice the mpp. */
    float pixel_ratio;
    uint32_t hidden_categories; /* a bit for each obc_category */
    obc_shape shape;
    bool hides_relief; /* leaves out the hill shading, and keeps the contours */
    bool cuts_labels;  /* draws the labels that the frame's edge cuts, as a tile must */
    /* Above 0, the projection is Web Mercator, and the equator is this long. That is 256 times 2^z
     * at zoom z, and from 1 to OBC_MAX_EQUATOR_PX. `mpp` then only chooses the level, the widths
     * and the labels. Give the coarsest scale that the map has at this zoom, or labels may meet. */
    float equator_px;
} obc_camera;

/* The camera starts at latitude and longitude 0, in the centre of the frame, with north up, at
 * 1 m/px. */
void obc_camera_init(obc_camera *camera, int32_t width_px, int32_t height_px);

/* Moves the camera to the ground that lies this far right and down in its frame, at any heading. It
 * stops at the poles. The step may be up to OBC_MAX_FRAME_SIDE_PX each way. */
obc_status obc_camera_pan(obc_camera *camera, obc_point step_px);

OBC_END_C

#endif
