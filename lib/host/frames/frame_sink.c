#include "host/frames/frame_sink.h"

#include <errno.h>
#include <unistd.h>

#include "host/os/path.h"

bool obc_frame_sink_open(obc_frame_sink *out, obc_frame_sink_kind kind, const char *path,
                         GError **error)
{
    out->kind = kind;
    if (kind == OBC_SINK_STREAM && g_str_equal(path, "-") && isatty(STDOUT_FILENO))
        return obc_misuse(error, "-o - would write PNGs to the terminal; pipe them into a program");
    if (kind != OBC_SINK_FOLDER)
        return kind == OBC_SINK_NOTHING || obc_output_open(&out->stream, path, error);
    g_autofree char *manifest = g_build_filename(path, OBC_MANIFEST_FILE, NULL);
    return obc_manifest_read_previous(&out->previous, manifest, error) &&
           obc_staging_open(&out->folder, path, error);
}

bool obc_frame_sink_open_stats(const obc_frame_sink *out, obc_output *stats, const char *path,
                               GError **error)
{
    g_autofree char *taken = out->kind == OBC_SINK_FOLDER
                                 ? g_build_filename(out->folder.folder, OBC_MANIFEST_FILE, NULL)
                                 : g_strdup(out->stream.path);
    if (obc_path_has_ending(path, ".png") || (taken && obc_is_same_file(path, taken)))
        return obc_misuse(error, "--stats %s would overwrite the frames' own output", path);
    return obc_output_open(stats, path, error);
}

/* Frames are started in order, so the one whose turn it is never waits for a thread. */
static bool add_in_turn(obc_frame_sink *out, size_t index, GBytes *png, GError **error)
{
    g_mutex_lock(&out->lock);
    while (out->turn != index)
        g_cond_wait(&out->turn_has_changed, &out->lock);
    const size_t size = png ? g_bytes_get_size(png) : 0;
    const bool is_written =
        !png || fwrite(g_bytes_get_data(png, NULL), 1, size, out->stream.file) == size ||
        obc_fail_errno(error, out->stream.path, "write");
    out->turn++;
    g_cond_broadcast(&out->turn_has_changed);
    g_mutex_unlock(&out->lock);
    return is_written;
}

bool obc_frame_sink_add(obc_frame_sink *out, size_t index, const char *name, GBytes *png,
                        GError **error)
{
    if (out->kind == OBC_SINK_STREAM)
        return add_in_turn(out, index, png, error);
    g_autofree char *file = g_strconcat(name, ".png", NULL);
    return !png || obc_staging_write(&out->folder, file, png, error);
}

static bool commit_folder(obc_frame_sink *out, const obc_manifest *frames, bool has_pictures,
                          GError **error)
{
    const char *folder = out->folder.folder;
    g_autoptr(GHashTable) index = obc_manifest_index(frames);
    g_autoptr(GPtrArray) obsolete = g_ptr_array_new_with_free_func(g_free);
    size_t outdated = 0;
    for (size_t i = 0; i < out->previous.count; i++) {
        const obc_frame_record *older = &out->previous.items[i];
        const obc_frame_record *newer = g_hash_table_lookup(index, older->name);
        g_autofree char *path = obc_frame_path(folder, older->name);
        if (!newer)
            g_ptr_array_add(obsolete, g_steal_pointer(&path));
        else if (!has_pictures && newer->hash != older->hash)
            outdated += g_file_test(path, G_FILE_TEST_EXISTS) != 0;
    }
    g_autofree char *manifest = g_build_filename(out->folder.aside, OBC_MANIFEST_FILE, NULL);
    if (!obc_manifest_write(frames, manifest, error) ||
        !obc_staging_commit(&out->folder, obsolete, error))
        return false;
    if (outdated > 0)
        obc_warn("%s: %zu of its older pictures no longer match the manifest", folder, outdated);
    return true;
}

bool obc_frame_sink_commit(obc_frame_sink *out, const obc_manifest *frames, bool has_pictures,
                           GError **error)
{
    if (out->kind == OBC_SINK_NOTHING)
        return true;
    const bool is_folder = out->kind == OBC_SINK_FOLDER;
    if (is_folder ? !commit_folder(out, frames, has_pictures, error)
                  : !obc_output_commit(&out->stream, error))
        return false;
    g_autofree char *count = obc_count_text(frames->count, "frame");
    const char *place = is_folder ? out->folder.folder : out->stream.path;
    obc_note("Wrote %s%s to %s", has_pictures ? "" : "the hashes of ", count,
             g_str_equal(place, "-") ? "stdout" : place);
    return true;
}

void obc_frame_sink_clear(obc_frame_sink *out)
{
    obc_staging_clear(&out->folder);
    obc_manifest_clear(&out->previous);
    obc_output_clear(&out->stream);
}
