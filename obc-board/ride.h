/* Leaves the firmware to itself on a card, perhaps with a ride to record. */
#ifndef OBC_BOARD_RIDE_H
#define OBC_BOARD_RIDE_H

#include "options.h"

bool ride_on_board(const board_options *options, GError **error);

#endif
