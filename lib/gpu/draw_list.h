/* Turns a scene's ranges into draw calls. */
#ifndef OBC_GPU_DRAW_LIST_H
#define OBC_GPU_DRAW_LIST_H

#include "gpu/mesh.h"

typedef enum {
    OBC_GL_GROUND_BY_PAINTING, /* areas and lines in paint order */
    OBC_GL_GROUND_BY_DEPTH,    /* the opaque fills front to back, and then the rest */
    OBC_GL_LIST_SYMBOLS,
    OBC_GL_LIST_ICONS,
    OBC_GL_LIST_TEXT,
    OBC_GL_LIST_COUNT,
} obc_gl_list_kind;

/* If `merges` is set, neighbouring ranges that share a pipeline and a group become one call. */
void obc_gl_make_list(const obc_gl_layout *layout, obc_gl_list_kind kind, bool merges,
                      obc_gl_range_list *list);

#endif
