/* Decides which cell shows where cells overlap. At any place and scale it is the finest cell that
 * suits the scale, or the coarsest if none does. */
#ifndef OBCM_BUILD_CHART_QUILT_H
#define OBCM_BUILD_CHART_QUILT_H

#include "geometry/geos.h"
#include "gis/cell.h"
#include "scene/label.h"

typedef struct {
    GEOSGeometry *area; /* its coverage */
    obc_box box_udeg;   /* of all its objects */
    uint8_t coarsest;   /* the last scale code that it suits */
} quilt_patch;

/* A part of a cell that shows at the same scales throughout. A cell's zones leave no gap. */
typedef struct {
    obc_chart_zone scales;
    GEOSGeometry *area;
    geos_index *index;
} quilt_zone;

typedef VEC(quilt_zone) zone_list;

quilt_patch quilt_patch_of(const chart_cell *cell);

/* The patches are in order from coarse to fine. There is always at least one zone. */
zone_list quilt_zones(const quilt_patch *patches, size_t count, size_t own);
void zone_list_clear(zone_list *zones);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(zone_list, zone_list_clear)

size_t quilt_zone_at(const zone_list *zones, obc_point at_udeg);

/* Appends the part of an area or of some lines that lies in one of the zones. */
void quilt_clip(const zone_list *zones, size_t zone, obc_kind kind, paths whole, path_list *part);

static inline uint8_t quilt_scale_code(double mpp)
{
    return (uint8_t)obc_scale_code(obc_scale_at((float)CLAMP(mpp, 0.01, 100000)));
}

#endif
