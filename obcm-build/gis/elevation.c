#include "gis/elevation.h"

#include <math.h>
#include <zip.h>

#include "base/ground.h"
#include "host/os/path.h"
#include "host/os/stream.h"
#include "scene/terrain.h"

enum { MOST_BYTES = 2 * 3601 * 3601, OVERHANG_CELLS = 5 };

/* Only a tile's size tells its resolution. Beyond 50 degrees, where the meridians are closer
 * together, tiles of one arc second are published with every other column. */
static const struct {
    int32_t columns;
    int32_t rows;
} LAYOUTS[] = {{1201, 1201}, {1801, 3601}, {3601, 3601}};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_t, zip_discard)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_file_t, zip_fclose)

/* macOS adds a hidden file with the same ending for each real one. */
static bool is_tile_name(const char *location)
{
    g_autofree char *name = g_path_get_basename(location);
    return name[0] != '.' &&
           (obc_path_has_ending(name, ".hgt") || obc_path_has_ending(name, ".hgt.gz"));
}

static void add_tile(tile_list *tiles, const char *location, const char *name, int64_t zip_entry)
{
    elevation_tile tile = {g_strdup(location), g_strdup(name), zip_entry, obc_box_empty(),
                           obc_box_empty(),    NULL,           0};
    g_autofree char *base_name = g_path_get_basename(name);
    g_autoptr(GRegex) pattern = g_regex_new("([NS])([0-8]\\d|90)_?([EW])(0\\d\\d|1[0-7]\\d|180)",
                                            G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(pattern, base_name, 0);
    if (g_strv_length(parts) > 4) {
        const int32_t lat =
            (int32_t)g_ascii_strtoll(parts[2], NULL, 10) *
            (g_ascii_toupper(*parts[1]) == 'S' ? -OBC_UDEG_PER_DEGREE : OBC_UDEG_PER_DEGREE);
        const int32_t lon =
            (int32_t)g_ascii_strtoll(parts[4], NULL, 10) *
            (g_ascii_toupper(*parts[3]) == 'W' ? -OBC_UDEG_PER_DEGREE : OBC_UDEG_PER_DEGREE);
        if (lat < OBC_POLE_UDEG)
            tile.box_udeg =
                (obc_box){{lon, lat}, {lon + OBC_UDEG_PER_DEGREE, lat + OBC_UDEG_PER_DEGREE}};
    }
    tile.data_udeg = tile.box_udeg;
    vec_push(tiles, tile);
}

static bool is_raster_name(const char *location)
{
    return obc_path_has_ending(location, ".tif") || obc_path_has_ending(location, ".tiff");
}

static void find_in_file(tile_list *tiles, const char *location)
{
    if (is_tile_name(location) || is_raster_name(location)) {
        add_tile(tiles, location, location, -1);
        return;
    }
    g_autoptr(zip_t) zip =
        obc_path_has_ending(location, ".zip") ? zip_open(location, ZIP_RDONLY, NULL) : NULL;
    /* A damaged zip is listed all the same, so that reading it gives an error instead of
     * silence. */
    g_autofree char *unpacked = g_strndup(location, MAX(strlen(location), 4) - 4);
    if (!zip && obc_path_has_ending(location, ".zip") && is_tile_name(unpacked))
        add_tile(tiles, location, location, 0);
    for (zip_int64_t i = 0; zip && i < zip_get_num_entries(zip, 0); i++) {
        const char *entry = zip_get_name(zip, (zip_uint64_t)i, 0);
        g_autofree char *name = g_strconcat(location, "/", entry, NULL);
        if (entry && is_tile_name(entry))
            add_tile(tiles, location, name, i);
    }
}

static void find_tiles(tile_list *tiles, const char *location)
{
    g_autoptr(GPtrArray) names =
        g_file_test(location, G_FILE_TEST_IS_DIR) ? obc_folder_list(location, "", NULL) : NULL;
    if (!names)
        find_in_file(tiles, location);
    /* Beside shapefiles, a TIFF is most likely a picture. */
    g_autoptr(GPtrArray) shapefiles = names ? obc_folder_list(location, ".shp", NULL) : NULL;
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *file = g_build_filename(location, names->pdata[i], NULL);
        if (!is_raster_name(file) || !shapefiles || shapefiles->len == 0)
            find_in_file(tiles, file);
    }
}

bool elevation_is_input(const char *location)
{
    tile_list tiles = {0};
    find_tiles(&tiles, location);
    const bool has_tiles = tiles.count > 0;
    elevation_list_clear(&tiles);
    return has_tiles;
}

static int32_t floor_degree_udeg(int32_t udeg)
{
    return (int32_t)floor(udeg / 1e6) * OBC_UDEG_PER_DEGREE;
}

static void add_raster_tile(tile_list *tiles, size_t earlier_count, elevation_tile tile)
{
    for (size_t i = 0; i < earlier_count; i++) {
        elevation_tile *other = &tiles->items[i];
        if (other->rasters && obc_point_equal(other->box_udeg.min, tile.box_udeg.min)) {
            other->data_udeg = obc_box_union(other->data_udeg, tile.data_udeg);
            other->step_arcsec = MIN(other->step_arcsec, tile.step_arcsec);
            return;
        }
    }
    tile.path = g_strdup(tile.path);
    tile.name = g_strdup(tile.name);
    g_array_ref(tile.rasters);
    vec_push(tiles, tile);
}

static bool add_raster(tile_list *tiles, const char *path, const char *crs, GError **error)
{
    g_autoptr(GArray) rasters = NULL;
    for (size_t i = 0; i < tiles->count && !rasters; i++)
        rasters = tiles->items[i].rasters ? g_array_ref(tiles->items[i].rasters) : NULL;
    if (!rasters) {
        rasters = g_array_new(false, true, sizeof(geotiff));
        g_array_set_clear_func(rasters, (GDestroyNotify)geotiff_clear);
    }
    g_array_set_size(rasters, rasters->len + 1);
    geotiff *raster = &g_array_index(rasters, geotiff, rasters->len - 1);
    if (!geotiff_survey(raster, path, crs, error))
        return false;
    int32_t step_arcsec = raster->cell_arcsec < 2 ? 1 : 3;
    while (step_arcsec > 1 &&
           2 * step_arcsec <= MIN(raster->cell_arcsec, OBC_MAX_HEIGHT_STEP_ARCSEC))
        step_arcsec *= 2;
    /* A file of a whole degree reaches half a cell into its neighbours, and near a pole its cells
     * are wide. */
    const obc_box box = raster->box_udeg;
    const int32_t narrower_udeg =
        (int32_t)MIN(obc_separation(box.min.x, box.max.x), obc_separation(box.min.y, box.max.y));
    const obc_box inner = obc_box_grow(
        box, -(int32_t)fmin(raster->cell_arcsec * OVERHANG_CELLS / 0.0036, narrower_udeg / 4.0));
    const size_t earlier_count = tiles->count;
    for (int32_t y = floor_degree_udeg(inner.min.y); y < inner.max.y; y += OBC_UDEG_PER_DEGREE) {
        for (int32_t x = floor_degree_udeg(inner.min.x); x < inner.max.x;
             x += OBC_UDEG_PER_DEGREE) {
            const obc_box tile = {{x, y}, {x + OBC_UDEG_PER_DEGREE, y + OBC_UDEG_PER_DEGREE}};
            add_raster_tile(tiles, earlier_count,
                            (elevation_tile){raster->path, raster->path, -1, tile,
                                             obc_box_intersection(tile, box), rasters,
                                             step_arcsec});
        }
    }
    return true;
}

bool elevation_list(tile_list *tiles, const char *location, const char *crs, GError **error)
{
    tile_list found = {0};
    find_tiles(&found, location);
    for (elevation_tile *file = found.items; file < found.items + found.count && !*error; file++) {
        if (is_raster_name(file->path)) {
            add_raster(tiles, file->path, crs, error);
        } else if (obc_box_is_empty(file->box_udeg)) {
            obc_fail(error,
                     "%s: only its name says where an elevation tile is; name it after its "
                     "south-west corner, such as N42E001.hgt",
                     file->name);
        } else {
            vec_push(tiles, *file);
            *file = (elevation_tile){0};
        }
    }
    elevation_list_clear(&found);
    return !*error;
}

void elevation_list_clear(tile_list *tiles)
{
    for (size_t i = 0; i < tiles->count; i++) {
        g_free(tiles->items[i].path);
        g_free(tiles->items[i].name);
        g_clear_pointer(&tiles->items[i].rasters, g_array_unref);
    }
    vec_free(tiles);
}

static size_t read_bytes(const elevation_tile *tile, void *buffer, size_t size, GError **error)
{
    if (tile->zip_entry < 0) {
        g_autoptr(obc_stream) stream = obc_stream_open(tile->path, error);
        return stream ? obc_stream_read(stream, buffer, size, error) : 0;
    }
    if (obc_path_has_ending(tile->name, ".gz"))
        return obc_fail(error, "%s: is packed twice; unpack the zip first", tile->name);
    g_autoptr(zip_t) zip = zip_open(tile->path, ZIP_RDONLY, NULL);
    g_autoptr(zip_file_t) entry =
        zip ? zip_fopen_index(zip, (zip_uint64_t)tile->zip_entry, 0) : NULL;
    const zip_int64_t got = entry ? zip_fread(entry, buffer, size) : -1;
    /* libzip reports a bad checksum only on the read after the last. */
    if (got < 0 || ((size_t)got < size && zip_fread(entry, (char *)buffer + got, 1) != 0))
        obc_fail(error, "%s: cannot be unpacked; download it again", tile->name);
    return got < 0 ? 0 : (size_t)got;
}

static bool read_rasters(const elevation_tile *tile, height_grid *grid, GError **error)
{
    const int32_t side = 3600 / tile->step_arcsec + 1;
    const size_t count = (size_t)side * (size_t)side;
    *grid = (height_grid){g_new(int16_t, count), side, side, tile->box_udeg};
    for (size_t i = 0; i < count; i++)
        grid->heights_m[i] = OBC_VOID_M;
    for (guint i = 0; i < tile->rasters->len && !*error; i++)
        geotiff_paint(&g_array_index(tile->rasters, geotiff, i), grid, error);
    if (*error)
        g_free(grid->heights_m);
    return !*error;
}

bool elevation_read(const elevation_tile *tile, height_grid *grid, GError **error)
{
    if (tile->rasters)
        return read_rasters(tile, grid, error);
    g_autofree int16_t *heights = g_malloc(MOST_BYTES + sizeof *heights);
    const size_t size = read_bytes(tile, heights, MOST_BYTES + 1, error);
    size_t layout = 0;
    while (layout < G_N_ELEMENTS(LAYOUTS) &&
           size != 2 * (size_t)LAYOUTS[layout].columns * (size_t)LAYOUTS[layout].rows)
        layout++;
    if (*error || layout == G_N_ELEMENTS(LAYOUTS))
        return obc_fail(error,
                        "%s: has %s%zu bytes, and an elevation tile has two for each of 1201x1201, "
                        "1801x3601 or 3601x3601 heights; download it again",
                        tile->name, size > MOST_BYTES ? "more than " : "", MIN(size, MOST_BYTES));
    for (size_t i = 0; i < size / sizeof *heights; i++)
        heights[i] = GINT16_FROM_BE(heights[i]);
    *grid = (height_grid){g_steal_pointer(&heights), LAYOUTS[layout].columns, LAYOUTS[layout].rows,
                          tile->box_udeg};
    return true;
}
