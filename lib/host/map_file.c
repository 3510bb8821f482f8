#include "host/map_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/ground.h"

#define REMEDY "copy or build it again"

static bool read_at(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    const obc_map_file *file = context;
    return pread(file->descriptor, buffer, size, (off_t)offset) == (ssize_t)size;
}

static bool explain(const obc_map_file *file, obc_status status, uint64_t size, GError **error)
{
    const obcm_header *header = &file->map.header;
    const char *path = file->path;
    if (size == 0)
        return obc_fail(error, "%s: the file is empty; " REMEDY, path);
    if (status == OBC_ERR_NOT_A_MAP)
        return obc_fail(error, "%s: not an OBCM map; obcm-build makes one from OSM data", path);
    if (status == OBC_ERR_VERSION && header->version != OBCM_VERSION)
        return obc_fail(error, "%s: map format version %u (0x%02X) cannot be read, only 0x%02X",
                        path, header->version, header->version, OBCM_VERSION);
    if (status == OBC_ERR_VERSION || status == OBC_ERR_CAPACITY)
        return obc_fail(error, "%s: this map needs a newer version of %s", path, g_get_prgname());
    if (status == OBC_ERR_READ)
        return obc_fail_errno(error, path, "read");
    if (header->file_bytes > size)
        return obc_fail(error, "%s: truncated, with %" PRIu64 " of its %" PRIu64 " bytes; " REMEDY,
                        path, size, header->file_bytes);
    return obc_fail(error, "%s: its header or tables are damaged or truncated; " REMEDY, path);
}

/* Takes over the descriptor. */
static obc_map_file *open_descriptor(const char *path, int descriptor, GError **error)
{
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        obc_fail_errno(error, path, "open");
        return NULL;
    }
    g_autoptr(obc_map_file) file = g_new(obc_map_file, 1);
    file->path = g_strdup(path);
    file->descriptor = descriptor;
    if (!S_ISREG(status.st_mode)) {
        obc_fail(error, "%s: a map must be a plain file, not a folder or a pipe", path);
        return NULL;
    }
    const obcm_storage storage = {read_at, file, (uint64_t)status.st_size};
    const obc_status opened = obcm_open(&file->map, storage, file->cache, sizeof file->cache);
    if (opened != OBC_OK) {
        explain(file, opened, storage.size_bytes, error);
        return NULL;
    }
    return g_steal_pointer(&file);
}

obc_map_file *obc_map_file_open(const char *path, GError **error)
{
    return open_descriptor(path, open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK), error);
}

obc_map_file *obc_map_file_reopen(const obc_map_file *file, GError **error)
{
    return open_descriptor(file->path, fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0), error);
}

void obc_map_file_close(obc_map_file *file)
{
    close(file->descriptor);
    g_free(file->path);
    g_free(file);
}

char *obc_map_file_section(obc_map_file *file, obcm_section_id id, GError **error)
{
    const obcm_section *section = &file->map.sections[id];
    const uint32_t size = (uint32_t)MIN(section->size, INT32_MAX);
    g_autofree char *text = g_malloc0((size_t)size + 1);
    if (obcm_section_read(&file->map.cache, section, (uint8_t *)text, size) == OBC_OK)
        return g_steal_pointer(&text);
    obc_fail(error, "%s: the section at byte %" PRIu64 " is damaged; " REMEDY, file->path,
             section->offset);
    return NULL;
}

bool obc_map_file_blame(const obc_map_file *file, const obc_faults *faults, GError **error)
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
           obc_fail(error, "%s: the map is damaged (%s); " REMEDY, file->path, list->str);
}

double obc_longitude_degrees(int32_t lon_udeg)
{
    int64_t wrapped = lon_udeg;
    while (wrapped > OBC_HALF_TURN_UDEG)
        wrapped -= OBC_TURN_UDEG;
    while (wrapped < -OBC_HALF_TURN_UDEG)
        wrapped += OBC_TURN_UDEG;
    return (double)wrapped / OBC_UDEG_PER_DEGREE;
}

char *obc_bounds_text(obc_box bounds_udeg)
{
    return g_strdup_printf("latitude %.4f to %.4f, longitude %.4f to %.4f", bounds_udeg.min.y / 1e6,
                           bounds_udeg.max.y / 1e6, obc_longitude_degrees(bounds_udeg.min.x),
                           obc_longitude_degrees(bounds_udeg.max.x));
}
