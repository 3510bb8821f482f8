#include "find/score.h"

#include "base/ground.h"

/* A score by name counts doublings of the distance. Each step of rank makes up for one, and a
 * better match for these. Within the first 500 m or so, distance counts for little. */
static const uint8_t MATCH_DOUBLINGS[] = {[MATCH_WHOLE_WORDS] = 3, [MATCH_WHOLE_NAME] = 6};
enum { MOST_DOUBLINGS = FIND_MAX_RANK + 6, NEARBY_UDEG = 4500 };

/* Of places that are otherwise equal, the one with less left to type comes first. */
static uint32_t weigh_match(find_match match, uint32_t name_letters)
{
    return ((uint32_t)(MOST_DOUBLINGS - MATCH_DOUBLINGS[match]) << 16) +
           (name_letters < FIND_MAX_LETTERS ? name_letters : FIND_MAX_LETTERS);
}

static uint32_t weigh(const find_wish *wish, uint32_t distance_udeg, uint32_t rank,
                      uint32_t match_weight)
{
    if (wish->query.word_count == 0)
        return distance_udeg;
    return (uint32_t)obc_log2_q16((float)(distance_udeg + NEARBY_UDEG)) + match_weight -
           (rank << 16);
}

/* Returns the weight of the name that matches best, or FIND_NEVER. */
static uint32_t match_names(const find_query *query, const find_record *record)
{
    uint32_t best = FIND_NEVER;
    for (uint32_t start = 0, end = 0; start < record->names_bytes; start = ++end) {
        while (end < record->names_bytes && record->names[end] != FIND_NAME_SEPARATOR)
            end++;
        obc_folded name;
        obc_fold(record->names + start, end - start, OBC_FOLD_NAME, &name);
        const find_match match = find_match_name(query, &name);
        if (match != MATCH_NONE && weigh_match(match, name.count) < best)
            best = weigh_match(match, name.count);
    }
    return best;
}

static uint32_t to_cm(uint32_t length_udeg)
{
    return (uint32_t)((uint64_t)length_udeg * OBC_CM_PER_1000_UDEG / 1000);
}

uint32_t find_score(find_wish *wish, const find_header *header, const find_record *record,
                    obc_found *found)
{
    if (!(record->kinds & wish->kinds))
        return FIND_NEVER;
    const uint32_t match_weight =
        wish->query.word_count > 0 ? match_names(&wish->query, record) : 0;
    if (match_weight == FIND_NEVER)
        return FIND_NEVER;
    const obc_point at = {
        obc_longitude_near(header->origin_udeg.x + record->steps.x * FIND_STEP_UDEG, 0),
        obc_min(header->origin_udeg.y + record->steps.y * FIND_STEP_UDEG, OBC_POLE_UDEG)};
    found->kind = record->kind;
    found->at_udeg = at;
    if (wish->corridor.route) {
        const find_passing passing = find_passing_of(&wish->corridor, at);
        found->along_cm = passing.along_cm;
        found->distance_cm = to_cm(passing.off_udeg);
        return passing.along_cm;
    }
    const obc_point from = wish->has_position ? wish->position_udeg : at;
    const uint32_t distance_udeg =
        obc_ground_distance_udeg(from, (obc_point){obc_longitude_near(at.x, from.x), at.y});
    found->along_cm = 0;
    found->distance_cm = to_cm(distance_udeg);
    return weigh(wish, distance_udeg, record->rank, match_weight);
}

/* This is never more than obc_ground_distance_udeg gives for a point of the box. */
static uint32_t least_distance_udeg(obc_point from, obc_box box)
{
    from.x = obc_longitude_near(from.x, obc_box_centre(box).x);
    const uint64_t east = obc_separation(from.x, obc_clamp(from.x, box.min.x, box.max.x));
    const uint32_t north = obc_separation(from.y, obc_clamp(from.y, box.min.y, box.max.y));
    const int32_t poleward = obc_max(from.y + box.max.y, -from.y - box.min.y) / 2;
    const uint32_t distance =
        obc_hypot((uint32_t)(east * (uint32_t)obc_ground_aspect_q30(poleward) >> 30), north);
    const uint32_t rounding = distance / 1024 + 2;
    return distance > rounding ? distance - rounding : 0;
}

static obc_point corner_of(const find_header *header, obc_point cell)
{
    return (obc_point){
        obc_min(header->origin_udeg.x + (cell.x << FIND_CELL_SHIFT), 3 * OBC_HALF_TURN_UDEG),
        obc_min(header->origin_udeg.y + (cell.y << FIND_CELL_SHIFT), OBC_POLE_UDEG)};
}

uint32_t find_bound(find_wish *wish, const find_header *header, find_filter filter,
                    const find_link *link)
{
    if (filter.signature & ~link->signature)
        return FIND_NEVER;
    const obc_box box = {corner_of(header, link->cells.min),
                         corner_of(header, obc_box_grow(link->cells, 1).max)};
    if (wish->corridor.route)
        return find_earliest_passing(&wish->corridor, box);
    /* No name that matches is shorter than the text. */
    const uint32_t typed = find_length_bit(wish->query.text.count);
    const uint32_t names = link->name_lengths & filter.name_lengths & ~(typed - 1);
    const uint32_t words = link->word_lengths & filter.word_lengths;
    if (names == 0 || words == 0)
        return FIND_NEVER;
    find_match match = names & typed ? MATCH_WHOLE_NAME : MATCH_START;
    if (match == MATCH_START && wish->query.may_be_whole &&
        words & find_length_bit(filter.word_letters))
        match = MATCH_WHOLE_WORDS;
    const uint32_t shortest = (uint32_t)obc_bit_length(names & -names) - 1;
    return weigh(wish, wish->has_position ? least_distance_udeg(wish->position_udeg, box) : 0,
                 link->rank, weigh_match(match, shortest));
}
