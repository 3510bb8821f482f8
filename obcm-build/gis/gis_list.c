#include "gis/gis_list.h"

#include <errno.h>
#include <stdio.h>
#include <zip.h>

#include "host/os/path.h"
#include "host/os/temporary.h"

/* A shapefile's own limit is 4 GiB a part. */
#define MAX_PART_BYTES (UINT64_C(4) << 30)

enum { MAX_FOLDER_DEPTH = 5 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_t, zip_discard)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_file_t, zip_fclose)

void gis_list_add(gis_list *list, const char *path, input_format format, GBytes *bytes)
{
    vec_push(&list->files, (gis_source){g_strdup(path), g_strdup(path), format, bytes});
}

bool gis_is_cell_file(const char *path)
{
    return g_regex_match_simple("(?<!CATALOG)\\.\\d{3}$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Passes over a file of any other kind. */
static void add_found(gis_list *list, const char *path, const char *name)
{
    const bool is_shapefile = obc_path_has_ending(path, ".shp");
    if (!is_shapefile && !gis_is_cell_file(path))
        return;
    const gis_source source = {g_strdup(path), g_strdup(name),
                               is_shapefile ? FORMAT_SHAPEFILE : FORMAT_CELL, NULL};
    if (is_shapefile || g_str_has_suffix(path, ".000"))
        vec_push(&list->files, source);
    else
        vec_push(&list->updates, source);
}

bool gis_list_add_cell(gis_list *list, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *own = g_path_get_basename(path);
    g_autoptr(GPtrArray) names = obc_folder_list(folder, "", error);
    add_found(list, path, path);
    for (guint i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *other = obc_path_beside(path, name);
        if (gis_is_cell_file(name) && !g_str_has_suffix(name, ".000") &&
            g_ascii_strncasecmp(name, own, strlen(own) - 3) == 0)
            add_found(list, other, other);
    }
    return !*error;
}

static bool search_folder(gis_list *list, const char *folder, uint32_t depth, GError **error)
{
    g_autoptr(GPtrArray) names = obc_folder_list(folder, "", error);
    for (guint i = 0; names && i < names->len && !*error; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR))
            add_found(list, path, path);
        else if (depth < MAX_FOLDER_DEPTH)
            search_folder(list, path, depth + 1, error);
    }
    return !*error;
}

bool gis_list_add_folder(gis_list *list, const char *folder, GError **error)
{
    const size_t before = list->files.count;
    return search_folder(list, folder, 0, error) &&
           (list->files.count > before ||
            obc_fail(error,
                     "%s: this folder holds no shapefile or chart cell; name an OSM file itself",
                     folder));
}

static bool is_part(const char *base_name)
{
    static const char *const endings[] = {".shp", ".shx", ".dbf", ".prj", ".cpg"};
    bool has_ending = gis_is_cell_file(base_name);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        has_ending |= obc_path_has_ending(base_name, endings[i]);
    /* macOS adds a hidden file with the same ending for each real one. */
    return has_ending && base_name[0] != '.';
}

static bool unpack(zip_t *zip, zip_uint64_t index, const char *name, const char *path,
                   GError **error)
{
    g_autoptr(zip_file_t) entry = zip_fopen_index(zip, index, 0);
    if (!entry)
        return obc_fail(error, "%s: cannot unpack: %s", name, zip_strerror(zip));
    FILE *file = fopen(path, "wb");
    if (!file)
        return obc_fail_errno(error, name, "unpack");

    char buffer[1 << 16];
    uint64_t total = 0;
    for (zip_int64_t size = 0; !*error && (size = zip_fread(entry, buffer, sizeof buffer)) != 0;) {
        total += (uint64_t)size;
        if (size < 0)
            obc_fail(error, "%s: cannot unpack: %s; download it again", name,
                     zip_file_strerror(entry));
        else if (total > MAX_PART_BYTES)
            obc_fail(error, "%s: larger than 4 GiB, which no shapefile is", name);
        else if (fwrite(buffer, 1, (size_t)size, file) != (size_t)size)
            obc_fail_errno(error, name, "unpack into the temporary folder");
    }
    if (fclose(file) != 0)
        obc_fail_errno(error, name, "unpack into the temporary folder");
    return !*error;
}

/* Each folder in the zip gets a temporary one, so that no path from the zip is ever followed. */
static const char *folder_for(gis_list *list, GHashTable *folders, const char *entry_name)
{
    g_autofree char *inner = g_path_get_dirname(entry_name);
    char *folder = g_hash_table_lookup(folders, inner);
    if (!folder) {
        folder = obc_temporary_folder(g_get_tmp_dir());
        vec_push(&list->unpacked, folder);
        g_hash_table_insert(folders, g_steal_pointer(&inner), folder);
    }
    return folder;
}

bool gis_list_add_zip(gis_list *list, const char *path, GError **error)
{
    g_autoptr(zip_t) zip = zip_open(path, ZIP_RDONLY, NULL);
    if (!zip)
        return obc_fail(error, "%s: the zip is damaged or truncated; download it again", path);
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const size_t before = list->files.count;
    for (zip_uint64_t i = 0; i < (zip_uint64_t)zip_get_num_entries(zip, 0); i++) {
        const char *stored_name = zip_get_name(zip, i, 0);
        g_autofree char *entry_name =
            g_strdelimit(g_strdup(stored_name ? stored_name : ""), "\\", '/');
        g_autofree char *base_name = g_path_get_basename(entry_name);
        if (!is_part(base_name) || g_str_has_suffix(entry_name, "/"))
            continue;
        const char *folder = folder_for(list, folders, entry_name);
        if (!folder)
            return obc_fail_errno(error, g_get_tmp_dir(), "create a temporary folder");
        g_autofree char *file = g_build_filename(folder, base_name, NULL);
        g_autofree char *name = g_strconcat(path, "/", entry_name, NULL);
        if (!unpack(zip, i, name, file, error))
            return false;
        add_found(list, file, name);
    }
    return list->files.count > before ||
           obc_fail(
               error,
               "%s: this zip holds no shapefile or chart cell; if it holds an OSM file, unpack it",
               path);
}

bool gis_path_has_cells(const char *path)
{
    bool has_cells = g_str_has_suffix(path, ".000");
    g_autoptr(zip_t) zip =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) && obc_path_has_ending(path, ".zip")
            ? zip_open(path, ZIP_RDONLY, NULL)
            : NULL;
    for (zip_uint64_t i = 0; zip && i < (zip_uint64_t)zip_get_num_entries(zip, 0); i++)
        has_cells |= zip_get_name(zip, i, 0) && g_str_has_suffix(zip_get_name(zip, i, 0), ".000");
    gis_list list = {0};
    g_autoptr(GError) ignored = NULL;
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        search_folder(&list, path, 0, &ignored);
    for (size_t i = 0; i < list.files.count; i++)
        has_cells |= list.files.items[i].format == FORMAT_CELL;
    gis_list_clear(&list);
    return has_cells;
}

void gis_list_clear(gis_list *list)
{
    vec_append(&list->files, list->updates.items, list->updates.count);
    vec_free(&list->updates);
    for (size_t i = 0; i < list->files.count; i++) {
        g_free(list->files.items[i].path);
        g_free(list->files.items[i].name);
        g_bytes_unref(list->files.items[i].bytes);
    }
    for (size_t i = 0; i < list->unpacked.count; i++)
        obc_temporary_remove(list->unpacked.items[i]);
    vec_free(&list->files);
    vec_free(&list->unpacked);
}

char *shapefile_sibling(const char *path, const char *ending)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *base_name = g_path_get_basename(path);
    const char *dot = strrchr(base_name, '.');
    const int stem_bytes = (int)(dot ? (size_t)(dot - base_name) : strlen(base_name));
    g_autofree char *wanted = g_strdup_printf("%.*s%s", stem_bytes, base_name, ending);
    g_autofree char *exact = g_build_filename(folder, wanted, NULL);
    if (g_file_test(exact, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&exact);

    g_autoptr(GPtrArray) names = obc_folder_list(folder, ending, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        if (g_ascii_strcasecmp(names->pdata[i], wanted) == 0)
            return g_build_filename(folder, names->pdata[i], NULL);
    }
    return NULL;
}
