#include "label/collision_index.h"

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

void collision_index_add_step(collision_index *collisions, int32_t code)
{
    const int32_t exponent_q16 =
        code % OBC_SCALE_CODES_PER_OCTAVE * (65536 / OBC_SCALE_CODES_PER_OCTAVE);
    const int32_t octaves = (code - code % OBC_SCALE_CODES_PER_OCTAVE - OBC_SCALE_CODE_OF_1_MPP) /
                            OBC_SCALE_CODES_PER_OCTAVE;
    const double pixel_udeg =
        ldexp(obc_exp2_q16(exponent_q16), octaves - 16) / (double)OBC_METRES_PER_UDEG;
    collisions->scale_codes[collisions->step_count] = (uint8_t)code;
    collisions->pixel_udeg[collisions->step_count] = pixel_udeg;
    collisions->cell_shifts[collisions->step_count++] =
        (uint8_t)CLAMP(ilogb(CELL_PX * pixel_udeg), 0, 30);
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

static bool are_twins(const label_candidate *a, const label_candidate *b)
{
    if (!a->text || !b->text)
        return !a->text && !b->text && a->layer == b->layer;
    return a->twin_text == b->twin_text;
}

typedef struct {
    const placed_label *label;
    double apart_px;
    double aspect; /* these two at the coarsest scale that shows both labels */
    double pixel_udeg;
} search;

static room room_beside(const search *query, const placed_label *other)
{
    const placed_label *label = query->label;
    const double between_px = length_of(((double)other->centre.x - label->centre.x) * query->aspect,
                                        (double)other->centre.y - label->centre.y) /
                              query->pixel_udeg;
    if (between_px < query->apart_px && are_twins(label->candidate, other->candidate))
        return ROOM_NEAR_TWIN;
    const double clearance_px = (double)(label->radius_px + other->radius_px) + GAP_PX;
    if (between_px >= clearance_px + (double)(label->half_length_px + other->half_length_px))
        return ROOM_FREE;
    const spine own = spine_of(label, label->centre, query->aspect, query->pixel_udeg);
    const spine others = spine_of(other, label->centre, query->aspect, query->pixel_udeg);
    return spines_meet(&own, &others, clearance_px * query->pixel_udeg) ? ROOM_TAKEN : ROOM_FREE;
}

static size_t slot_of(const collision_index *collisions, uint32_t step, obc_point cell)
{
    return (point_hash(cell) + step) & (collisions->cells.count - 1);
}

static room room_in_step(const collision_index *collisions, const search *query, uint32_t step)
{
    const placed_label *label = query->label;
    const double reach_px = fmax(
        query->apart_px,
        (double)(label->half_length_px + label->radius_px + collisions->reach_px[step]) + GAP_PX);
    const int32_t north = (int32_t)fmin(reach_px * query->pixel_udeg, 1 << 30);
    const int32_t east = (int32_t)fmin(north / query->aspect, 1 << 30);
    const int32_t shift = collisions->cell_shifts[step];
    for (int32_t y = (label->centre.y - north) >> shift; y <= (label->centre.y + north) >> shift;
         y++) {
        for (int32_t x = (label->centre.x - east) >> shift; x <= (label->centre.x + east) >> shift;
             x++) {
            for (uint32_t at =
                     collisions->cells.items[slot_of(collisions, step, (obc_point){x, y})];
                 at > 0; at = collisions->labels.items[at - 1].next) {
                const placed_label *other = &collisions->labels.items[at - 1];
                const room found = other->step == step ? room_beside(query, other) : ROOM_FREE;
                if (found != ROOM_FREE)
                    return found;
            }
        }
    }
    return ROOM_FREE;
}

room collision_index_room(const collision_index *collisions, const placed_label *label,
                          double apart_px)
{
    int32_t aspect_q30 = 0;
    for (uint32_t step = 0; step < collisions->step_count; step++) {
        if (collisions->reach_px[step] == 0)
            continue;
        const double pixel_udeg = collisions->pixel_udeg[MAX(step, label->step)];
        if (step > label->step || aspect_q30 == 0)
            aspect_q30 = obc_label_least_aspect_q30(label->centre.y,
                                                    (float)pixel_udeg * OBC_METRES_PER_UDEG);
        const room found = room_in_step(
            collisions, &(search){label, apart_px, (double)aspect_q30 / OBC_ONE_Q30, pixel_udeg},
            step);
        if (found != ROOM_FREE)
            return found;
    }
    return ROOM_FREE;
}

static void link_label(collision_index *collisions, uint32_t index)
{
    placed_label *label = &collisions->labels.items[index];
    const int32_t shift = collisions->cell_shifts[label->step];
    uint32_t *first = &collisions->cells.items[slot_of(
        collisions, label->step, (obc_point){label->centre.x >> shift, label->centre.y >> shift})];
    label->next = *first;
    *first = index + 1;
}

void collision_index_add(collision_index *collisions, const placed_label *label)
{
    if (2 * collisions->labels.count >= collisions->cells.count) {
        const size_t slot_count = MAX(4 * collisions->cells.count, 1024);
        vec_resize(&collisions->cells, slot_count);
        memset(collisions->cells.items, 0, slot_count * sizeof *collisions->cells.items);
        for (uint32_t i = 0; i < collisions->labels.count; i++)
            link_label(collisions, i);
    }
    vec_push(&collisions->labels, *label);
    link_label(collisions, (uint32_t)collisions->labels.count - 1);
    collisions->reach_px[label->step] =
        fmaxf(collisions->reach_px[label->step], label->half_length_px + label->radius_px);
}
