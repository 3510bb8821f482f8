/* A site is a point at which a place could be shown. A node or an area has one, and a line has one
 * every so often, so that some are left wherever the map is cut. */
#ifndef OBCM_BUILD_GEOMETRY_SITES_H
#define OBCM_BUILD_GEOMETRY_SITES_H

#include "geometry/paths.h"
#include "style/place_notes.h"

#define SITE_SPACING_UDEG 1000

typedef struct {
    obc_point at;
    const place_note *note;
    uint32_t radius_udeg; /* of an area; otherwise 0 */
    bool is_on_line;
} site;

typedef VEC(site) site_list;

/* These add nothing if the note is NULL. A path of one point is a point. */
void sites_add_lines(site_list *sites, const place_note *note, paths lines);

/* The outline's lines may come in any order, and with gaps. If the bounds cut the area, its site
 * lies in the part within them. They may be empty. */
void sites_add_area(site_list *sites, const place_note *note, paths outline, obc_box bounds_udeg);

#endif
