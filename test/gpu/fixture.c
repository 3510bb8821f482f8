#include "gpu/fixture.h"

#include "gl/headless.h"

static headless *display;

obc_gl_settings plain_settings(void)
{
    return (obc_gl_settings){.supersample = 1, .symbol_size = 1, .uses_depth = true};
}

obc_gl *engine_with(obc_gl_settings settings)
{
    GError *error = NULL;
    if (!display)
        display = headless_new(&error);
    require(display, "%s", error ? error->message : "");
    obc_gl_message message;
    obc_gl *engine = obc_gl_new(&settings, &message);
    require(engine, "%s", message.text);
    return engine;
}

obc_gl_view view_of(double lat, double lon, float mpp, double heading_deg)
{
    return (obc_gl_view){
        camera_at(lat, lon, mpp, heading_deg, &(frame){.width = 400, .height = 300}),
        .shows_labels = true};
}

void settle(obc_gl_map *map, const obc_gl_view *view)
{
    ck_assert_int_eq(obc_gl_map_update(map, view), OBC_OK);
    obc_gl_map_wait(map);
    ck_assert_int_eq(obc_gl_map_update(map, view), OBC_OK);
}

void blank_frame(const obc_gl_view *view)
{
    ck_assert(
        headless_use(display, view->camera.width_px, view->camera.height_px, &(GError *){NULL}));
    glClearColor(1 / 255.0F, 2 / 255.0F, 3 / 255.0F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

obc_image read_frame(void)
{
    GLint viewport[4] = {0};
    glGetIntegerv(GL_VIEWPORT, viewport);
    obc_image image = {0};
    obc_image_resize(&image, (uint32_t)viewport[2], (uint32_t)viewport[3]);
    keep(image.rgb, g_free);
    headless_read(&image, 0, 0);
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    return image;
}

obc_image picture_of(obc_gl_map *map, const obc_gl_view *view)
{
    settle(map, view);
    blank_frame(view);
    obc_gl_map_draw(map, OBC_GL_ALL, &(obc_gl_target){0});
    return read_frame();
}

static obc_rgb888 color_in(const obc_image *image, uint32_t x, uint32_t y)
{
    return obc_rgb_load(obc_image_row(image, y) + (size_t)3 * x);
}

size_t count_unlike(const obc_image *a, const obc_image *b)
{
    size_t count = 0;
    for (size_t i = 0; i < (size_t)a->width_px * a->height_px; i++)
        count += obc_rgb_load(a->rgb + 3 * i) != obc_rgb_load(b->rgb + 3 * i);
    return count;
}

double share_alike_off_edges(const obc_image *expected, const obc_image *seen)
{
    double inner = 0;
    double alike = 0;
    for (uint32_t y = 1; y + 1 < expected->height_px; y++) {
        for (uint32_t x = 1; x + 1 < expected->width_px; x++) {
            bool is_inner = true;
            for (uint32_t i = 0; i < 9; i++)
                is_inner &=
                    color_in(expected, x + i % 3 - 1, y + i / 3 - 1) == color_in(expected, x, y);
            inner += is_inner;
            alike += is_inner && color_in(seen, x, y) == color_in(expected, x, y);
        }
    }
    ck_assert_double_gt(inner, 1000);
    return alike / inner;
}
