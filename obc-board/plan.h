/* --plan: a route from the firmware's planner, printed as obc-route prints one. */
#ifndef OBC_BOARD_PLAN_H
#define OBC_BOARD_PLAN_H

#include "options.h"

bool plan_on_board(const board_options *options, GError **error);

#endif
