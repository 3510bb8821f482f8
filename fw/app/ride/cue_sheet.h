/* The next cues of a route that has no turns of its own, such as a plain GPX or a reversed route.
 * The planner finds them on the map a few kilometres at a time, so the route may be of any length.
 */
#ifndef FW_APP_RIDE_CUE_SHEET_H
#define FW_APP_RIDE_CUE_SHEET_H

#include "obc/plan.h"

#define CUE_SHEET_CUES 16

typedef struct {
    bool is_needed;
    uint32_t from_cm; /* it has all the cues from here, up to but not at `to_cm` */
    uint32_t to_cm;
    uint32_t count;
    obc_cue cues[CUE_SHEET_CUES];
} cue_sheet;

/* `route` may be NULL. */
void cue_sheet_start(cue_sheet *sheet, const obc_route *route);

/* Forgets the cues that the rider has passed. If more are needed, fills in the request for them. */
bool cue_sheet_wants_more(cue_sheet *sheet, const obc_route *route, uint32_t progress_cm,
                          obc_plan_request *request);

/* Takes the answer to that request, which is NULL if the map has none to give. */
void cue_sheet_add(cue_sheet *sheet, const obc_route *answer);

/* As obc_route_next_cue. */
void cue_sheet_next(const cue_sheet *sheet, const obc_route *route, uint32_t from_cm, obc_cue *cue);

#endif
