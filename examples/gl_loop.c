/* Shows a map or a chart in a window of its own, and turns it once round.
 *
 *     cc gl_loop.c $(pkg-config --cflags --libs obc-gl sdl2) -o gl_loop && ./gl_loop region.obcm */
#include <SDL.h>
#include <SDL_opengl.h>
#include <obc/document.h>
#include <stdio.h>

enum { WIDTH_PX = 640, HEIGHT_PX = 480, STEP_DEG = 5 };

static void turn(SDL_Window *window, obc_gl_map *map, obc_box bounds)
{
    obc_gl_view view = {.shows_labels = true, .chart = OBC_USUAL_CHART_SETTINGS};
    obc_camera_init(&view.camera, WIDTH_PX, HEIGHT_PX);
    view.camera.lat_ndeg = ((int64_t)bounds.min.y + bounds.max.y) / 2 * 1000;
    view.camera.lon_ndeg = ((int64_t)bounds.min.x + bounds.max.x) / 2 * 1000;
    view.camera.mpp = 2;
    for (int32_t heading_deg = 0; heading_deg <= 360 && !SDL_QuitRequested();
         heading_deg += STEP_DEG) {
        view.camera.heading_mdeg = heading_deg * 1000;
        view.is_moving = heading_deg < 360;
        glViewport(0, 0, WIDTH_PX, HEIGHT_PX);
        obc_gl_map_update(map, &view);
        obc_gl_map_draw(map, OBC_GL_BASE, &(obc_gl_target){0});
        /* Your own overlays go here, under the text. */
        obc_gl_map_draw(map, OBC_GL_TEXT, &(obc_gl_target){0});
        SDL_GL_SwapWindow(window);
    }
    const obc_gl_stats *stats = obc_gl_map_stats(map);
    printf("%u features, %u labels\n", stats->features, stats->labels);
}

int main(int argc, char **argv)
{
    SDL_Window *window =
        argc == 2 ? SDL_CreateWindow("obc", 0, 0, WIDTH_PX, HEIGHT_PX, SDL_WINDOW_OPENGL) : NULL;
    if (!window || !SDL_GL_CreateContext(window)) {
        fprintf(stderr, "%s\n", argc == 2 ? SDL_GetError() : "usage: gl_loop MAP");
        return 1;
    }
    obc_gl_message error;
    obc_gl_settings settings;
    obc_chart_symbols *symbols = obc_chart_symbols_open(NULL, &error); /* only a chart needs them */
    obc_document *document = obc_document_open(argv[1], symbols, &error);
    obc_gl *engine =
        document && obc_gl_settings_init(&settings, &error) ? obc_gl_new(&settings, &error) : NULL;
    if (!engine) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    obc_gl_map *map = obc_gl_map_new(engine, obc_document_scene(document), NULL, NULL);
    turn(window, map, obc_document_describe(document)->bounds_udeg);
    obc_gl_map_free(map);
    obc_gl_free(engine);
    obc_document_close(document);
    obc_chart_symbols_close(symbols);
    SDL_Quit();
    return 0;
}
