/* Finds how far along a course's line each of its cues is. */
#ifndef OBC_HOST_ROUTES_CUE_PLACES_H
#define OBC_HOST_ROUTES_CUE_PLACES_H

#include "host/routes/course.h"

/* `along_cm` has an entry for each point. A cue that is far from the line is left out. */
void obc_course_write_cues(const obc_course *course, const uint32_t *along_cm, obcr_writer *writer);

/* Returns how far a position is from a segment, and gives what share of the segment lies before the
 * nearest point. */
double obc_segment_distance_cm(obc_point from, obc_point to, obc_point at, double *share);

#endif
