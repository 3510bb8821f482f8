/* A plan says what a scene is built for, and so tells when a view needs another. Zoom is -log2 of
 * the metres per pixel, which in Mercator are those at the equator. */
#ifndef OBC_GPU_PLAN_H
#define OBC_GPU_PLAN_H

#include "gpu/gpu.h"
#include "scene/portrayal.h"

#define OBC_GL_COVERAGE 1.25
#define OBC_GL_ZOOM_BAND 0.3
#define OBC_GL_GESTURE_BAND 1.0
#define OBC_GL_ZOOM_OUT_LEAD 0.15

/* Two scenes of the same place differ only if one of these does. */
typedef struct {
    uint32_t lod;
    uint32_t label_lod;
    /* This counts the layers that show their second colour, since that changes the paint order. */
    uint32_t second_colors;
    uint32_t styles_version;
    int32_t width_px;
    int32_t height_px;
    float pixel_ratio;
    float symbol_ratio;
    bool is_chart;
    obc_chart_settings chart;
} obc_gl_detail;

/* This is what the engine derives from a view. */
typedef struct {
    obc_viewport viewport;
    obc_scale scale;
    double zoom;
    float label_mpp;            /* the scale by which labels are chosen */
    int32_t feature_scale_code; /* what ends at a finer scale code is hidden */
    obc_gl_detail detail;
} obc_gl_view_state;

obc_status obc_gl_view_state_init(obc_gl_view_state *state, const obc_camera *camera,
                                  const obc_scene *scene, const obc_gl_settings *settings);

/* A plan covers a disc, so that turning the view never leaves it. */
typedef struct {
    obc_gl_view_state state; /* the view that asked for it */
    obc_point centre_udeg;
    double centre_north_udeg; /* its latitude or, in Mercator, its northing */
    double aspect;
    double radius_udeg; /* in microdegrees of latitude */
    double zoom;
} obc_gl_plan;

/* `before` is the plan that this one replaces, or NULL. */
obc_gl_plan obc_gl_plan_for(const obc_gl_view_state *state, const obc_gl_plan *before);

/* Tells whether all of the view lies within the margin of the plan's disc. */
bool obc_gl_plan_covers(const obc_gl_plan *plan, const obc_gl_view_state *state,
                        double margin_udeg);

/* Returns the reason why the plan no longer serves the view, or NULL if it still does. */
const char *obc_gl_plan_fault(const obc_gl_plan *plan, const obc_gl_view_state *state,
                              bool is_moving);

/* A mesh's positions are microdegrees from the plan's centre, with Mercator's northing in place of
 * the latitude if that is the projection. These go there from the ground, and back. */
obc_point obc_gl_plan_place(const obc_gl_plan *plan, obc_point ground_udeg);
obc_point obc_gl_plan_ground(const obc_gl_plan *plan, obc_point place_udeg);

/* Tells whether any part of the box comes within the margin of the plan's disc. */
bool obc_gl_plan_reaches(const obc_gl_plan *plan, obc_box box_udeg, double margin_udeg);

#endif
