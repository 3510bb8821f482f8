/* Closes rings that an extract has cut, by going round its border. */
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

/* Returns the point on one side of the box that lies straight out from a point inside. */
obc_point border_foot(obc_box box, obc_point inside, border_side side);

/* Returns the nearest point on the border, from inside the box or outside it. */
obc_point border_nearest(obc_box box, obc_point point);

/* There are only two ways to join loose ends round the border. Inside the box, one gives exactly
 * the area that the other leaves out. */
typedef enum { ROUND_SHORTER, ROUND_LONGER } border_way;

/* Adds the segments that join the chains' ends in pairs. With no chains, the longer way is the
 * whole border. */
void border_close(segment_list *list, paths chains, obc_box box, border_way way);

#endif
