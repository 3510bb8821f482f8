#include "card_image.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "host/os/message.h"
#include "host/os/temporary.h"

/* FAT32 needs 65,525 clusters. The file is sparse, so this much costs nothing. */
#define SPARE_KIB (UINT64_C(2200) << 10)

static bool run_tool(const char *const *arguments, GError **error)
{
    /* mkfs.fat is in /usr/sbin, which is not on every user's path. */
    g_autofree char *path =
        g_strconcat(g_getenv("PATH") ? g_getenv("PATH") : "", ":/usr/sbin:/sbin", NULL);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "PATH", path, true);
    g_autofree char *complaint = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)arguments, environment,
                      G_SPAWN_SEARCH_PATH_FROM_ENVP | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL,
                      &complaint, &status, NULL))
        return obc_fail(error, "cannot run %s; install dosfstools and mtools", arguments[0]);
    return status == 0 || obc_fail(error, "%s failed: %s", arguments[0], g_strchomp(complaint));
}

static bool copy_in(const char *image, const char *file, const char *name, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(file, NULL);
    return run_tool((const char *[]){"mcopy", "-i", image, absolute, name, NULL}, error);
}

static bool fill(const char *folder, const char *image, const obc_map_file *map,
                 const obc_camera_script *script, GError **error)
{
    if (map->map.header.file_bytes > UINT32_MAX)
        return obc_fail(error, "%s: too large for FAT32; give an exFAT image with --card",
                        map->path);
    g_autofree char *size_kib =
        g_strdup_printf("%" G_GUINT64_FORMAT, (map->map.header.file_bytes >> 10) + SPARE_KIB);
    if (!run_tool((const char *[]){"mkfs.fat", "-F32", "-s64", "-C", image, size_kib, NULL},
                  error) ||
        !copy_in(image, map->path, "::map.obcm", error))
        return false;

    g_autofree char *compiled = g_build_filename(folder, "route", NULL);
    g_autoptr(GList) routes = script ? g_hash_table_get_values(script->routes) : NULL;
    uint32_t count = 0;
    for (const GList *item = routes; item; item = item->next) {
        size_t size = 0;
        const char *bytes = g_bytes_get_data(((const obc_route_file *)item->data)->bytes, &size);
        g_autofree char *name = g_strdup_printf("::%u.obcr", ++count);
        if (!g_file_set_contents_full(compiled, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600,
                                      error) ||
            !copy_in(image, compiled, name, error))
            return false;
    }
    return true;
}

GBytes *card_image_make(const obc_map_file *map, const obc_camera_script *script, GError **error)
{
    char *folder = obc_temporary_folder(g_get_tmp_dir());
    if (!folder) {
        obc_fail_errno(error, g_get_tmp_dir(), "make a folder");
        return NULL;
    }
    g_autofree char *image = g_build_filename(folder, "card", NULL);
    GBytes *bytes =
        fill(folder, image, map, script, error) ? card_image_load(image, false, error) : NULL;
    obc_temporary_remove(folder);
    return bytes;
}

typedef struct {
    void *start;
    size_t size;
} mapping;

static void unmap(void *data)
{
    const mapping *memory = data;
    munmap(memory->start, memory->size);
    g_free(data);
}

GBytes *card_image_load(const char *path, bool keeps_writes, GError **error)
{
    const int file = open(path, (keeps_writes ? O_RDWR : O_RDONLY) | O_CLOEXEC);
    if (file < 0) {
        obc_fail_errno(error, path, "open");
        return NULL;
    }
    const off_t size = g_file_test(path, G_FILE_TEST_IS_DIR) ? 0 : lseek(file, 0, SEEK_END);
    mapping memory = {MAP_FAILED, (size_t)size};
    if (size > 0)
        memory.start = mmap(NULL, memory.size, PROT_READ | PROT_WRITE,
                            keeps_writes ? MAP_SHARED : MAP_PRIVATE | MAP_NORESERVE, file, 0);
    if (size <= 0)
        obc_fail(error, "%s: this is no image of a card; it is empty, a folder or a pipe", path);
    else if (memory.start == MAP_FAILED)
        obc_fail_errno(error, path, "map");
    close(file);
    return memory.start == MAP_FAILED
               ? NULL
               : g_bytes_new_with_free_func(memory.start, memory.size, unmap,
                                            g_memdup2(&memory, sizeof memory));
}
