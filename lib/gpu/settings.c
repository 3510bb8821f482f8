#include <glib.h>

#include "gpu/gpu.h"

/* An empty variable counts as absent. */
static bool read_number(const char *name, double low, double high, float *value,
                        obc_gl_message *error)
{
    const char *text = g_getenv(name);
    if (!text || !text[0])
        return true;
    char *end = NULL;
    const double number = g_ascii_strtod(text, &end);
    if (*end == '\0' && number >= low && number <= high) {
        *value = (float)number;
        return true;
    }
    g_snprintf(error->text, sizeof error->text, "%s must be a number from %g to %g, not \"%.40s\"",
               name, low, high, text);
    return false;
}

static bool is_switched_on(const char *name)
{
    const char *text = g_getenv(name);
    return text && text[0] && !g_str_equal(text, "0");
}

bool obc_gl_settings_init(obc_gl_settings *settings, obc_gl_message *error)
{
    *settings = (obc_gl_settings){
        .symbol_size = 1, .is_verbose = is_switched_on("OBC_GL_DEBUG"), .uses_depth = true};
    float factor = 0;
    if (!read_number("OBC_GL_SS", 1, OBC_GL_MAX_SUPERSAMPLE, &factor, error) ||
        !read_number("OBC_GL_SIZE", 0.5, 4, &settings->symbol_size, error) ||
        !read_number("OBC_GL_CALIB", 2, 30, &settings->px_per_mm, error) ||
        !read_number("OBC_GL_DECLUTTER", 0, 8, &settings->declutter_levels, error))
        return false;
    settings->supersample = is_switched_on("OBC_GL_NOSS") ? 1 : (uint32_t)factor;
    if ((float)(uint32_t)factor == factor)
        return true;
    g_strlcpy(error->text, "OBC_GL_SS must be a whole number", sizeof error->text);
    return false;
}
