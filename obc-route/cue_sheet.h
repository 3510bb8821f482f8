/* A planned ride in words, to read or to print out. */
#ifndef OBC_ROUTE_CUE_SHEET_H
#define OBC_ROUTE_CUE_SHEET_H

#include "tasks.h"

void cue_sheet_print(const planned_ride *planned, FILE *out);

#endif
