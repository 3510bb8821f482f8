/* Encodes a map's heights, and the layers that are drawn from them. */
#ifndef OBCM_BUILD_PACK_HEIGHTS_H
#define OBCM_BUILD_PACK_HEIGHTS_H

#include "pack/labels.h"

/* Gives a feature for each block of one level. */
level_features heights_encode(const map_content *content, uint32_t level);

/* Fills the section of layers. The labels' symbols must be numbered already. */
void height_layers_pack(const map_content *content, const map_labels *labels, byte_list *section);

#endif
