/* Joins a layer's lines end to end, so that a road is a few long features and its dashes run on. */
#ifndef OBCM_BUILD_STITCH_H
#define OBCM_BUILD_STITCH_H

#include "geometry/shape.h"

typedef struct {
    bool keeps_tunnels; /* lines stay apart if stitch_level tells them apart */
    bool keeps_bridges;
    bool keeps_direction; /* directed lines join only each other, head to tail */
    bool is_all_directed;
} stitch_rules;

static inline int8_t stitch_level(stitch_rules rules, const layer_choice *choice)
{
    return (int8_t)(rules.keeps_bridges ? choice->bridge_level
                                        : -(rules.keeps_tunnels && choice->bridge_level < 0));
}

/* Appends new shapes, each with the choice of one of its parts. Where several lines meet, the
 * straightest pairs are joined. A line given twice counts once. */
void stitch_lines(shape *const *lines, size_t count, stitch_rules rules, shape_list *out);

#endif
