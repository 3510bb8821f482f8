/* Temporary folders, which do not outlast their program. They are removed on Ctrl-C, a hang-up,
 * SIGTERM and a broken pipe too. After SIGKILL or a crash, the next run in that place removes them.
 */
#ifndef OBC_HOST_OS_TEMPORARY_H
#define OBC_HOST_OS_TEMPORARY_H

#include "host/os/message.h"

/* This must run before any thread is started. */
void obc_temporary_guard_signals(void);

/* Creates a hidden folder in `parent`, which may hold files but no folders. Returns its path, or
 * NULL with errno set. */
char *obc_temporary_folder(const char *parent);

/* Creates a folder at `path` that is temporary only as long as it is empty. Returns its path, or
 * NULL with errno set. */
char *obc_temporary_unless_filled(const char *path);

/* Removes a folder that one of those two returned, and frees the path. NULL is fine. */
void obc_temporary_remove(char *path);

/* Removes every temporary folder, when the process is about to end. It allocates nothing, and
 * afterwards no thread can make another. */
void obc_temporary_remove_all(void);

/* A signal that arrives between these two calls waits, so that a series of renames is not left half
 * done. */
void obc_temporary_hold_signals(void);
void obc_temporary_release_signals(void);

#endif
