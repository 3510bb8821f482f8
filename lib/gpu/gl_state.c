#include "gpu/gl_state.h"

#include <glib.h>
#include <string.h>

#define CHANGED_STATE                                                                              \
    (GL_COLOR_BUFFER_BIT | GL_CURRENT_BIT | GL_DEPTH_BUFFER_BIT | GL_ENABLE_BIT |                  \
     GL_MULTISAMPLE_BIT | GL_PIXEL_MODE_BIT | GL_POLYGON_BIT | GL_SCISSOR_BIT |                    \
     GL_STENCIL_BUFFER_BIT | GL_TEXTURE_BIT | GL_TRANSFORM_BIT | GL_VIEWPORT_BIT)

/* These switches are newer than OpenGL's attribute stacks, so they are saved one by one. */
static const struct {
    GLenum name;
    int32_t version;
} LATE_SWITCHES[] = {{GL_FRAMEBUFFER_SRGB, 30},
                     {GL_RASTERIZER_DISCARD, 30},
                     {GL_PRIMITIVE_RESTART, 31},
                     {GL_DEPTH_CLAMP, 32}};

obc_gl_driver obc_gl_driver_find(void)
{
    obc_gl_driver driver = {0};
    const char *version = (const char *)glGetString(GL_VERSION);
    if (!version || !g_ascii_isdigit(version[0]))
        return driver;
    driver.version = (int32_t)(g_ascii_strtod(version, NULL) * 10 + 0.5);
    const char *extensions = driver.version < 30 ? (const char *)glGetString(GL_EXTENSIONS) : NULL;
    driver.has_framebuffers =
        driver.version >= 30 || (extensions && strstr(extensions, "GL_ARB_framebuffer_object"));
    driver.is_software =
        g_regex_match_simple("llvmpipe|softpipe|swrast|swiftshader|software",
                             (const char *)glGetString(GL_RENDERER), G_REGEX_CASELESS, 0);
    glGetIntegerv(GL_MAX_CLIP_PLANES, &driver.clip_planes);
    glGetIntegerv(GL_MAX_VERTEX_ATTRIBS, &driver.attributes);
    return driver;
}

static void set_plain_drawing(const obc_gl_driver *driver)
{
    static const GLenum switches[] = {
        GL_ALPHA_TEST,     GL_BLEND,           GL_COLOR_LOGIC_OP, GL_CULL_FACE,
        GL_DEPTH_TEST,     GL_DITHER,          GL_MULTISAMPLE,    GL_POLYGON_OFFSET_FILL,
        GL_POLYGON_SMOOTH, GL_POLYGON_STIPPLE, GL_SCISSOR_TEST,   GL_STENCIL_TEST};
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
        glDisable(switches[i]);
    for (int32_t i = 0; i < driver->clip_planes; i++)
        glDisable(GL_CLIP_PLANE0 + (GLenum)i);

    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthFunc(GL_LESS);
    glDepthRange(0, 1);
    glClearDepth(1);
}

/* Any vertex array that the host left enabled is disabled, because OpenGL would read as many
 * vertices from it as from ours, and so run past its end. */
static void set_plain_sources(const obc_gl_driver *driver)
{
    static const GLenum arrays[] = {GL_VERTEX_ARRAY, GL_NORMAL_ARRAY, GL_COLOR_ARRAY,
                                    GL_TEXTURE_COORD_ARRAY};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        glDisableClientState(arrays[i]);
    for (GLuint i = 0; i < (GLuint)driver->attributes; i++) {
        glDisableVertexAttribArray(i);
        if (driver->version >= 33 && i < OBC_GL_ATTRIBUTES)
            glVertexAttribDivisor(i, 0);
    }
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    static const GLenum skips[] = {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
                                   GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_ROWS,   GL_PACK_SKIP_PIXELS};
    for (size_t i = 0; i < G_N_ELEMENTS(skips); i++)
        glPixelStorei(skips[i], 0);
    static const GLenum scales[] = {GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE, GL_ALPHA_SCALE};
    static const GLenum biases[] = {GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS};
    for (size_t i = 0; i < G_N_ELEMENTS(scales); i++) {
        glPixelTransferf(scales[i], 1);
        glPixelTransferf(biases[i], 0);
    }
    glPixelTransferi(GL_MAP_COLOR, GL_FALSE);
}

void obc_gl_enter(const obc_gl_driver *driver, obc_gl_host *host)
{
    *host = (obc_gl_host){0};
    glGetIntegerv(GL_CURRENT_PROGRAM, &host->program);
    glGetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &host->unpack_buffer);
    glGetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &host->pack_buffer);
    glGetIntegerv(GL_VIEWPORT, host->viewport);
    glGetIntegerv(GL_DEPTH_BITS, &host->depth_bits);
    if (driver->has_framebuffers) {
        glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &host->draw_framebuffer);
        glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &host->read_framebuffer);
        glGetIntegerv(GL_RENDERBUFFER_BINDING, &host->renderbuffer);
    }
    if (driver->version >= 30) {
        glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &host->vertex_array);
        glBindVertexArray(0);
    }
    glPushAttrib(CHANGED_STATE);
    glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS);
    for (GLuint unit = OBC_GL_TEXTURE_UNITS; unit-- > 0;) {
        glActiveTexture(GL_TEXTURE0 + unit);
        if (driver->version >= 33) {
            glGetIntegerv(GL_SAMPLER_BINDING, &host->samplers[unit]);
            glBindSampler(unit, 0);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(LATE_SWITCHES); i++) {
        if (driver->version >= LATE_SWITCHES[i].version && glIsEnabled(LATE_SWITCHES[i].name)) {
            host->late_switches |= 1U << i;
            glDisable(LATE_SWITCHES[i].name);
        }
    }
    if (driver->version >= 45) {
        glGetIntegerv(GL_CLIP_ORIGIN, &host->clip_origin);
        glGetIntegerv(GL_CLIP_DEPTH_MODE, &host->clip_depth_mode);
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    }
    set_plain_drawing(driver);
    set_plain_sources(driver);
}

void obc_gl_leave(const obc_gl_driver *driver, const obc_gl_host *host)
{
    if (driver->has_framebuffers) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)host->draw_framebuffer);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)host->read_framebuffer);
        glBindRenderbuffer(GL_RENDERBUFFER, (GLuint)host->renderbuffer);
    }
    glUseProgram((GLuint)host->program);
    glPopClientAttrib();
    glPopAttrib();
    for (size_t i = 0; i < G_N_ELEMENTS(LATE_SWITCHES); i++) {
        if (host->late_switches >> i & 1U)
            glEnable(LATE_SWITCHES[i].name);
    }
    if (driver->version >= 45)
        glClipControl((GLenum)host->clip_origin, (GLenum)host->clip_depth_mode);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)host->unpack_buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)host->pack_buffer);
    for (GLuint unit = 0; driver->version >= 33 && unit < OBC_GL_TEXTURE_UNITS; unit++)
        glBindSampler(unit, (GLuint)host->samplers[unit]);
    if (driver->version >= 30)
        glBindVertexArray((GLuint)host->vertex_array);
}
