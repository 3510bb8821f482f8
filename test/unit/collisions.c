/* The index of placed labels, against trying every label in turn. */
#include "label/collision_index.h"
#include "scene/label.h"
#include "support/harness.h"

enum { STEP_COUNT = 4, NAME_COUNT = 40, SIDE_UDEG = 30000, SOUTH_UDEG = 50000000 };

static collision_index empty_index(void)
{
    collision_index collisions = {0};
    for (int32_t step = 0; step < STEP_COUNT; step++)
        collision_index_add_step(&collisions,
                                 OBC_SCALE_CODE_OF_1_MPP + (2 - step) * OBC_SCALE_CODES_PER_OCTAVE);
    return collisions;
}

static void clear_index(collision_index *collisions)
{
    collision_index_finish(collisions);
    vec_free(&collisions->labels);
}

/* Most labels lie near the one before, as when one slides along its line. */
static placed_label label_after(obc_point before, const label_candidate *candidate)
{
    const obc_point at =
        random_in(0, 2)
            ? (obc_point){before.x + random_in(-200, 200), before.y + 50}
            : (obc_point){random_in(0, SIDE_UDEG), SOUTH_UDEG + random_in(0, SIDE_UDEG)};
    const obc_point half = {random_in(100, 900), random_in(-900, 900)};
    return (placed_label){
        .candidate = candidate,
        .points = {{at.x - half.x, at.y - half.y}, {at.x + half.x, at.y + half.y}},
        .centre = at,
        .half_length_px = (float)random_in(10, 60),
        .radius_px = (float)random_in(4, 12),
        .point_count = 2,
        .step = (uint8_t)random_in(0, STEP_COUNT - 1)};
}

TEST(the_index_of_labels_finds_what_a_search_of_all_does)
{
    static set_text texts[NAME_COUNT];
    label_candidate candidates[NAME_COUNT];
    for (size_t i = 0; i < NAME_COUNT; i++)
        candidates[i] = (label_candidate){.text = &texts[i], .twin_text = &texts[i]};
    collision_index all = empty_index();
    VEC(collision_index) singles = {0};
    placed_label label = {.centre = {0, SOUTH_UDEG}};
    size_t counts[ROOM_NEAR_TWIN + 1] = {0};
    for (int32_t round = 0; round < 1500; round++) {
        /* The first name is so common that the search for its twins gives up. */
        label =
            label_after(label.centre, &candidates[round % 2 ? random_in(0, NAME_COUNT - 1) : 0]);
        const double apart_px = random_in(0, 1 << random_in(0, 9));
        uint32_t reasons = 0;
        for (size_t i = 0; i < singles.count; i++) {
            const placed_label *other = singles.items[i].labels.items;
            const double north_px = fabs((double)other->centre.y - label.centre.y) /
                                    all.pixel_udeg[MAX(other->step, label.step)];
            const double east_px = fabs((double)other->centre.x - label.centre.x) /
                                   all.pixel_udeg[MAX(other->step, label.step)];
            const room beside = collision_index_room(&singles.items[i], &label, apart_px);
            require(other->candidate != label.candidate || hypot(east_px, north_px) >= apart_px ||
                        beside == ROOM_NEAR_TWIN,
                    "a twin is missed in round %d", round);
            reasons |= beside != ROOM_FREE ? 1U << beside : 0;
        }
        const room found = collision_index_room(&all, &label, apart_px);
        require(found == ROOM_FREE ? reasons == 0 : reasons >> found & 1U, "round %d", round);
        counts[found]++;
        if (found != ROOM_FREE)
            continue;
        collision_index_add(&all, &label);
        vec_push(&singles, empty_index());
        collision_index_add(&vec_last(&singles), &label);
    }
    ck_assert(counts[ROOM_FREE] > 100 && counts[ROOM_TAKEN] > 100 && counts[ROOM_NEAR_TWIN] > 50);
    for (size_t i = 0; i < singles.count; i++)
        clear_index(&singles.items[i]);
    vec_free(&singles);
    clear_index(&all);
}
