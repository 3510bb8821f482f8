/* The sections that come from the style. */
#ifndef OBCM_BUILD_PACK_STYLES_H
#define OBCM_BUILD_PACK_STYLES_H

#include "host/codec/bytes.h"
#include "host/style/style.h"

/* `sections` is by obcm_section_id, and `icons` has each layer's symbol. */
void styles_pack(const map_style *style, const uint16_t *icons, byte_list *sections);

#endif
