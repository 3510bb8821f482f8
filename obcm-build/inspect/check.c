#include "host/container.h"
#include "inspect/inspect.h"
#include "inspect/scan.h"

static void count_feature(void *count, const scanned_feature *feature)
{
    (void)feature;
    ++*(size_t *)count;
}

static void pass_label(void *context, const obc_label *label)
{
    (void)context;
    (void)label;
}

bool inspect_check(obc_map_file *file, FILE *out, GError **error)
{
    size_t count = 0;
    obc_container_check(&file->map.cache, OBCM_MAGIC, file->path, error);
    for (uint32_t lod = 0; lod < file->map.scene.lod_count && !*error; lod++) {
        scan_level(file, lod, count_feature, &count, error);
        scan_labels(file, lod, pass_label, NULL, error);
    }
    g_strfreev(obc_map_file_theme_names(file, error));
    if (*error)
        return false;

    g_autofree char *path = obc_printable(file->path);
    g_autofree char *features = obc_count_text(count, "feature");
    g_autofree char *bytes = obc_count_text(file->map.header.file_bytes, "byte");
    if (!obc_is_quiet())
        fprintf(out, "%s: OK, %s in %s\n", path, features, bytes);
    return true;
}
