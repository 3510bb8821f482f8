#include "terrain/terrain.h"

#include "base/ground.h"
#include "geometry/contours.h"
#include "host/codec/bounds.h"

enum { TILE_ROWS = 180, TILE_COLUMNS = 360, MOST_NAMED_TILES = 12 };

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

/* Tiles are numbered in rows, from the South Pole and the 180th meridian. */
static size_t tile_at(obc_point udeg)
{
    const int32_t row = obc_clamp((udeg.y + OBC_POLE_UDEG) / OBC_UDEG_PER_DEGREE, 0, TILE_ROWS - 1);
    const int32_t column =
        (obc_longitude_near(udeg.x, 0) + OBC_HALF_TURN_UDEG) / OBC_UDEG_PER_DEGREE % TILE_COLUMNS;
    return (size_t)row * TILE_COLUMNS + (size_t)column;
}

/* No tiles are published for the open sea, and the bounds of two distant extracts are mostly empty.
 * A tile is therefore needed only where the map has something other than the sea. */
static bool mark_tiles_with_land(const map_input *input, bool *is_needed)
{
    const layer_choice *sea = &classify_sea(input->settings.classifier)->areas;
    bool has_data = false;
    for (size_t i = 0; i < input->shapes.count; i++) {
        const shape *item = input->shapes.items[i];
        if (item->choice->is_contour || layer_choices_agree(item->choice, sea))
            continue;
        has_data = true;
        const path all = paths_points(shape_paths(item));
        for (const obc_point *at = all.points; at < all.points + all.count; at++) {
            const bool is_on_seam =
                at->x % OBC_UDEG_PER_DEGREE == 0 || at->y % OBC_UDEG_PER_DEGREE == 0;
            is_needed[tile_at(*at)] |= !is_on_seam && obc_box_holds(input->bounds_udeg, *at);
        }
    }
    return has_data;
}

static void mark_tiles_in(obc_box box_udeg, bool *is_needed)
{
    const obc_box box = obc_box_grow(box_udeg, -1);
    for (int32_t y = box.min.y; y < box.max.y + OBC_UDEG_PER_DEGREE; y += OBC_UDEG_PER_DEGREE) {
        for (int32_t x = box.min.x; x < box.max.x + OBC_UDEG_PER_DEGREE; x += OBC_UDEG_PER_DEGREE)
            is_needed[tile_at((obc_point){MIN(x, box.max.x), MIN(y, box.max.y)})] = true;
    }
}

void terrain_warn_of_missing_tiles(const map_input *input)
{
    if (input->tiles.count == 0)
        return;
    g_autofree bool *is_needed = g_new0(bool, (size_t)TILE_ROWS *TILE_COLUMNS);
    if (!mark_tiles_with_land(input, is_needed) && !obc_box_is_empty(input->settings.bbox_udeg))
        mark_tiles_in(input->bounds_udeg, is_needed);
    for (size_t i = 0; i < input->tiles.count; i++)
        is_needed[tile_at(obc_box_centre(input->tiles.items[i].box_udeg))] = false;

    g_autoptr(GString) names = g_string_new(NULL);
    size_t count = 0;
    for (int32_t tile = 0; tile < TILE_ROWS * TILE_COLUMNS; tile++) {
        const int32_t lat = tile / TILE_COLUMNS - TILE_ROWS / 2;
        const int32_t lon = tile % TILE_COLUMNS - TILE_COLUMNS / 2;
        if (is_needed[tile] && count++ < MOST_NAMED_TILES)
            g_string_append_printf(names, "%s%c%02d%c%03d", count > 1 ? ", " : "",
                                   lat < 0 ? 'S' : 'N', abs(lat), lon < 0 ? 'W' : 'E', abs(lon));
    }
    if (count > MOST_NAMED_TILES)
        g_string_append_printf(names, " and %zu more", count - MOST_NAMED_TILES);
    if (count > 0)
        obc_warn("part of the map has no heights, and will look flat; add the elevation tile%s %s",
                 count > 1 ? "s" : "", names->str);
}
