/* What the buttons do, and the camera that results. A function that takes the catalog needs it to
 * be ready. */
#ifndef FW_APP_CONTROLS_H
#define FW_APP_CONTROLS_H

#include "app/catalog.h"
#include "app/gesture.h"
#include "app/journey.h"

typedef enum { MODE_FOLLOW, MODE_PAN, MODE_DETOUR, MODE_ROUTES } control_mode;

/* Starts as all zero, and then needs controls_reset_zoom. */
typedef struct {
    control_mode mode;
    uint32_t zoom;  /* an index into the list of scales */
    uint32_t theme; /* a map with fewer themes uses its first */
    bool is_heading_up;
    obc_camera panned;
    uint32_t skip_step;         /* an index into the lengths that a detour can skip */
    uint32_t list_position;     /* in the list of routes, where 0 is "no route" */
    bool has_chosen_route;      /* even if the choice was none */
    card_entry chosen_route;    /* it is found again by its path when the card comes back */
    uint32_t followed_route_id; /* of the route that the progress belongs to */
} controls;

/* Shows the whole map before the first fix, and a scale for riding after it. */
void controls_reset_zoom(controls *state, const catalog *files, const journey *trip);

/* Closes the list of routes or the detour's panel, if either is shown. */
void controls_leave_menus(controls *state);

/* Call it when the card has been read. Unless a route is open, it opens the one that was chosen
 * before, or else the card's only one. */
void controls_restore_route(controls *state, catalog *files, journey *trip);

void controls_apply(controls *state, gesture made, catalog *files, journey *trip);

/* As app_take_pointer. */
void controls_steer(controls *state, obc_point drag_px, int32_t closer, const catalog *files,
                    const journey *trip);

obc_camera controls_camera(const controls *state, const catalog *files, const journey *trip);

/* Fills in all of the overlay but its notice. */
obc_overlay controls_overlay(const controls *state, const catalog *files, const journey *trip);

#endif
