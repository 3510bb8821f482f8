/* Writes and verifies the container that maps and routes share. */
#ifndef OBC_HOST_FILES_CONTAINER_H
#define OBC_HOST_FILES_CONTAINER_H

#include <stdio.h>

#include "host/codec/directory_writer.h"
#include "host/os/message.h"

#define OBC_REMEDY_FOR_DAMAGE "copy or build it again"

/* Writes the header and the sections, frees the sections' bytes, and returns the file's size. The
 * caller must check `file` for write errors. */
uint64_t obc_container_write(uint32_t magic, const obc_container_section *sections, size_t count,
                             FILE *file);

/* Verifies every byte against the checksums, even in sections that this version does not know. */
bool obc_container_check(obcm_cache *cache, uint32_t magic, const char *path, GError **error);

/* Fails with the reason why a file would not open. */
bool obc_container_explain(const char *path, obc_status status, const obcm_header *header,
                           uint64_t size, GError **error);

#endif
