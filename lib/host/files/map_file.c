#include "host/files/map_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/files/container.h"
#include "host/os/output.h"
#include "host/os/path.h"
#include "host/routes/course_file.h"

static bool read_at(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    const obc_map_file *file = context;
    const size_t present = offset < file->size_bytes ? MIN(size, file->size_bytes - offset) : 0;
    memset((uint8_t *)buffer + present, 0, size - present);
    return pread(file->descriptor, buffer, present, (off_t)offset) == (ssize_t)present;
}

static bool explain(const obc_map_file *file, obc_status status, uint64_t size, GError **error)
{
    const char *path = file->path;
    if (size == 0)
        return obc_fail(error, "%s: the file is empty; " OBC_REMEDY_FOR_DAMAGE, path);
    if (status == OBC_ERR_NOT_A_MAP && obc_is_course_name(path))
        return obc_fail(
            error, "%s: this is a route and not an OBCM map; obcm-build makes a route file of it",
            path);
    if (status == OBC_ERR_NOT_A_MAP)
        return obc_fail(error, "%s: not an OBCM map; obcm-build makes one from OSM data", path);
    if (status == OBC_ERR_VERSION && file->map.header.version != OBCM_VERSION)
        return obc_fail(
            error,
            "%s: format version %u cannot be read, only ours, %d, and " OBC_UPSTREAM_VERSIONS, path,
            file->map.header.version, OBCM_VERSION);
    return obc_container_explain(path, status, &file->map.header, size, error);
}

obc_map_file *obc_map_file_adopt(const char *path, int descriptor, GError **error)
{
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        obc_fail_errno(error, path, "open");
        return NULL;
    }
    g_autoptr(obc_map_file) file = g_new0(obc_map_file, 1);
    file->path = g_strdup(path);
    file->descriptor = descriptor;
    if (!S_ISREG(status.st_mode)) {
        obc_fail(error, "%s: a map must be a plain file, not a folder or a pipe", path);
        return NULL;
    }
    file->size_bytes = (uint64_t)status.st_size;
    const obc_storage storage = {read_at, file, file->size_bytes};
    file->format = &OBC_OWN_FORMAT;
    obc_status opened = file->format->open(file, storage);
    if (opened == OBC_ERR_VERSION) {
        file->format = &OBC_UPSTREAM_FORMAT;
        opened = file->format->open(file, storage);
    }
    if (opened != OBC_OK) {
        explain(file, opened, storage.size_bytes, error);
        return NULL;
    }
    return g_steal_pointer(&file);
}

bool obc_map_file_is_whole(const obc_map_file *file, GError **error)
{
    return !file->is_cut_short || explain(file, OBC_ERR_STRUCTURE, file->size_bytes, error);
}

obc_map_file *obc_map_file_open(const char *path, GError **error)
{
    g_autoptr(obc_map_file) file = obc_map_file_open_part(path, error);
    return file && obc_map_file_is_whole(file, error) ? g_steal_pointer(&file) : NULL;
}

obc_map_file *obc_map_file_open_part(const char *path, GError **error)
{
    obc_input_protect(path);
    return obc_map_file_adopt(path, open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK), error);
}

obc_map_file *obc_map_file_reopen(const obc_map_file *file, GError **error)
{
    return obc_map_file_adopt(file->path, fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0), error);
}

void obc_map_file_enlarge_cache(obc_map_file *file)
{
    enum { LARGE_CACHE_BYTES = 2 << 20 };
    if (!file->format->is_ours || file->large_memory)
        return;
    file->large_memory = g_malloc(LARGE_CACHE_BYTES);
    obcm_cache_init(file->cache, file->cache->storage, file->large_memory, LARGE_CACHE_BYTES);
}

void obc_map_file_close(obc_map_file *file)
{
    close(file->descriptor);
    g_free(file->reader);
    g_free(file->large_memory);
    g_strfreev(file->layer_names);
    g_strfreev(file->theme_names);
    g_free(file->path);
    g_free(file);
}

bool obc_map_file_is_ours(const obc_map_file *file, const char *user, GError **error)
{
    return file->format->is_ours ||
           obc_fail(error, "%s: is in %s's format, which %s cannot take; build it without --format",
                    file->path, file->format->name, user);
}

char *obc_map_file_section(obc_map_file *file, obcm_section_id id, GError **error)
{
    const obcm_section *section = &file->map.sections[id];
    const uint32_t size = (uint32_t)MIN(MIN(section->size, file->size_bytes), INT32_MAX);
    g_autofree char *text = g_malloc0((size_t)size + 1);
    if (section->size == 0 ||
        obcm_section_read(&file->map.cache, section, (uint8_t *)text, size) == OBC_OK)
        return g_steal_pointer(&text);
    obc_fail(error, "%s: the section at byte %" PRIu64 " is damaged; " OBC_REMEDY_FOR_DAMAGE,
             file->path, section->offset);
    return NULL;
}

/* The section of names has a text for each layer, and then may have a caption for each. */
static GStrv read_layer_texts(obc_map_file *file, bool wants_captions, GError **error)
{
    g_autofree char *text = obc_map_file_section(file, OBCM_SECTION_NAMES, error);
    if (!text)
        return NULL;
    const size_t size = file->map.sections[OBCM_SECTION_NAMES].size;
    size_t at = 0;
    for (size_t layer = 0; wants_captions && layer < file->scene->layer_count && at < size; layer++)
        at += strlen(text + at) + 1;
    GStrv texts = g_new0(char *, file->scene->layer_count + 1);
    for (size_t layer = 0; layer < file->scene->layer_count; layer++) {
        if (at < size)
            texts[layer] = g_utf8_make_valid(text + at, -1);
        else
            texts[layer] = wants_captions ? g_strdup("") : g_strdup_printf("%zu", layer);
        at += at < size ? strlen(text + at) + 1 : 0;
    }
    return texts;
}

GStrv obc_map_file_layer_names(obc_map_file *file, GError **error)
{
    return file->layer_names ? g_strdupv(file->layer_names) : read_layer_texts(file, false, error);
}

GStrv obc_map_file_layer_captions(obc_map_file *file, GError **error)
{
    return read_layer_texts(file, true, error);
}

GStrv obc_map_file_theme_names(obc_map_file *file, GError **error)
{
    if (file->theme_names)
        return g_strdupv(file->theme_names);
    g_auto(GStrv) names = g_new0(char *, file->map.theme_count + 1U);
    obc_faults faults = {0};
    for (uint32_t i = 0; i < file->map.theme_count; i++) {
        char name[OBCM_THEME_NAME_BYTES + 1];
        obc_faults_count(&faults, obcm_theme_name(&file->map, i, name));
        names[i] = g_utf8_make_valid(name, -1);
    }
    return obc_blame_damage(file->path, &faults, error) ? g_steal_pointer(&names) : NULL;
}

const char *obc_label_text(const obcm_map *map, const char *texts, uint32_t text_id)
{
    return text_id < MIN(map->sections[OBCM_SECTION_TEXTS].size, INT32_MAX) ? texts + text_id : "";
}

bool obc_blame_damage(const char *path, const obc_faults *faults, GError **error)
{
    const struct {
        uint32_t count;
        const char *noun;
    } kinds[] = {
        {faults->read_failures, "failed read"},
        {faults->structural_failures, "bad block"},
        {faults->malformed_features, "malformed feature"},
        {faults->capacity_drops, "oversized feature"},
    };
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *text = obc_count_text(kinds[i].count, kinds[i].noun);
        if (kinds[i].count > 0)
            g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "", text);
    }
    return list->len == 0 ||
           obc_fail(error, "%s: the file is damaged (%s); " OBC_REMEDY_FOR_DAMAGE, path, list->str);
}
