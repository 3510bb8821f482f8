#include "host/os/staging.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "host/os/path.h"
#include "host/os/temporary.h"

bool obc_staging_open(obc_staging *staging, const char *folder, GError **error)
{
    *staging = (obc_staging){g_strdup(folder), NULL, !g_file_test(folder, G_FILE_TEST_EXISTS)};
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return obc_fail_errno(error, folder, "create the folder");
    staging->aside = obc_temporary_folder(folder);
    return staging->aside || obc_fail_errno(error, folder, "write to the folder");
}

bool obc_staging_write(const obc_staging *staging, const char *name, GBytes *contents,
                       GError **error)
{
    g_autofree char *path = g_build_filename(staging->aside, name, NULL);
    gsize size = 0;
    const char *bytes = g_bytes_get_data(contents, &size);
    return g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0666,
                                    NULL) ||
           obc_fail(error, "%s/%s: cannot write: %s", staging->folder, name, g_strerror(errno));
}

static bool move_in(const obc_staging *staging, const GPtrArray *names, const GPtrArray *obsolete,
                    GError **error)
{
    for (guint i = 0; i < obsolete->len; i++) {
        if (g_unlink(obsolete->pdata[i]) != 0 && errno != ENOENT)
            return obc_fail_errno(error, (const char *)obsolete->pdata[i], "remove");
    }
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *from = g_build_filename(staging->aside, names->pdata[i], NULL);
        g_autofree char *to = g_build_filename(staging->folder, names->pdata[i], NULL);
        if (g_rename(from, to) != 0)
            return obc_fail_errno(error, to, "write");
    }
    return true;
}

bool obc_staging_commit(obc_staging *staging, const GPtrArray *obsolete, GError **error)
{
    g_autoptr(GPtrArray) names = obc_folder_list(staging->aside, "", error);
    if (!names)
        return false;
    /* The one thing that is likely to stop a rename is found before any is made. */
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *to = g_build_filename(staging->folder, names->pdata[i], NULL);
        if (g_file_test(to, G_FILE_TEST_IS_DIR))
            return obc_fail(error, "%s: cannot write: a folder has that name", to);
    }
    staging->has_made_folder = false;
    obc_temporary_hold_signals();
    const bool moved = move_in(staging, names, obsolete, error);
    obc_temporary_release_signals();
    return moved;
}

void obc_staging_clear(obc_staging *staging)
{
    obc_temporary_remove(staging->aside);
    if (staging->has_made_folder)
        g_rmdir(staging->folder);
    g_free(staging->folder);
    *staging = (obc_staging){0};
}
