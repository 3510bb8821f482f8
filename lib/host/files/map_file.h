/* A map in a file: ours, read through a cache of the device's size, or upstream's. */
#ifndef OBC_HOST_FILES_MAP_FILE_H
#define OBC_HOST_FILES_MAP_FILE_H

#include "host/codec/bounds.h"
#include "obcm/map.h"
#include "upstream/map.h"

typedef struct {
    obc_scene *scene; /* of one of the two below */
    obcm_cache *cache;
    upstream_map *upstream; /* NULL for ours */
    obcm_map map;
    char *path;
    int descriptor;
    uint64_t size_bytes;
    uint8_t memory[OBCM_CACHE_BYTES];
} obc_map_file;

obc_map_file *obc_map_file_open(const char *path, GError **error);

/* Also takes one of ours that is cut short, if its tables are there. What it lacks reads as damage.
 */
obc_map_file *obc_map_file_open_part(const char *path, GError **error);
bool obc_map_file_is_whole(const obc_map_file *file, GError **error);

/* Another reader of the very same file, for another thread. */
obc_map_file *obc_map_file_reopen(const obc_map_file *file, GError **error);

void obc_map_file_close(obc_map_file *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(obc_map_file, obc_map_file_close)

/* Fails for upstream's maps, which `user` cannot take. */
bool obc_map_file_is_ours(const obc_map_file *file, const char *user, GError **error);

obc_status obc_map_file_use_theme(obc_map_file *file, uint32_t index);

/* A whole section, verified, with a NUL after it. In upstream's maps each is empty. */
char *obc_map_file_section(obc_map_file *file, obcm_section_id id, GError **error);

/* One name for each layer or theme, as valid UTF-8. */
GStrv obc_map_file_layer_names(obc_map_file *file, GError **error);
GStrv obc_map_file_theme_names(obc_map_file *file, GError **error);

/* `texts` is that section, as read above. Empty for an icon alone. */
const char *obc_label_text(const obcm_map *map, const char *texts, uint32_t text_id);

/* Fails, naming the kinds of damage, if any was counted. */
bool obc_blame_damage(const char *path, const obc_faults *faults, GError **error);

#endif
