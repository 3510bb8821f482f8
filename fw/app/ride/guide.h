/* Leads the rider along a route. The way ahead is a chain of up to three legs: a way back, which
 * joins a detour, which joins the route. The rider is on the first of them that there is. */
#ifndef FW_APP_RIDE_GUIDE_H
#define FW_APP_RIDE_GUIDE_H

#include "app/ride/cue_sheet.h"

#define GUIDE_FURTHEST_WAY_BACK_CM 5000000

typedef enum { LEG_WAY_BACK, LEG_DETOUR, LEG_ROUTE, LEG_COUNT } leg_kind;

typedef struct {
    const obc_route *route; /* NULL if there is no such leg */
    obc_follower follower;  /* it stays where the rider left the leg */
    uint32_t joins_cm;      /* where its end lies on the next leg */
    obc_turn joining_turn;
} guide_leg;

/* All zero is one without a route. */
typedef struct {
    guide_leg legs[LEG_COUNT];
    cue_sheet sheet;
    uint32_t skip_from_cm; /* the part of the route that the detour gets round */
    uint32_t skip_to_cm;

    obc_rider rider;
    bool has_been_on; /* the route */
    bool has_arrived;
    bool has_gone_on; /* after arriving */
    bool is_off;      /* the first leg */
    uint64_t off_since_us;
    obc_follower nearest; /* on the detour or the route, however far from it the rider is */
    uint32_t wrong_way_count;
    bool has_tried; /* to find a way back, from here: */
    obc_point tried_udeg;
} guide;

/* What is left of one leg. */
typedef struct {
    leg_kind kind;
    const obc_route *route;
    uint32_t from_cm;
    uint32_t to_cm;
} guide_span;

/* `route` may be NULL. The rider is expected near `progress_cm`. */
void guide_start(guide *lead, const obc_route *route, uint32_t progress_cm);

/* It drops the way back and the detour once they have done their job. */
void guide_take_rider(guide *lead, obc_rider rider, uint64_t now_us);

/* If the rider needs a way back, fills in the request for one. It asks again only after a move. */
bool guide_wants_way_back(guide *lead, uint64_t now_us, obc_plan_request *request);

/* Adds a way back, or a detour in place of any other detour and of any way back. */
void guide_add_leg(guide *lead, leg_kind kind, const obc_route *route, uint32_t joins_cm);

/* Returns how many there are, which is 0 without a route. */
uint32_t guide_spans(const guide *lead, guide_span spans[LEG_COUNT]);

/* The detour if there is one, and otherwise the route. Its `route` may be NULL. */
guide_span guide_main_span(const guide *lead);

uint32_t guide_to_go_cm(const guide *lead);

/* Finds the first cue that is at least this far ahead. Its `along_cm` counts from the rider, and is
 * OBC_NO_CUE beyond the finish. */
void guide_next_cue(const guide *lead, uint32_t ahead_cm, obc_cue *cue);

/* Fills in all but the speed. */
obc_guidance guide_guidance(const guide *lead);

#endif
