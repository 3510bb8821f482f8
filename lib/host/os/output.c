#include "host/os/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/os/temporary.h"

bool obc_output_open(obc_output *output, const char *path, GError **error)
{
    *output = (obc_output){.path = g_strdup(path)};
    if (strcmp(path, "-") == 0) {
        output->file = stdout;
        return true;
    }
    struct stat older;
    const bool exists = stat(path, &older) == 0;
    if (exists && !S_ISREG(older.st_mode)) {
        output->file = fopen(path, "wb");
        return output->file || obc_fail_errno(error, path, "write");
    }
    char *target = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? realpath(path, NULL) : NULL;
    if (target) {
        g_free(output->path);
        output->path = target;
    }

    g_autofree char *folder = g_path_get_dirname(output->path);
    int descriptor = -1;
    output->temporary_path = obc_temporary_file(folder, &descriptor);
    if (!output->temporary_path)
        return obc_fail_errno(error, path, "write");
    if (exists)
        fchmod(descriptor, older.st_mode & 0777);
    output->file = fdopen(descriptor, "wb");
    return output->file || obc_fail_errno(error, path, "write");
}

bool obc_output_commit(obc_output *output, GError **error)
{
    if (fflush(output->file) != 0 || ferror(output->file))
        return obc_fail_errno(error, output->path, "write");
    if (!output->temporary_path)
        return true;
    if (fsync(fileno(output->file)) != 0 || fclose(g_steal_pointer(&output->file)) != 0 ||
        rename(output->temporary_path, output->path) != 0)
        return obc_fail_errno(error, output->path, "write");
    return true;
}

void obc_output_clear(obc_output *output)
{
    if (output->file && output->file != stdout)
        fclose(output->file);
    obc_temporary_remove(output->temporary_path);
    g_free(output->path);
    *output = (obc_output){0};
}
