// The public headers from C++: each must compile, and link by its C names.
#include <obc.h>
#include <obc/st7789.h>

#include <cstdlib>
#include <fstream>
#include <vector>

static bool read_file(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    auto &file = *static_cast<std::ifstream *>(context);
    return file.seekg(static_cast<std::streamoff>(offset))
        .read(static_cast<char *>(buffer), size)
        .good();
}

int main(int argc, char **argv)
{
    std::ifstream file(argv[argc - 1], std::ios::binary | std::ios::ate);
    std::vector<uint8_t> map_memory(OBCM_MAP_BYTES), cache(OBCM_CACHE_BYTES),
        memory(OBC_RENDERER_BYTES), pixels(4096);
    obcm_map *map = obcm_map_in(map_memory.data(), map_memory.size());
    if (obcm_open(map, {read_file, &file, static_cast<uint64_t>(file.tellg())}, cache.data(),
                  OBCM_CACHE_BYTES) != OBC_OK)
        return EXIT_FAILURE;

    obc_camera camera;
    obc_surface surface;
    obc_overlay overlay;
    obc_style style;
    obc_st7789 panel;
    obc_camera_init(&camera, 64, 64);
    camera.lat_ndeg = 60170000000;
    camera.lon_ndeg = 24944000000;
    obc_surface_init(&surface, OBC_PIXELS_RGB222, pixels.data(), 64, 64);
    obc_overlay_init(&overlay);
    obc_style_init(&style, OBC_LINE, 0);
    obc_st7789_init(&panel, nullptr, nullptr, nullptr, 0);

    obc_renderer *renderer = obc_renderer_in(memory.data(), memory.size());
    const bool has_drawn =
        obc_render(renderer, obcm_scene(map), &camera, OBC_MODE_BUDGET, &surface) == OBC_OK &&
        obc_frame_stats(renderer)->features_drawn > 0;
    return has_drawn && obc_display_init(nullptr, &surface, nullptr, {}, 0) == OBC_ERR_ARGUMENT
               ? EXIT_SUCCESS
               : EXIT_FAILURE;
}
