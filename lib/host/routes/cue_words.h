/* Understands the words and the codes in which other programs give a turn. */
#ifndef OBC_HOST_ROUTES_CUE_WORDS_H
#define OBC_HOST_ROUTES_CUE_WORDS_H

#include "obc/ride.h"

typedef enum { OBC_CODES_FIT, OBC_CODES_BROUTER, OBC_CODES_LOCUS, OBC_CODES_ORUX } obc_turn_codes;

/* These two set the cue's turn, and any exit, if the code or the whole text stands for one. Such
 * texts are "Left", "right_slight" and "RNDB2". */
bool obc_cue_read_code(obc_cue *cue, obc_turn_codes codes, double code);
bool obc_cue_read_turn(obc_cue *cue, const char *text);

/* Returns the type of course point that FIT has for a turn, which is 0 if it has none. */
uint8_t obc_turn_fit_code(obc_turn turn);

/* Takes the way's name out of a label such as "Turn left onto Mill Lane" or "Exit 2: Mill Lane",
 * and notes a roundabout's exit, pushing, a ferry and the finish. Returns whether it noted one. */
bool obc_cue_read_label(obc_cue *cue, const char *label);

#endif
