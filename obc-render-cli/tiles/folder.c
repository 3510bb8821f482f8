/* Tiles as DIR/Z/X/Y.png, with DIR/tiles.json. A tile's stamp is a comment in its PNG. */
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <unistd.h>

#include "host/os/output.h"
#include "host/os/temporary.h"
#include "tiles/store.h"

typedef struct {
    char *path;
    char *aside;
    const char *stamp;
    atomic_uint next_number;
} tile_folder;

static void *open_folder(const char *path, const tile_set *set, GError **error)
{
    g_autofree char *json_path = g_build_filename(path, "tiles.json", NULL);
    g_autoptr(obc_outputs) outputs = obc_outputs_new();
    FILE *file = obc_outputs_make_folder(outputs, path, error)
                     ? obc_outputs_open(outputs, json_path, OBC_FILE_TILEJSON, error)
                     : NULL;
    if (!file)
        return NULL;
    g_autoptr(GError) ignored = NULL;
    g_autoptr(cJSON) earlier = obc_json_load(json_path, &ignored);
    obc_json_print_line(tile_set_json(set, earlier), file);
    char *aside = obc_outputs_commit(outputs, error) ? obc_temporary_folder(path) : NULL;
    if (!aside) {
        obc_fail_errno(error, path, "write");
        return NULL;
    }
    tile_folder *folder = g_new0(tile_folder, 1);
    *folder = (tile_folder){g_strdup(path), aside, set->stamp, 0};
    return folder;
}

static char *path_of(const tile_folder *folder, tile_id tile)
{
    return g_strdup_printf("%s/%u/%u/%u.png", folder->path, tile.zoom, tile.x, tile.y);
}

/* A power cut may leave the start of a file, so its end is looked at too. */
static bool has_tile(void *store, tile_id tile, GError **error)
{
    static const char end[] = "IEND\xAE\x42\x60\x82";
    const tile_folder *folder = store;
    g_autofree char *path = path_of(folder, tile);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (access(path, F_OK) != 0)
        return false;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        g_file_get_contents(path, &bytes, &size, NULL) &&
        memmem(bytes, size, folder->stamp, strlen(folder->stamp)))
        return memcmp(bytes + size - strlen(end), end, strlen(end)) == 0;
    if (!bytes || !obc_file_is_of_kind(path, OBC_FILE_FRAME))
        obc_misuse(
            error,
            "%s is not a tile that obc drew, and would be overwritten; move it, or write elsewhere",
            path);
    return false;
}

static bool write_file(const char *path, GBytes *png)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    setbuf(file, NULL);
    const bool is_written =
        fwrite(g_bytes_get_data(png, NULL), g_bytes_get_size(png), 1, file) == 1;
    return fclose(file) == 0 && is_written;
}

static bool put_tile(void *store, tile_id tile, GBytes *png, uint64_t hash, GError **error)
{
    (void)hash;
    tile_folder *folder = store;
    g_autofree char *path = path_of(folder, tile);
    if (!png)
        return unlink(path) == 0 || errno == ENOENT || obc_fail_errno(error, path, "remove");
    g_autofree char *aside = g_strdup_printf("%s/%u", folder->aside, folder->next_number++);
    g_autofree char *column = g_path_get_dirname(path);
    return (write_file(aside, png) &&
            (rename(aside, path) == 0 ||
             (g_mkdir_with_parents(column, 0777) == 0 && rename(aside, path) == 0))) ||
           obc_fail_errno(error, path, "write");
}

static void close_folder(void *store, GError **error)
{
    (void)error;
    tile_folder *folder = store;
    obc_temporary_remove(folder->aside);
    g_free(folder->path);
    g_free(folder);
}

const tile_store TILE_FOLDER = {open_folder, has_tile, put_tile, close_folder};
