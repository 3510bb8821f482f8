/* Draws a map with a rider and a scale bar, sixteen rows at a time, for a panel that keeps its own
 * picture. It needs no framebuffer.
 *
 *     cc bands.c $(pkg-config --cflags --libs obc) -o bands
 *     ./bands region.obcm >frame.pbm */
#include <obc.h>
#include <stdio.h>

enum { WIDTH_PX = 400, HEIGHT_PX = 240, BAND_ROWS = 16 };

static uint8_t map_memory[OBCM_MAP_BYTES];
static uint8_t cache[OBCM_CACHE_BYTES];
static uint8_t renderer_memory[OBC_RENDERER_BYTES];
static uint8_t band[BAND_ROWS * WIDTH_PX / 8];

static bool read_card(void *file, uint64_t offset, void *buffer, uint32_t size)
{
    return fseek(file, (long)offset, SEEK_SET) == 0 && fread(buffer, 1, size, file) == size;
}

/* A device would start a transfer here. In a PBM file, a set bit is black. */
static void send_band(int32_t top_px)
{
    if (top_px == 0)
        printf("P4 %d %d\n", WIDTH_PX, HEIGHT_PX);
    for (size_t i = 0; i < sizeof band; i++)
        putchar(band[i] ^ 0xFF);
}

static obc_status draw(const obc_scene *scene, obc_point rider_udeg)
{
    obc_camera camera;
    obc_camera_init(&camera, WIDTH_PX, HEIGHT_PX);
    camera.lat_ndeg = rider_udeg.y * INT64_C(1000);
    camera.lon_ndeg = rider_udeg.x * INT64_C(1000);
    camera.mpp = 2;

    obc_overlay overlay;
    obc_overlay_init(&overlay);
    overlay.rider.state = OBC_RIDER_STATIONARY;
    overlay.rider.position_udeg = rider_udeg;
    overlay.shows_hud = true;

    obc_surface surface;
    obc_surface_init(&surface, OBC_PIXELS_MONO_MSB_FIRST, band, WIDTH_PX, BAND_ROWS);

    /* The features are read once, and painted for each band. */
    obc_renderer *renderer = obc_renderer_in(renderer_memory, sizeof renderer_memory);
    obc_status status = obc_render_begin(renderer, scene, &camera, OBC_MODE_BUDGET);
    for (; surface.top_px < HEIGHT_PX && status != OBC_ERR_ARGUMENT; surface.top_px += BAND_ROWS) {
        obc_render_draw(renderer, &surface);
        status = obc_overlay_draw(renderer, &overlay, &surface);
        send_band(surface.top_px);
    }
    return status;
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
        const obc_box box = obcm_scene(map)->bounds;
        status = draw(obcm_scene(map),
                      (obc_point){(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2});
    }
    if (status != OBC_OK)
        fprintf(stderr, "%s: %s\n", argv[1], obc_status_text(status));
    fclose(file);
    return status != OBC_OK;
}
