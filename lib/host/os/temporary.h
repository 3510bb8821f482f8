/* Temporary files and folders that are removed on Ctrl-C, a hang-up or SIGTERM too. */
#ifndef OBC_HOST_OS_TEMPORARY_H
#define OBC_HOST_OS_TEMPORARY_H

#include "host/os/message.h"

/* Must run before any thread is started. */
void obc_temporary_guard_signals(void);

/* Creates a hidden file in `folder` and returns its path, or NULL with errno set. */
char *obc_temporary_file(const char *folder, int *descriptor);

/* The same for a folder, which may then hold files but no folders. */
char *obc_temporary_folder(const char *parent);

/* Removes whatever is still at the path, and frees it. NULL is fine. */
void obc_temporary_remove(char *path);

/* For a process that is about to end. No thread can make another temporary file after this. */
void obc_temporary_remove_all(void);

/* Between these a signal waits, so that a series of renames is not left half done. */
void obc_temporary_hold_signals(void);
void obc_temporary_release_signals(void);

#endif
