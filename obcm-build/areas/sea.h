/* Derives the sea from coastlines.
 *
 * A mended coast divides the box into two alternating sets of faces. The direction of the coast
 * says which set is water. A face of that set becomes sea only if its own shore agrees and no town
 * lies in it; wherever the data disagrees with itself, land is left. */
#ifndef OBCM_BUILD_SEA_H
#define OBCM_BUILD_SEA_H

#include "areas/border.h"
#include "feedback/repairs.h"

typedef struct {
    obc_point middle;
    obc_box box;
} town_object;

typedef struct {
    path_list coastlines;  /* with the land on their left */
    path_list islets;      /* the rings of land that has no coastline round it */
    VEC(town_object) town; /* buildings and streets */
} shore_evidence;

void shore_evidence_add_town(shore_evidence *evidence, path line, obc_box box_udeg);
void shore_evidence_clear(shore_evidence *evidence);

/* Appends the sea's rings, which reach a little beyond the box. */
void sea_derive(const shore_evidence *evidence, extract_region region, repair_log *repairs,
                path_list *rings);

#endif
