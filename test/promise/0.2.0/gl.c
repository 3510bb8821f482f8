/* Uses every function of the library obc-gl, on bay.obcm. It needs a display. */
#include <SDL.h>
#include <SDL_opengl.h>
#include <assert.h>
#include <obc/document.h>
#include <string.h>

enum { SIDE_PX = 200 };

static void count_points(void *context, const obc_point *ring_udeg, uint32_t count)
{
    assert(ring_udeg[0].x >= 0);
    *(uint32_t *)context += count;
}

int main(void)
{
    SDL_GL_CreateContext(SDL_CreateWindow("", 0, 0, SIDE_PX, SIDE_PX, SDL_WINDOW_OPENGL));
    obc_gl_message error;
    obc_chart_symbols *symbols = obc_chart_symbols_open(NULL, &error);
    obc_document *document = obc_document_open("bay.obcm", symbols, &error);
    assert(symbols && document && obc_document_describe(document)->cell_count == 1);
    uint32_t count = 0;
    const bool is_sound = obc_document_coverage(document, count_points, &count);
    assert(is_sound && count >= 4);
    assert(strstr(obc_document_pick(document, (obc_point){2000, 15000}, 5, 10), "LNDARE"));

    obc_gl_view view = {.shows_labels = true, .chart = OBC_USUAL_CHART_SETTINGS};
    obc_camera_init(&view.camera, SIDE_PX, SIDE_PX);
    view.camera.lat_ndeg = 15000000;
    view.camera.lon_ndeg = 2000000;
    view.camera.mpp = 1;
    static uint16_t pixels[SIDE_PX * SIDE_PX];
    obc_surface surface;
    obc_surface_init(&surface, OBC_PIXELS_RGB565_LE, pixels, SIDE_PX, SIDE_PX);
    const obc_status status = obc_document_draw(document, &view, &surface);
    assert(status == OBC_OK);

    obc_gl_settings settings;
    obc_gl *engine = obc_gl_settings_init(&settings, &error) ? obc_gl_new(&settings, &error) : NULL;
    assert(engine && obc_gl_supersample(engine) >= 1);
    obc_gl_map *map = obc_gl_map_new(engine, obc_document_scene(document), NULL, NULL);
    obc_gl_map_restyle(map, obc_document_themed_scene(document, OBC_PALETTE_DAY));
    obc_gl_map_update(map, &view);
    obc_gl_map_wait(map);
    obc_gl_map_draw(map, OBC_GL_ALL, &(obc_gl_target){0});
    assert(obc_gl_map_stats(map)->features > 0);

    /* Both engines show land there. */
    uint16_t drawn = 0;
    glReadPixels(0, SIDE_PX - 1, 1, 1, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, &drawn);
    assert(drawn != 0 && drawn == pixels[0]);
    obc_gl_map_free(map);
    obc_gl_free(engine);
    obc_document_close(document);
    obc_chart_symbols_close(symbols);
    return 0;
}
