/* The labels of a map's scene: the stored ones, and then those of the contours in view.
 *
 * Contours' labels are placed as they are asked for, since storing them would take more room than
 * the heights do. Each depends only on the map and on the grid of heights that the scale uses. It
 * is kept clear of the stored labels at any heading, so it never overlaps one, and never blinks. */
#ifndef OBCM_CONTOUR_LABELS_H
#define OBCM_CONTOUR_LABELS_H

#include "obcm/map.h"

void obcm_visit_all_labels(void *source, const obc_label_query *query, obc_faults *faults);

#endif
