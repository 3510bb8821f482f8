#include "gpu/relief.h"

#include "scene/patch_walk.h"
#include "scene/shading.h"

/* Every driver that we know takes a texture of this side. A larger scene gets a coarser grid. */
enum { MOST_SIDE_TEXELS = 2048 };

static bool choose_grid(const obc_gl_layout *layout, obc_box box_udeg, obc_height_grid *grid,
                        obc_box *patches)
{
    for (int32_t code = obc_scale_code(layout->plan.state.scale);
         obc_height_grid_for(layout->styles, code, grid); code = grid->coarsest + 1) {
        *patches = obc_patches_in(grid, obc_box_grow(box_udeg, 1));
        if ((MAX(patches->max.x - patches->min.x, patches->max.y - patches->min.y) + 1) *
                OBC_PATCH_CELLS <
            MOST_SIDE_TEXELS)
            return true;
    }
    return false;
}

static void put_texels(obc_gl_mesh *mesh, obc_point corner, const obc_shading *shading)
{
    for (int32_t y = 0; y <= OBC_PATCH_CELLS; y++) {
        uint8_t *row =
            mesh->relief.items + (size_t)((corner.y + y) * mesh->layout.relief_size.x + corner.x);
        for (int32_t x = 0; x <= OBC_PATCH_CELLS; x++)
            row[x] = (uint8_t)(OBC_FULL_SHADE + shading->shades[y][x]);
    }
}

static void add_rectangle(obc_gl_mesh *mesh, obc_box box_udeg, obc_gl_relief_part part,
                          obc_gl_paint paint)
{
    static const uint32_t corners[] = {0, 1, 2, 1, 3, 2};
    const obc_box box = {obc_gl_plan_place(&mesh->layout.plan, box_udeg.min),
                         obc_gl_plan_place(&mesh->layout.plan, box_udeg.max)};
    obc_gl_add_range(
        &mesh->layout,
        (obc_gl_range){OBC_GL_RELIEF, part, (uint32_t)mesh->indices.count, G_N_ELEMENTS(corners)});
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        vec_push(&mesh->indices, (uint32_t)mesh->fills.count + corners[i]);
    for (uint32_t i = 0; i < 4; i++)
        vec_push(&mesh->fills, (obc_gl_fill_vertex){{(float)(i & 1U ? box.max.x : box.min.x),
                                                     (float)(i & 2U ? box.max.y : box.min.y)},
                                                    paint});
}

/* A texture's rows are evenly spaced in the mesh, and the grid's are not in Mercator. Returns the
 * distance between the new rows. */
static float respace_rows(obc_gl_mesh *mesh, obc_point first_udeg, float cell_udeg)
{
    const obc_gl_plan *plan = &mesh->layout.plan;
    const obc_point size = mesh->layout.relief_size;
    const int32_t south = obc_gl_plan_place(plan, first_udeg).y;
    const int32_t north =
        obc_gl_plan_place(plan,
                          (obc_point){0, first_udeg.y + (int32_t)(cell_udeg * (float)(size.y - 1))})
            .y;
    const float step_udeg = (float)MAX(north - south, 1) / (float)(size.y - 1);
    g_autofree uint8_t *old = g_memdup2(mesh->relief.items, mesh->relief.count);
    for (int32_t y = 0; y < size.y; y++) {
        const int32_t lat_udeg =
            obc_gl_plan_ground(plan, (obc_point){0, south + (int32_t)(step_udeg * (float)y)}).y;
        const float row =
            CLAMP((float)(lat_udeg - first_udeg.y) / cell_udeg, 0, (float)size.y - 1.001F);
        const uint8_t *below = old + (size_t)row * (size_t)size.x;
        const float share = row - (float)(int32_t)row;
        for (int32_t x = 0; x < size.x; x++)
            mesh->relief.items[y * size.x + x] =
                (uint8_t)((float)below[x] + share * (float)(below[size.x + x] - below[x]) + 0.5F);
    }
    return step_udeg;
}

void obc_gl_add_relief(obc_gl_mesh *mesh, const obc_terrain_layer *layer, const obc_region *region,
                       obc_gl_paint paint)
{
    obc_gl_layout *layout = &mesh->layout;
    const obc_scene *scene = layout->styles;
    const obc_style *style = &scene->styles[layer->layer];
    const obc_box box = obc_box_intersection(region->box, scene->bounds);
    obc_height_grid grid;
    obc_box patches;
    if (obc_box_is_empty(box) || mesh->relief.count > 0 ||
        !choose_grid(layout, box, &grid, &patches))
        return;
    const obc_point size = {(patches.max.x - patches.min.x + 1) * OBC_PATCH_CELLS + 1,
                            (patches.max.y - patches.min.y + 1) * OBC_PATCH_CELLS + 1};
    layout->relief_size = size;
    vec_resize(&mesh->relief, (size_t)size.x * (size_t)size.y);
    memset(mesh->relief.items, OBC_FULL_SHADE, mesh->relief.count);

    obc_patch_walk walk;
    obc_shading shading;
    obc_patch_walk_start(&walk, scene, grid, layer, region);
    for (obc_patch patch; obc_patch_walk_next(&walk, &patch, &layout->stats.faults);) {
        shading = (obc_shading){0};
        if (obc_shade_patch(&shading, &patch, &grid, style))
            put_texels(mesh,
                       (obc_point){(patch.index.x - patches.min.x) * OBC_PATCH_CELLS,
                                   (patch.index.y - patches.min.y) * OBC_PATCH_CELLS},
                       &shading);
    }

    /* The first corner of the grid is the centre of the first texel. */
    const obc_point first = obc_patch_box_udeg(&grid, patches.min).min;
    const obc_point place = obc_gl_plan_place(&layout->plan, first);
    float cell[] = {obc_cell_udeg(&grid, grid.step_arcsec.x),
                    obc_cell_udeg(&grid, grid.step_arcsec.y)};
    if (layout->plan.state.viewport.is_mercator)
        cell[1] = respace_rows(mesh, first, cell[1]);
    layout->to_relief[0] = 1 / (cell[0] * (float)size.x);
    layout->to_relief[1] = 1 / (cell[1] * (float)size.y);
    layout->to_relief[2] = (0.5F - (float)place.x / cell[0]) / (float)size.x;
    layout->to_relief[3] = (0.5F - (float)place.y / cell[1]) / (float)size.y;
    add_rectangle(mesh, box, OBC_GL_SHADOW, paint);
    memcpy(paint.rgb, obc_gl_paint_of(style->color2, 0).rgb, sizeof paint.rgb);
    if (style->has_color2)
        add_rectangle(mesh, box, OBC_GL_LIGHT, paint);
}
