/* The GPU engine: it tessellates a view once, and then pans, zooms and turns it by uniforms.
 *
 * It draws in the host's OpenGL context, 2.1 or a later compatibility profile, which must be
 * current in every call, and leaves that context's state as it found it. Each map has a thread,
 * which ends when the map is freed, and there is no global state. This is the library obc-gl. */
#ifndef OBC_GL_H
#define OBC_GL_H

#include "obc/chart.h"
#include "obc/render.h"

OBC_BEGIN_C

#define OBC_GL_MAX_SUPERSAMPLE 4
#define OBC_GL_MESSAGE_BYTES 512

typedef struct {
    char text[OBC_GL_MESSAGE_BYTES];
} obc_gl_message;

typedef struct {
    /* This applies to a view that is not moving. 0 means 2, or 1 on a software renderer. */
    uint32_t supersample;
    float symbol_size; /* a factor for text and icons */
    /* Unless this is 0, the screen's density sizes text and icons instead of the pixel ratio. */
    float px_per_mm;
    float declutter_levels; /* hides what would be hidden at 2^this times the mpp */
    bool is_verbose;        /* reports each build, and the host's state at each pass */
    /* The engine may use the target's depth buffer, if it has one, and so destroy its contents. */
    bool uses_depth;
    /* This takes each line that is reported, on the host's thread. If it is NULL, stderr does. */
    void (*log)(void *context, const char *line);
    void *log_context;
} obc_gl_settings;

/* Sets the defaults, and applies the OBC_GL_* environment variables. Returns false if one of those
 * is wrong. */
bool obc_gl_settings_init(obc_gl_settings *settings, obc_gl_message *error);

/* An engine holds the shader programs and the atlas, which all its maps share. */
typedef struct obc_gl obc_gl;

/* Returns NULL on failure, with the reason in `error`. */
obc_gl *obc_gl_new(const obc_gl_settings *settings, obc_gl_message *error);

/* All the engine's maps must have been freed first. */
void obc_gl_free(obc_gl *engine);

/* Returns the supersampling of a view that is not moving. 1 means no antialiasing. */
uint32_t obc_gl_supersample(const obc_gl *engine);

typedef struct obc_gl_map obc_gl_map;

/* The map reads the scene's source from another thread, so nothing else may use that source until
 * the map is freed. Unless it is NULL, `redraw` is called on that thread whenever a new scene is
 * ready for obc_gl_map_update. */
obc_gl_map *obc_gl_map_new(obc_gl *engine, const obc_scene *scene, void (*redraw)(void *context),
                           void *context);

/* This also stops any build that is under way. */
void obc_gl_map_free(obc_gl_map *map);

/* Copies the styles and the background of another scene with the same layers, such as the same map
 * in another theme. A chart takes its palette from the view instead. */
void obc_gl_map_restyle(obc_gl_map *map, const obc_scene *styled);

/* Start from all zero, with the camera from obc_camera_init and OBC_USUAL_CHART_SETTINGS. */
typedef struct {
    obc_camera camera;
    bool is_moving; /* a gesture is under way */
    bool shows_labels;
    obc_chart_settings chart; /* only a chart minds these; a change builds a new scene */
} obc_gl_view;

/* Begins a frame. It takes over any scene that has been built, and asks for another if this view
 * needs one. Only the very first scene is built before it returns. It returns OBC_ERR_ARGUMENT for
 * a bad camera, and OBC_ERR_CAPACITY while the driver has no room for the scene; nothing is drawn
 * then. Damage to the map is counted in the stats. */
obc_status obc_gl_map_update(obc_gl_map *map, const obc_gl_view *view);

/* Returns when no build is pending or under way. */
void obc_gl_map_wait(obc_gl_map *map);

typedef enum {
    OBC_GL_BASE = 1, /* the background, areas, lines and icons */
    OBC_GL_TEXT = 2,
    OBC_GL_ALL = OBC_GL_BASE | OBC_GL_TEXT,
} obc_gl_pass;

/* Leave this all zero for a frame that fills the viewport. Boxes are in the frame's pixels, counted
 * from its top left, and their right and bottom are exclusive. */
typedef struct {
    obc_point corner_px; /* the part of the frame at the viewport's top left corner */
    /* Unless this is NULL, the base pass stays within these boxes, which must not overlap. */
    const obc_box *clip_px;
    uint32_t clip_count;
    /* Unless this is 0, the base pass draws only where the stencil buffer has this value, and
     * leaves that buffer as it is. */
    uint8_t stencil;
    /* This says that the stencil marks the map's share of the whole frame, and not only what needs
     * drawing again. Later text passes then leave out the labels that are anchored elsewhere. It
     * reads the stencil back, so set it only once a view has settled. */
    bool is_patch;
    bool may_omit_background; /* the host has painted one */
} obc_gl_target;

/* Draws the latest view into the current framebuffer and viewport, without scaling it. */
void obc_gl_map_draw(obc_gl_map *map, obc_gl_pass pass, const obc_gl_target *target);

typedef struct {
    /* These are totals since the map was made. */
    uint64_t builds_requested;
    uint64_t bytes_uploaded;
    uint64_t draw_calls;
    uint64_t triangles;
    int64_t draw_call_us; /* a software renderer does much of its work in these */
    /* These describe the scene that is being drawn. */
    uint32_t lod;
    uint32_t features;
    uint32_t points;
    uint32_t labels;
    obc_faults faults;
    int64_t build_us;
    bool lacks_ground; /* the view reaches beyond it; to avoid a gap, wait and update again */
} obc_gl_stats;

/* They are kept up to date for as long as the map lasts. */
const obc_gl_stats *obc_gl_map_stats(const obc_gl_map *map);

OBC_END_C

#endif
