/* Names of files. */
#ifndef OBC_HOST_OS_PATH_H
#define OBC_HOST_OS_PATH_H

#include "host/os/message.h"

bool obc_is_same_file(const char *a, const char *b);

/* Returns the name without its folder and without the endings of known formats. For example,
 * "a/b.osm.pbf" gives "b". */
char *obc_path_stem(const char *path);

/* Turns `name`, which is relative to the folder of `file`, into a path from the current folder. */
char *obc_path_beside(const char *file, const char *name);

/* Tells whether the path has this ending, such as ".png", in upper or lower case. */
bool obc_path_has_ending(const char *path, const char *ending);

/* Returns the sorted names in a folder that have this ending. Hidden files are left out. */
GPtrArray *obc_folder_list(const char *folder, const char *ending, GError **error);

/* Returns the text as it would be typed in a shell, with quotes if it needs them. */
char *obc_shell_word(const char *text);

#endif
