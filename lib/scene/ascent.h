/* Counts the climbs in a series of heights, but not the dips and bumps that noise makes. */
#ifndef OBC_SCENE_ASCENT_H
#define OBC_SCENE_ASCENT_H

#include "base/intmath.h"
#include "obc/map.h"

/* The ground must turn and go this far the other way before a climb or a descent has ended. */
#define OBC_HYSTERESIS_CM 400

typedef struct {
    uint64_t total_cm;
    int32_t extreme_cm; /* the top of this climb or the foot of this descent, or OBCM_NO_HEIGHT */
    bool is_climbing;
} obc_ascent;

static inline void obc_ascent_add(obc_ascent *ascent, int32_t height_cm)
{
    if (ascent->extreme_cm == OBCM_NO_HEIGHT)
        *ascent = (obc_ascent){ascent->total_cm, height_cm, false};
    const int32_t rise_cm = height_cm - ascent->extreme_cm;
    const int32_t onward_cm = ascent->is_climbing ? rise_cm : -rise_cm;
    if (onward_cm <= 0 && onward_cm > -OBC_HYSTERESIS_CM)
        return;
    ascent->extreme_cm = height_cm;
    ascent->is_climbing = rise_cm > 0;
    ascent->total_cm += (uint32_t)obc_max(rise_cm, 0);
}

static inline uint32_t obc_ascent_m(const obc_ascent *ascent)
{
    return (uint32_t)obc_clamp64((int64_t)(ascent->total_cm + 50) / 100, 0, UINT32_MAX);
}

#endif
