#include <inttypes.h>

#include "batch.h"
#include "host/camera_script.h"
#include "host/cli.h"
#include "host/output.h"
#include "host/path.h"
#include "host/staging.h"

static bool store_in_folder(void *staging, const char *name, GBytes *png, GError **error)
{
    g_autofree char *file = g_strconcat(name, ".png", NULL);
    return obc_staging_write(staging, file, png, error);
}

static bool store_in_file(void *file, const char *name, GBytes *png, GError **error)
{
    (void)name;
    (void)error; /* the commit reports it */
    fwrite(g_bytes_get_data(png, NULL), 1, g_bytes_get_size(png), file);
    return true;
}

static bool read_previous_manifest(obc_manifest *previous, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, OBC_MANIFEST_FILE, NULL);
    g_autoptr(GError) unreadable = NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS) || obc_manifest_read(previous, path, &unreadable))
        return true;
    obc_manifest_clear(previous);

    g_autoptr(cJSON) json = obc_json_load(path, NULL);
    if (json && !cJSON_HasObjectItem(json, "frames"))
        return obc_fail(error, "%s: belongs to something else; choose another folder with -o",
                        path);
    obc_warn("%s; it will be replaced, and no older frame removed", unreadable->message);
    return true;
}

/* A picture that this run does not write is kept only if it still shows the frame. */
static GPtrArray *obsolete_pictures(const char *folder, const obc_manifest *previous,
                                    const obc_manifest *frames, bool writes_png)
{
    g_autoptr(GHashTable) index = obc_manifest_index(frames);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < previous->count; i++) {
        const obc_frame_record *older = &previous->items[i];
        const obc_frame_record *newer = g_hash_table_lookup(index, older->name);
        if (!newer || (!writes_png && newer->hash != older->hash))
            g_ptr_array_add(paths, obc_frame_path(folder, older->name));
    }
    return paths;
}

static bool draw_script(const batch *work, obc_manifest *frames, obc_faults *faults, GError **error)
{
    const render_options *options = work->options;
    const char *folder = options->output_path ? options->output_path : "frames";
    g_auto(obc_manifest) previous = {0};
    g_auto(obc_staging) staging = {0};
    const png_sink sink = {store_in_folder, &staging};
    if (!read_previous_manifest(&previous, folder, error) ||
        !obc_staging_open(&staging, folder, error) ||
        !batch_draw(work, sink, frames, faults, error))
        return false;

    g_autofree char *manifest_path = g_build_filename(staging.aside, OBC_MANIFEST_FILE, NULL);
    g_autoptr(GPtrArray) obsolete =
        obsolete_pictures(folder, &previous, frames, options->writes_png);
    if (!obc_manifest_write(frames, manifest_path, error) ||
        !obc_staging_commit(&staging, obsolete, error))
        return false;
    g_autofree char *count = obc_count_text(frames->count, "frame");
    obc_note("Wrote %s%s to %s", options->writes_png ? "" : "the hashes of ", count, folder);
    return true;
}

static bool is_safe_output(const batch *work, const char *path, GError **error)
{
    const char *script = work->options->script_path;
    if (obc_is_same_file(path, work->map->path) || (script && obc_is_same_file(path, script)))
        return obc_misuse(error, "%s is an input, and would be overwritten", path);
    return true;
}

static bool draw_single(const batch *work, obc_manifest *frames, obc_faults *faults, GError **error)
{
    const render_options *options = work->options;
    if (!options->writes_png)
        return batch_draw(work, (png_sink){0}, frames, faults, error);

    g_autofree char *usual_path = g_strconcat(work->shots[0].name, ".png", NULL);
    const char *path = options->output_path ? options->output_path : usual_path;
    g_auto(obc_output) picture = {0};
    if (!is_safe_output(work, path, error) || !obc_output_open(&picture, path, error))
        return false;
    const png_sink sink = {store_in_file, picture.file};
    if (!batch_draw(work, sink, frames, faults, error) || !obc_output_commit(&picture, error))
        return false;
    obc_note("Wrote %s", path);
    return true;
}

static bool draw(batch *work, GError **error)
{
    const render_options *options = work->options;
    g_auto(obc_output) stats = {0};
    if (options->stats_path && (!is_safe_output(work, options->stats_path, error) ||
                                !obc_output_open(&stats, options->stats_path, error)))
        return false;
    work->stats_file = stats.file;

    g_auto(obc_manifest) frames = {0};
    obc_faults faults = {0};
    if (!(options->script_path ? draw_script : draw_single)(work, &frames, &faults, error) ||
        (stats.file && !obc_output_commit(&stats, error)))
        return false;
    for (size_t i = 0; !options->writes_png && !options->stats_path && i < frames.count; i++) {
        g_autofree char *name = obc_printable(frames.items[i].name);
        printf("%016" PRIx64 "  %s\n", frames.items[i].hash, name);
    }
    /* The one failure that leaves output: what could be read has been drawn. */
    return obc_map_file_blame(work->map, &faults, error);
}

static bool run(render_options *options, GError **error)
{
    g_auto(obc_camera_script) script = {0};
    if (options->script_path && !obc_camera_script_read(&script, options->script_path, error))
        return false;
    g_autofree char *map_path = options->map_path ? g_strdup(options->map_path)
                                                  : obc_camera_script_find_map(&script, error);
    g_autoptr(obc_map_file) map = map_path ? obc_map_file_open(map_path, error) : NULL;
    if (!map)
        return false;

    g_autofree char *name = obc_path_stem(map_path);
    options->shot.name = name;
    batch work = {.options = options, .map = map, .shots = &options->shot, .shot_count = 1};
    if (options->script_path) {
        work.shots = script.shots.items;
        work.shot_count = script.shots.count;
    }
    return draw(&work, error);
}

int main(int argc, char **argv)
{
    GError *error = NULL;
    render_options options;
    if (render_options_parse(&options, argc, argv, &error))
        run(&options, &error);
    return obc_cli_finish(error);
}
