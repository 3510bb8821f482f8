/* Replaces several files of one folder together: they are written aside, then moved in. */
#ifndef OBC_HOST_OS_STAGING_H
#define OBC_HOST_OS_STAGING_H

#include "host/os/message.h"

typedef struct {
    char *folder;
    char *aside; /* write the new files here */
    bool has_made_folder;
} obc_staging;

/* Creates the folder if need be. */
bool obc_staging_open(obc_staging *staging, const char *folder, GError **error);

/* Safe to call from several threads. */
bool obc_staging_write(const obc_staging *staging, const char *name, GBytes *contents,
                       GError **error);

/* Moves the new files in, and removes the files at the `obsolete` paths. */
bool obc_staging_commit(obc_staging *staging, const GPtrArray *obsolete, GError **error);

/* Without a commit, leaves things as they were found. */
void obc_staging_clear(obc_staging *staging);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(obc_staging, obc_staging_clear)

#endif
