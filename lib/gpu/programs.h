/* The GLSL programs, from shaders/, and where their inputs go. */
#ifndef OBC_GPU_PROGRAMS_H
#define OBC_GPU_PROGRAMS_H

#include "gpu/gl_state.h"
#include "gpu/gpu.h"

typedef enum {
    OBC_GL_FILL_PROGRAM,
    OBC_GL_PATTERN_PROGRAM,
    OBC_GL_RELIEF_PROGRAM,
    OBC_GL_STROKE_PROGRAM,
    OBC_GL_SPRITE_PROGRAM,
    OBC_GL_SHRINK_PROGRAM,
    OBC_GL_PROGRAM_COUNT,
} obc_gl_program_id;

typedef enum {
    OBC_GL_A_PLACE,
    OBC_GL_A_COLOR,
    OBC_GL_A_GATE,
    OBC_GL_A_FIRST,
    OBC_GL_A_SECOND,
    OBC_GL_A_THIRD,
    OBC_GL_A_COUNT,
} obc_gl_attribute;

typedef enum {
    OBC_GL_U_GROUND,
    OBC_GL_U_TURN,
    OBC_GL_U_ORIGIN,
    OBC_GL_U_SIZE,
    OBC_GL_U_SCALE_CODE,
    OBC_GL_U_SHOWN,
    OBC_GL_U_TO_BITS,
    OBC_GL_U_PASS_STYLES,
    OBC_GL_U_PX_PER_UDEG,
    OBC_GL_U_PART,
    OBC_GL_U_TO_TEXELS,
    OBC_GL_U_PATCH,
    OBC_GL_U_PATCH_SCALE,
    OBC_GL_U_COUNT,
} obc_gl_uniform;

typedef struct {
    GLuint name;
    /* A uniform that the program lacks is -1, which OpenGL ignores. */
    GLint uniforms[OBC_GL_U_COUNT];
} obc_gl_program;

/* The caller must delete the program even if this fails. */
bool obc_gl_program_make(obc_gl_program *program, obc_gl_program_id id, obc_gl_message *error);

#endif
