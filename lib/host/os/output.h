/* Every file that a program writes goes through here, so that one rule protects the user's data:
 *
 * - An output never replaces an input, or a file of another kind.
 * - The outputs of a run are written aside and take their places together. If the run fails or is
 *   interrupted, everything stays as it was.
 *
 * Pipes and devices are the exception, since they can only be written at once. */
#ifndef OBC_HOST_OS_OUTPUT_H
#define OBC_HOST_OS_OUTPUT_H

#include <stdio.h>

#include "host/os/file_kind.h"

/* Protects a file that the program reads. "-" is stdin. Any thread may call this. */
void obc_input_protect(const char *path);

/* This collects the changes that one run makes. */
typedef struct obc_outputs obc_outputs;

/* This is one file among those changes. It lasts as long as they do. */
typedef struct obc_output obc_output;

obc_outputs *obc_outputs_new(void);

/* Discards whatever was not committed. */
void obc_outputs_free(obc_outputs *outputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(obc_outputs, obc_outputs_free)

/* Creates a folder and its parents. They are removed again if nothing is committed into them. */
bool obc_outputs_make_folder(obc_outputs *outputs, const char *path, GError **error);

/* Starts a file that stays open. "-" is stdout, and a link is followed. The caller need not check
 * its writes, because the commit does. */
FILE *obc_outputs_open(obc_outputs *outputs, const char *path, obc_file_kind kind, GError **error);

/* Starts a file without holding it open, for a run that writes thousands. */
obc_output *obc_outputs_add(obc_outputs *outputs, const char *path, obc_file_kind kind,
                            GError **error);

/* Several threads may each append to a file of their own. */
bool obc_output_append(obc_output *output, GBytes *bytes, GError **error);

/* Makes the commit remove a file. The caller must know that one of our programs wrote it. */
bool obc_outputs_remove(obc_outputs *outputs, const char *path, GError **error);

/* Makes all the changes, or none. */
bool obc_outputs_commit(obc_outputs *outputs, GError **error);

/* Writes and commits a file in one call, for a run whose only output is already in memory. */
bool obc_output_save(const char *path, obc_file_kind kind, GBytes *bytes, GError **error);

#endif
