/* Turns the options into one plan or two, whose result is a whole ride. */
#ifndef OBC_ROUTE_TASKS_H
#define OBC_ROUTE_TASKS_H

#include "options.h"
#include "planner.h"

typedef struct {
    obc_plan_task task;
    finished_plan whole;
    finished_plan part;      /* the detour or the way back alone, for those two tasks */
    uint32_t ride_length_cm; /* before the part was put in */
} planned_ride;

/* `ride` is that of --along, or NULL. */
bool task_run(planned_ride *planned, const route_options *options, obc_map_file *map,
              const obc_route_file *ride, GError **error);

/* Returns how much longer a detour has made the ride, which may be less than nothing. */
double task_added_m(const planned_ride *planned);

cJSON *task_json(const planned_ride *planned);

void planned_ride_clear(planned_ride *planned);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(planned_ride, planned_ride_clear)

#endif
