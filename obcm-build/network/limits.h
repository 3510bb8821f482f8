/* Keeps routes from passing through ways that are private, or open only to those with business
 * there. A route may still start or end on one. */
#ifndef OBCM_BUILD_NETWORK_LIMITS_H
#define OBCM_BUILD_NETWORK_LIMITS_H

#include "network/draft.h"

/* Where only private ways join two large public networks, no price would keep a route out, so this
 * cuts them. The private land stays joined to the larger network. */
void network_cut_private_links(road_draft *draft);

/* Gives an event to each arc by which a route enters such ways. */
void network_mark_entrances(road_draft *draft);

#endif
