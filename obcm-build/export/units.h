/* Writes padding. In upstream's format, whatever an offset points at starts on a multiple of a
 * unit. */
#ifndef OBCM_BUILD_EXPORT_UNITS_H
#define OBCM_BUILD_EXPORT_UNITS_H

#include "host/codec/bytes.h"

enum { UNIT_SCALE = 4, UNIT_BYTES = 1 << UNIT_SCALE };

void put_filler(byte_list *out, size_t count);
void put_zeros(byte_list *out, size_t count);

/* Copies `part` over the room that was left for it at `start`, and frees it. */
void put_back(byte_list *out, size_t start, byte_list *part);

/* Pads the list to a whole number of units, and returns that number. */
uint32_t put_alignment(byte_list *out);

#endif
