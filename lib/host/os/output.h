/* An output file that appears whole or not at all. */
#ifndef OBC_HOST_OS_OUTPUT_H
#define OBC_HOST_OS_OUTPUT_H

#include <stdio.h>

#include "host/os/message.h"

typedef struct {
    FILE *file; /* write errors are noticed by obc_output_commit */
    char *path;
    char *temporary_path;
} obc_output;

/* "-" is stdout. A device or pipe is written directly, and a link is followed. */
bool obc_output_open(obc_output *output, const char *path, GError **error);

/* Replaces the older file. */
bool obc_output_commit(obc_output *output, GError **error);

/* Discards the output unless it was committed. */
void obc_output_clear(obc_output *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(obc_output, obc_output_clear)

#endif
