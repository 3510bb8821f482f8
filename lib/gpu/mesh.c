#include "gpu/mesh.h"

obc_gl_paint obc_gl_paint_of(obc_rgb565 color, uint32_t category)
{
    const obc_rgb888 wide = obc_rgb888_from_565(color);
    return (obc_gl_paint){.rgb = {(uint8_t)(wide >> 16), (uint8_t)(wide >> 8), (uint8_t)wide},
                          .flags = (uint8_t)category,
                          .coarsest = UINT8_MAX};
}

static size_t stops_of(const obc_style *style)
{
    return (size_t)style->stop_count + style->offset_stop_count;
}

obc_scene *obc_gl_copy_scene(const obc_scene *scene)
{
    size_t stop_count = 0;
    for (size_t i = 0; i < scene->layer_count; i++)
        stop_count += stops_of(&scene->styles[i]);
    obc_scene *copy = g_malloc(sizeof *copy + scene->layer_count * sizeof(obc_style) +
                               stop_count * sizeof(obc_width_stop));
    obc_style *styles = (obc_style *)(copy + 1);
    obc_width_stop *stops = (obc_width_stop *)(styles + scene->layer_count);
    *copy = *scene;
    copy->styles = styles;
    for (size_t i = 0; i < scene->layer_count; i++) {
        styles[i] = scene->styles[i];
        styles[i].stops = stops;
        vec_copy(stops, scene->styles[i].stops, stops_of(&styles[i]) * sizeof *stops);
        stops += stops_of(&styles[i]);
    }
    return copy;
}

void obc_gl_add_range(obc_gl_layout *layout, obc_gl_range range)
{
    if (range.count > 0)
        vec_push(&layout->ranges, range);
}

void obc_gl_layout_clear(obc_gl_layout *layout)
{
    g_free(layout->styles);
    vec_free(&layout->ranges);
    vec_free(&layout->pass_styles);
    vec_free(&layout->area_batches);
    vec_free(&layout->stroke_batches);
    vec_free(&layout->sprite_batches);
    *layout = (obc_gl_layout){0};
}

void obc_gl_mesh_free(obc_gl_mesh *mesh)
{
    if (!mesh)
        return;
    obc_gl_layout_clear(&mesh->layout);
    vec_free(&mesh->fills);
    vec_free(&mesh->indices);
    vec_free(&mesh->strokes);
    vec_free(&mesh->sprites);
    vec_free(&mesh->relief);
    g_free(mesh);
}
