#include "host/frames/poster.h"

#include <math.h>

#include "base/ground.h"
#include "host/frames/legend.h"
#include "host/os/path.h"
#include "obc/text.h"
#include "raster/canvas.h"

/* These are in the style's pixels. The scale bar has the bottom left corner. */
enum { CREDIT_PX = 11, PADDING_PX = 3, MARGIN_PX = 6, SCALE_BAR_PX = 96 };

#define EARTH_RADIUS_M 6378137.0

static int32_t scaled(const obc_frame_spec *spec, int32_t style_px)
{
    return (int32_t)lround(style_px * spec->scale);
}

/* Breaks the text between words. A word that is too wide by itself is cut when it is drawn. */
static GStrv wrap(const char *text, obc_text_style style, int32_t width_px)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t\r\n", -1);
    g_autoptr(GString) lines = g_string_new(NULL);
    size_t line_start = 0;
    for (char **word = words; *word; word++) {
        const size_t end = lines->len;
        if (**word == '\0')
            continue;
        g_string_append_printf(lines, "%s%s", end > 0 ? " " : "", *word);
        if (end > 0 && obc_text_width_px(&style, lines->str + line_start) > width_px) {
            lines->str[end] = '\n';
            line_start = end + 1;
        }
    }
    return g_strsplit(lines->str, "\n", -1);
}

static obc_image filled(obc_point size_px, obc_rgb565 color)
{
    obc_image image = {0};
    obc_image_resize(&image, (uint32_t)size_px.x, (uint32_t)size_px.y);
    for (size_t i = 0; i < (size_t)image.width_px * image.height_px; i++)
        obc_rgb_store(image.rgb + 3 * i, obc_rgb888_from_565(color));
    return image;
}

static void add_credit(obc_picture *picture, obc_map_file *map)
{
    const obc_frame_spec *spec = picture->spec;
    const obc_rgb565 *inks = map->scene->inks.colors;
    const int32_t padding_px = scaled(spec, PADDING_PX);
    const int32_t bar_px = spec->ride.overlay.shows_hud ? scaled(spec, SCALE_BAR_PX) : 0;
    const int32_t room_px = obc_max(spec->width_px - bar_px - 2 * padding_px, 1);
    obc_text_style style = {scaled(spec, CREDIT_PX), inks[OBC_INK_HUD],
                            inks[OBC_INK_HUD_BACKGROUND], 0};
    g_autofree char *credit = obc_map_file_section(map, OBCM_SECTION_CREDIT, NULL);
    g_auto(GStrv) lines = wrap(credit ? credit : "", style, room_px);
    if (!lines[0]) {
        obc_warn("%s carries no credit; build it with --attribution", map->path);
        return;
    }
    style.max_width_px = room_px;
    const int32_t line_px = style.size_px * 5 / 4;
    const int32_t count =
        (int32_t)MIN(g_strv_length(lines), (guint)(spec->height_px / line_px + 1));
    obc_point size_px = {0, count * line_px + padding_px};
    for (int32_t i = 0; i < count; i++)
        size_px.x = obc_max(size_px.x, obc_text_width_px(&style, lines[i]) + 2 * padding_px);

    obc_surface surface;
    obc_surface_init(&surface, obc_frame_spec_format(spec), NULL, size_px.x, size_px.y);
    g_autofree uint8_t *pixels = g_malloc0_n((size_t)surface.height_px, surface.stride_bytes);
    surface.pixels = pixels;
    obc_canvas canvas;
    obc_canvas_init(&canvas, &surface, size_px.x, size_px.y);
    obc_canvas_set_color(&canvas, style.background);
    for (int32_t row = 0; row < size_px.y; row++)
        obc_canvas_span(&canvas, row, 0, size_px.x);
    for (int32_t i = 0; i < count; i++)
        obc_text_draw(&surface, &style, lines[i],
                      (obc_point){padding_px, padding_px + i * line_px});
    obc_inset inset = {.corner_px = {spec->width_px - size_px.x, spec->height_px - size_px.y}};
    obc_image_from_surface(&inset.image, &surface);
    vec_push(&picture->insets, inset);
}

static void add_legend(obc_picture *picture, obc_map_file *map)
{
    obc_frame_spec spec = *picture->spec;
    spec.mpp = (double)obc_frame_spec_camera(&spec, map->scene).mpp * spec.supersample;
    g_autoptr(GError) error = NULL;
    g_autoptr(obc_legend) legend = obc_legend_new(map, &spec, &error);
    if (legend) {
        const int32_t border_px = scaled(&spec, 1);
        const int32_t margin_px = scaled(&spec, MARGIN_PX);
        const obc_point inner_px = obc_legend_size_px(legend);
        const obc_point size_px = {inner_px.x + 2 * border_px, inner_px.y + 2 * border_px};
        vec_push(&picture->insets,
                 (obc_inset){filled(size_px, map->scene->inks.colors[OBC_INK_HUD]),
                             {margin_px, margin_px}});
        obc_legend_draw(legend, &vec_last(&picture->insets).image,
                        (obc_point){border_px, border_px}, &error);
        if (size_px.x + margin_px > spec.width_px || size_px.y + margin_px > spec.height_px)
            obc_warn("camera \"%s\": the legend takes %dx%d pixels, and the frame cuts it",
                     spec.name, size_px.x, size_px.y);
    }
    if (error)
        obc_warn("%s", error->message);
}

void obc_poster_add_insets(obc_picture *picture, obc_map_file *map)
{
    if (picture->spec->shows_legend)
        add_legend(picture, map);
    if (picture->spec->shows_credit)
        add_credit(picture, map);
}

/* Both projections are affine in some coordinate system: the device's in degrees, and Mercator in
 * its own metres. The six numbers lead from a pixel's centre to there. */
static GBytes *world_file(const obc_camera *camera)
{
    const bool is_mercator = camera->equator_px > 0;
    const double lat_deg = (double)camera->lat_ndeg / OBC_NDEG_PER_DEGREE;
    const double lon_deg = remainder((double)camera->lon_ndeg / OBC_NDEG_PER_DEGREE, 360);
    const double north_per_px =
        is_mercator ? 2 * G_PI * EARTH_RADIUS_M / (double)camera->equator_px
                    : (double)(camera->mpp / OBC_METRES_PER_UDEG) / OBC_UDEG_PER_DEGREE;
    const double east_per_px = is_mercator
                                   ? north_per_px
                                   : north_per_px * OBC_ONE_Q30 /
                                         obc_ground_aspect_q30((int32_t)(camera->lat_ndeg / 1000));
    const double heading = camera->heading_mdeg * G_PI / 180000;
    const double steps[] = {east_per_px * cos(heading), -north_per_px * sin(heading),
                            -east_per_px * sin(heading), -north_per_px * cos(heading)};
    const double x_px = 0.5 - (double)camera->anchor_x * camera->width_px;
    const double y_px = 0.5 - (double)camera->anchor_y * camera->height_px;
    const double east = is_mercator ? EARTH_RADIUS_M * lon_deg * G_PI / 180 : lon_deg;
    const double north = is_mercator ? EARTH_RADIUS_M * asinh(tan(lat_deg * G_PI / 180)) : lat_deg;
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        g_string_append_printf(text, "%.15f\n", steps[i] + 0.0);
    g_string_append_printf(text, "%.10f\n%.10f\n", east + x_px * steps[0] + y_px * steps[2],
                           north + x_px * steps[1] + y_px * steps[3]);
    return g_string_free_to_bytes(text);
}

bool obc_poster_add_world_file(obc_outputs *outputs, const char *picture_path,
                               const obc_frame_spec *spec, const obc_scene *scene, GError **error)
{
    obc_frame_spec plain = *spec;
    plain.supersample = 1;
    const obc_camera camera = obc_frame_spec_camera(&plain, scene);
    const size_t ending_bytes = obc_path_has_ending(picture_path, ".png") ? strlen(".png") : 0;
    g_autofree char *world_path =
        g_strdup_printf("%.*s.pgw", (int)(strlen(picture_path) - ending_bytes), picture_path);
    g_autofree char *system_path = g_strconcat(picture_path, ".aux.xml", NULL);
    g_autoptr(GBytes) world = world_file(&camera);
    g_autofree char *text = g_strdup_printf("<PAMDataset>\n  <SRS>EPSG:%d</SRS>\n</PAMDataset>\n",
                                            camera.equator_px > 0 ? 3857 : 4326);
    g_autoptr(GBytes) system = g_bytes_new(text, strlen(text));
    obc_output *first = obc_outputs_add(outputs, world_path, OBC_FILE_WORLD, error);
    obc_output *second =
        first ? obc_outputs_add(outputs, system_path, OBC_FILE_GIS_NOTES, error) : NULL;
    return second && obc_output_append(first, world, error) &&
           obc_output_append(second, system, error);
}
