/* A satellite receiver on a bicycle that rides a route, and stops at its end. */
#ifndef FW_SIM_REPLAY_H
#define FW_SIM_REPLAY_H

#include "drivers/nmea.h"
#include "obcm/route.h"

typedef struct {
    bool has_route;
    uint32_t km_h;
    uint64_t along_um;
    uint64_t fixed_at_ms; /* 0 before the first fix */
    obcr_file file;       /* apart from the application's, whose reads are counted */
    uint8_t cache[OBCR_MIN_CACHE_BYTES];
} replay;

/* Starts from the route's beginning, at the speed that was last set. Without a readable route there
 * is never a fix. */
void replay_start(replay *ride, obc_storage route);

/* Returns false until the next fix is due. */
bool replay_next_fix(replay *ride, uint64_t now_ms, gps_fix *fix);

#endif
