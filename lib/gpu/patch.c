#include "gpu/patch.h"

/* Only every so many pixels are kept, each way. */
enum { STEP_PX = 4 };

void obc_gl_patch_clear(obc_gl_patch *patch)
{
    glDeleteTextures(1, &patch->texture);
    patch->texture = 0;
}

static obc_point texels_of(const obc_viewport *viewport)
{
    return (obc_point){(viewport->camera.width_px + STEP_PX - 1) / STEP_PX,
                       (viewport->camera.height_px + STEP_PX - 1) / STEP_PX};
}

void obc_gl_patch_read(obc_gl_patch *patch, const obc_viewport *viewport, obc_point corner_px,
                       uint8_t stencil)
{
    const obc_point frame = {viewport->camera.width_px, viewport->camera.height_px};
    const obc_point size = texels_of(viewport);
    g_autofree uint8_t *values = g_malloc0_n((size_t)frame.x, (size_t)frame.y);
    g_autofree uint8_t *hidden = g_malloc_n((size_t)size.x, (size_t)size.y);
    glReadPixels(corner_px.x, corner_px.y, frame.x, frame.y, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE,
                 values);
    bool hides_any = false;
    for (int32_t i = 0; i < size.x * size.y; i++) {
        const int32_t x = MIN(i % size.x * STEP_PX + STEP_PX / 2, frame.x - 1);
        const int32_t y = MIN(i / size.x * STEP_PX + STEP_PX / 2, frame.y - 1);
        hidden[i] = values[(frame.y - 1 - y) * frame.x + x] == stencil ? 0 : UINT8_MAX;
        hides_any |= hidden[i] != 0;
    }
    obc_gl_patch_clear(patch);
    patch->viewport = *viewport;
    if (hides_any)
        patch->texture = obc_gl_new_texture(GL_NEAREST, GL_ALPHA, size.x, size.y, hidden);
}

/* The view may have moved since the patch was read. Two points give the turn, scale and shift. */
void obc_gl_patch_use(const obc_gl_patch *patch, const obc_gl_program *program,
                      const obc_viewport *viewport, obc_point corner_px)
{
    const GLint *at = program->uniforms;
    glUniform2f(at[OBC_GL_U_PATCH_SCALE], 0, 0);
    if (!patch || patch->texture == 0)
        return;
    const int32_t across_px = viewport->camera.width_px;
    obc_point then[2];
    for (int32_t i = 0; i < 2; i++)
        then[i] = obc_viewport_to_screen(
            &patch->viewport,
            obc_viewport_to_ground(viewport, (obc_point){(corner_px.x + i * across_px) * OBC_SUBPX,
                                                         corner_px.y * OBC_SUBPX}));
    const float per_step = 1.0F / (float)(across_px * OBC_SUBPX);
    const obc_point size = texels_of(&patch->viewport);
    glUniform4f(at[OBC_GL_U_TO_TEXELS], ((float)then[1].x - (float)then[0].x) * per_step,
                ((float)then[1].y - (float)then[0].y) * per_step, (float)then[0].x / OBC_SUBPX,
                (float)then[0].y / OBC_SUBPX);
    glUniform2f(at[OBC_GL_U_PATCH_SCALE], 1.0F / (float)(size.x * STEP_PX),
                1.0F / (float)(size.y * STEP_PX));
    glUniform1i(at[OBC_GL_U_PATCH], 1);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, patch->texture);
    glActiveTexture(GL_TEXTURE0);
}
