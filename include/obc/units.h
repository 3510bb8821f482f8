/* Distances, heights and speeds as a rider reads them, in the way that the HUD writes them. */
#ifndef OBC_UNITS_H
#define OBC_UNITS_H

#include "obc/base.h"

OBC_BEGIN_C

typedef enum { OBC_UNITS_METRIC, OBC_UNITS_IMPERIAL } obc_units;

/* The two are apart, so that the unit can be drawn smaller. Both are UTF-8. */
typedef struct {
    char number[16];
    const char *unit; /* in static storage */
} obc_measure;

/* Gives "850 m", "1.2 km" or "135 km", or the same in feet and miles. A short distance is rounded
 * to a multiple of `step`, in its own unit. A step of 10 keeps a moving figure readable. */
obc_measure obc_distance_measure(uint32_t distance_cm, uint32_t step, obc_units units);

/* Gives whole metres or feet. */
obc_measure obc_height_measure(int32_t height_cm, obc_units units);

/* Gives km/h or mph, with one decimal below 100. */
obc_measure obc_speed_measure(uint32_t speed_mm_s, obc_units units);

OBC_END_C

#endif
