#include "host/os/path.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

bool obc_is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool obc_path_has_ending(const char *path, const char *ending)
{
    const size_t length = strlen(path);
    return length > strlen(ending) &&
           g_ascii_strcasecmp(path + length - strlen(ending), ending) == 0;
}

char *obc_path_stem(const char *path)
{
    /* The endings are removed in this order, so those that come last in a name are listed first. */
    static const char *const endings[] = {".gz",  ".bz2",     ".hgt",  ".zip",  ".pbf",  ".xml",
                                          ".osm", ".shp",     ".gpx",  ".fit",  ".tcx",  ".kml",
                                          ".kmz", ".geojson", ".json", ".obcm", ".png",  ".gpkg",
                                          ".fgb", ".csv",     ".tsv",  ".tif",  ".tiff", ".000"};
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    char *name = g_path_get_basename(whole);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (obc_path_has_ending(name, endings[i]))
            name[strlen(name) - strlen(endings[i])] = '\0';
    }
    return name;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *obc_folder_list(const char *folder, const char *ending, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    if (!entries) {
        obc_fail_errno(error, folder, "open");
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = NULL; (name = g_dir_read_name(entries));) {
        if (name[0] != '.' && obc_path_has_ending(name, ending))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_names);
    return names;
}

char *obc_shell_word(const char *text)
{
    static const char plain[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-./+,=:@";
    return *text && text[strspn(text, plain)] == '\0' ? g_strdup(text) : g_shell_quote(text);
}

char *obc_path_beside(const char *file, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(file);
    if (g_path_is_absolute(name) || g_str_equal(folder, "."))
        return g_strdup(name);
    return g_build_filename(folder, name, NULL);
}
