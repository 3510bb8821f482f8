/* A scene as it is built: buffers in paint order, and the ranges that each draw with one pipeline.
 * Positions are microdegrees from the plan's centre, so that floats hold them exactly. */
#ifndef OBC_GPU_MESH_H
#define OBC_GPU_MESH_H

#include <glib.h>

#include "gpu/plan.h"
#include "host/os/vec.h"
#include "scene/paint_order.h"

/* The pass styles that a draw call has uniforms for. */
#define OBC_GL_BLOCK_PASS_STYLES 96

/* The same for all of a triangle's vertices, but for a stroke's corner. */
typedef struct {
    uint8_t rgb[3];
    uint8_t flags;      /* its obc_category, and above that obc_gl_stroke_flag bits */
    uint8_t rank[2];    /* in paint order, low byte first */
    uint8_t coarsest;   /* scale code */
    uint8_t pass_style; /* a stroke's, in its block; or a fill's obc_pattern */
} obc_gl_paint;

obc_gl_paint obc_gl_paint_of(obc_rgb565 color, uint32_t category);

typedef struct {
    float at[2];
    obc_gl_paint paint;
} obc_gl_fill_vertex;

typedef enum {
    OBC_GL_AT_END = 4,
    OBC_GL_ON_RIGHT = 8,
    OBC_GL_BUTT_START = 16,
    OBC_GL_BUTT_END = 32,
} obc_gl_stroke_flag;

#define OBC_GL_MITRE_UNIT 63

/* A segment is a quad, from which the fragment shader cuts the stroke with its ends and dashes. */
typedef struct {
    float start[2];
    float step[2];
    float along_udeg; /* of its start, on the whole line */
    float length_udeg;
    int8_t mitres[4]; /* where an offset of one moves the start and the end: east and north */
    obc_gl_paint paint;
} obc_gl_stroke_vertex;

typedef struct {
    float anchor[2];
    float offset_px[2]; /* with y down, before any turn */
    float texel[2];
    float tangent[2]; /* of a run that turns with the map, and shows while this points right */
    float px_per_texel;
    float halo_px;
    float least_aspect; /* of a camera that shows it */
    uint8_t halo_rgb[4];
    obc_gl_paint paint;
} obc_gl_sprite_vertex;

typedef enum {
    OBC_GL_FILLS,
    OBC_GL_PATTERNS,
    OBC_GL_STROKES,
    OBC_GL_ICONS,
    OBC_GL_SHIELDS,
    OBC_GL_HALOS,
    OBC_GL_GLYPHS,
} obc_gl_pipeline;

typedef struct {
    obc_gl_pipeline pipeline;
    uint32_t group; /* the block of pass styles, or the atlas's page */
    uint32_t first; /* an index for areas, and a vertex for quads */
    uint32_t count;
} obc_gl_range;

typedef VEC(obc_gl_range) obc_gl_range_list;

/* A stroke's width, offset and dashes follow the zoom, and so are looked up for each frame. */
typedef struct {
    uint16_t layer;
    obc_pass pass;
} obc_gl_pass_style;

/* What is still needed once the buffers have been uploaded. */
typedef struct {
    obc_gl_plan plan;
    obc_scene *styles; /* owned */
    obc_gl_range_list ranges;
    obc_gl_range front_to_back; /* the opaque fills once more, the topmost first */
    VEC(obc_gl_pass_style) pass_styles;
    obc_gl_stats stats;
} obc_gl_layout;

typedef struct {
    obc_gl_layout layout;
    VEC(obc_gl_fill_vertex) fills;
    VEC(uint32_t) indices;
    VEC(obc_gl_stroke_vertex) strokes;
    VEC(obc_gl_sprite_vertex) sprites;
} obc_gl_mesh;

/* A copy with styles of its own, in one allocation for g_free. */
obc_scene *obc_gl_copy_scene(const obc_scene *scene);

/* Leaves out an empty range. */
void obc_gl_add_range(obc_gl_layout *layout, obc_gl_range range);

void obc_gl_layout_clear(obc_gl_layout *layout);

/* NULL is fine. */
void obc_gl_mesh_free(obc_gl_mesh *mesh);

#endif
