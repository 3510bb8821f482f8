#include "frame_set.h"

#include <errno.h>

#include "host/os/path.h"

static void init(frame_set *set, const char *path, set_kind kind)
{
    *set = (frame_set){
        .kind = kind,
        .path = path,
        .folder = kind == SET_FOLDER ? g_strdup(path) : g_path_get_dirname(path),
        .files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
}

void frame_set_init_absent(frame_set *set, const char *path)
{
    if (obc_path_has_ending(path, ".png"))
        init(set, path, SET_PICTURE);
    else
        init(set, path, obc_path_has_ending(path, ".json") ? SET_MANIFEST : SET_FOLDER);
}

static bool add_picture(frame_set *set, const char *path, GError **error)
{
    char *name = g_path_get_basename(path);
    if (obc_path_has_ending(name, ".png"))
        name[strlen(name) - strlen(".png")] = '\0';
    vec_push(&set->frames, (obc_frame_record){.name = name, .lod = -1});
    return g_hash_table_insert(set->files, g_strdup(name), g_strdup(path)) ||
           obc_fail(error, "%s: two pictures are named %s; remove one", set->path, name);
}

static bool list_folder(frame_set *set, GError **error)
{
    g_autoptr(GPtrArray) files = obc_folder_list(set->path, ".png", error);
    for (guint i = 0; files && i < files->len; i++) {
        g_autofree char *path = g_build_filename(set->path, files->pdata[i], NULL);
        add_picture(set, path, error);
    }
    g_autofree char *manifest = g_build_filename(set->path, OBC_MANIFEST_FILE, NULL);
    if (files && files->len == 0 && g_file_test(manifest, G_FILE_TEST_EXISTS))
        obc_warn("%s has no pictures; to compare hashes, name %s", set->path, manifest);
    return !*error;
}

static bool list_manifest(frame_set *set, GError **error)
{
    if (!obc_manifest_read(&set->frames, set->path, error))
        return false;
    for (size_t i = 0; i < set->frames.count; i++) {
        const char *name = set->frames.items[i].name;
        g_autofree char *path = obc_frame_path(set->folder, name);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_hash_table_insert(set->files, g_strdup(name), g_steal_pointer(&path));
    }
    return true;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const obc_frame_record *)a)->name, ((const obc_frame_record *)b)->name);
}

bool frame_set_open(frame_set *set, const char *path, GError **error)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return obc_fail_errno(error, path, "open");
    /* A file that does not start like JSON was probably meant as a picture, so it gets a picture's
     * error message. */
    const int first = fgetc(file);
    const bool is_picture =
        first == 0x89 || obc_path_has_ending(path, ".png") ||
        (!obc_path_has_ending(path, ".json") && first != EOF && !strchr("{[ \t\r\n\xEF", first));
    fclose(file);

    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        init(set, path, SET_FOLDER);
        list_folder(set, error);
    } else if (is_picture) {
        init(set, path, SET_PICTURE);
        add_picture(set, path, error);
    } else {
        init(set, path, SET_MANIFEST);
        list_manifest(set, error);
    }
    vec_sort(&set->frames, compare_names);
    return !*error;
}

void frame_set_clear(frame_set *set)
{
    g_free(set->folder);
    obc_manifest_clear(&set->frames);
    g_clear_pointer(&set->files, g_hash_table_unref);
}

const char *frame_set_file(const frame_set *set, const char *name)
{
    return g_hash_table_lookup(set->files, name);
}

bool frame_set_load(const frame_set *set, obc_frame_record *frame, obc_image *image, GError **error)
{
    const char *path = frame_set_file(set, frame->name);
    if (set->kind == SET_MANIFEST) {
        if (!path || !obc_png_read(image, path, NULL) || obc_image_hash(image) != frame->hash)
            obc_image_clear(image);
        return true;
    }
    if (!obc_png_read(image, path, error))
        return false;
    frame->width_px = image->width_px;
    frame->height_px = image->height_px;
    frame->hash = obc_image_hash(image);
    return true;
}
