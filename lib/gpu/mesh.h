/* A mesh is a scene as it is built: buffers in paint order, and the ranges of them that each draw
 * with one pipeline. Positions are those of obc_gl_plan_place, which are small enough for
 * floats to hold exactly. */
#ifndef OBC_GPU_MESH_H
#define OBC_GPU_MESH_H

#include <glib.h>

#include "gpu/plan.h"
#include "host/os/vec.h"
#include "scene/paint_order.h"

/* One draw call has uniforms for this many pass styles, which are called a block. */
#define OBC_GL_BLOCK_PASS_STYLES 96

/* All the vertices of a triangle have the same paint, except for the flags that say which corner of
 * a stroke a vertex is. */
typedef struct {
    uint8_t rgb[3];
    uint8_t flags;      /* its obc_category, and above that obc_gl_stroke_flag bits */
    uint8_t rank[2];    /* in paint order, low byte first */
    uint8_t coarsest;   /* the coarsest scale code at which it shows */
    uint8_t pass_style; /* a stroke's index in its block, or a fill's obc_pattern */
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
    float along_udeg; /* how far along the whole line it starts */
    float length_udeg;
    /* An offset of one moves the segment's start and its end by these vectors, each east and
     * north. */
    int8_t mitres[4];
    obc_gl_paint paint;
} obc_gl_stroke_vertex;

typedef struct {
    float anchor[2];
    float offset_px[2]; /* with y down, before any turn */
    float texel[2];
    /* Text that turns with the map runs in this direction, and shows only while that points
     * right. */
    float tangent[2];
    float px_per_texel;
    float halo_px;
    float least_aspect; /* a camera with a smaller aspect hides it */
    uint8_t halo_rgb[3];
    bool turns_with_map; /* for a symbol, which has no tangent */
    obc_gl_paint paint;
} obc_gl_sprite_vertex;

typedef enum {
    OBC_GL_FILLS,
    OBC_GL_PATTERNS,
    OBC_GL_RELIEF,
    OBC_GL_STROKES,
    OBC_GL_SYMBOLS, /* a chart's, which show even without labels */
    OBC_GL_ICONS,
    OBC_GL_SHIELDS,
    OBC_GL_HALOS,
    OBC_GL_GLYPHS,
} obc_gl_pipeline;

/* The groups of the relief, which need different blending. */
typedef enum { OBC_GL_SHADOW, OBC_GL_LIGHT } obc_gl_relief_part;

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

/* The box round a few neighbours in a buffer, and how far their pictures reach beyond it. */
typedef struct {
    float min[2];
    float max[2];
    float reach_px;
} obc_gl_batch;

typedef VEC(obc_gl_batch) obc_gl_batch_list;

/* This is the part of a mesh that is still needed once its buffers have been uploaded. */
typedef struct {
    obc_gl_plan plan;
    double margin_udeg; /* the ground reaches this far beyond the plan's disc */
    obc_scene *styles;  /* owned */
    obc_gl_range_list ranges;
    obc_gl_range front_to_back; /* the opaque fills once more, the topmost first */
    VEC(obc_gl_pass_style) pass_styles;
    obc_gl_batch_list area_batches;
    obc_gl_batch_list stroke_batches;
    obc_gl_batch_list sprite_batches;
    obc_point relief_size; /* in texels */
    float to_relief[4];    /* the scale and the offset from a position to that texture */
    obc_gl_stats stats;
} obc_gl_layout;

typedef struct {
    obc_gl_layout layout;
    VEC(obc_gl_fill_vertex) fills;
    VEC(uint32_t) indices;
    VEC(obc_gl_stroke_vertex) strokes;
    VEC(obc_gl_sprite_vertex) sprites;
    VEC(uint8_t) relief; /* each shade plus OBC_FULL_SHADE, with rows from south to north */
} obc_gl_mesh;

/* Returns a copy that has its own styles. It is one allocation, for g_free. */
obc_scene *obc_gl_copy_scene(const obc_scene *scene);

/* Adds the range, unless it is empty. */
void obc_gl_add_range(obc_gl_layout *layout, obc_gl_range range);

void obc_gl_layout_clear(obc_gl_layout *layout);

/* The mesh may be NULL. */
void obc_gl_mesh_free(obc_gl_mesh *mesh);

#endif
