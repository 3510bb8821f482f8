/* jobs SCRIPT MAP FOLDER
 * Writes each camera of a script as FOLDER/NAME.job or, given the pixels that came of those as
 * FOLDER/NAME.pixels, as FOLDER/NAME.png. */
#include "host/frames/camera_script.h"
#include "host/frames/frame_context.h"
#include "web/job.h"

static obc_pixel_format format_of(const obc_frame_spec *spec)
{
    static const obc_pixel_format formats[] = {OBC_PIXELS_RGB565_LE, OBC_PIXELS_RGB222,
                                               OBC_PIXELS_MONO_MSB_FIRST};
    return formats[spec->color];
}

static GBytes *job_of(const obc_frame_spec *spec, obc_camera camera)
{
    const obc_ride *ride = &spec->ride;
    const obc_overlay *overlay = &ride->overlay;
    gsize route_bytes = 0;
    const uint8_t *route = ride->route ? g_bytes_get_data(ride->route->bytes, &route_bytes) : NULL;
    g_assert(!ride->detour && (!ride->trail || ride->trail == ride->route));
    const frame_job job = {camera,
                           obc_frame_spec_mode(spec),
                           format_of(spec),
                           spec->theme,
                           ride->held_ms,
                           overlay->skip_from_cm,
                           overlay->skip_to_cm,
                           overlay->off_route_cm,
                           overlay->rider,
                           overlay->shows_labels,
                           overlay->shows_hud,
                           overlay->is_panning,
                           ride->trail != NULL,
                           (uint32_t)route_bytes,
                           ride->trail_until_cm};
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), (const uint8_t *)&job, sizeof job);
    return g_byte_array_free_to_bytes(g_byte_array_append(bytes, route, job.route_bytes));
}

/* Only what no device does is left to this side. */
static GBytes *picture_of(const obc_frame_spec *spec, obc_camera camera, char *pixels)
{
    obc_surface surface;
    g_auto(obc_image) image = {0};
    obc_surface_init(&surface, format_of(spec), pixels, camera.width_px, camera.height_px);
    obc_image_from_surface(&image, &surface);
    obc_image_shrink(&image, (uint32_t)spec->supersample);
    if (spec->shape == OBC_SHAPE_ROUND)
        obc_image_make_round(&image, 0, image.height_px);
    return obc_png_encode(&image);
}

int main(int argc, char **argv)
{
    g_assert(argc == 4);
    GError *error = NULL;
    g_auto(obc_camera_script) script = {0};
    g_autoptr(obc_map_file) map = obc_map_file_open(argv[2], &error);
    g_auto(GStrv) themes = map ? obc_map_file_theme_names(map, &error) : NULL;
    if (!themes || !obc_camera_script_read(&script, argv[1], &error) ||
        !obc_camera_script_find_themes(&script, (const char *const *)themes, argv[2], &error)) {
        obc_print_error(error);
        return 1;
    }
    for (size_t i = 0; i < script.specs.count; i++) {
        const obc_frame_spec *spec = &script.specs.items[i];
        const obc_camera camera = obc_frame_spec_camera(spec, map->scene);
        g_autofree char *drawn = g_strdup_printf("%s/%s.pixels", argv[3], spec->name);
        g_autofree char *pixels = NULL;
        const bool is_drawn = g_file_get_contents(drawn, &pixels, NULL, NULL);
        g_autofree char *path =
            g_strdup_printf("%s/%s.%s", argv[3], spec->name, is_drawn ? "png" : "job");
        g_autoptr(GBytes) bytes =
            is_drawn ? picture_of(spec, camera, pixels) : job_of(spec, camera);
        if (!g_file_set_contents(path, g_bytes_get_data(bytes, NULL),
                                 (gssize)g_bytes_get_size(bytes), NULL))
            return 1;
    }
    return 0;
}
