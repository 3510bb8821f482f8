/* Turns lines and outlines into a quad for each segment. Points are relative to the plan's
 * centre. */
#ifndef OBC_GPU_STROKES_H
#define OBC_GPU_STROKES_H

#include "gpu/mesh.h"

typedef struct {
    obc_gl_paint paint;
    bool has_butt_ends;
    bool is_dashed;
    bool is_offset;
    double reach_udeg; /* from the centre; what is further is left out */
} obc_gl_pen;

void obc_gl_add_line(obc_gl_mesh *mesh, const obc_gl_pen *pen, obc_path line, uint32_t along_udeg);

/* Edges that the builder made by cutting the area get no outline. */
void obc_gl_add_outline(obc_gl_mesh *mesh, const obc_gl_pen *pen, obc_path rings);

#endif
