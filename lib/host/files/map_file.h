/* Opens a map file in either format. Ours is read through a cache of the device's size. */
#ifndef OBC_HOST_FILES_MAP_FILE_H
#define OBC_HOST_FILES_MAP_FILE_H

#include "host/codec/bounds.h"
#include "host/files/map_format.h"

obc_map_file *obc_map_file_open(const char *path, GError **error);

/* Unlike obc_map_file_open, this also opens a map that is cut short, as long as its tables are
 * there. */
obc_map_file *obc_map_file_open_part(const char *path, GError **error);
bool obc_map_file_is_whole(const obc_map_file *file, GError **error);

/* Like obc_map_file_open_part, this takes over a descriptor, or says why it is negative. */
obc_map_file *obc_map_file_adopt(const char *path, int descriptor, GError **error);

/* Returns another reader of the very same file, for another thread. */
obc_map_file *obc_map_file_reopen(const obc_map_file *file, GError **error);

/* Makes reading quicker, but its counters then say nothing about a device. */
void obc_map_file_enlarge_cache(obc_map_file *file);

void obc_map_file_close(obc_map_file *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(obc_map_file, obc_map_file_close)

/* Fails if the map is in upstream's format. `user` names, for the message, what cannot take it. */
bool obc_map_file_is_ours(const obc_map_file *file, const char *user, GError **error);

/* Returns a whole section, verified and followed by a NUL. In upstream's maps each is empty. */
char *obc_map_file_section(obc_map_file *file, obcm_section_id id, GError **error);

/* These return one name for each layer or theme, as valid UTF-8. */
GStrv obc_map_file_layer_names(obc_map_file *file, GError **error);
GStrv obc_map_file_theme_names(obc_map_file *file, GError **error);

/* Returns each layer's caption for the legend, which is empty if its style gave none. */
GStrv obc_map_file_layer_captions(obc_map_file *file, GError **error);

/* `texts` is the whole section of texts. The result is empty for an icon that has no text. */
const char *obc_label_text(const obcm_map *map, const char *texts, uint32_t text_id);

/* Fails if any damage was counted, with a message that names its kinds. */
bool obc_blame_damage(const char *path, const obc_faults *faults, GError **error);

#endif
