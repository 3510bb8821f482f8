#include "input/elevation.h"

#include <zip.h>

#include "base/ground.h"
#include "host/os/path.h"
#include "host/os/stream.h"

enum { MOST_BYTES = 2 * 3601 * 3601 };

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
    elevation_tile tile = {g_strdup(location), g_strdup(name), zip_entry, obc_box_empty()};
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
    vec_push(tiles, tile);
}

static void find_in_file(tile_list *tiles, const char *location)
{
    if (is_tile_name(location)) {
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
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *file = g_build_filename(location, names->pdata[i], NULL);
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

bool elevation_list(tile_list *tiles, const char *location, GError **error)
{
    const size_t first = tiles->count;
    find_tiles(tiles, location);
    for (size_t i = first; i < tiles->count; i++) {
        if (obc_box_is_empty(tiles->items[i].box_udeg))
            return obc_fail(error,
                            "%s: only its name says where an elevation tile is; name it after its "
                            "south-west corner, such as N42E001.hgt",
                            tiles->items[i].name);
    }
    return true;
}

void elevation_list_clear(tile_list *tiles)
{
    for (size_t i = 0; i < tiles->count; i++) {
        g_free(tiles->items[i].path);
        g_free(tiles->items[i].name);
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

bool elevation_read(const elevation_tile *tile, height_grid *grid, GError **error)
{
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
