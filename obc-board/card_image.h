/* The card that the model is given. */
#ifndef OBC_BOARD_CARD_IMAGE_H
#define OBC_BOARD_CARD_IMAGE_H

#include "host/files/map_file.h"
#include "host/frames/camera_script.h"

/* Returns a FAT32 volume with the map and the script's routes, which mkfs.fat and mcopy make.
 * The script may be NULL. */
GBytes *card_image_make(const obc_map_file *map, const obc_camera_script *script, GError **error);

/* The bytes may always be written to. The file changes with them only if `keeps_writes`. */
GBytes *card_image_load(const char *path, bool keeps_writes, GError **error);

#endif
