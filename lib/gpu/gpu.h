/* The GPU engine: it tessellates a view once, and then pans, zooms and turns it by uniforms.
 *
 * It draws in the host's OpenGL context, 2.1 or a later compatibility profile, which must be
 * current in every call, and leaves that context's state as it found it. */
#ifndef OBC_GPU_GPU_H
#define OBC_GPU_GPU_H

#include "render/viewport.h"
#include "scene/scene.h"

#define OBC_GL_MAX_SUPERSAMPLE 4
#define OBC_GL_MESSAGE_BYTES 512

typedef struct {
    char text[OBC_GL_MESSAGE_BYTES];
} obc_gl_message;

typedef struct {
    uint32_t supersample;   /* of a settled view; 0 means 2, or 1 on a software renderer */
    float symbol_size;      /* a factor for text and icons */
    float px_per_mm;        /* of the screen; unless 0, it sizes them instead of the pixel ratio */
    float declutter_levels; /* hides what would be hidden so many zoom levels further out */
    bool logs;              /* scene builds and the host's state, to stderr */
    bool merges_draws;
    bool uses_depth; /* where the target has a depth buffer, whose contents are then lost */
} obc_gl_settings;

/* The defaults, with the OBC_GL_* environment variables applied. False if one is wrong. */
bool obc_gl_settings_init(obc_gl_settings *settings, obc_gl_message *error);

/* The programs and the atlases, which all its maps share. */
typedef struct obc_gl obc_gl;

/* NULL on failure. */
obc_gl *obc_gl_new(const obc_gl_settings *settings, obc_gl_message *error);

/* After all its maps. */
void obc_gl_free(obc_gl *engine);

/* What a settled view is drawn with; 1 for no antialiasing. */
uint32_t obc_gl_supersample(const obc_gl *engine);

typedef struct obc_gl_map obc_gl_map;

/* The scene's source is the map's alone until it is freed, and is used from another thread.
 * `redraw`, unless NULL, is called on that thread when a new scene waits for obc_gl_map_update. */
obc_gl_map *obc_gl_map_new(obc_gl *engine, const obc_scene *scene, void (*redraw)(void *context),
                           void *context);

/* Stops a build that is under way. */
void obc_gl_map_free(obc_gl_map *map);

/* Copies the styles and the background of another scene with the same layers, such as the same map
 * in another theme. */
void obc_gl_map_restyle(obc_gl_map *map, const obc_scene *styled);

typedef struct {
    obc_camera camera;
    bool is_moving; /* a gesture is under way */
    bool shows_labels;
} obc_gl_view;

/* Begins a frame: takes over a scene that has been built, and asks for another if this view needs
 * it. Only the first is built before it returns. OBC_ERR_ARGUMENT is for a bad camera, and
 * OBC_ERR_CAPACITY while the driver has no room for the scene, and nothing is drawn; damage is in
 * the stats. */
obc_status obc_gl_map_update(obc_gl_map *map, const obc_gl_view *view);

/* Returns when no build is pending or under way. */
void obc_gl_map_wait(obc_gl_map *map);

typedef enum {
    OBC_GL_BASE = 1, /* the background, areas, lines and icons */
    OBC_GL_TEXT = 2,
    OBC_GL_ALL = OBC_GL_BASE | OBC_GL_TEXT,
} obc_gl_pass;

/* All zero for a frame that fills the viewport. Boxes are in the frame's pixels, from its top left,
 * with right and bottom just outside. */
typedef struct {
    obc_point corner_px; /* the part of the frame at the viewport's top left corner */
    const obc_box
        *clip_px; /* unless NULL, the base pass stays within these, which must not overlap */
    uint32_t clip_count;
} obc_gl_target;

/* Draws the latest view into the current framebuffer and viewport, a pixel for a pixel. */
void obc_gl_map_draw(obc_gl_map *map, obc_gl_pass pass, const obc_gl_target *target);

typedef struct {
    /* These only rise. */
    uint64_t builds_requested;
    uint64_t bytes_uploaded;
    uint64_t draw_calls;
    uint64_t triangles;
    int64_t draw_call_us; /* in which a software renderer does much of its work */
    /* Of the scene that is being drawn. */
    uint32_t lod;
    uint32_t features;
    uint32_t points;
    uint32_t labels;
    obc_faults faults;
    double build_us;
} obc_gl_stats;

const obc_gl_stats *obc_gl_map_stats(const obc_gl_map *map);

#endif
