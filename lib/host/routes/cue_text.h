/* Cues in words. */
#ifndef OBC_HOST_CODEC_CUE_TEXT_H
#define OBC_HOST_CODEC_CUE_TEXT_H

#include "host/codec/json.h"
#include "obc/ride.h"

/* Returns the word for programs, such as "slight-left". */
const char *obc_turn_name(obc_turn turn);

/* Returns the words for people, such as "Turn left onto Mill Lane". */
char *obc_cue_text(const obc_cue *cue);

/* Adds "at_m" and "turn", and "name", "exit" and "travel" if the cue has them. */
void obc_cue_add_to_json(const obc_cue *cue, cJSON *object);

#endif
