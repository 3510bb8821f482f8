#include "label/crowd.h"

#include <math.h>

#include "base/ground.h"

enum { CELL_PX = 400, GAP_PX = 3 };

typedef struct {
    double x;
    double y;
} vector;

/* In microdegrees of latitude from some origin. */
typedef struct {
    vector points[OBC_MAX_LABEL_POINTS];
    size_t count;
} spine;

void crowd_add_step(label_crowd *crowd, int32_t mark)
{
    const int32_t exponent_q16 = mark % OBC_MARKS_PER_OCTAVE * (65536 / OBC_MARKS_PER_OCTAVE);
    const int32_t octaves =
        (mark - mark % OBC_MARKS_PER_OCTAVE - OBC_MARK_OF_1_MPP) / OBC_MARKS_PER_OCTAVE;
    const double pixel_udeg =
        ldexp(obc_exp2_q16(exponent_q16), octaves - 16) / (double)OBC_METRES_PER_UDEG;
    crowd->marks[crowd->step_count] = (uint8_t)mark;
    crowd->pixel_udeg[crowd->step_count] = pixel_udeg;
    crowd->cell_shifts[crowd->step_count++] = (uint8_t)CLAMP(ilogb(CELL_PX * pixel_udeg), 0, 30);
}

static double length_of(double x, double y)
{
    return sqrt(x * x + y * y);
}

static vector part_way(vector a, vector b, double share)
{
    return (vector){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

/* The part of the label's path that its text covers. */
static spine spine_of(const placed_label *label, obc_point origin, double aspect, double pixel_udeg)
{
    vector whole[OBC_MAX_LABEL_POINTS] = {{0, 0}};
    double along[OBC_MAX_LABEL_POINTS] = {0};
    const size_t last = label->point_count - 1U;
    for (size_t i = 0; i <= last; i++) {
        whole[i] = (vector){((double)label->points[i].x - origin.x) * aspect,
                            (double)label->points[i].y - origin.y};
        along[i] = i > 0 ? along[i - 1] +
                               length_of(whole[i].x - whole[i - 1].x, whole[i].y - whole[i - 1].y)
                         : 0;
    }
    if (last == 0)
        return (spine){{whole[0], whole[0]}, 2};

    spine part = {.count = 0};
    const double from = along[last] / 2 - label->half_length_px * pixel_udeg;
    const double to = along[last] - from;
    for (size_t i = 1; i <= last; i++) {
        const double length = along[i] - along[i - 1];
        if (part.count == 0 && (along[i] > from || i == last))
            part.points[part.count++] =
                part_way(whole[i - 1], whole[i], (from - along[i - 1]) / length);
        if (along[i] >= to || i == last) {
            part.points[part.count++] =
                part_way(whole[i - 1], whole[i], (to - along[i - 1]) / length);
            break;
        }
        if (part.count > 0)
            part.points[part.count++] = whole[i];
    }
    return part;
}

static double side_of(const vector *segment, vector point)
{
    return (segment[1].x - segment[0].x) * (point.y - segment[0].y) -
           (segment[1].y - segment[0].y) * (point.x - segment[0].x);
}

static bool is_near(const vector *segment, vector point, double distance)
{
    const vector step = {segment[1].x - segment[0].x, segment[1].y - segment[0].y};
    const double square = step.x * step.x + step.y * step.y;
    const double share =
        square > 0
            ? ((point.x - segment[0].x) * step.x + (point.y - segment[0].y) * step.y) / square
            : 0;
    const vector foot = part_way(segment[0], segment[1], CLAMP(share, 0, 1));
    return length_of(point.x - foot.x, point.y - foot.y) < distance;
}

static bool spines_meet(const spine *first, const spine *second, double distance)
{
    for (const vector *a = first->points; a + 1 < first->points + first->count; a++) {
        for (const vector *b = second->points; b + 1 < second->points + second->count; b++) {
            if (is_near(a, b[0], distance) || is_near(a, b[1], distance) ||
                is_near(b, a[0], distance) || is_near(b, a[1], distance) ||
                (side_of(a, b[0]) * side_of(a, b[1]) < 0 &&
                 side_of(b, a[0]) * side_of(b, a[1]) < 0))
                return true;
        }
    }
    return false;
}

static bool are_twins(const label_wish *a, const label_wish *b)
{
    if (!a->text || !b->text)
        return !a->text && !b->text && a->layer == b->layer;
    return a->text == b->text;
}

typedef struct {
    const placed_label *label;
    double apart_px;
    double aspect; /* these two at the coarsest scale that shows both labels */
    double pixel_udeg;
} search;

static room room_beside(const search *look, const placed_label *other)
{
    const placed_label *label = look->label;
    const double between_px = length_of(((double)other->centre.x - label->centre.x) * look->aspect,
                                        (double)other->centre.y - label->centre.y) /
                              look->pixel_udeg;
    if (between_px < look->apart_px && are_twins(label->wish, other->wish))
        return ROOM_NEAR_TWIN;
    const double clearance_px = (double)(label->radius_px + other->radius_px) + GAP_PX;
    if (between_px >= clearance_px + (double)(label->half_length_px + other->half_length_px))
        return ROOM_FREE;
    const spine own = spine_of(label, label->centre, look->aspect, look->pixel_udeg);
    const spine others = spine_of(other, label->centre, look->aspect, look->pixel_udeg);
    return spines_meet(&own, &others, clearance_px * look->pixel_udeg) ? ROOM_TAKEN : ROOM_FREE;
}

static size_t slot_of(const label_crowd *crowd, uint32_t step, obc_point cell)
{
    return (point_hash(cell) + step) & (crowd->cells.count - 1);
}

static room room_in_step(const label_crowd *crowd, const search *look, uint32_t step)
{
    const placed_label *label = look->label;
    const double reach_px =
        fmax(look->apart_px,
             (double)(label->half_length_px + label->radius_px + crowd->reach_px[step]) + GAP_PX);
    const int32_t north = (int32_t)fmin(reach_px * look->pixel_udeg, 1 << 30);
    const int32_t east = (int32_t)fmin(north / look->aspect, 1 << 30);
    const int32_t shift = crowd->cell_shifts[step];
    for (int32_t y = (label->centre.y - north) >> shift; y <= (label->centre.y + north) >> shift;
         y++) {
        for (int32_t x = (label->centre.x - east) >> shift; x <= (label->centre.x + east) >> shift;
             x++) {
            for (uint32_t at = crowd->cells.items[slot_of(crowd, step, (obc_point){x, y})]; at > 0;
                 at = crowd->labels.items[at - 1].next) {
                const placed_label *other = &crowd->labels.items[at - 1];
                const room found = other->step == step ? room_beside(look, other) : ROOM_FREE;
                if (found != ROOM_FREE)
                    return found;
            }
        }
    }
    return ROOM_FREE;
}

room crowd_room(const label_crowd *crowd, const placed_label *label, double apart_px)
{
    int32_t aspect_q30 = 0;
    for (uint32_t step = 0; step < crowd->step_count; step++) {
        if (crowd->reach_px[step] == 0)
            continue;
        const double pixel_udeg = crowd->pixel_udeg[MAX(step, label->step)];
        if (step > label->step || aspect_q30 == 0)
            aspect_q30 = obc_label_least_aspect_q30(label->centre.y,
                                                    (float)pixel_udeg * OBC_METRES_PER_UDEG);
        const room found = room_in_step(
            crowd, &(search){label, apart_px, (double)aspect_q30 / OBC_ONE_Q30, pixel_udeg}, step);
        if (found != ROOM_FREE)
            return found;
    }
    return ROOM_FREE;
}

static void link_label(label_crowd *crowd, uint32_t index)
{
    placed_label *label = &crowd->labels.items[index];
    const int32_t shift = crowd->cell_shifts[label->step];
    uint32_t *first = &crowd->cells.items[slot_of(
        crowd, label->step, (obc_point){label->centre.x >> shift, label->centre.y >> shift})];
    label->next = *first;
    *first = index + 1;
}

void crowd_add(label_crowd *crowd, const placed_label *label)
{
    if (2 * crowd->labels.count >= crowd->cells.count) {
        const size_t slot_count = MAX(4 * crowd->cells.count, 1024);
        vec_resize(&crowd->cells, slot_count);
        memset(crowd->cells.items, 0, slot_count * sizeof *crowd->cells.items);
        for (uint32_t i = 0; i < crowd->labels.count; i++)
            link_label(crowd, i);
    }
    vec_push(&crowd->labels, *label);
    link_label(crowd, (uint32_t)crowd->labels.count - 1);
    crowd->reach_px[label->step] =
        fmaxf(crowd->reach_px[label->step], label->half_length_px + label->radius_px);
}
