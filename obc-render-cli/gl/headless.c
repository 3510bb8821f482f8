#include "gl/headless.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

#include "gpu/gl_state.h"

enum { MOST_DEVICES = 16, MOST_SIDE_PX = 2048 };

struct headless {
    EGLDisplay display;
    EGLContext context;
    GLuint framebuffer;
    GLuint buffers[2];
    int32_t width_px;
    int32_t height_px;
};

static bool try_display(headless *own, EGLenum platform, void *device)
{
    const PFNEGLGETPLATFORMDISPLAYEXTPROC get_display =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
    own->display = get_display ? get_display(platform, device, NULL) : EGL_NO_DISPLAY;
    if (own->display == EGL_NO_DISPLAY || !eglInitialize(own->display, NULL, NULL))
        return false;
    static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;
    own->context = EGL_NO_CONTEXT;
    if (eglBindAPI(EGL_OPENGL_API) && eglChooseConfig(own->display, wanted, &config, 1, &count) &&
        count > 0)
        own->context = eglCreateContext(own->display, config, EGL_NO_CONTEXT, NULL);
    if (own->context != EGL_NO_CONTEXT &&
        eglMakeCurrent(own->display, EGL_NO_SURFACE, EGL_NO_SURFACE, own->context))
        return true;
    eglTerminate(own->display);
    return false;
}

/* The GPUs are tried first, because Mesa would otherwise choose its software renderer, even when
 * there is another maker's GPU. */
static bool try_hardware(headless *own)
{
    const PFNEGLQUERYDEVICESEXTPROC list =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!list || !describe || !list(MOST_DEVICES, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = describe(devices[i], EGL_EXTENSIONS);
        if (!(extensions && strstr(extensions, "EGL_MESA_device_software")) &&
            try_display(own, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return false;
}

headless *headless_new(GError **error)
{
    g_autofree headless *own = g_new0(headless, 1);
    if (!try_hardware(own) &&
        !try_display(own, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY)) {
        obc_fail(error, "there is no usable OpenGL; install a GPU's driver, or libegl-mesa0 and "
                        "libgl1-mesa-dri");
        return NULL;
    }
    if (!obc_gl_driver_find().has_framebuffers) {
        obc_fail(
            error,
            "this OpenGL driver has no framebuffer objects, so it cannot draw without a display");
        headless_free(g_steal_pointer(&own));
        return NULL;
    }
    glGenFramebuffers(1, &own->framebuffer);
    glGenRenderbuffers(2, own->buffers);
    return g_steal_pointer(&own);
}

void headless_free(headless *display)
{
    eglMakeCurrent(display->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display->display, display->context);
    eglTerminate(display->display);
    eglReleaseThread();
    g_free(display);
}

int32_t headless_most_side_px(void)
{
    GLint limits[3] = {0};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, limits);
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, limits + 2);
    return MIN(MIN(limits[0], limits[1]), MIN(limits[2], MOST_SIDE_PX));
}

bool headless_use(headless *display, int32_t width_px, int32_t height_px, GError **error)
{
    static const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT24};
    static const GLenum places[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    glBindFramebuffer(GL_FRAMEBUFFER, display->framebuffer);
    glViewport(0, 0, width_px, height_px);
    if (width_px <= display->width_px && height_px <= display->height_px)
        return true;
    display->width_px = MAX(display->width_px, width_px);
    display->height_px = MAX(display->height_px, height_px);
    for (size_t i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, display->buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, formats[i], display->width_px, display->height_px);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, places[i], GL_RENDERBUFFER, display->buffers[i]);
    }
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           obc_fail(error, "the OpenGL driver has no room for a frame of %dx%d", width_px,
                    height_px);
}

void headless_read(obc_image *image, int32_t left_px, int32_t top_px)
{
    GLint viewport[4] = {0};
    glGetIntegerv(GL_VIEWPORT, viewport);
    const size_t width = (size_t)viewport[2];
    g_autofree uint8_t *rgba = g_malloc_n(width * (size_t)viewport[3], 4);
    glReadPixels(viewport[0], viewport[1], viewport[2], viewport[3], GL_RGBA, GL_UNSIGNED_BYTE,
                 rgba);
    for (int32_t row = 0; row < viewport[3]; row++) {
        const uint8_t *from = rgba + (size_t)(viewport[3] - 1 - row) * width * 4;
        uint8_t *to = obc_image_row(image, (uint32_t)(top_px + row)) + (size_t)left_px * 3;
        for (size_t x = 0; x < width; x++)
            memcpy(to + 3 * x, from + 4 * x, 3);
    }
}
