/* Writes a map's chart section, which docs/format.md describes. */
#ifndef OBCM_BUILD_CHART_SECTION_H
#define OBCM_BUILD_CHART_SECTION_H

#include "gis/cell.h"
#include "host/codec/bytes.h"
#include "label/fonts.h"

/* This reorders the cells, and adds to their objects. */
byte_list chart_section_make(cell_list *cells, obc_box bounds_udeg, font_library *fonts,
                             uint32_t jobs);

#endif
