/* Finds the land within some distance of a tour, and cuts a map to it. */
#ifndef OBCM_BUILD_CORRIDOR_H
#define OBCM_BUILD_CORRIDOR_H

#include "geometry/shape.h"
#include "host/files/route_file.h"

/* Appends the corridor's rings. They are moved by 360 degrees if that brings them nearer to
 * `near_lon_udeg`. */
void corridor_make(const obc_track *tour, double radius_m, int32_t near_lon_udeg, path_list *rings);

/* Cuts the shapes to the corridor. A small shape that touches it stays whole, and so does any shape
 * on which GEOS fails. */
void corridor_keep(paths corridor, shape_list *shapes);

#endif
