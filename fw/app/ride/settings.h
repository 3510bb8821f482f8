/* What the device remembers while it is off. It is kept in a small file on the card. */
#ifndef FW_APP_RIDE_SETTINGS_H
#define FW_APP_RIDE_SETTINGS_H

#include "drivers/card.h"
#include "obc/plan.h"

#define SETTINGS_STEM "settings"
#define SETTINGS_ENDING "obc"

/* After a visit, the rider goes on along the chosen route, or to the finish. */
typedef enum { GOAL_VISIT, GOAL_FINISH, GOAL_COUNT } goal_kind;

typedef struct {
    bool is_set;
    obc_point at_udeg;
} ride_goal;

/* All zero is how a new device is set. */
typedef struct {
    obc_profile profile;
    obc_units units;
    int32_t zone_min; /* how far local time is ahead of UTC */
    uint32_t theme;   /* a map with fewer themes uses its first */
    bool is_heading_up;

    bool has_chosen_route; /* even if the choice was none */
    bool is_reversed;
    uint64_t route_path_id;      /* 0 for none */
    uint32_t progress_cm;        /* roughly how far along it the rider was last seen */
    ride_goal goals[GOAL_COUNT]; /* the device plans the way to these again after a restart */
} settings;

/* Leaves the settings as they are unless the file is sound. */
bool settings_read(settings *chosen, obc_storage file);

card_status settings_write(const settings *chosen, const card_driver *card, uint32_t local_time_s);

#endif
