#include "label/collision_index.h"

#include <math.h>

#include "base/ground.h"

enum { CELL_PX = 400, GAP_PX = 3, MOST_TWINS_SEEN = 64 };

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
    vector whole[OBC_MAX_LABEL_POINTS];
    double along[OBC_MAX_LABEL_POINTS];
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

/* Returns an address that is the same for twins. */
static const void *twin_of(const label_candidate *candidate)
{
    return candidate->text ? (const void *)candidate->twin_text : candidate->layer;
}

typedef struct {
    const placed_label *label;
    double apart_px;
    double aspect; /* these two at the coarsest scale that shows both labels */
    double pixel_udeg;
} search;

static search search_in_step(const collision_index *collisions, const placed_label *label,
                             double apart_px, uint32_t step)
{
    const double pixel_udeg = collisions->pixel_udeg[MAX(step, label->step)];
    const int32_t aspect_q30 =
        obc_label_least_aspect_q30(label->centre.y, (float)pixel_udeg * OBC_METRES_PER_UDEG);
    return (search){label, apart_px, (double)aspect_q30 / OBC_ONE_Q30, pixel_udeg};
}

static inline double distance_px(const search *query, const label_link *other)
{
    const obc_point centre = query->label->centre;
    return length_of(((double)other->centre.x - centre.x) * query->aspect,
                     (double)other->centre.y - centre.y) /
           query->pixel_udeg;
}

static room room_beside(const collision_index *collisions, const search *query, uint32_t index)
{
    const label_link *other = &collisions->links.items[index];
    const placed_label *label = query->label;
    const double between_px = distance_px(query, other);
    if (other->twin == twin_of(label->candidate) && between_px < query->apart_px)
        return ROOM_NEAR_TWIN;
    const double clearance_px = (double)(label->radius_px + other->radius_px) + GAP_PX;
    if (between_px >= clearance_px + (double)(label->half_length_px + other->half_length_px))
        return ROOM_FREE;
    const spine own = spine_of(label, label->centre, query->aspect, query->pixel_udeg);
    const spine others =
        spine_of(&collisions->labels.items[index], label->centre, query->aspect, query->pixel_udeg);
    return spines_meet(&own, &others, clearance_px * query->pixel_udeg) ? ROOM_TAKEN : ROOM_FREE;
}

static uint32_t *step_cell(const collision_index *collisions, uint32_t step, obc_point cell)
{
    return &collisions->slots[(point_hash(cell) + step) & (collisions->slot_count - 1)];
}

static uint32_t *twin_cell(const collision_index *collisions, const void *twin, obc_point cell)
{
    const size_t slot = (point_hash(cell) + (uintptr_t)twin / 8) & (collisions->slot_count - 1);
    return &collisions->slots[collisions->slot_count + slot];
}

/* Twins are few and far apart, so their cells are larger than any step's. */
static int32_t twin_cell_shift(const collision_index *collisions)
{
    return MIN(collisions->cell_shifts[0] + 1, 30);
}

static obc_box cells_within(const search *query, double reach_px, int32_t shift)
{
    const obc_point centre = query->label->centre;
    const int32_t north = (int32_t)fmin(reach_px * query->pixel_udeg, 1 << 30);
    const int32_t east = (int32_t)fmin(north / query->aspect, 1 << 30);
    return (obc_box){{(centre.x - east) >> shift, (centre.y - north) >> shift},
                     {(centre.x + east) >> shift, (centre.y + north) >> shift}};
}

static room room_in_step(collision_index *collisions, const search *query, uint32_t step)
{
    const placed_label *label = query->label;
    const double reach_px = fmax(
        query->apart_px,
        (double)(label->half_length_px + label->radius_px + collisions->reach_px[step]) + GAP_PX);
    const obc_box cells = cells_within(query, reach_px, collisions->cell_shifts[step]);
    const label_link *links = collisions->links.items;
    for (int32_t y = cells.min.y; y <= cells.max.y; y++) {
        for (int32_t x = cells.min.x; x <= cells.max.x; x++) {
            for (uint32_t at = *step_cell(collisions, step, (obc_point){x, y}); at > 0;
                 at = links[at - 1].next) {
                const room found =
                    links[at - 1].step == step ? room_beside(collisions, query, at - 1) : ROOM_FREE;
                if (found != ROOM_FREE) {
                    collisions->last_obstacle = at - 1;
                    return found;
                }
            }
        }
    }
    return ROOM_FREE;
}

/* It measures at the label's own scale, where all others are nearest. Among very many twins it
 * gives up, or a build would take quadratic time. */
static bool may_have_twin(const collision_index *collisions, const search *query)
{
    const void *twin = twin_of(query->label->candidate);
    uint32_t seen = 0;
    const obc_box cells = cells_within(query, query->apart_px, twin_cell_shift(collisions));
    const label_link *links = collisions->links.items;
    for (int32_t y = cells.min.y; y <= cells.max.y; y++) {
        for (int32_t x = cells.min.x; x <= cells.max.x; x++) {
            for (uint32_t at = *twin_cell(collisions, twin, (obc_point){x, y}); at > 0;
                 at = links[at - 1].next_twin) {
                if (++seen > MOST_TWINS_SEEN ||
                    (links[at - 1].twin == twin &&
                     distance_px(query, &links[at - 1]) < query->apart_px))
                    return true;
            }
        }
    }
    return false;
}

room collision_index_room(collision_index *collisions, const placed_label *label, double apart_px)
{
    if (collisions->labels.count == 0)
        return ROOM_FREE;
    search own = search_in_step(collisions, label, apart_px, label->step);
    /* Without a twin, the search is narrower, and any obstacle gives the same answer. A label that
     * slides along its line mostly meets the last one again. */
    if (!may_have_twin(collisions, &own)) {
        own.apart_px = 0;
        const uint32_t last = collisions->last_obstacle;
        if (collisions->links.items[last].step <= label->step &&
            room_beside(collisions, &own, last) == ROOM_TAKEN)
            return ROOM_TAKEN;
    }
    for (uint32_t step = 0; step < collisions->step_count; step++) {
        if (collisions->reach_px[step] == 0)
            continue;
        const search query =
            step > label->step ? search_in_step(collisions, label, own.apart_px, step) : own;
        const room found = room_in_step(collisions, &query, step);
        if (found != ROOM_FREE)
            return found;
    }
    return ROOM_FREE;
}

static obc_point cell_at(obc_point point, int32_t shift)
{
    return (obc_point){point.x >> shift, point.y >> shift};
}

static void link_label(collision_index *collisions, uint32_t index)
{
    label_link *link = &collisions->links.items[index];
    uint32_t *first = step_cell(collisions, link->step,
                                cell_at(link->centre, collisions->cell_shifts[link->step]));
    uint32_t *first_twin =
        twin_cell(collisions, link->twin, cell_at(link->centre, twin_cell_shift(collisions)));
    link->next = *first;
    link->next_twin = *first_twin;
    *first = *first_twin = index + 1;
}

void collision_index_add(collision_index *collisions, const placed_label *label)
{
    if (2 * collisions->labels.count >= collisions->slot_count) {
        collisions->slot_count = MAX(4 * collisions->slot_count, 1024);
        g_free(collisions->slots);
        collisions->slots = g_new0(uint32_t, 2 * collisions->slot_count);
        for (uint32_t i = 0; i < collisions->labels.count; i++)
            link_label(collisions, i);
    }
    vec_push(&collisions->labels, *label);
    vec_push(&collisions->links,
             (label_link){twin_of(label->candidate), label->centre, label->half_length_px,
                          label->radius_px, label->step, 0, 0});
    link_label(collisions, (uint32_t)collisions->labels.count - 1);
    collisions->reach_px[label->step] =
        fmaxf(collisions->reach_px[label->step], label->half_length_px + label->radius_px);
}

void collision_index_finish(collision_index *collisions)
{
    g_clear_pointer(&collisions->slots, g_free);
    vec_free(&collisions->links);
}
