/* A view that reaches round the Earth sees a scene more than once. Each copy is the scene moved
 * east by some whole turns. */
#ifndef OBC_SCENE_WRAP_H
#define OBC_SCENE_WRAP_H

#include "scene/scene.h"

#define OBC_MOST_TURNS 3 /* each way */

/* A scene has no more copies in view, times four corners, and four for the view. */
#define OBC_MAX_OUTSIDE_POINTS (4 * (2 * OBC_MOST_TURNS + 2))

typedef struct {
    int32_t first;
    int32_t last;
} obc_turns;

/* Returns the copies that may reach into a box. The scene itself is always among them. */
obc_turns obc_scene_turns(const obc_scene *scene, obc_box box_udeg);

/* Returns the ground of the scene itself that a copy shows in a region. */
obc_region obc_region_in_copy(const obc_region *region, int32_t turn);

/* Moves points from the scene itself to a copy. */
void obc_move_to_copy(obc_point *points, uint32_t count, int32_t turn);

/* Reports the labels of every copy, each where it shows. */
void obc_scene_visit_labels(const obc_scene *scene, const obc_label_query *query,
                            obc_faults *faults);

/* Gives the part of a box that lies outside the bounds of every copy. */
void obc_scene_outside(const obc_scene *scene, obc_box box_udeg, obc_geometry *area);

#endif
