/* Puts a new line in place of a part of a ride. */
#ifndef OBC_ROUTE_SPLICE_H
#define OBC_ROUTE_SPLICE_H

#include "host/routes/route_content.h"

typedef struct {
    bool keeps_start; /* if not, the result begins with the new line */
    uint32_t leave_cm;
    uint32_t rejoin_cm;
} splice_cut;

/* The ride's waypoints stay, except for the turns in the part that is cut out. */
obc_course splice(const obc_route_content *ride, splice_cut cut, const obc_course_line *line);

#endif
