/* The coverage mask: the cells that hold data, and those next to them. */
#ifndef OBCM_BUILD_PACK_MASK_H
#define OBCM_BUILD_PACK_MASK_H

#include "geometry/shape.h"
#include "host/codec/bytes.h"

/* Appends the section, and returns the cells' size as a shift. */
uint8_t mask_pack(const shape_list *shapes, obc_box bounds_udeg, byte_list *section);

#endif
