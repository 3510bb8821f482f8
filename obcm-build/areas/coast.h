/* Mends an extract's coastline until every piece is closed or runs from border to border. */
#ifndef OBCM_BUILD_COAST_H
#define OBCM_BUILD_COAST_H

#include "areas/border.h"
#include "feedback/repairs.h"

typedef struct {
    segment_list shore;   /* what is known inside the box, sorted, with the land on its left */
    segment_list guesses; /* across gaps and out to the border */
    bool had_reversed_pieces;
} mended_coast;

/* The core is the part of the extract where the coast is known to be complete, and may be empty. No
 * guess leads through it from outside. A long guess gets a warning. */
void coast_mend(mended_coast *coast, paths coastlines, extract_region region, obc_box core_udeg,
                repair_log *repairs);

void coast_clear(mended_coast *coast);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mended_coast, coast_clear)

/* These are the lengths over which a path runs in the same direction as a sorted list of segments,
 * and in the opposite one. */
typedef struct {
    double with_udeg;
    double against_udeg;
} direction_votes;

direction_votes coast_votes(const segment_list *sorted, path line, bool is_ring);

/* Warns about the sea, and gives the position and the remedy. */
void coast_warn(obc_point place_udeg, const char *problem);

#endif
