#include "label/place.h"

#include <math.h>

#include "base/ground.h"
#include "geometry/cut.h"
#include "geometry/douglas_peucker.h"

#define SIMPLIFY_PX 0.8
/* A street's name may cut small corners, or a winding street would get none. */
#define COMPACT_SIMPLIFY_PX 2.5
#define SLIDE_PX 12.0
/* A short street may have a name that reaches beyond its ends. */
#define LEAST_SHARE_ON_LINE 0.75
/* As one less the cosine: 40 degrees at one bend, or two of 28, and so on. */
#define MOST_BENDING 0.235
/* Zoomed in further than this, a rider sees little but the street itself. */
#define FINEST_REPEAT_MPP 0.7
/* There, a street's name must come more often, since the rider and the edges hide most of them. */
#define CLOSEST_VIEW_MPP 0.55
#define CLOSEST_REPEAT_MPP 0.4
#define TWIN_GAP_PX 16.0

enum { STEP_CODES = OBC_SCALE_CODES_PER_OCTAVE / 4, WHOLE_MAP_PX = 64 };

/* Where a line has its labels, in order, as shares of its length. */
typedef VEC(double) share_list;

typedef struct {
    collision_index *collisions;
    obc_box bounds_udeg;
    obc_box share_udeg;
    /* The line at hand, as it looks at the scale at hand. */
    VEC(bool) is_kept;
    point_list points;
    VEC(double) along_udeg;
} placer;

static int32_t scale_code_of(double mpp)
{
    return obc_scale_code(
        obc_scale_at((float)CLAMP(mpp, (double)OBC_MIN_MPP, (double)OBC_MAX_MPP)));
}

static int32_t last_scale_code_of(const label_candidate *candidate)
{
    return MIN(scale_code_of(candidate->max_mpp),
               candidate->coarsest != 0 ? candidate->coarsest : UINT8_MAX);
}

/* The level's own limit, and then each quarter of an octave, which holds the round scales. */
void place_choose_steps(collision_index *collisions, const map_style *style, size_t lod,
                        obc_box bounds_udeg)
{
    const style_level *level = &style->levels.items[lod];
    const bool is_finest = lod + 1 == style->levels.count;
    const int32_t finest =
        is_finest ? scale_code_of(level->detail_mpp) : scale_code_of(level[1].max_mpp) + 1;
    const double whole_map_mpp =
        box_longer_side(bounds_udeg) * (double)OBC_METRES_PER_UDEG / WHOLE_MAP_PX;
    const int32_t coarsest =
        lod > 0 ? scale_code_of(level->max_mpp)
                : MAX(scale_code_of(whole_map_mpp), finest + 4 * OBC_SCALE_CODES_PER_OCTAVE);
    collision_index_add_step(collisions, MIN(coarsest, scale_code_of((double)OBC_MAX_MPP)));
    for (int32_t code = (collisions->scale_codes[0] - 2) / STEP_CODES * STEP_CODES;
         code >= finest && collisions->step_count < COLLISION_MOST_STEPS; code -= STEP_CODES)
        collision_index_add_step(collisions, code);
}

static placed_label upright_at(const label_candidate *candidate, obc_point at)
{
    const set_text *text = candidate->text;
    const obc_box box = obc_label_box_px(&candidate->layer->paint, text ? text->half_width : 0,
                                         text ? text->half_height : 0);
    /* It is drawn on whole pixels, up to half of one away. */
    const float radius_px = sqrtf((float)(box.max.x * box.max.x + box.max.y * box.max.y)) + 0.75F;
    return (placed_label){.candidate = candidate,
                          .points = {at},
                          .point_count = 1,
                          .centre = at,
                          .radius_px = radius_px};
}

static void place_point(placer *work, const label_candidate *candidate)
{
    collision_index *collisions = work->collisions;
    const int32_t last_scale_code = last_scale_code_of(candidate);
    placed_label label = upright_at(candidate, candidate->at);
    uint32_t best = collisions->step_count;
    for (; best > 0 && collisions->scale_codes[best - 1] <= last_scale_code; best--) {
        label.step = (uint8_t)(best - 1);
        if (collision_index_room(collisions, &label, candidate->layer->label.repeat_px) !=
            ROOM_FREE)
            break;
    }
    label.step = (uint8_t)best;
    if (best < collisions->step_count && obc_box_holds(work->share_udeg, candidate->at))
        collision_index_add(collisions, &label);
}

static void simplify_line(placer *work, path line, double tolerance_udeg)
{
    vec_resize(&work->is_kept, line.count);
    douglas_peucker(line.points, line.count, tolerance_udeg, work->is_kept.items);
    work->points.count = work->along_udeg.count = 0;
    double along = 0;
    for (size_t i = 0; i < line.count; i++) {
        const double step = work->points.count > 0 && work->is_kept.items[i]
                                ? obc_ground_distance_udeg(vec_last(&work->points), line.points[i])
                                : 0;
        if (i == 0 || step > 0) {
            vec_push(&work->points, line.points[i]);
            vec_push(&work->along_udeg, along += step);
        }
    }
}

/* Also gives the vertex after it. */
static obc_point point_along(const placer *work, double along_udeg, size_t *after)
{
    const double *along = work->along_udeg.items;
    size_t low = 0;
    for (*after = work->points.count - 1; *after - low > 1;) {
        const size_t middle = (low + *after) / 2;
        *(along[middle] <= along_udeg ? &low : after) = middle;
    }
    return obc_point_between(work->points.items[low], work->points.items[*after],
                             llround(along_udeg - along[low]), llround(along[*after] - along[low]));
}

static double bending_at(const obc_point *vertex)
{
    const double aspect = (double)obc_ground_aspect_q30(vertex->y) / OBC_ONE_Q30;
    const double in_x = ((double)vertex->x - vertex[-1].x) * aspect;
    const double in_y = (double)vertex->y - vertex[-1].y;
    const double out_x = ((double)vertex[1].x - vertex->x) * aspect;
    const double out_y = (double)vertex[1].y - vertex->y;
    return 1 - (in_x * out_x + in_y * out_y) /
                   sqrt((in_x * in_x + in_y * in_y) * (out_x * out_x + out_y * out_y));
}

static void add_vertex(placed_label *label, obc_point point)
{
    if (label->point_count == 0 || !obc_point_equal(label->points[label->point_count - 1], point))
        label->points[label->point_count++] = point;
}

/* False if the line bends too much there for the text to be read. */
static bool follow_line(const placer *work, placed_label *label, double middle_udeg,
                        double half_udeg)
{
    size_t first = 0;
    size_t end = 0;
    const obc_point start = point_along(work, middle_udeg - half_udeg, &first);
    const obc_point finish = point_along(work, middle_udeg + half_udeg, &end);
    if (end - first > OBC_MAX_LABEL_POINTS - 2)
        return false;
    double bending = 0;
    label->point_count = 0;
    add_vertex(label, start);
    for (size_t i = first; i < end; i++) {
        bending += bending_at(&work->points.items[i]);
        add_vertex(label, work->points.items[i]);
    }
    add_vertex(label, finish);
    /* A bend squeezes the inner of two lines of text. */
    const bool has_two_lines = label->candidate->text->half_height > OBC_EM * 7 / 8;
    return bending <= (has_two_lines ? MOST_BENDING / 2 : MOST_BENDING) && label->point_count > 1;
}

static placed_label pattern_for(const label_candidate *candidate, uint32_t step)
{
    const obc_box box = obc_label_text_box_px(&candidate->layer->paint, candidate->text->half_width,
                                              candidate->text->half_height);
    placed_label label = upright_at(candidate, candidate->at);
    label.step = (uint8_t)step;
    if (!candidate->layer->paint.has_shield) {
        label.half_length_px = (float)box.max.x;
        label.radius_px = (float)box.max.y;
    }
    return label;
}

/* Tries the middle of the stretch, and then further and further to each side. Returns how far along
 * the line the label went, or a negative number if there was no room. */
static double place_in_stretch(placer *work, placed_label label, double middle_udeg,
                               double leeway_udeg, double apart_px)
{
    const double pixel_udeg = work->collisions->pixel_udeg[label.step];
    const double length_udeg = vec_last(&work->along_udeg);
    const double half_udeg = fmin((double)label.half_length_px * pixel_udeg, length_udeg / 2);
    middle_udeg = CLAMP(middle_udeg, half_udeg, length_udeg - half_udeg);
    bool is_shut[2] = {false, false};
    for (uint32_t attempt = 1; !is_shut[0] || !is_shut[1]; attempt++) {
        const uint32_t side = attempt % 2;
        const double shift_udeg = (attempt >> 1) * SLIDE_PX * pixel_udeg;
        const double at_udeg = middle_udeg + (side ? -shift_udeg : shift_udeg);
        is_shut[side] |= shift_udeg > leeway_udeg;
        if (is_shut[side] || at_udeg < half_udeg || at_udeg > length_udeg - half_udeg)
            continue;
        size_t after = 0;
        label.centre = label.points[0] = point_along(work, at_udeg, &after);
        if (!obc_box_holds(work->share_udeg, label.centre) ||
            (half_udeg > 0 && !follow_line(work, &label, at_udeg, half_udeg)) ||
            !obc_box_covers(work->bounds_udeg, path_box((path){label.points, label.point_count})))
            continue;
        const room found = collision_index_room(work->collisions, &label, apart_px);
        if (found == ROOM_FREE) {
            collision_index_add(work->collisions, &label);
            return at_udeg;
        }
        /* Sliding on would only lead towards that twin, or the next. */
        is_shut[side] = found == ROOM_NEAR_TWIN && attempt > 1;
    }
    return -1;
}

/* A label stays when the view closes in, so later ones can only divide its gaps. A street's name
 * waits until it can divide them in three, as halves would still be too long for the closest view.
 */
static double repeat_udeg_of(const label_rule *rule, double pixel_udeg)
{
    const double mpp = pixel_udeg * (double)OBC_METRES_PER_UDEG;
    double spacing_mpp = fmax(mpp, FINEST_REPEAT_MPP);
    if (rule->is_compact)
        spacing_mpp = mpp < CLOSEST_VIEW_MPP ? CLOSEST_REPEAT_MPP : fmax(mpp, 1);
    return rule->repeat_px * spacing_mpp / (double)OBC_METRES_PER_UDEG;
}

/* A world map's river is not meant to be seen from close up, where it would need millions of names.
 * Returns the usual step between the points of such a line, and 0 for any other. */
static double coarse_step_udeg(const placer *work, const label_candidate *candidate)
{
    enum { WORLD_UDEG = 30 * OBC_UDEG_PER_DEGREE, COARSE_UDEG = 3000 };
    const double step_udeg = candidate->length_udeg / (double)candidate->line.count;
    return box_longer_side(work->bounds_udeg) > WORLD_UDEG && step_udeg > COARSE_UDEG ? step_udeg
                                                                                      : 0;
}

static int compare_shares(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

/* Spreads labels evenly over each gap between those that the line has from coarser scales. */
static void place_line(placer *work, const label_candidate *candidate, share_list *shares,
                       uint32_t step)
{
    const placed_label label = pattern_for(candidate, step);
    const double pixel_udeg = work->collisions->pixel_udeg[step];
    const double text_udeg = 2 * (double)fmaxf(label.half_length_px, label.radius_px) * pixel_udeg;
    const double least_udeg = LEAST_SHARE_ON_LINE * text_udeg;
    if (candidate->length_udeg < least_udeg ||
        work->collisions->scale_codes[step] > last_scale_code_of(candidate))
        return;
    simplify_line(work, candidate->line,
                  (candidate->layer->label.is_compact ? COMPACT_SIMPLIFY_PX : SIMPLIFY_PX) *
                      pixel_udeg);
    const double length_udeg = vec_last(&work->along_udeg);
    const double closest_udeg = text_udeg + TWIN_GAP_PX * pixel_udeg;
    const double repeat_udeg = fmax(repeat_udeg_of(&candidate->layer->label, pixel_udeg),
                                    fmax(closest_udeg, coarse_step_udeg(work, candidate)));
    const size_t old_count = shares->count;
    for (size_t gap = 0; gap <= old_count && length_udeg >= least_udeg; gap++) {
        /* An end of the line counts as a label that lies half a spacing beyond it. */
        const double from = gap > 0 ? shares->items[gap - 1] * length_udeg : -repeat_udeg / 2;
        const double to =
            gap < old_count ? shares->items[gap] * length_udeg : length_udeg + repeat_udeg / 2;
        const double room_for = fmin(round((to - from) / repeat_udeg), (to - from) / closest_udeg);
        const size_t parts = (size_t)fmax(room_for, old_count == 0 ? 2 : 1);
        const double stretch_udeg = (to - from) / (double)parts;
        for (size_t i = 1; i < parts; i++) {
            const double at_udeg =
                place_in_stretch(work, label, from + (double)i * stretch_udeg, stretch_udeg / 2,
                                 0.7 * repeat_udeg / pixel_udeg);
            if (at_udeg >= 0)
                vec_push(shares, at_udeg / length_udeg);
        }
    }
    vec_sort(shares, compare_shares);
}

/* Every line gets a label at a coarse scale before any is repeated at a finer. */
static void place_rank(placer *work, const label_candidate *candidates, size_t count, size_t lod)
{
    g_autofree share_list *shares = g_new0(share_list, count);
    for (uint32_t step = 0; step < work->collisions->step_count; step++) {
        for (size_t i = 0; i < count; i++) {
            if (candidates[i].levels >> lod & 1U && candidates[i].line.count > 0)
                place_line(work, &candidates[i], &shares[i], step);
            else if (candidates[i].levels >> lod & 1U && step == 0)
                place_point(work, &candidates[i]);
        }
    }
    for (size_t i = 0; i < count; i++)
        vec_free(&shares[i]);
}

void place_labels(collision_index *collisions, const candidate_list *list, const map_style *style,
                  size_t lod, obc_box bounds_udeg, obc_box share_udeg)
{
    placer work = {collisions, bounds_udeg,
                   .share_udeg = obc_box_intersection(bounds_udeg, share_udeg)};
    const label_candidate *candidates = list->candidates.items;
    place_choose_steps(collisions, style, lod, bounds_udeg);
    for (size_t first = 0, end = 0; first < list->candidates.count; first = end) {
        while (end < list->candidates.count &&
               candidates[end].layer->label.rank == candidates[first].layer->label.rank)
            end++;
        place_rank(&work, candidates + first, end - first, lod);
    }
    vec_free(&work.is_kept);
    vec_free(&work.points);
    vec_free(&work.along_udeg);
    collision_index_finish(collisions);
}
