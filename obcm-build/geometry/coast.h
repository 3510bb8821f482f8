/* Mends an extract's coastline until every piece is closed or runs from border to border. */
#ifndef OBCM_BUILD_COAST_H
#define OBCM_BUILD_COAST_H

#include "feedback/repairs.h"
#include "geometry/border.h"

typedef struct {
    segment_list shore;   /* what is known inside the box, sorted, with the land on its left */
    segment_list guesses; /* across gaps and out to the border */
    bool had_reversed_pieces;
} mended_coast;

/* The coast is taken to be complete within the core, which may be empty, so no guess leads through
 * it from outside. Warns where it has to guess far. */
void coast_mend(mended_coast *coast, paths coastlines, extract_region region, obc_box core_udeg,
                repair_log *repairs);

void coast_clear(mended_coast *coast);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mended_coast, coast_clear)

/* The length along which a path runs with a sorted list of segments, and against it. */
typedef struct {
    double with_udeg;
    double against_udeg;
} direction_votes;

direction_votes coast_votes(const segment_list *sorted, path line, bool is_ring);

/* A warning about the sea, with the position and the remedy. */
void coast_warn(obc_point place_udeg, const char *problem);

#endif
