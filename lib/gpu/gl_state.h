/* Borrows the host's OpenGL context, and gives it back as it was. */
#ifndef OBC_GPU_GL_STATE_H
#define OBC_GPU_GL_STATE_H

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>
#include <stdbool.h>
#include <stdint.h>

/* The engine may use this many attribute arrays, counted from 0. Every OpenGL has at least that
 * many. */
#define OBC_GL_ATTRIBUTES 8
#define OBC_GL_TEXTURE_UNITS 2

typedef struct {
    int32_t version; /* 21 for 2.1; 0 if no context is current */
    bool has_framebuffers;
    bool is_software;
    int32_t clip_planes;
    int32_t attributes;
} obc_gl_driver;

obc_gl_driver obc_gl_driver_find(void);

/* This holds the host's state that the attribute stacks do not save, or that the engine needs to
 * read. */
typedef struct {
    GLint program;
    GLint draw_framebuffer;
    GLint read_framebuffer;
    GLint renderbuffer;
    GLint vertex_array;
    GLint unpack_buffer;
    GLint pack_buffer;
    GLint samplers[OBC_GL_TEXTURE_UNITS];
    GLint clip_origin;
    GLint clip_depth_mode;
    uint32_t late_switches; /* a bit for each that was on */
    GLint viewport[4];
    GLint depth_bits;
} obc_gl_host;

/* Saves the host's state, and sets a plain one with texture unit 0 active. */
void obc_gl_enter(const obc_gl_driver *driver, obc_gl_host *host);
void obc_gl_leave(const obc_gl_driver *driver, const obc_gl_host *host);

#endif
