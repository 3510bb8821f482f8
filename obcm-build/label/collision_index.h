/* The labels that a level has so far, and whether there is room for another.
 *
 * A label along a line turns with the map, so it takes a strip of the ground. An upright one sweeps
 * a disc as the map turns under it. Both only shrink on the ground as the scale gets finer, so two
 * labels that are clear at the coarsest scale that shows both are clear for good. */
#ifndef OBCM_BUILD_LABEL_COLLISION_INDEX_H
#define OBCM_BUILD_LABEL_COLLISION_INDEX_H

#include "label/candidates.h"
#include "scene/label.h"

#define COLLISION_MOST_STEPS 112

typedef struct {
    const label_candidate *candidate;
    obc_point points[OBC_MAX_LABEL_POINTS];
    obc_point centre;
    float half_length_px; /* 0 if it is upright */
    float radius_px;
    uint8_t point_count;
    uint8_t step; /* the coarsest scale at which it shows */
} placed_label;

typedef VEC(placed_label) placed_list;

/* All that a search needs to pass over a label. It is kept apart so as to stay in the cache. */
typedef struct {
    const void *twin; /* the same for twins */
    obc_point centre;
    float half_length_px;
    float radius_px;
    uint32_t step;
    uint32_t next;      /* in the same cell of its step's grid, plus one */
    uint32_t next_twin; /* likewise in its twins' grid */
} label_link;

typedef struct {
    uint8_t scale_codes[COLLISION_MOST_STEPS]; /* the scales that are tried, coarsest first */
    double pixel_udeg[COLLISION_MOST_STEPS];
    uint8_t cell_shifts[COLLISION_MOST_STEPS];
    uint32_t step_count;
    placed_list labels;

    float reach_px[COLLISION_MOST_STEPS]; /* of the step's largest label; 0 while it has none */
    /* Two hash tables of cells: one has a grid for each step, and one for each set of twins. */
    uint32_t *slots;
    size_t slot_count;     /* in each */
    VEC(label_link) links; /* one for each label */
    uint32_t last_obstacle;
} collision_index;

/* Each is finer than the one before. */
void collision_index_add_step(collision_index *collisions, int32_t code);

typedef enum { ROOM_FREE, ROOM_TAKEN, ROOM_NEAR_TWIN } room;

/* A twin has the same text or, without one, the same layer, and is nearer than `apart_px`. */
room collision_index_room(collision_index *collisions, const placed_label *label, double apart_px);

void collision_index_add(collision_index *collisions, const placed_label *label);

/* Frees all but the labels. */
void collision_index_finish(collision_index *collisions);

#endif
