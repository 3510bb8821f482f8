/* All that the bike computer knows, apart from what is on its screen. */
#ifndef FW_APP_RIDE_COMPUTER_STATE_H
#define FW_APP_RIDE_COMPUTER_STATE_H

#include "app/ride/guide.h"
#include "app/ride/heights.h"
#include "app/ride/journey.h"
#include "app/ride/places.h"
#include "app/ride/planning.h"
#include "app/ride/recording.h"
#include "app/ride/settings.h"

/* It starts as all zero, and cannot be moved. */
typedef struct {
    uint64_t now_us; /* its owner keeps this up to date */
    catalog files;
    journey trip;
    recording ride;
    guide lead;
    route_store store;
    planning plan;
    heights terrain; /* of the guide's main span; it is cleared when that changes */
    places nearby;   /* likewise, and when the map changes */

    settings chosen;
    bool knows_settings; /* they have been read, or the rider has changed them */
    bool has_unsaved_settings;
    card_status settings_status; /* of their last save */

    uint32_t chosen_route_id; /* of the card's route that the progress belongs to */
    goal_kind planned_goal;   /* of the ride that is being planned or previewed */
    uint32_t map_id;
    uint32_t revision; /* counts the changes of the map and of the main span */
    obc_point map_chosen_at_udeg;
    bool is_off_the_map;
    uint64_t next_plan_us; /* the device plans nothing by itself before this */
    bool has_news;         /* the screen may be out of date; its owner clears this */
} computer;

static inline bool computer_has_map(const computer *bike)
{
    return bike->files.state == CATALOG_READY;
}

/* Call it after any change to `chosen`. */
static inline void computer_keep_settings(computer *bike)
{
    bike->knows_settings = bike->has_unsaved_settings = true;
}

#endif
