/* The coverage mask tells where a map has data. It lists the cells that hold any, and the cells
 * next to those. */
#ifndef OBCM_BUILD_PACK_MASK_H
#define OBCM_BUILD_PACK_MASK_H

#include "geometry/shape.h"
#include "host/codec/bytes.h"

/* Appends the section, and returns n, where a cell is 2^n microdegrees on a side. */
uint8_t mask_pack(const shape_list *shapes, obc_box bounds_udeg, byte_list *section);

#endif
