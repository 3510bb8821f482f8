/* Clips geometry to the map's bounds, and cuts it into pieces that the device can hold and that a
 * view can mostly leave unread. Everything here is in a level's grid steps. */
#ifndef OBCM_BUILD_CUT_H
#define OBCM_BUILD_CUT_H

#include "geometry/paths.h"
#include "obcm/map.h"

enum {
    CUT_TARGET_POINTS = 255,
    CUT_MAX_POINTS = 512,
    /* At a level's finest scale, this is between about 400 and 750 pixels. */
    CUT_TARGET_STEPS = 1024,
    /* Within this size, a piece of the most points still fits one chunk, and can be projected
     * without overflow. */
    CUT_MAX_STEPS = 1 << 19,
    /* The ground between two distant extracts would be thousands of such pieces. One of this size
     * still fits a chunk, and its far corners overflow only at a centimetre to the pixel. */
    CUT_VAST_STEPS = 1 << 22,
};

_Static_assert((int)CUT_MAX_POINTS <= (int)OBCM_MAX_POINTS, "the reader takes any piece");

typedef struct {
    obc_box bounds_steps;
    obcm_grid grid;
    void (*take)(void *context, obc_path piece, uint32_t along_udeg);
    void *context;
    bool avoids_bends; /* for an offset line, whose pieces would not meet at one */
    bool is_vast;
    uint32_t target_steps; /* if it is more than CUT_TARGET_STEPS */
} cutter;

static inline uint32_t cut_target_steps(const cutter *tool)
{
    return MAX(tool->target_steps, CUT_TARGET_STEPS);
}

/* Lines are cut at their own vertices, so cutting changes no pixel. */
void cut_line(const cutter *tool, path line);

/* The pieces on both sides of a cut have the same vertices along it, so no crack can open. */
void cut_area(const cutter *tool, paths rings);

static inline uint32_t box_longer_side(obc_box box)
{
    return MAX(obc_separation(box.min.x, box.max.x), obc_separation(box.min.y, box.max.y));
}

#endif
