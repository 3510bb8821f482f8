/* The bike computer without its screens: it takes the card, the fixes and the time. */
#ifndef FW_APP_RIDE_COMPUTER_H
#define FW_APP_RIDE_COMPUTER_H

#include "app/ride/navigation.h"

/* `scratch` is as for catalog_init. */
void computer_init(computer *bike, card_driver card, void *scratch);

/* Call it about once a second. It also saves the settings. */
catalog_change computer_check_card(computer *bike);

/* Opens the right map and route again, after someone else has used the catalog. */
void computer_take_back_files(computer *bike);

void computer_take_fix(computer *bike, const gps_fix *fix);

/* Call it at each tick. It saves the ride, and starts the plans that guidance needs. */
void computer_check_time(computer *bike, bool may_plan);

void computer_next_theme(computer *bike);

/* Gives 0 if the time is not known. */
uint32_t computer_local_time_s(const computer *bike);

#endif
