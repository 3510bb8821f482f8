/* Names of files. */
#ifndef OBC_HOST_OS_PATH_H
#define OBC_HOST_OS_PATH_H

#include "host/os/message.h"

bool obc_is_same_file(const char *a, const char *b);

/* The name without its folder and without the endings of known formats: "a/b.osm.pbf" gives "b". */
char *obc_path_stem(const char *path);

/* A path that a file gives, as seen from the current folder. */
char *obc_path_beside(const char *file, const char *name);

/* Compares the ending, such as ".png", in either case. */
bool obc_path_has_ending(const char *path, const char *ending);

/* The sorted names in a folder that have this ending, hidden files aside. */
GPtrArray *obc_folder_list(const char *folder, const char *ending, GError **error);

/* As it would be typed in a shell. */
char *obc_shell_word(const char *text);

#endif
