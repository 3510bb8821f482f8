#include "terrain/terrain.h"

#include "base/ground.h"
#include "geometry/contours.h"
#include "host/codec/bounds.h"

static bool is_repeated(const tile_list *tiles, size_t index)
{
    for (size_t later = index + 1; later < tiles->count; later++) {
        if (obc_point_equal(tiles->items[later].box_udeg.min, tiles->items[index].box_udeg.min))
            return true;
    }
    return false;
}

bool terrain_add_contours(map_input *input, GError **error)
{
    if (obc_box_is_empty(input->bounds_udeg))
        return true;
    const size_t before = input->shapes.count;
    for (size_t i = 0; i < input->tiles.count; i++) {
        elevation_tile *tile = &input->tiles.items[i];
        tile->box_udeg = obc_box_near(tile->box_udeg, input->bounds_udeg);
    }
    for (size_t i = 0; i < input->tiles.count && !*error; i++) {
        const elevation_tile *tile = &input->tiles.items[i];
        g_autofree char *bounds = obc_bounds_text(input->bounds_udeg);
        height_grid grid;
        if (!obc_box_touches(obc_box_grow(tile->box_udeg, -1), input->bounds_udeg)) {
            obc_warn("%s: this elevation tile lies outside the map, which is at %s", tile->name,
                     bounds);
        } else if (!is_repeated(&input->tiles, i) && elevation_read(tile, &grid, error)) {
            contours_trace(&grid, input->bounds_udeg, input->settings.classifier,
                           input->settings.jobs, &input->shapes);
            g_free(grid.heights_m);
            input->tile_count++;
        }
    }
    if (input->tile_count > 0 && input->shapes.count == before)
        obc_warn("the heights give no contours: the land is flat, or no layer matches "
                 "contour=elevation");
    return !*error;
}
