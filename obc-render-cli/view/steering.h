/* What the mouse and the keys do to obc-view's frame. Positions are in the window's points. */
#ifndef OBC_RENDER_CLI_VIEW_STEERING_H
#define OBC_RENDER_CLI_VIEW_STEERING_H

#include "host/frames/frame_spec.h"

/* Turns a frame that fits the map or the route into one with a position and a scale. */
void steer_settle(obc_frame_spec *spec, const obc_scene *scene);

/* Moves the map with the pointer. */
void steer_drag(obc_frame_spec *spec, double right_pt, double down_pt);

/* Zooms so that the ground under the given point stays where it is. */
void steer_zoom(obc_frame_spec *spec, double levels, double x_pt, double y_pt);

void steer_turn(obc_frame_spec *spec, double degrees);

/* Returns the ground under a point of the window. */
obc_point steer_ground_at(const obc_frame_spec *spec, double x_pt, double y_pt);

/* Changes the mariner's settings, if the letter stands for one. */
void steer_chart(obc_frame_spec *spec, int32_t letter);

/* Returns the view as one line for a camera script. */
char *steer_describe(const obc_frame_spec *spec);

#endif
