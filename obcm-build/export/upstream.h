/* Writes a map for OpenBikeComputer's firmware, in version 19 or 20 of its format. */
#ifndef OBCM_BUILD_EXPORT_UPSTREAM_H
#define OBCM_BUILD_EXPORT_UPSTREAM_H

#include "pack/writer.h"

/* Call this before any input is read. It adds the layers that upstream's places need, or says why
 * the style cannot be used. */
bool upstream_prepare_style(map_style *style, GError **error);

/* This also tells the user what the format could not hold. The caller must check `file` for write
 * errors. */
bool upstream_write(const map_content *content, uint8_t version, FILE *file, map_totals *totals,
                    GError **error);

#endif
