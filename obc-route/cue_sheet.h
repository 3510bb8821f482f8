/* A planned ride in words, to read or to print out. */
#ifndef OBC_ROUTE_CUE_SHEET_H
#define OBC_ROUTE_CUE_SHEET_H

#include "tasks.h"

typedef struct {
    char text[24];
} distance_words;

/* Rounds a length as a rider would say it, such as "340 m" or "1.2 km". */
distance_words distance_text(double length_m);

void cue_sheet_print(const planned_ride *planned, FILE *out);

#endif
