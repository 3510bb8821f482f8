/* Simplifies and cuts a cell's lines and areas for each level, and writes those levels. */
#ifndef OBCM_BUILD_CHART_PIECES_H
#define OBCM_BUILD_CHART_PIECES_H

#include "chart/quilt.h"
#include "host/codec/bytes.h"

void put_step(byte_list *out, obc_point *from, obc_point to);

void pieces_put_levels(byte_list *out, const chart_cell *cell, const zone_list *zones,
                       obc_box bounds_udeg);

#endif
