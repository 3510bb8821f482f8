/* Writing and verifying the container that maps and routes share. */
#ifndef OBC_HOST_FILES_CONTAINER_H
#define OBC_HOST_FILES_CONTAINER_H

#include <stdio.h>

#include "host/codec/directory_writer.h"
#include "host/os/message.h"

#define OBC_REMEDY_FOR_DAMAGE "copy or build it again"

/* Frees the sections' bytes, and returns the file's size. Write errors are left in `file`. */
uint64_t obc_container_write(uint32_t magic, const obc_container_section *sections, size_t count,
                             FILE *file);

/* Verifies every byte against the checksums, in sections that this version does not know too. */
bool obc_container_check(obcm_cache *cache, uint32_t magic, const char *path, GError **error);

/* Fails with the reason why a file would not open. */
bool obc_container_explain(const char *path, obc_status status, const obcm_header *header,
                           uint64_t size, GError **error);

#endif
