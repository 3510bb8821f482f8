#include "obcm/contour_labels.h"

#include "base/ground.h"
#include "obcm/heights.h"
#include "obcm/labels.h"
#include "scene/spline.h"

enum {
    MIDDLE = OBC_PATCH_CELLS / 2,
    /* A label lies at most so far from the middle of its patch. */
    LEAST_SEARCH_CELLS = 3,
    MOST_SEARCH_CELLS = 10,
    PROBES = 5,      /* on each axis */
    GRID_CODES = 13, /* the most scale codes that one grid serves */
    /* No stored label reaches further from its points, because the builder shortens long names. */
    MOST_REACH_PX = 136,
    GAP_PX = 3,
};

/* On one axis, only every so many patches have a label, near their middle. */
typedef struct {
    int32_t patches; /* a power of two */
    int32_t search_cells;
} spacing;

typedef struct {
    obcm_map *map;
    const obc_label_query *query;
    obc_faults *faults;
    obc_height_grid grid;
    int32_t coarsest; /* the last scale code at which these labels show */
    int32_t repeat_px;
    int32_t reach_px;
    spacing east;
    spacing north;

    /* These describe the label that is being placed. */
    obc_point at_udeg;
    obc_point along; /* its direction, in cells */
    int32_t number;  /* of its contour */
    float aspect;
    bool is_clear;
} placer;

static float pixel_udeg(int32_t scale_code)
{
    const int32_t from_1_mpp = scale_code - OBC_SCALE_CODE_OF_1_MPP;
    const int32_t octaves = from_1_mpp >> 3;
    const float part = (float)obc_exp2_q16((from_1_mpp & 7) << 13) / (65536 * OBC_METRES_PER_UDEG);
    return octaves < 0 ? part / (float)(1U << -octaves) : part * (float)(1U << octaves);
}

static float aspect_at(int32_t lat_udeg)
{
    return (float)obc_ground_aspect_q30(lat_udeg) / (float)OBC_ONE_Q30;
}

static bool is_near(const placer *work, obc_point a, obc_point b, float reach_udeg)
{
    const float x = (float)(int32_t)((uint32_t)work->at_udeg.x - (uint32_t)a.x) * work->aspect;
    const float y = (float)(int32_t)((uint32_t)work->at_udeg.y - (uint32_t)a.y);
    const float east = (float)(b.x - a.x) * work->aspect;
    const float north = (float)(b.y - a.y);
    const float length2 = east * east + north * north;
    const float ahead = x * east + y * north;
    const float share = ahead >= length2 ? 1.0F : (ahead > 0 ? ahead / length2 : 0);
    return (x - share * east) * (x - share * east) + (y - share * north) * (y - share * north) <
           reach_udeg * reach_udeg;
}

/* An upright label sweeps a disc as the map turns, and one along a path takes a strip. */
static void keep_clear_of(void *context, const obc_label *label)
{
    placer *work = context;
    const obc_box box =
        obc_label_box_px(&work->map->styles[label->layer], label->half_width, label->half_height);
    const float pixel = pixel_udeg(obc_min(label->coarsest, work->coarsest));
    float reach_udeg = (float)obc_hypot((uint32_t)box.max.x, (uint32_t)box.max.y) * pixel;
    if (label->point_count > 1) {
        const float overhang = (float)box.max.x * pixel -
                               (float)obc_ground_distance_udeg(
                                   label->points[0], label->points[label->point_count - 1]) /
                                   2;
        reach_udeg = (float)box.max.y * pixel + (overhang > 0 ? overhang : 0);
    }
    reach_udeg += (float)(work->reach_px + GAP_PX) * pixel;
    for (uint32_t i = label->point_count > 1; i < label->point_count; i++)
        work->is_clear &= !is_near(work, label->points[i - (i > 0)], label->points[i], reach_udeg);
}

static int32_t within_earth(float udeg)
{
    return udeg < (float)OBC_POLE_UDEG ? (int32_t)udeg : OBC_POLE_UDEG;
}

static bool is_clear(placer *work)
{
    const float reach = (float)(MOST_REACH_PX + work->reach_px) * pixel_udeg(work->coarsest);
    const obc_point half = {within_earth(reach / work->aspect), within_earth(reach)};
    const obc_point at = work->at_udeg;
    obc_label_query near = *work->query;
    near.region = obc_region_from_box(
        (obc_box){{at.x - half.x, at.y - half.y}, {at.x + half.x, at.y + half.y}});
    near.scale_code = work->coarsest - GRID_CODES;
    near.found = keep_clear_of;
    near.context = work;
    obc_faults faults = {0};
    work->is_clear = true;
    obcm_visit_labels(work->map, &near, &faults);
    *work->faults = obc_faults_sum(*work->faults, faults);
    return work->is_clear && obc_faults_status(&faults) == OBC_OK;
}

/* The contour runs at right angles to the slope, which is taken over about the label's length. */
static bool find_direction(placer *work, const obc_height_block *block, obc_point patch,
                           obc_point corner)
{
    int32_t heights_q16[4];
    for (int32_t i = 0; i < 4; i++) {
        const int32_t cells = i % 2 ? 2 : -2;
        heights_q16[i] = obc_patch_height_q16(
            block, &work->grid, patch,
            (obc_point){corner.x + (i < 2 ? cells : 0), corner.y + (i < 2 ? 0 : cells)});
        if (heights_q16[i] == OBC_VOID_Q16)
            return false;
    }
    work->along = (obc_point){heights_q16[3] - heights_q16[2], heights_q16[0] - heights_q16[1]};
    return work->along.x != 0 || work->along.y != 0;
}

/* Narrows a line between two corners down to the edge of one cell where the contour crosses it. */
static bool find_crossing(placer *work, const obc_height_block *block, obc_point patch,
                          obc_point from, obc_point to)
{
    const int32_t height_q16 = obc_contour_height_q16(work->number);
    int32_t from_q16 = obc_patch_height_q16(block, &work->grid, patch, from);
    while (to.x + to.y > from.x + from.y + 1) {
        const obc_point middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
        const int32_t middle_q16 = obc_patch_height_q16(block, &work->grid, patch, middle);
        if (middle_q16 == OBC_VOID_Q16)
            return false;
        if ((middle_q16 >= height_q16) == (from_q16 >= height_q16)) {
            from = middle;
            from_q16 = middle_q16;
        } else {
            to = middle;
        }
    }
    const int32_t share_q8 = obc_height_share_q8(
        from_q16, obc_patch_height_q16(block, &work->grid, patch, to), height_q16);
    work->at_udeg = obc_patch_position(obc_patch_box_udeg(&work->grid, patch),
                                       (obc_point){from.x * 256 + (to.x - from.x) * share_q8,
                                                   from.y * 256 + (to.y - from.y) * share_q8});
    return obc_box_holds(work->map->scene.bounds, work->at_udeg) &&
           find_direction(work, block, patch, share_q8 < 128 ? from : to);
}

static obc_point probe_corner(const placer *work, int32_t probe)
{
    return (obc_point){
        MIDDLE + (probe % PROBES - PROBES / 2) * work->east.search_cells / (PROBES / 2),
        MIDDLE + (probe / PROBES - PROBES / 2) * work->north.search_cells / (PROBES / 2)};
}

/* Probes the heights on a coarse grid, and takes the contour that passes between two neighbouring
 * probes nearest to the patch's middle. */
static bool find_place(placer *work, const obc_terrain_layer *layer, obc_point patch)
{
    const uint32_t refinement = work->grid.refinement;
    const obc_height_block *block = work->map->heights.terrain.block(
        work->map, work->grid.level, (obc_point){patch.x >> refinement, patch.y >> refinement},
        work->faults);
    if (!block || obc_contour_between(layer, block->lowest_m * 65536, block->highest_m * 65536,
                                      block->lowest_m) < 0)
        return false;
    int32_t heights_q16[PROBES * PROBES];
    for (int32_t i = 0; i < PROBES * PROBES; i++)
        heights_q16[i] = obc_patch_height_q16(block, &work->grid, patch, probe_corner(work, i));
    uint32_t nearest = UINT32_MAX;
    obc_point ends[2] = {{0, 0}, {0, 0}};
    for (int32_t i = 0; i < 2 * PROBES * PROBES; i++) {
        const int32_t a = i / 2;
        const int32_t b = a + (i % 2 ? PROBES : 1);
        if (b >= PROBES * PROBES || (i % 2 == 0 && b % PROBES == 0) ||
            heights_q16[a] == OBC_VOID_Q16 || heights_q16[b] == OBC_VOID_Q16)
            continue;
        const obc_point from = probe_corner(work, a);
        const obc_point to = probe_corner(work, b);
        const uint32_t distance =
            obc_magnitude(from.x + to.x - 2 * MIDDLE) + obc_magnitude(from.y + to.y - 2 * MIDDLE);
        const int32_t number =
            distance < nearest
                ? obc_contour_between(layer, heights_q16[a], heights_q16[b], block->lowest_m)
                : -1;
        if (number >= 0) {
            nearest = distance;
            work->number = number;
            ends[0] = from;
            ends[1] = to;
        }
    }
    return nearest != UINT32_MAX && find_crossing(work, block, patch, ends[0], ends[1]);
}

static void report(const placer *work, uint32_t layer)
{
    obc_label *label = work->query->scratch;
    obc_cursor lettering;
    if (!obcm_contour_lettering(work->map, layer, work->number, &lettering, work->faults))
        return;
    if (!obcm_read_lettering(&lettering, label)) {
        work->faults->malformed_features++;
        return;
    }
    /* Only the path's direction matters, since text goes straight on beyond its ends. */
    const float east = (float)work->along.x * (float)work->grid.step_arcsec.x;
    const float north = (float)work->along.y * (float)work->grid.step_arcsec.y;
    const float scale =
        (float)(within_earth((float)work->reach_px * pixel_udeg(work->coarsest)) + 2) /
        ((east < 0 ? -east : east) + (north < 0 ? -north : north));
    const obc_point half = {(int32_t)(east * scale), (int32_t)(north * scale)};
    label->points[0] = (obc_point){work->at_udeg.x - half.x, work->at_udeg.y - half.y};
    label->points[1] = (obc_point){work->at_udeg.x + half.x, work->at_udeg.y + half.y};
    label->point_count = 2;
    label->is_pinned = true;
    label->setting = NULL;
    label->layer = (uint16_t)layer;
    label->coarsest = (uint8_t)work->coarsest;
    work->query->found(work->query->context, label);
}

/* Gives the layers that have labels at the scale, from `*number` on. */
static bool next_layer(const placer *work, uint32_t *number, obc_terrain_layer *layer)
{
    while (
        obc_terrain_next_layer(&work->map->scene, work->query->lod, number, layer, work->faults)) {
        if (layer->label_reach_px > 0 && layer->label_coarsest >= work->query->contour_scale_code)
            return true;
    }
    return false;
}

static void label_patch(placer *work, obc_point patch)
{
    obc_terrain_layer layer;
    for (uint32_t number = 0; next_layer(work, &number, &layer);) {
        if (!find_place(work, &layer, patch))
            continue;
        work->aspect = aspect_at(work->at_udeg.y);
        if (obc_region_touches(&work->query->region, (obc_box){work->at_udeg, work->at_udeg}) &&
            is_clear(work))
            report(work, layer.layer);
        return;
    }
}

/* Between the searches of two patches there is room for a whole label, so no two can touch. */
static spacing spacing_for(const placer *work, float cell_udeg)
{
    const float cells_per_px = pixel_udeg(work->coarsest) / cell_udeg;
    const int32_t label_cells =
        within_earth((float)(2 * work->reach_px + GAP_PX) * cells_per_px) + 1;
    const int32_t repeat_cells = within_earth((float)work->repeat_px / 4 * cells_per_px);
    int32_t patches = 1;
    while (patches * OBC_PATCH_CELLS < obc_max(label_cells + 2 * LEAST_SEARCH_CELLS, repeat_cells))
        patches *= 2;
    return (spacing){patches,
                     obc_min((patches * OBC_PATCH_CELLS - label_cells) / 2, MOST_SEARCH_CELLS)};
}

static int32_t round_up(int32_t index, spacing axis)
{
    return (index + axis.patches - 1) & -axis.patches;
}

void obcm_visit_all_labels(void *source, const obc_label_query *query, obc_faults *faults)
{
    obcm_visit_labels(source, query, faults);
    placer work = {.map = source, .query = query, .faults = faults};
    const obc_scene *scene = &work.map->scene;
    const obc_box wanted = obc_box_intersection(query->region.box, scene->bounds);
    if (query->contour_scale_code == 0 || query->lod >= scene->lod_count ||
        obc_box_is_empty(wanted) ||
        !obc_height_grid_for(scene, query->contour_scale_code, &work.grid))
        return;
    work.coarsest = work.grid.coarsest;
    if (query->lod > 0)
        work.coarsest =
            obc_min(work.coarsest, obc_scale_code(obc_scale_at(scene->lod_max_mpp[query->lod])));
    obc_terrain_layer layer;
    for (uint32_t number = 0; next_layer(&work, &number, &layer);) {
        work.repeat_px = obc_max(work.repeat_px, layer.label_repeat_px);
        work.reach_px = obc_max(work.reach_px, layer.label_reach_px);
    }
    const float narrowest = aspect_at(obc_max(-scene->bounds.min.y, scene->bounds.max.y));
    work.east = spacing_for(&work, obc_cell_udeg(&work.grid, work.grid.step_arcsec.x) * narrowest);
    work.north = spacing_for(&work, obc_cell_udeg(&work.grid, work.grid.step_arcsec.y));
    const obc_box patches = obc_patches_in(&work.grid, wanted);
    for (int32_t y = round_up(patches.min.y, work.north); work.reach_px > 0 && y <= patches.max.y;
         y += work.north.patches) {
        for (int32_t x = round_up(patches.min.x, work.east); x <= patches.max.x;
             x += work.east.patches) {
            if (obc_region_touches(&query->region,
                                   obc_patch_box_udeg(&work.grid, (obc_point){x, y})))
                label_patch(&work, (obc_point){x, y});
        }
    }
}
