/* The land within some distance of a tour. */
#ifndef OBCM_BUILD_CORRIDOR_H
#define OBCM_BUILD_CORRIDOR_H

#include "geometry/shape.h"
#include "host/files/route_file.h"

/* Appends its rings, on the turn of the Earth nearest to `near_lon_udeg`. */
void corridor_make(const obc_track *tour, double radius_m, int32_t near_lon_udeg, path_list *rings);

/* Cuts the shapes to it. Small ones that it touches stay whole, as does any where GEOS fails. */
void corridor_keep(paths corridor, shape_list *shapes);

#endif
