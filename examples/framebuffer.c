/* Draws one frame of a map into memory, and writes it out as a picture.
 *
 *     cc framebuffer.c $(pkg-config --cflags --libs obc) -o framebuffer
 *     ./framebuffer region.obcm >frame.ppm
 *
 * On a device, read_card and show are all that changes. */
#include <obc.h>
#include <stdio.h>

enum { WIDTH_PX = 240, HEIGHT_PX = 320 };

static uint8_t map_memory[OBCM_MAP_BYTES];
static uint8_t cache[OBCM_CACHE_BYTES];
static uint8_t renderer_memory[OBC_RENDERER_BYTES];
static uint8_t pixels[HEIGHT_PX][WIDTH_PX];

static bool read_card(void *file, uint64_t offset, void *buffer, uint32_t size)
{
    return fseek(file, (long)offset, SEEK_SET) == 0 && fread(buffer, 1, size, file) == size;
}

/* A pixel is 0b00RRGGBB. */
static void show(void)
{
    printf("P6 %d %d 255\n", WIDTH_PX, HEIGHT_PX);
    for (int32_t y = 0; y < HEIGHT_PX; y++) {
        for (int32_t x = 0; x < WIDTH_PX; x++) {
            for (int32_t shift = 4; shift >= 0; shift -= 2)
                putchar((pixels[y][x] >> shift & 3) * 85);
        }
    }
}

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file || fseek(file, 0, SEEK_END) != 0) {
        fputs("name a map that can be read\n", stderr);
        return 1;
    }
    obcm_map *map = obcm_map_in(map_memory, sizeof map_memory);
    const obc_storage storage = {read_card, file, (uint64_t)ftell(file)};
    obc_status status = obcm_open(map, storage, cache, sizeof cache);

    if (status == OBC_OK) {
        const obc_scene *scene = obcm_scene(map);
        obc_camera camera;
        obc_camera_init(&camera, WIDTH_PX, HEIGHT_PX);
        camera.lat_ndeg = ((int64_t)scene->bounds.min.y + scene->bounds.max.y) / 2 * 1000;
        camera.lon_ndeg = ((int64_t)scene->bounds.min.x + scene->bounds.max.x) / 2 * 1000;
        camera.mpp = 2;

        obc_surface surface;
        obc_surface_init(&surface, OBC_PIXELS_RGB222, pixels, WIDTH_PX, HEIGHT_PX);
        obc_renderer *renderer = obc_renderer_in(renderer_memory, sizeof renderer_memory);
        status = obc_render(renderer, scene, &camera, OBC_MODE_BUDGET, &surface);
        show();
    }
    if (status != OBC_OK)
        fprintf(stderr, "%s: %s\n", argv[1], obc_status_text(status));
    fclose(file);
    return status != OBC_OK;
}
