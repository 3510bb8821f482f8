/* Padding, in upstream's way: what an offset points at starts on a unit. */
#ifndef OBCM_BUILD_EXPORT_UNITS_H
#define OBCM_BUILD_EXPORT_UNITS_H

#include "host/codec/bytes.h"

enum { UNIT_SCALE = 4, UNIT_BYTES = 1 << UNIT_SCALE };

void put_filler(byte_list *out, size_t count);
void put_zeros(byte_list *out, size_t count);

/* Writes over the room that was left there, and frees `part`. */
void put_back(byte_list *out, size_t start, byte_list *part);

/* Pads to a unit, and returns how many there then are. */
uint32_t put_alignment(byte_list *out);

#endif
