/* Reads a map's heights, and the layers that are drawn from them. */
#ifndef OBCM_HEIGHTS_H
#define OBCM_HEIGHTS_H

#include "obcm/chunk.h"

/* Reads the table of levels, if the map has one, and gives the scene its terrain. */
obc_status obcm_heights_open(obcm_map *map);

/* Decodes a feature of a tree of heights. Its one point is the block's index. */
obc_status obcm_heights_decode(const obcm_chunk *chunk, const obcm_feature *feature,
                               obc_height_block *block);

/* Finds the lettering of a contour's label, which lasts until the map is next used. */
bool obcm_contour_lettering(obcm_map *map, uint32_t layer, int32_t number, obc_cursor *lettering,
                            obc_faults *faults);

#endif
