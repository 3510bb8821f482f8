/* Turns areas into triangles, by the even-odd rule. */
#ifndef OBC_GPU_AREAS_H
#define OBC_GPU_AREAS_H

#include "gpu/mesh.h"

typedef struct obc_gl_tessellator obc_gl_tessellator;

obc_gl_tessellator *obc_gl_tessellator_new(void);
void obc_gl_tessellator_free(obc_gl_tessellator *tool);

/* The points are relative to the plan's centre. If the area cannot be triangulated, this adds
 * nothing and returns false. */
bool obc_gl_add_area(obc_gl_tessellator *tool, obc_gl_mesh *mesh, obc_path rings,
                     obc_gl_paint paint);

#endif
