/* A satellite receiver that is carried along a course, and has a fix each second. */
#ifndef OBC_BOARD_RECEIVER_H
#define OBC_BOARD_RECEIVER_H

#include <glib.h>

#include "host/routes/course.h"

/* It starts with its course, and the rest zero. */
typedef struct {
    const obc_course *course;
    size_t next;         /* the point that it is making for */
    uint32_t second;     /* of the way there from the point before */
    obc_timed_point fix; /* the last one; its time is 0 before the first */
} receiver;

/* Returns the next second's sentences of NMEA, or NULL after the last.
 *
 * A recording is ridden at its own times, except that a long stop is left out. Without times, each
 * point is a fix, and a step that is too long for a second's ride is divided. */
char *receiver_next(receiver *gps);

#endif
