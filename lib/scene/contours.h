/* Traces the contours of a patch, by marching squares. */
#ifndef OBC_SCENE_CONTOURS_H
#define OBC_SCENE_CONTOURS_H

#include "scene/patch_walk.h"

enum { OBC_CONTOUR_POINTS = 128, OBC_PATCH_CORNERS = OBC_PATCH_CELLS + 1 };

/* The masks have a word for each row, and a bit for each corner or cell in it. */
typedef struct {
    const obc_patch *patch;
    const obc_terrain_layer *layer;
    obc_box bounds_udeg;
    int32_t number; /* of the contour that is being traced */
    int32_t lowest_number;
    uint32_t edge_rows; /* a bit for each row where a line may yet start on the edge of the cells */
    uint32_t rows;      /* and likewise for a start anywhere */

    /* For each contour, the corners between it and the next higher one are linked in a list. */
    uint16_t first_corners[OBC_CONTOUR_COUNT + 1];
    uint16_t next_corners[OBC_PATCH_CORNERS][32];
    obc_point corners_udeg[OBC_PATCH_CORNERS]; /* along the diagonal */
    uint32_t is_above[OBC_PATCH_CORNERS];
    uint32_t is_usable[OBC_PATCH_CELLS];
    uint32_t crossings[OBC_PATCH_CELLS][4]; /* by the side of the cell, those not traced yet */

    obc_point points[OBC_CONTOUR_POINTS];
    uint8_t marks[OBC_CONTOUR_POINTS];
} obc_contour_tracer;

void obc_contours_start(obc_contour_tracer *tracer, const obc_patch_walk *walk,
                        const obc_patch *patch);

/* Gives the next line, or returns false after the last. The caller may overwrite its points. Lines
 * end at voids, and meet those of the next patch end to end. */
bool obc_contours_next(obc_contour_tracer *tracer, obc_geometry *line);

/* This is the height of the line that was given last. */
static inline int32_t obc_contour_height_m(const obc_contour_tracer *tracer)
{
    return OBC_LOWEST_M + tracer->number * OBC_CONTOUR_STEP_M;
}

#endif
