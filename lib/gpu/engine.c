#include "gpu/engine.h"

#include <stdio.h>

/* The supersampling target has a largest size, and a larger frame is smoothed in tiles. */
enum { MOST_TARGET_PX = 4096, TARGET_STEP_PX = 256 };

void obc_gl_log(const obc_gl *engine, const char *format, ...)
{
    if (!engine->settings.is_verbose)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (engine->settings.log)
        engine->settings.log(engine->settings.log_context, line);
    else
        fprintf(stderr, "obc-gl: %s\n", line);
}

GLuint obc_gl_new_texture(GLint filter, GLenum format, int32_t width_px, int32_t height_px,
                          const uint8_t *texels)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, format == GL_RGBA ? GL_RGBA8 : GL_ALPHA8, width_px, height_px, 0,
                 format, GL_UNSIGNED_BYTE, texels);
    return texture;
}

static GLuint upload_patterns(void)
{
    uint8_t texels[OBC_PATTERN_COUNT * OBC_PATTERN_PX][OBC_PATTERN_PX];
    for (size_t row = 0; row < G_N_ELEMENTS(texels); row++) {
        for (size_t x = 0; x < OBC_PATTERN_PX; x++)
            texels[row][x] =
                obc_pattern_rows((obc_pattern)(row / OBC_PATTERN_PX))[row % OBC_PATTERN_PX] >> x & 1
                    ? UINT8_MAX
                    : 0;
    }
    return obc_gl_new_texture(GL_NEAREST, GL_ALPHA, OBC_PATTERN_PX, G_N_ELEMENTS(texels),
                              texels[0]);
}

static bool is_usable(const obc_gl_driver *driver, obc_gl_message *error)
{
    GLint profile = 0;
    if (driver->version >= 32)
        glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    if (driver->version >= 21 && !(profile & GL_CONTEXT_CORE_PROFILE_BIT))
        return true;
    const char *version = (const char *)glGetString(GL_VERSION);
    g_snprintf(error->text, sizeof error->text,
               "OpenGL 2.1 or a later compatibility profile is needed, not %s",
               version ? version : "a thread without a context");
    return false;
}

static void settle_supersampling(obc_gl *engine)
{
    GLint limits[4] = {0};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, limits);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, limits + 2);
    if (engine->driver.has_framebuffers)
        glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, limits + 3);
    engine->most_side_px = MOST_TARGET_PX;
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        engine->most_side_px = MIN(engine->most_side_px, limits[i]);
    uint32_t *factor = &engine->settings.supersample;
    if (*factor == 0)
        *factor = engine->driver.is_software ? 1 : 2;
    *factor = engine->most_side_px < TARGET_STEP_PX ? 1 : MIN(*factor, OBC_GL_MAX_SUPERSAMPLE);
}

obc_gl *obc_gl_new(const obc_gl_settings *settings, obc_gl_message *error)
{
    const obc_gl_driver driver = obc_gl_driver_find();
    if (!is_usable(&driver, error))
        return NULL;
    obc_gl *engine = g_new0(obc_gl, 1);
    *engine = (obc_gl){
        .settings = *settings, .driver = driver, .merges_draws = true, .atlas = obc_gl_atlas_new()};
    settle_supersampling(engine);
    obc_gl_log(engine, "%s, OpenGL %s, supersampling %u", (const char *)glGetString(GL_RENDERER),
               (const char *)glGetString(GL_VERSION), engine->settings.supersample);

    obc_gl_host host;
    obc_gl_enter(&driver, &host);
    bool is_ready = true;
    for (obc_gl_program_id id = 0; is_ready && id < OBC_GL_PROGRAM_COUNT; id++)
        is_ready = obc_gl_program_make(&engine->programs[id], id, error);
    engine->patterns = upload_patterns();
    obc_gl_leave(&driver, &host);
    if (!is_ready)
        g_clear_pointer(&engine, obc_gl_free);
    return engine;
}

static void delete_target(obc_gl *engine)
{
    if (engine->side_px == 0)
        return;
    glDeleteFramebuffers(1, &engine->framebuffer);
    glDeleteRenderbuffers(1, &engine->depth_buffer);
    glDeleteTextures(1, &engine->color_texture);
    engine->side_px = 0;
}

void obc_gl_free(obc_gl *engine)
{
    for (size_t i = 0; i < OBC_GL_PROGRAM_COUNT; i++)
        glDeleteProgram(engine->programs[i].name);
    glDeleteTextures((GLsizei)engine->pages.count, engine->pages.items);
    glDeleteTextures(1, &engine->patterns);
    delete_target(engine);
    vec_free(&engine->pages);
    obc_gl_atlas_free(engine->atlas);
    g_free(engine);
}

uint32_t obc_gl_supersample(const obc_gl *engine)
{
    return engine->settings.supersample;
}

typedef struct {
    obc_gl *engine;
    uint64_t bytes;
} upload;

static void upload_cell(void *context, obc_gl_cell cell, const uint8_t *texels,
                        obc_gl_texel_size texel_size)
{
    upload *work = context;
    while (work->engine->pages.count <= cell.page) {
        g_autofree uint8_t *clear = g_malloc0_n((size_t)OBC_GL_PAGE_PX * OBC_GL_PAGE_PX, 4);
        vec_push(&work->engine->pages,
                 obc_gl_new_texture(GL_LINEAR, GL_RGBA, OBC_GL_PAGE_PX, OBC_GL_PAGE_PX, clear));
    }
    const obc_point size = {cell.box.max.x - cell.box.min.x, cell.box.max.y - cell.box.min.y};
    glBindTexture(GL_TEXTURE_2D, work->engine->pages.items[cell.page]);
    glTexSubImage2D(GL_TEXTURE_2D, 0, cell.corner.x, cell.corner.y, size.x, size.y,
                    texel_size == OBC_GL_RGBA_BYTES ? GL_RGBA : GL_ALPHA, GL_UNSIGNED_BYTE, texels);
    work->bytes += (uint64_t)size.x * (uint64_t)size.y * texel_size;
}

uint64_t obc_gl_upload_atlas(obc_gl *engine)
{
    upload work = {engine, 0};
    obc_gl_atlas_drain(engine->atlas, upload_cell, &work);
    return work.bytes;
}

bool obc_gl_bind_target(obc_gl *engine, int32_t wanted_px)
{
    const int32_t side_px =
        MIN((wanted_px / TARGET_STEP_PX + 1) * TARGET_STEP_PX, engine->most_side_px);
    if (side_px <= engine->side_px) {
        glBindFramebuffer(GL_FRAMEBUFFER, engine->framebuffer);
        return true;
    }
    delete_target(engine);
    engine->side_px = side_px;
    engine->color_texture = obc_gl_new_texture(GL_NEAREST, GL_RGBA, side_px, side_px, NULL);
    glGenRenderbuffers(1, &engine->depth_buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, engine->depth_buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, side_px, side_px);
    glGenFramebuffers(1, &engine->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, engine->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           engine->color_texture, 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                              engine->depth_buffer);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    delete_target(engine);
    engine->settings.supersample = 1;
    return false;
}

static void draw_square(void)
{
    static const GLfloat corners[] = {-1, -1, 1, -1, 1, 1, -1, 1};
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glVertexAttribPointer(OBC_GL_A_PLACE, 2, GL_FLOAT, GL_FALSE, 0, corners);
    glEnableVertexAttribArray(OBC_GL_A_PLACE);
    glDrawArrays(GL_QUADS, 0, 4);
    glDisableVertexAttribArray(OBC_GL_A_PLACE);
}

void obc_gl_cover(const obc_gl *engine, const uint8_t rgb[3])
{
    const obc_gl_program *program = &engine->programs[OBC_GL_FILL_PROGRAM];
    glUseProgram(program->name);
    glUniformMatrix2fv(program->uniforms[OBC_GL_U_GROUND], 1, GL_FALSE, (GLfloat[]){1, 0, 0, 1});
    glUniform2f(program->uniforms[OBC_GL_U_ORIGIN], 1, 1);
    glUniform2f(program->uniforms[OBC_GL_U_SIZE], 2, 2);
    glUniform1f(program->uniforms[OBC_GL_U_SCALE_CODE], 0);
    glUniform4f(program->uniforms[OBC_GL_U_SHOWN], 1, 1, 1, 1);
    glVertexAttrib4f(OBC_GL_A_COLOR, rgb[0], rgb[1], rgb[2], 0);
    glVertexAttrib4f(OBC_GL_A_GATE, 0, 0, 0, 0);
    draw_square();
}

void obc_gl_shrink_target(const obc_gl *engine, obc_point corner_px)
{
    const obc_gl_program *program = &engine->programs[OBC_GL_SHRINK_PROGRAM];
    glUseProgram(program->name);
    glUniform4f(program->uniforms[OBC_GL_U_TO_TEXELS], (float)corner_px.x, (float)corner_px.y,
                (float)engine->settings.supersample, (float)engine->side_px);
    glBindTexture(GL_TEXTURE_2D, engine->color_texture);
    draw_square();
}
