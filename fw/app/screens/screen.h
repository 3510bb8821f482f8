/* The screens that the buttons lead through. All of them need the computer to have a map.
 *
 *   map, ride, height, ahead   the pages; button 2 turns them, and button 3 opens the menu
 *     menu - where to - places or keyboard - plan
 *          - routes - route
 *          - detour - plan
 *          - pan - plan
 *          - settings - time zone
 *
 * In a list, buttons 0 and 1 go up and down, 2 chooses and 3 goes back. Holding 3 always returns to
 * the page. */
#ifndef FW_APP_SCREENS_SCREEN_H
#define FW_APP_SCREENS_SCREEN_H

#include "app/base/gesture.h"
#include "app/ride/computer.h"
#include "app/screens/paint.h"

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))
#define VIEW_DEPTH 6

enum { BUTTON_UP, BUTTON_DOWN, BUTTON_CHOOSE, BUTTON_BACK };

typedef struct screen screen;

typedef struct {
    const screen *shown;
    uint32_t cursor;
} view_level;

/* What the rider is looking at. It starts as all zero, and then needs view_init. */
typedef struct {
    computer *bike;
    view_level
        levels[VIEW_DEPTH]; /* the first is a page, and each was opened from the one before */
    uint32_t depth;         /* the index of the one that is shown */

    uint32_t zoom; /* these two are indexes into lists of scales */
    uint32_t height_range;
    obc_camera panned;
    uint32_t where_to; /* the row of that menu that the list of places is for */
    char typed[48];
    uint32_t alphabet;
    char title[OBC_FOUND_NAME_BYTES + 1]; /* of a preview */
    card_entry previewed;
    bool is_reversed;
    bool has_looked_ahead; /* for places, when the rider was here on this revision of the route: */
    uint32_t looked_from_cm;
    uint32_t looked_revision;
} view;

/* The map in some of the frame's rows. */
typedef struct {
    obc_camera camera; /* its height says how many rows */
    int32_t top_px;
    obc_overlay overlay;
    obc_guidance guidance; /* the overlay may point to this */
} map_picture;

struct screen {
    const char *name;
    bool is_live; /* it shows something of the rider, and so is drawn again after a fix */
    captions (*label)(const view *state);
    void (*press)(view *state, gesture made);
    /* These three may be NULL. The first returns false if no map is to be shown just now. */
    bool (*aim)(const view *state, map_picture *picture);
    void (*draw)(view *state, painter *page); /* after the map */
    bool (*work)(view *state); /* does a step of what the screen needs; false if there is none */
};

extern const screen MAP_SCREEN, RIDE_SCREEN, HEIGHT_SCREEN, AHEAD_SCREEN, MENU_SCREEN, PAN_SCREEN,
    WHERE_TO_SCREEN, PLACES_SCREEN, KEYBOARD_SCREEN, ROUTES_SCREEN, ROUTE_SCREEN, DETOUR_SCREEN,
    PLAN_SCREEN, SETTINGS_SCREEN, ZONE_SCREEN;

void view_init(view *state, computer *bike);

static inline const screen *view_screen(const view *state)
{
    return state->levels[state->depth].shown;
}

static inline uint32_t view_cursor(const view *state)
{
    return state->levels[state->depth].cursor;
}

void view_open(view *state, const screen *next, uint32_t cursor);
void view_back(view *state);

/* Closes all but the page, and cancels any plan that the rider has not accepted. */
void view_close(view *state);

/* Closes all, and shows the map. */
void view_show_map(view *state);

void view_press(view *state, gesture made);

/* Moves in a list of so many rows, or goes back. Returns whether the row was chosen. */
bool view_press_in_list(view *state, gesture made, uint32_t count);
captions view_list_captions(const view *state);

/* Does what buttons 2 and 3 do on every page. */
void view_press_on_page(view *state, gesture made, const screen *next_page);

/* These open their screens with the right row chosen. The second needs a route that is followed. */
void view_open_routes(view *state);
void view_open_detour(view *state);

/* Plans a ride, and shows it before the rider accepts it. */
void view_plan_ride(view *state, const char *title, obc_point goal_udeg, goal_kind goal);

/* What the rider should know about the fix, the way and the card, or NULL. */
const char *view_notice(const view *state);

#endif
