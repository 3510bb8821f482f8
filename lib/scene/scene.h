/* The rest of the scene contract: labels, and what renderers check and count. */
#ifndef OBC_SCENE_SCENE_H
#define OBC_SCENE_SCENE_H

#include "base/capacity.h"
#include "obc/base.h"
#include "scene/inks.h"
#include "scene/label.h"
#include "scene/region.h"
#include "scene/style.h"

typedef struct obc_label_query {
    uint32_t lod;
    obc_region region;
    int32_t scale_code; /* labels that are not clear at this scale are left out */
    obc_label *scratch;
    /* This callback may ask the scene for symbols, and for nothing else. */
    void (*found)(void *context, const obc_label *label);
    void *context;
    int32_t contour_scale_code; /* the scale of the contours to label, or 0 for none */
} obc_label_query;

/* A named place that belongs to no level. In our own maps, places are labels instead. */
typedef struct {
    obc_point at_udeg;
    const char *kind;
    const char *name;
    const char *number_key; /* "ele", "population", or NULL if there is no number */
    int32_t number;
} obc_place;

bool obc_scene_is_valid(const obc_scene *scene);

/* A renderer counts a candidate that fails this test as malformed. */
static inline bool obc_candidate_is_well_formed(const obc_candidate *candidate,
                                                uint32_t layer_count)
{
    return candidate->layer < layer_count && candidate->point_count > 0 &&
           candidate->bridge_level >= OBC_MIN_BRIDGE_LEVEL &&
           candidate->bridge_level <= OBC_MAX_BRIDGE_LEVEL;
}

/* Returns the finest level that is meant for this scale. */
uint32_t obc_scene_pick_lod(const obc_scene *scene, float mpp);

void obc_faults_count(obc_faults *faults, obc_status status);

obc_faults obc_faults_sum(obc_faults a, obc_faults b);

/* Returns the gravest kind of fault that was counted, or OBC_OK. */
obc_status obc_faults_status(const obc_faults *faults);

#endif
