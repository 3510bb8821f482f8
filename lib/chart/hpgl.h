/* Reads the plotter commands in which the presentation library gives its drawings. */
#ifndef OBC_CHART_HPGL_H
#define OBC_CHART_HPGL_H

#include "chart/drawing.h"

/* `pens` gives the colour for each letter that SP may name. */
void obc_hpgl_read(obc_drawing *drawing, const char *commands, const uint8_t pens[UINT8_MAX + 1],
                   obc_point pivot);

#endif
