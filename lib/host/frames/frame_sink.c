#include "host/frames/frame_sink.h"

#include <unistd.h>

#include "host/frames/own_frame.h"

static bool open_folder(obc_frame_sink *sink, const obc_camera_script *script, GError **error)
{
    const char *folder = sink->options->output_path;
    const obc_part part = sink->options->part;
    /* Several parts may share a folder, so each has its own manifest and removes nothing. */
    g_autofree char *file =
        part.count > 0 ? g_strdup_printf("manifest-%u-of-%u.json", part.index + 1, part.count)
                       : g_strdup(OBC_MANIFEST_FILE);
    g_autofree char *manifest = g_build_filename(folder, file, NULL);
    if (!obc_manifest_read_previous(&sink->previous, manifest, error) ||
        !obc_outputs_make_folder(sink->outputs, folder, error))
        return false;

    g_autoptr(GHashTable) listed = obc_manifest_index(&sink->previous);
    sink->pictures = g_new0(obc_output *, script->specs.count);
    for (size_t i = 0; i < script->specs.count && sink->options->writes_png && !*error; i++) {
        const char *name = script->specs.items[i].name;
        g_autofree char *path = obc_frame_path(folder, name);
        sink->pictures[i] =
            obc_outputs_add_frame(sink->outputs, path, g_hash_table_lookup(listed, name), error);
    }
    if (!*error)
        sink->manifest_file = obc_outputs_open(sink->outputs, manifest, OBC_FILE_MANIFEST, error);
    return !*error;
}

bool obc_frame_sink_open(obc_frame_sink *sink, const obc_script_options *options,
                         const obc_camera_script *script, GError **error)
{
    *sink = (obc_frame_sink){.options = options, .outputs = obc_outputs_new()};
    const bool is_stdout = g_str_equal(options->output_path, "-");
    if (is_stdout && isatty(STDOUT_FILENO))
        return obc_misuse(error, "-o - would write PNGs to the terminal; pipe them into a program");
    if (options->script_path && !is_stdout)
        open_folder(sink, script, error);
    else if (options->writes_png)
        sink->stream =
            obc_outputs_add(sink->outputs, options->output_path, OBC_FILE_PICTURE, error);
    if (options->stats_path && !*error)
        sink->stats_file =
            obc_outputs_open(sink->outputs, options->stats_path, OBC_FILE_STATS, error);
    return !*error;
}

static void wait_for_turn(obc_frame_sink *sink, size_t index)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&sink->lock);
    while (sink->turn != index)
        g_cond_wait(&sink->turn_has_changed, &sink->lock);
}

bool obc_frame_sink_add(obc_frame_sink *sink, size_t index, GBytes *png, GError **error)
{
    if (sink->stream)
        wait_for_turn(sink, index);
    return obc_output_append(sink->stream ? sink->stream : sink->pictures[index], png, error);
}

void obc_frame_sink_end(obc_frame_sink *sink, size_t index)
{
    if (!sink->stream)
        return;
    wait_for_turn(sink, index);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&sink->lock);
    sink->turn++;
    g_cond_broadcast(&sink->turn_has_changed);
}

static bool remove_stale_frames(obc_frame_sink *sink, const obc_manifest *frames, GError **error)
{
    const char *folder = sink->options->output_path;
    g_autoptr(GHashTable) index = obc_manifest_index(frames);
    size_t outdated = 0;
    for (size_t i = 0; i < sink->previous.count && sink->options->part.count == 0 && !*error; i++) {
        const obc_frame_record *older = &sink->previous.items[i];
        const obc_frame_record *newer = g_hash_table_lookup(index, older->name);
        g_autofree char *path = obc_frame_path(folder, older->name);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        if (newer)
            outdated += !sink->options->writes_png && newer->hash != older->hash;
        else if (!obc_is_own_frame(path, older))
            obc_warn("%s is not the frame that was written there, and so it is kept", path);
        else
            obc_outputs_remove(sink->outputs, path, error);
    }
    if (outdated > 0)
        obc_warn("%s: %zu of its older pictures no longer match the manifest", folder, outdated);
    return !*error;
}

bool obc_frame_sink_commit(obc_frame_sink *sink, const obc_manifest *frames, GError **error)
{
    if (sink->manifest_file)
        obc_manifest_print(frames, sink->manifest_file);
    if (!remove_stale_frames(sink, frames, error) || !obc_outputs_commit(sink->outputs, error))
        return false;
    g_autofree char *count = obc_count_text(frames->count, "frame");
    const char *place = sink->options->output_path;
    if (sink->stream || sink->manifest_file)
        obc_note("Wrote %s%s to %s", sink->options->writes_png ? "" : "the hashes of ", count,
                 g_str_equal(place, "-") ? "stdout" : place);
    return true;
}

void obc_frame_sink_clear(obc_frame_sink *sink)
{
    g_clear_pointer(&sink->outputs, obc_outputs_free);
    obc_manifest_clear(&sink->previous);
    g_free(sink->pictures);
}
