/* The sections that come from the style. */
#ifndef OBCM_BUILD_PACK_STYLES_H
#define OBCM_BUILD_PACK_STYLES_H

#include "host/codec/bytes.h"
#include "host/style/style.h"

/* `sections` is indexed by obcm_section_id, and `icons` has the symbol of each layer's icon. */
void styles_pack(const map_style *style, const uint16_t *icons, byte_list *sections);

#endif
