/* A made-up rider with a satellite receiver, who goes wherever the device leads. */
#ifndef FW_SIM_CYCLIST_H
#define FW_SIM_CYCLIST_H

#include "app/ride/computer.h"

/* All zero is one who is nowhere, and so sends no fix. */
typedef struct {
    bool is_placed;
    obc_point at_udeg;
    int32_t course_mdeg;
    uint64_t fixed_at_ms; /* 0 before the first fix */

    bool is_astray;
    obc_point astray_udeg; /* where the rider is heading instead */

    /* The leg that is being ridden is known by its length, on one revision of the guidance. */
    bool is_on_leg; /* otherwise the rider makes straight for it */
    uint32_t leg_length_cm;
    uint32_t leg_revision;
    uint64_t along_um;
} cyclist;

void cyclist_place(cyclist *rider, obc_point at_udeg);

/* Makes the rider take a wrong turn, and go across country for a while. */
void cyclist_go_astray(cyclist *rider);

/* Returns false until the next fix is due. The fix has no time. */
bool cyclist_next_fix(cyclist *rider, const computer *bike, uint32_t km_h, uint64_t now_ms,
                      gps_fix *fix);

#endif
