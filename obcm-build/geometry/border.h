/* Closing rings that an extract has cut, by going round its border. */
#ifndef OBCM_BUILD_BORDER_H
#define OBCM_BUILD_BORDER_H

#include "geometry/segments.h"

/* Closures run this far outside the bounds, where they are clipped away and leave no outline. */
#define BORDER_MARGIN_UDEG 100

/* The box that an input was cut to. */
typedef struct {
    obc_box box_udeg;
    bool lacks_outside_nodes; /* so a cut way ends just inside the box, not beyond it */
    bool fills_box; /* to its very edges, so it was cut, even if no way names an absent node */
} extract_region;

typedef enum { SIDE_SOUTH, SIDE_EAST, SIDE_NORTH, SIDE_WEST, SIDE_COUNT } border_side;

/* Straight out to one side. */
obc_point border_foot(obc_box box, obc_point inside, border_side side);

/* The nearest point on the border, from inside or outside. */
obc_point border_nearest(obc_box box, obc_point point);

/* Loose ends can be joined round the border in only two ways that matter, and each gives the
 * other's complement inside the box. */
typedef enum { ROUND_SHORTER, ROUND_LONGER } border_way;

/* Adds the segments that join the chains' ends in pairs. With no chains, the longer way is the
 * whole border. */
void border_close(segment_list *list, paths chains, obc_box box, border_way way);

#endif
