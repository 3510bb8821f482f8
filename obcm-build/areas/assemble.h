/* Makes an area's rings from the lines that bound it.
 *
 * Where the lines close and do not cross, the even-odd rule settles everything, and roles are not
 * looked at. They are only asked when something is broken or missing. */
#ifndef OBCM_BUILD_ASSEMBLE_H
#define OBCM_BUILD_ASSEMBLE_H

#include "areas/border.h"
#include "feedback/repairs.h"
#include "style/classify.h"

typedef struct {
    path_list outer; /* also those with no role; a closed line repeats its first point */
    path_list inner;
    bool is_incomplete;           /* nodes or members are absent */
    const extract_region *region; /* may be NULL */
    cover_kind cover;
    path town; /* a sample of the buildings and streets; may be empty */
} area_parts;

void area_parts_clear(area_parts *parts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(area_parts, area_parts_clear)

/* `rings` must be empty, and stays so if the area is omitted. There must be at least one part. */
finding assemble_area(const area_parts *parts, path_list *rings);

#endif
