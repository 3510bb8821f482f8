/* Finds the places at which something is repeated along a line or over an area. They lie still on
 * the ground while the view moves, and agree from one piece to the next. */
#ifndef OBC_CHART_REPEATS_H
#define OBC_CHART_REPEATS_H

#include "chart/sheet.h"

enum { OBC_BEND_SPOTS = 7 };

typedef struct {
    const obc_sheet *sheet;
    const obc_chart_level *level;
    const obc_chart_piece *piece;
    obc_box reach_udeg; /* only places in here are wanted */
    /* `ahead` is a unit vector along the line, and points east in an area. */
    void (*take)(void *context, obc_spot at, obc_spot ahead);
    void *context;
    /* Unless it is NULL, this takes the middle of any span that is far from straight. */
    void (*take_bend)(void *context, const obc_spot spots[OBC_BEND_SPOTS]);
} obc_repeater;

/* The first place is `first_px` from the line's start. Its direction is that over `span_px`. */
void obc_repeat_along(const obc_repeater *work, double first_px, double step_px, double span_px);

void obc_repeat_over(const obc_repeater *work, obc_spot first, obc_spot step_px, bool is_staggered);

#endif
