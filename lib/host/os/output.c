#include "host/os/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/os/path.h"
#include "host/os/temporary.h"

enum { MAX_LINKS = 40 }; /* as many as Linux is_there */

struct obc_output {
    char *name; /* as it was given, for messages */
    char *path; /* with symbolic links resolved */
    obc_file_kind kind;
    bool is_removal;
    bool has_older;
    mode_t older_mode;
    const char *aside; /* the folder where it waits; NULL for a pipe or a device */
    guint number;      /* its number in that folder's file names */
    FILE *file;
};

struct obc_outputs {
    GPtrArray *files;
    GHashTable *paths;        /* of all the files, to find one that is named twice */
    GHashTable *asides;       /* from a folder to the temporary folder in it */
    GHashTable *real_folders; /* from a folder as it was named to its real path */
    GSList *temporaries;      /* the temporary and the new folders, newest first */
};

static GMutex inputs_lock;
static GHashTable *inputs;

static char *identity_of(const struct stat *file)
{
    return g_strdup_printf("%ju %ju", (uintmax_t)file->st_dev, (uintmax_t)file->st_ino);
}

void obc_input_protect(const char *path)
{
    struct stat file;
    if ((g_str_equal(path, "-") ? fstat(STDIN_FILENO, &file) : stat(path, &file)) != 0 ||
        !S_ISREG(file.st_mode))
        return;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&inputs_lock);
    if (!inputs)
        inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(inputs, identity_of(&file));
}

static bool is_input(const struct stat *file)
{
    g_autofree char *identity = identity_of(file);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&inputs_lock);
    return inputs && g_hash_table_contains(inputs, identity);
}

/* This is checked at the start, so that a slip is reported before the long work, and again at the
 * commit, when all the inputs are known. */
static bool may_replace(obc_output *output, GError **error)
{
    struct stat older;
    output->has_older = (output->file && !output->aside ? fstat(fileno(output->file), &older)
                                                        : stat(output->path, &older)) == 0;
    if (!output->has_older)
        return true;
    output->older_mode = older.st_mode & 0777;
    if (is_input(&older))
        return obc_misuse(error, "%s is an input, and would be overwritten",
                          output->file == stdout ? "stdout" : output->name);
    if (!output->aside || output->is_removal || obc_file_is_of_kind(output->path, output->kind))
        return true;
    return obc_misuse(error, "%s is not %s, and would be overwritten; move it, or write elsewhere",
                      output->name, obc_file_kind_noun(output->kind));
}

static void output_free(void *data)
{
    obc_output *output = data;
    if (output->file && output->file != stdout && output->file != stderr)
        fclose(output->file);
    g_free(output->name);
    g_free(output->path);
    g_free(output);
}

obc_outputs *obc_outputs_new(void)
{
    obc_outputs *outputs = g_new0(obc_outputs, 1);
    outputs->files = g_ptr_array_new_with_free_func(output_free);
    outputs->paths = g_hash_table_new(g_str_hash, g_str_equal);
    outputs->asides = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    outputs->real_folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free);
    return outputs;
}

void obc_outputs_free(obc_outputs *outputs)
{
    g_ptr_array_unref(outputs->files);
    g_hash_table_unref(outputs->paths);
    g_hash_table_unref(outputs->asides);
    g_hash_table_unref(outputs->real_folders);
    g_slist_free_full(outputs->temporaries, (GDestroyNotify)obc_temporary_remove);
    g_free(outputs);
}

/* A script's unset variable gives an empty name, which must not stand for the current folder. */
static bool has_name(const char *path, GError **error)
{
    return *path || obc_fail(error, "an output's name is empty");
}

bool obc_outputs_make_folder(obc_outputs *outputs, const char *path, GError **error)
{
    if (!has_name(path, error))
        return false;
    g_autofree char *whole = g_strconcat(path, "/", NULL);
    for (char *slash = strchr(whole + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!g_file_test(whole, G_FILE_TEST_IS_DIR)) {
            char *made = obc_temporary_unless_filled(whole);
            const int cause = errno == EEXIST ? ENOTDIR : errno;
            /* Another run may have made it meanwhile. */
            if (!made && !g_file_test(whole, G_FILE_TEST_IS_DIR))
                return obc_fail(error, "%s: cannot create the folder: %s", path, g_strerror(cause));
            outputs->temporaries = g_slist_prepend(outputs->temporaries, made);
        }
        *slash = '/';
    }
    return true;
}

/* Returns NULL with errno set. A batch asks for the same folder again and again. */
static const char *real_folder_of(obc_outputs *outputs, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    char *real = g_hash_table_lookup(outputs->real_folders, folder);
    if (!real && (real = realpath(folder, NULL)))
        g_hash_table_insert(outputs->real_folders, g_steal_pointer(&folder), real);
    return real;
}

/* Returns the real path of a file that need not exist yet, even if a link leads to it. If its
 * folder does not exist either, or links form a loop, it returns NULL with errno set. */
static char *resolve_links(obc_outputs *outputs, const char *path, bool follows_last)
{
    char *whole = follows_last ? realpath(path, NULL) : NULL;
    if (whole || (follows_last && errno == ELOOP))
        return whole;
    g_autofree char *end = g_strdup(path);
    for (int i = 0; follows_last && i < MAX_LINKS; i++) {
        g_autofree char *target = g_file_read_link(end, NULL);
        if (!target)
            break;
        g_autofree char *link = end;
        end = obc_path_beside(link, target);
    }
    g_autofree char *name = g_path_get_basename(end);
    const char *real_folder = real_folder_of(outputs, end);
    return real_folder ? g_build_filename(real_folder, name, NULL) : NULL;
}

static bool choose_aside(obc_outputs *outputs, obc_output *output, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(output->path);
    char *aside = g_hash_table_lookup(outputs->asides, folder);
    if (!aside) {
        aside = obc_temporary_folder(folder);
        if (!aside)
            return obc_fail_errno(error, output->name, "write");
        outputs->temporaries = g_slist_prepend(outputs->temporaries, aside);
        g_hash_table_insert(outputs->asides, g_steal_pointer(&folder), aside);
    }
    output->aside = aside;
    return true;
}

static FILE *standard_stream(const char *path)
{
    if (g_strv_contains((const char *[]){"-", "/dev/stdout", "/dev/fd/1", NULL}, path))
        return stdout;
    return g_strv_contains((const char *[]){"/dev/stderr", "/dev/fd/2", NULL}, path) ? stderr
                                                                                     : NULL;
}

static obc_output *add(obc_outputs *outputs, const char *path, obc_file_kind kind, bool is_removal,
                       GError **error)
{
    if (!has_name(path, error))
        return NULL;
    obc_output *output = g_new0(obc_output, 1);
    *output = (obc_output){.name = g_strdup(path),
                           .kind = kind,
                           .is_removal = is_removal,
                           .number = outputs->files->len,
                           .file = standard_stream(path)};
    g_ptr_array_add(outputs->files, output);
    struct stat older;
    const bool is_there = lstat(path, &older) == 0;
    const bool is_special =
        !is_removal && is_there && stat(path, &older) == 0 && !S_ISREG(older.st_mode);
    if (is_special && !output->file && !(output->file = fopen(path, "wb"))) {
        obc_fail_errno(error, path, "write");
        return NULL;
    }
    output->path =
        output->file ? g_strdup(path) : resolve_links(outputs, path, is_there && !is_removal);
    if (!output->path)
        obc_fail_errno(error, path, "write");
    else if ((!output->file || output->file == stdout) &&
             !g_hash_table_add(outputs->paths, output->file ? "-" : output->path))
        obc_misuse(error, "two outputs would overwrite each other in %s", path);
    else if ((output->file || choose_aside(outputs, output, error)) &&
             ((!is_there && !output->file) || may_replace(output, error)) && !is_removal &&
             !obc_name_suits_kind(path, kind))
        obc_misuse(error, "%s: this output is %s, not a %s file", path, obc_file_kind_noun(kind),
                   strrchr(path, '.'));
    return *error ? NULL : output;
}

/* The path is built in the caller's buffer, because the heap could run out in the middle of a
 * commit. */
static const char *aside_path(const obc_output *output, const char *role, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/%s-%u", output->aside, role, output->number);
    return path;
}

static FILE *open_aside(const obc_output *output, GError **error)
{
    char path[PATH_MAX];
    /* A writer may seek, which the mode "a" would not let it do. */
    const int descriptor =
        open(aside_path(output, "new", path), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    FILE *file =
        descriptor < 0 || lseek(descriptor, 0, SEEK_END) < 0 ? NULL : fdopen(descriptor, "wb");
    if (!file)
        obc_fail_errno(error, output->name, "write");
    return file;
}

FILE *obc_outputs_open(obc_outputs *outputs, const char *path, obc_file_kind kind, GError **error)
{
    obc_output *output = add(outputs, path, kind, false, error);
    if (output && output->aside)
        output->file = open_aside(output, error);
    return output ? output->file : NULL;
}

obc_output *obc_outputs_add(obc_outputs *outputs, const char *path, obc_file_kind kind,
                            GError **error)
{
    return add(outputs, path, kind, false, error);
}

bool obc_output_append(obc_output *output, GBytes *bytes, GError **error)
{
    FILE *file = output->file ? output->file : open_aside(output, error);
    if (!file)
        return false;
    if (!output->file)
        setbuf(file, NULL);
    const size_t size = g_bytes_get_size(bytes);
    bool is_written = fwrite(g_bytes_get_data(bytes, NULL), 1, size, file) == size;
    if (!output->file)
        is_written &= fclose(file) == 0;
    return is_written || obc_fail_errno(error, output->name, "write");
}

bool obc_outputs_remove(obc_outputs *outputs, const char *path, GError **error)
{
    return add(outputs, path, OBC_FILE_FRAME, true, error) != NULL;
}

static bool flush(const obc_output *output, GError **error)
{
    FILE *file = output->file;
    return !file ||
           (fflush(file) == 0 && !ferror(file) && (!output->aside || fsync(fileno(file)) == 0)) ||
           obc_fail_errno(error, file == stdout ? "stdout" : output->name, "write");
}

/* The older file keeps a name in the temporary folder, so that the move can be undone. A card's FAT
 * has no links, and there the move is made all the same. */
static bool move_in(const obc_output *output)
{
    char older[PATH_MAX];
    char newer[PATH_MAX];
    if (!output->aside)
        return true;
    aside_path(output, "old", older);
    if (output->is_removal)
        return rename(output->path, older) == 0 || errno == ENOENT;
    aside_path(output, "new", newer);
    if (output->has_older) {
        chmod(newer, output->older_mode);
        G_GNUC_UNUSED const int status = link(output->path, older);
    }
    return rename(newer, output->path) == 0;
}

static void undo_move(const obc_output *output)
{
    char older[PATH_MAX];
    if (output->aside && output->has_older)
        rename(aside_path(output, "old", older), output->path);
    else if (output->aside && !output->is_removal)
        unlink(output->path);
}

bool obc_outputs_commit(obc_outputs *outputs, GError **error)
{
    obc_output **files = (obc_output **)outputs->files->pdata;
    const guint count = outputs->files->len;
    for (guint i = 0; i < count; i++) {
        if (!flush(files[i], error) || !may_replace(files[i], error))
            return false;
    }
    if (!obc_flush_stdout(error))
        return false;

    obc_temporary_hold_signals();
    guint moved = 0;
    while (moved < count && move_in(files[moved]))
        moved++;
    const int cause = errno;
    for (guint i = moved; moved < count && i-- > 0;)
        undo_move(files[i]);
    obc_temporary_release_signals();
    errno = cause;
    return moved == count || obc_fail_errno(error, files[moved]->name, "write");
}

bool obc_output_save(const char *path, obc_file_kind kind, GBytes *bytes, GError **error)
{
    g_autoptr(obc_outputs) outputs = obc_outputs_new();
    FILE *file = obc_outputs_open(outputs, path, kind, error);
    if (file)
        fwrite(g_bytes_get_data(bytes, NULL), 1, g_bytes_get_size(bytes), file);
    return file && obc_outputs_commit(outputs, error);
}
