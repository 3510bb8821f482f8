/* One frame to be drawn, as a camera script or a command line describes it. */
#ifndef OBC_HOST_FRAMES_FRAME_SPEC_H
#define OBC_HOST_FRAMES_FRAME_SPEC_H

#include "host/frames/ride.h"
#include "obc/chart.h"

#define OBC_PANEL_WIDTH_PX 240
#define OBC_PANEL_HEIGHT_PX 320

/* The scales and headings that may be typed. */
#define OBC_SPEC_MIN_MPP 0.01
#define OBC_SPEC_MAX_MPP 1e6
#define OBC_SPEC_MAX_HEADING_DEG 1e6
#define OBC_SPEC_MAX_ZOOM 22

#define OBC_TILE_PX 256 /* the world's width at zoom 0 */

typedef enum { OBC_COLOR_TRUE, OBC_COLOR_DEVICE, OBC_COLOR_MONO } obc_color_depth;

/* The words for each obc_color_depth and each obc_shape. Both lists end with NULL. */
extern const char *const OBC_COLOR_DEPTH_NAMES[];
extern const char *const OBC_SHAPE_NAMES[];

typedef enum { OBC_AIM_NONE, OBC_AIM_POSITION, OBC_AIM_MAP, OBC_AIM_ROUTE, OBC_AIM_BOX } obc_aim;

/* Web Mercator has a zoom in place of `mpp`. */
typedef enum { OBC_ZOOM_NONE, OBC_ZOOM_GIVEN, OBC_ZOOM_FITTED } obc_zoom_kind;

/* Unless a frame says, true colour is complete and the panel's colours are not. */
typedef enum { OBC_COMPLETE_BY_COLOR, OBC_COMPLETE_NO, OBC_COMPLETE_YES } obc_completeness;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the fields are grouped by meaning */
typedef struct {
    const char *name;
    const char *theme_name; /* NULL for the map's own colours */
    double lat_deg;
    double lon_deg;
    double mpp; /* 0 for the default: the fit, or 2 */
    double zoom;
    obc_zoom_kind zoom_kind;
    obc_box box_udeg; /* that it is aimed at */
    double heading_deg;
    double anchor[2];
    double scale; /* of lines, text and markers */
    obc_aim aim;
    int32_t width_px;
    int32_t height_px;
    obc_color_depth color;
    obc_completeness completeness;
    obc_shape shape;
    int32_t supersample;
    uint32_t hidden_categories;
    uint32_t theme; /* its number, once the map is known */
    bool has_size;  /* it was given, and is not the default */
    bool hides_relief;
    bool cuts_labels;
    bool shows_credit;
    bool shows_legend;
    bool is_moving;           /* in the middle of a gesture, which only the GL engine minds */
    obc_chart_settings chart; /* but for the palette, which is the theme */
    bool has_chart_settings;
    bool has_safety_depth; /* or else it follows the safety contour */
    obc_ride ride;
} obc_frame_spec;

void obc_frame_spec_init(obc_frame_spec *spec);

static inline bool obc_frame_spec_is_fitted(const obc_frame_spec *spec)
{
    return spec->aim >= OBC_AIM_MAP;
}

static inline obc_chart_settings obc_frame_spec_chart(const obc_frame_spec *spec)
{
    obc_chart_settings settings = spec->chart;
    settings.palette =
        spec->theme < OBC_PALETTE_NIGHT ? (obc_palette)spec->theme : OBC_PALETTE_NIGHT;
    return settings;
}

/* A frame that has a box and a scale, but no size, gets that of the box. Returns false if that
 * would be too large. */
bool obc_frame_spec_size_to_box(obc_frame_spec *spec);

/* Of the frame that is drawn, which may be a multiple of the picture. */
obc_camera obc_frame_spec_camera(const obc_frame_spec *spec, const obc_scene *scene);
obc_render_mode obc_frame_spec_mode(const obc_frame_spec *spec);
obc_pixel_format obc_frame_spec_format(const obc_frame_spec *spec);

#endif
