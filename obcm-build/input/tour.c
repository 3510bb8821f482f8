#include "input/tour.h"

#include "base/ground.h"
#include "geometry/corridor.h"
#include "host/codec/bounds.h"

bool tour_keep_corridor(map_input *input, const obc_route_file *tour, double radius_km,
                        GError **error)
{
    const bool had_shapes = input->shapes.count > 0;
    corridor_make(&tour->track, radius_km * 1000, obc_box_centre(input->bounds_udeg).x,
                  &input->corridor);
    g_autofree char *bounds = obc_bounds_text(input->bounds_udeg);
    const obc_box reach = path_box(paths_points(path_list_view(&input->corridor)));
    /* Data that goes all round the Earth has no western or eastern edge. */
    if (obc_separation(input->bounds_udeg.min.x, input->bounds_udeg.max.x) >
        OBC_TURN_UDEG - OBC_UDEG_PER_DEGREE) {
        input->bounds_udeg.min.x = reach.min.x;
        input->bounds_udeg.max.x = reach.max.x;
    }
    input->bounds_udeg = obc_box_intersection(input->bounds_udeg, reach);
    if (!obc_box_is_empty(input->bounds_udeg)) {
        shape_list_place(&input->shapes, input->bounds_udeg);
        corridor_keep(path_list_view(&input->corridor), &input->shapes);
    }
    if (obc_box_is_empty(input->bounds_udeg) || (had_shapes && input->shapes.count == 0))
        return obc_fail(error,
                        "%s: the tour does not come within %g km of the data, which is at %s",
                        tour->path, radius_km, bounds);
    return true;
}
