#include "upstream/check.h"
#include "host/files/container.h"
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

static void pass_place(void *context, const upstream_place *place)
{
    (void)context;
    (void)place;
}

static void check_frame(obc_map_file *file, GError **error)
{
    const char *fault = file->upstream ? upstream_find_fault(file->upstream) : NULL;
    if (fault)
        obc_fail(error, "%s: its %s are damaged or truncated; " OBC_REMEDY_FOR_DAMAGE, file->path,
                 fault);
    else if (file->upstream)
        scan_places(file, pass_place, NULL, error);
    else
        obc_container_check(file->cache, OBCM_MAGIC, file->path, error);
}

bool inspect_check(obc_map_file *file, FILE *out, GError **error)
{
    size_t count = 0;
    check_frame(file, error);
    for (uint32_t lod = 0; lod < file->scene->lod_count && !*error; lod++) {
        scan_level(file, lod, count_feature, &count, error);
        scan_labels(file, lod, pass_label, NULL, error);
    }
    g_strfreev(obc_map_file_theme_names(file, error));
    if (*error)
        return false;

    g_autofree char *path = obc_printable(file->path);
    g_autofree char *features = obc_count_text(count, "feature");
    g_autofree char *bytes = obc_count_text(file->cache->storage.size_bytes, "byte");
    if (!obc_is_quiet())
        fprintf(out, "%s: OK, %s in %s%s\n", path, features, bytes,
                file->upstream ? ", as far as can be told without checksums" : "");
    return true;
}
