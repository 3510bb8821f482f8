#include "gl/overlay_sheet.h"

static void visit_nothing(void *source, const obc_query *query, obc_faults *faults)
{
    (void)source;
    (void)query;
    (void)faults;
}

void overlay_sheet_begin(overlay_sheet *sheet, obc_renderer *renderer, const obc_scene *scene,
                         obc_camera camera, bool is_smooth, bool has_labels)
{
    GLint most_px = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most_px);
    const bool can_double =
        2 * MAX(camera.width_px, camera.height_px) <= MIN(most_px, OBC_MAX_FRAME_SIDE_PX) &&
        2 * camera.pixel_ratio <= OBC_MAX_PIXEL_RATIO && camera.mpp >= 2 * OBC_MIN_MPP;
    sheet->factor = is_smooth && can_double ? 2 : 1;
    camera.width_px *= sheet->factor;
    camera.height_px *= sheet->factor;
    camera.pixel_ratio *= (float)sheet->factor;
    camera.mpp /= (float)sheet->factor;

    sheet->renderer = renderer;
    sheet->blank = *scene;
    sheet->blank.visit = visit_nothing;
    sheet->blank.visit_labels = has_labels ? scene->visit_labels : NULL;
    obc_render_begin(renderer, &sheet->blank, &camera, OBC_MODE_COMPLETE);
}

static uint32_t *texel_at(const overlay_sheet *sheet, int32_t x_px, int32_t y_px)
{
    const obc_box area = sheet->area_px;
    return sheet->texels.items + (size_t)(y_px - area.min.y) * (size_t)(area.max.x - area.min.x) +
           (size_t)(x_px - area.min.x);
}

static void paint_span(void *context, int32_t x_px, int32_t y_px, int32_t length_px,
                       obc_rgb565 color)
{
    overlay_sheet *sheet = context;
    uint32_t *texels = texel_at(sheet, x_px, y_px);
    for (int32_t i = 0; i < length_px; i++)
        texels[i] = 0xFF000000U | obc_rgb888_from_565(color);
    /* The area is rounded to whole pixels of the frame. */
    const int32_t factor = sheet->factor;
    sheet->inked_px = obc_box_union(
        sheet->inked_px, (obc_box){{x_px / factor, y_px / factor},
                                   {(x_px + length_px - 1) / factor + 1, y_px / factor + 1}});
}

/* Blends the sheet over the frame. A sheet of twice the size is smoothed on the way, because a
 * linear sample between four texels is their mean. */
static void lay_over(overlay_sheet *sheet, obc_box tile_px)
{
    const obc_box ink = sheet->inked_px;
    const int32_t factor = sheet->factor;
    if (sheet->texture == 0)
        glGenTextures(1, &sheet->texture);
    glBindTexture(GL_TEXTURE_2D, sheet->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, factor > 1 ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, sheet->area_px.max.x - sheet->area_px.min.x);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (ink.max.x - ink.min.x) * factor,
                 (ink.max.y - ink.min.y) * factor, 0, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                 texel_at(sheet, ink.min.x * factor, ink.min.y * factor));
    glLoadIdentity();
    glOrtho(tile_px.min.x, tile_px.max.x, tile_px.max.y, tile_px.min.y, -1, 1);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glBegin(GL_TRIANGLE_STRIP);
    for (int32_t corner = 0; corner < 4; corner++) {
        glTexCoord2i(corner % 2, corner / 2);
        glVertex2i(corner % 2 ? ink.max.x : ink.min.x, corner / 2 ? ink.max.y : ink.min.y);
    }
    glEnd();
}

void overlay_sheet_draw(overlay_sheet *sheet, const obc_overlay *overlay, uint32_t parts,
                        obc_box tile_px)
{
    const int32_t factor = sheet->factor;
    const obc_box area = {{tile_px.min.x * factor, tile_px.min.y * factor},
                          {tile_px.max.x * factor, tile_px.max.y * factor}};
    obc_surface surface;
    obc_surface_init_spans(&surface, paint_span, sheet, area.max.x - area.min.x,
                           area.max.y - area.min.y);
    surface.left_px = area.min.x;
    surface.top_px = area.min.y;
    const size_t count = (size_t)surface.width_px * (size_t)surface.height_px;
    if (count > sheet->texels.count) {
        vec_free(&sheet->texels);
        sheet->texels.items = g_new0(uint32_t, count);
        sheet->texels.count = sheet->texels.capacity = count;
    }
    sheet->area_px = area;
    sheet->inked_px = obc_box_empty();
    obc_overlay_draw_parts(sheet->renderer, overlay, &surface, parts);

    const obc_box ink = sheet->inked_px;
    if (obc_box_is_empty(ink))
        return;
    lay_over(sheet, tile_px);
    for (int32_t row = ink.min.y * factor; row < ink.max.y * factor; row++)
        memset(texel_at(sheet, ink.min.x * factor, row), 0,
               (size_t)(ink.max.x - ink.min.x) * (size_t)factor * sizeof(uint32_t));
}

void overlay_sheet_clear(overlay_sheet *sheet)
{
    glDeleteTextures(1, &sheet->texture);
    vec_free(&sheet->texels);
}
