/* Joins a layer's lines end to end, so that a road is a few long features and its dashes run on. */
#ifndef OBCM_BUILD_STITCH_H
#define OBCM_BUILD_STITCH_H

#include "geometry/shape.h"

typedef struct {
    bool keeps_bridges;   /* lines on different bridge levels stay apart */
    bool keeps_direction; /* directed lines join only each other, head to tail */
} stitch_rules;

/* Appends new shapes, each with the choice of one of its parts. Where several lines meet, the
 * straightest pairs are joined. A line given twice counts once. */
void stitch_lines(shape *const *lines, size_t count, stitch_rules rules, shape_list *out);

#endif
