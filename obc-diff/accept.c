#include "accept.h"

#include <errno.h>

#include "host/frames/own_frame.h"

/* `listed` is the frame's record in the expected side's manifest, or NULL. */
static bool accept_picture(const comparison *work, const frame_pair *pair,
                           const obc_frame_record *listed, obc_outputs *outputs, GError **error)
{
    g_auto(obc_image) image = {0};
    if (!frame_set_load(&work->actual, pair->actual, &image, error))
        return false;
    if (!image.rgb)
        return obc_fail(error,
                        "%s: there is no picture of \"%s\" to accept; render it without --no-png",
                        work->actual.path, pair->name);

    const char *source = frame_set_file(&work->actual, pair->actual->name);
    char *bytes = NULL;
    gsize size = 0;
    if (!g_file_get_contents(source, &bytes, &size, NULL))
        return obc_fail_errno(error, source, "read");
    g_autoptr(GBytes) contents = g_bytes_new_take(bytes, size);

    const char *older = work->expected.kind == SET_PICTURE
                            ? work->expected.path
                            : frame_set_file(&work->expected, pair->name);
    g_autofree char *path =
        older ? g_strdup(older) : obc_frame_path(work->expected.folder, pair->name);
    /* Someone who names the picture, or who compares another program's pictures, means it. */
    const bool replaces_any = work->expected.kind == SET_PICTURE || !obc_is_own_frame(source, NULL);
    obc_output *output = replaces_any ? obc_outputs_add(outputs, path, OBC_FILE_PICTURE, error)
                                      : obc_outputs_add_frame(outputs, path, listed, error);
    return output && obc_output_append(output, contents, error);
}

static char *manifest_path(const frame_set *set)
{
    return set->kind == SET_MANIFEST ? g_strdup(set->path)
                                     : g_build_filename(set->folder, OBC_MANIFEST_FILE, NULL);
}

static void add_record(obc_manifest *manifest, obc_frame_record frame)
{
    frame.name = g_strdup(frame.name);
    vec_push(manifest, frame);
}

/* Writes the expected side's new manifest. A frame's record, and its place in the order, come from
 * the actual manifest, provided that its hash there still matches the picture. */
static bool accept_manifest(const comparison *work, const obc_manifest *older, obc_outputs *outputs,
                            GError **error)
{
    g_auto(obc_manifest) newer = {0};
    g_auto(obc_manifest) merged = {0};
    g_autofree char *older_path = manifest_path(&work->expected);
    g_autofree char *newer_path = manifest_path(&work->actual);
    g_autoptr(GError) absent = NULL;
    if (!obc_manifest_read(&newer, newer_path, &absent))
        obc_manifest_clear(&newer);
    const bool is_manifest = work->expected.kind == SET_MANIFEST;
    if (!is_manifest && older->count == 0 && (newer.count == 0 || work->expected.frames.count > 0))
        return true;

    g_autoptr(GHashTable) compared = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < work->pairs.count; i++)
        g_hash_table_insert(compared, (void *)work->pairs.items[i].name,
                            work->pairs.items[i].actual);
    for (size_t i = 0; i < older->count; i++) {
        if (!g_hash_table_contains(compared, older->items[i].name))
            add_record(&merged, older->items[i]);
    }
    for (size_t i = 0; i < newer.count; i++) {
        const obc_frame_record *seen = g_hash_table_lookup(compared, newer.items[i].name);
        if (seen && seen->hash == newer.items[i].hash) {
            add_record(&merged, newer.items[i]);
            g_hash_table_remove(compared, seen->name);
        }
    }
    for (size_t i = 0; i < work->pairs.count; i++) {
        const obc_frame_record *unlisted = g_hash_table_lookup(compared, work->pairs.items[i].name);
        if (unlisted)
            add_record(&merged, *unlisted);
    }

    for (size_t i = 0; i < merged.count; i++) {
        const char *fault = obc_frame_name_fault(merged.items[i].name);
        if (fault)
            return obc_fail(error, "%s cannot list \"%s\": %s; rename that picture", older_path,
                            merged.items[i].name, fault);
    }
    FILE *file = obc_outputs_open(outputs, older_path, OBC_FILE_MANIFEST, error);
    if (file)
        obc_manifest_print(&merged, file);
    return file != NULL;
}

bool accept_changes(comparison *work, obc_outputs *outputs, GError **error)
{
    if (work->actual.frames.count == 0)
        return obc_fail(error, "%s has no frames, so there is nothing to accept",
                        work->actual.path);
    if (work->expected.kind == SET_PICTURE &&
        (work->pairs.count > 1 || !work->pairs.items[0].actual))
        return obc_fail(error, "%s is one picture, and %s has no single frame to put there",
                        work->expected.path, work->actual.path);

    const bool is_picture = work->expected.kind == SET_PICTURE;
    g_auto(obc_manifest) older = {0};
    g_autofree char *older_path = manifest_path(&work->expected);
    if ((!is_picture && !obc_manifest_read_previous(&older, older_path, error)) ||
        !obc_outputs_make_folder(outputs, work->expected.folder, error))
        return false;
    g_autoptr(GHashTable) listed = obc_manifest_index(&older);
    /* If the expected side is a manifest, pictures are written only if it already has some beside
     * it. */
    const bool has_pictures =
        work->expected.kind != SET_MANIFEST || g_hash_table_size(work->expected.files) > 0;
    for (size_t i = 0; i < work->pairs.count && has_pictures && !*error; i++) {
        frame_pair *pair = &work->pairs.items[i];
        const char *file = frame_set_file(&work->expected, pair->name);
        const obc_frame_record *record = g_hash_table_lookup(listed, pair->name);
        if (pair->actual && pair->verdict != VERDICT_SAME)
            accept_picture(work, pair, record, outputs, error);
        if (pair->actual || !file)
            continue;
        pair->is_kept = !record || !obc_is_own_frame(file, record);
        if (!pair->is_kept)
            obc_outputs_remove(outputs, file, error);
    }
    return !*error && (is_picture || accept_manifest(work, &older, outputs, error));
}
