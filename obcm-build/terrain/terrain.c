#include "terrain/terrain.h"

#include "base/ground.h"
#include "host/codec/bounds.h"
#include "input/credit.h"
#include "terrain/resample.h"

enum { TILE_ROWS = 180, TILE_COLUMNS = 360, MOST_NAMED_TILES = 12 };

static bool is_repeated(const tile_list *tiles, size_t index)
{
    for (size_t later = index + 1; later < tiles->count; later++) {
        if (obc_point_equal(tiles->items[later].box_udeg.min, tiles->items[index].box_udeg.min))
            return true;
    }
    return false;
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
        if (layer_choices_agree(item->choice, sea))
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

static void warn_of_missing_tiles(const map_input *input)
{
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

static contour_class classify_contour(tag_classifier *classifier, int32_t number)
{
    g_autofree char *height = g_strdup_printf("%d", OBC_LOWEST_M + number * OBC_CONTOUR_STEP_M);
    const tag tags[] = {{"contour", "elevation"}, {"ele", height}};
    const caption *captions = NULL;
    const object_class *class_of =
        classify(classifier, tags, G_N_ELEMENTS(tags), SOURCE_CONTOUR, &captions);
    return class_of->lines.is_anywhere ? (contour_class){&class_of->lines, captions}
                                       : (contour_class){0};
}

layer_set terrain_layers(tag_classifier *classifier)
{
    const map_style *style = classifier_style(classifier);
    layer_set layers = {0};
    for (size_t i = 0; i < style->layers.count; i++) {
        if (style->layers.items[i].source == LAYER_OF_RELIEF)
            layer_set_add(&layers, i);
    }
    for (int32_t number = 0; number < OBC_CONTOUR_COUNT; number++) {
        const layer_choice *choice = classify_contour(classifier, number).choice;
        for (size_t lod = 0; choice && lod < style->levels.count; lod++)
            layer_set_unite(&layers, &choice->by_level[lod]);
    }
    return layers;
}

static bool draws_heights(tag_classifier *classifier)
{
    const layer_set layers = terrain_layers(classifier);
    return !layer_set_is_empty(&layers);
}

static bool is_in_bounds(const map_input *input, const elevation_tile *tile)
{
    return obc_box_touches(obc_box_grow(tile->data_udeg, -1), input->bounds_udeg);
}

bool terrain_place_tiles(map_input *input)
{
    bool has_tiles = false;
    for (size_t i = 0; i < input->tiles.count && !obc_box_is_empty(input->bounds_udeg); i++) {
        elevation_tile *tile = &input->tiles.items[i];
        tile->box_udeg = obc_box_near(tile->box_udeg, input->bounds_udeg);
        tile->data_udeg = obc_box_near(tile->data_udeg, tile->box_udeg);
        has_tiles |= is_in_bounds(input, tile);
    }
    return has_tiles && draws_heights(input->settings.classifier);
}

typedef struct {
    const elevation_tile *tile;
    obc_point step_arcsec;
} used_tile;

typedef VEC(used_tile) used_tiles;

/* Where two tiles share an edge, the finer one is written last and so decides it. */
static int compare_coarsest_first(const void *first, const void *second)
{
    const used_tile *a = first;
    const used_tile *b = second;
    const int order = point_order(b->step_arcsec, a->step_arcsec);
    return order != 0 ? order : point_order(a->tile->box_udeg.min, b->tile->box_udeg.min);
}

/* A GeoTIFF's tiles follow each other, and it is of use if any of them is. */
static bool is_last_of_stray_file(const map_input *input, size_t index)
{
    const elevation_tile *tiles = input->tiles.items;
    if (index + 1 < input->tiles.count && g_str_equal(tiles[index + 1].name, tiles[index].name))
        return false;
    for (size_t i = index; i-- > 0 && g_str_equal(tiles[i].name, tiles[index].name);) {
        if (is_in_bounds(input, &tiles[i]))
            return false;
    }
    return true;
}

/* Only its size tells an SRTM tile's resolution, so each is read once just for that. */
static used_tiles choose_tiles(const map_input *input, geos_index *coverage, GError **error)
{
    used_tiles used = {0};
    for (size_t i = 0; i < input->tiles.count && !*error; i++) {
        const elevation_tile *tile = &input->tiles.items[i];
        const obc_box box = obc_box_grow(tile->box_udeg, -1);
        g_autoptr(GEOSGeometry) ground =
            GEOSGeom_createRectangle_r(geos(), box.min.x, box.min.y, box.max.x, box.max.y);
        g_autofree char *bounds = obc_bounds_text(input->bounds_udeg);
        height_grid grid;
        if (!is_in_bounds(input, tile) && is_last_of_stray_file(input, i))
            obc_warn("%s: this elevation tile lies outside the map, which is at %s", tile->name,
                     bounds);
        if (!is_in_bounds(input, tile) || is_repeated(&input->tiles, i) || !coverage ||
            GEOSPreparedIntersects_r(geos(), coverage, ground) == 0)
            continue;
        if (tile->rasters) {
            vec_push(&used, (used_tile){tile, {tile->step_arcsec, tile->step_arcsec}});
        } else if (elevation_read(tile, &grid, error)) {
            vec_push(&used, (used_tile){tile, height_grid_step_arcsec(&grid)});
            g_free(grid.heights_m);
        }
    }
    vec_sort(&used, compare_coarsest_first);
    return used;
}

/* The map gets the resolution of its finest tile. Near a pole that would make cells far narrower
 * than they are high, which costs time in every frame and shows nothing more. */
static obc_point choose_step(const used_tiles *used, obc_box bounds_udeg)
{
    obc_point step = used->items[0].step_arcsec;
    for (size_t i = 1; i < used->count; i++)
        step = (obc_point){MIN(step.x, used->items[i].step_arcsec.x),
                           MIN(step.y, used->items[i].step_arcsec.y)};
    const double aspect =
        (double)obc_ground_aspect_q30(obc_clamp(0, bounds_udeg.min.y, bounds_udeg.max.y)) /
        OBC_ONE_Q30;
    while (step.x * aspect < 0.4 * step.y && 2 * step.x <= OBC_MAX_HEIGHT_STEP_ARCSEC)
        step.x *= 2;
    return step;
}

bool terrain_load(map_terrain *terrain, map_input *input, GError **error)
{
    if (input->tiles.count == 0)
        return true;
    g_autoptr(GEOSGeometry) area = geos_from_polygons(&input->coverage);
    g_autoptr(geos_index) coverage = area ? GEOSPrepare_r(geos(), area) : NULL;
    used_tiles used = choose_tiles(input, coverage, error);
    height_store *store = &terrain->heights;
    if (used.count > 0)
        *store = height_store_new(choose_step(&used, input->bounds_udeg));
    height_grid grid;
    for (size_t i = 0;
         i < used.count && !*error && elevation_read(used.items[i].tile, &grid, error); i++) {
        resample_tile(store, &grid, coverage);
        credit_heights(input, used.items[i].tile);
        g_free(grid.heights_m);
    }
    input->tile_count = used.count;
    vec_free(&used);
    if (*error)
        return false;

    if (store->level_count > 0) {
        height_store_add_levels(store);
        for (int32_t number = obc_contour_under(store->lowest_m * 65536) + 1;
             number <= obc_contour_under(store->highest_m * 65536); number++)
            terrain->contours[number] = classify_contour(input->settings.classifier, number);
        if (!draws_heights(input->settings.classifier))
            obc_warn("the heights will not show: the style has no \"relief\", and no layer matches "
                     "contour=elevation");
    }
    warn_of_missing_tiles(input);
    return height_store_check(store, error);
}
