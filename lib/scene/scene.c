#include "scene/scene.h"

#include "base/ground.h"

void obc_scene_init(obc_scene *scene)
{
    *scene = (obc_scene){
        .lod_count = 1,
        .bounds = {{-OBC_HALF_TURN_UDEG, -OBC_POLE_UDEG}, {OBC_HALF_TURN_UDEG, OBC_POLE_UDEG}},
        .background = 0xFFFF,
        .inks = obc_default_inks(),
    };
}

uint32_t obc_scene_pick_lod(const obc_scene *scene, float mpp)
{
    uint32_t lod = 0;
    while (lod + 1 < scene->lod_count && scene->lod_max_mpp[lod + 1] >= mpp)
        lod++;
    return lod;
}

void obc_faults_count(obc_faults *faults, obc_status status)
{
    switch (status) {
    case OBC_OK:
        break;
    case OBC_ERR_READ:
        faults->read_failures++;
        break;
    case OBC_ERR_CAPACITY:
        faults->capacity_drops++;
        break;
    case OBC_ERR_MALFORMED:
        faults->malformed_features++;
        break;
    default:
        faults->structural_failures++;
        break;
    }
}

obc_faults obc_faults_sum(obc_faults a, obc_faults b)
{
    return (obc_faults){
        a.capacity_drops + b.capacity_drops, a.malformed_features + b.malformed_features,
        a.structural_failures + b.structural_failures, a.read_failures + b.read_failures};
}

obc_status obc_faults_status(const obc_faults *faults)
{
    if (faults->read_failures > 0)
        return OBC_ERR_READ;
    if (faults->structural_failures > 0)
        return OBC_ERR_STRUCTURE;
    if (faults->malformed_features > 0)
        return OBC_ERR_MALFORMED;
    return faults->capacity_drops > 0 ? OBC_ERR_CAPACITY : OBC_OK;
}

bool obc_scene_is_valid(const obc_scene *scene)
{
    if (!scene || !scene->visit || !scene->decode || scene->lod_count == 0 ||
        (scene->lod_count > 1 && !scene->lod_max_mpp) || scene->layer_count > OBC_MAX_LAYERS ||
        (scene->visit_labels && !scene->symbol))
        return false;
    for (uint32_t layer = 0; layer < scene->layer_count; layer++) {
        const obc_style *style = &scene->styles[layer];
        if (style->kind > OBC_POINT || style->pattern >= OBC_PATTERN_COUNT ||
            style->category >= OBC_CATEGORY_COUNT || style->priority < 1 ||
            style->priority > OBC_LOWEST_PRIORITY || style->label_px_q4 > OBC_MAX_LABEL_PX * 16)
            return false;
    }
    return true;
}
