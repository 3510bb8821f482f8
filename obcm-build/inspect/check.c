#include "inspect/inspect.h"

static void count_feature(void *count, G_GNUC_UNUSED const obc_stored_feature *feature)
{
    ++*(size_t *)count;
}

bool inspect_check(obc_map_file *file, FILE *out, GError **error)
{
    size_t count = 0;
    obc_map_scan scan = {count_feature, NULL, &count, {0}};
    file->format->check(file, error);
    for (uint32_t lod = 0; lod < file->scene->lod_count && !*error; lod++) {
        file->format->scan_level(file, lod, &scan);
        obc_blame_damage(file->path, &scan.faults, error);
        scan_labels(file, lod, NULL, NULL, error);
    }
    g_strfreev(obc_map_file_theme_names(file, error));
    if (*error)
        return false;

    g_autofree char *path = obc_printable(file->path);
    g_autofree char *features = obc_count_text(count, "feature");
    g_autofree char *bytes = obc_count_text(file->cache->storage.size_bytes, "byte");
    if (!obc_is_quiet())
        fprintf(out, "%s: OK, %s in %s%s\n", path, features, bytes,
                file->format->is_ours ? "" : ", as far as can be told without checksums");
    return true;
}
