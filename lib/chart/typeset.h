/* Turns a chart's words and depths into glyphs. */
#ifndef OBC_CHART_TYPESET_H
#define OBC_CHART_TYPESET_H

#include "chart/format.h"
#include "obc/chart.h"
#include "scene/label.h"

enum { OBC_SUBSCRIPTS = 10 };

/* The glyphs of Latin-1 by their codes, and then the digits as subscripts. */
typedef struct {
    obc_outline glyphs[OBC_CHART_GLYPHS + OBC_SUBSCRIPTS];
    uint8_t *subscript_points[OBC_SUBSCRIPTS];
} obc_chart_font;

void obc_chart_font_init(obc_chart_font *font, const obc_outline *glyphs);
void obc_chart_font_clear(obc_chart_font *font);

/* A depth as a chart writes it. It is never rounded to look deeper than it is. */
typedef struct {
    uint32_t whole;
    uint32_t subscript; /* tenths of a metre, or feet beyond the fathoms; 0 is not written */
    bool is_drying;     /* it is a height, and is underlined */
} obc_written_depth;

obc_written_depth obc_write_depth(int32_t depth_cm, obc_depth_unit units);

/* These fill in a label's glyphs and its size. */
void obc_typeset_words(const obc_chart_font *font, const char *words, obc_label *label);
void obc_typeset_depth(const obc_chart_font *font, obc_written_depth depth, obc_label *label);

#endif
