/* What the buttons do, and the camera that results. All of it needs a catalog that is ready. */
#ifndef FW_APP_CONTROLS_H
#define FW_APP_CONTROLS_H

#include "app/catalog.h"
#include "app/gesture.h"
#include "app/journey.h"

typedef enum { MODE_FOLLOW, MODE_PAN, MODE_DETOUR, MODE_ROUTES } control_mode;

/* Starts as all zero, and then needs controls_reset_zoom. */
typedef struct {
    control_mode mode;
    uint32_t zoom;  /* a step of the ladder */
    uint32_t theme; /* of the map's, if it has that many */
    bool is_heading_up;
    obc_camera panned;
    uint32_t skip_step;      /* in the detour chooser */
    uint32_t list_position;  /* in the list of routes, where 0 is "no route" */
    bool has_chosen_route;   /* even if the choice was none */
    card_entry chosen_route; /* found again by its name when the card comes back */
} controls;

/* The whole map before the first fix, and then a scale for riding. */
void controls_reset_zoom(controls *state, const catalog *files, const journey *trip);

/* For a card that has just been read: opens the route chosen before, or else the only one. */
void controls_restore_route(controls *state, catalog *files, journey *trip);

void controls_apply(controls *state, gesture made, catalog *files, journey *trip);

/* As app_take_pointer. */
void controls_steer(controls *state, obc_point drag_px, int32_t closer, const catalog *files,
                    const journey *trip);

obc_camera controls_camera(const controls *state, const catalog *files, const journey *trip);

/* All but the notice. */
obc_overlay controls_overlay(const controls *state, const catalog *files, const journey *trip);

#endif
