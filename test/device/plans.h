/* A sweep of plans, of every task and profile, which must give the same bytes on every machine. */
#ifndef TEST_DEVICE_PLANS_H
#define TEST_DEVICE_PLANS_H

#include "obc/plan.h"

enum { SWEPT_PLANS = 64 };

/* Returns a checksum of one plan's route, result and reads, or 0 if it gave no route. */
uint32_t swept_plan(uint32_t number, obcm_map *map, const obc_route *ride);

#endif
