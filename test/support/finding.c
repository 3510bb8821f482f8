#include "support/finding.h"

#include "base/ground.h"
#include "find/score.h"

search_result search_again(test_map *map, obc_find_request request)
{
    uint8_t memory[OBC_FINDER_BYTES];
    search_result found = {.state = OBC_FIND_WORKING};
    request.results = found.items;
    request.capacity = request.capacity ? request.capacity : 10;
    obcm_take_counters(&map->map);
    obc_finder *finder = obc_finder_in(memory, sizeof memory);
    obc_find_start(finder, &map->map, &request);
    while (found.state == OBC_FIND_WORKING) {
        found.state = obc_find_step(finder);
        const uint64_t sectors = obcm_take_counters(&map->map).bytes_read / OBCM_SECTOR_BYTES;
        require(sectors <= 5, "one step read %d sectors", (int)sectors);
        found.sectors += (uint32_t)sectors;
    }
    found.count = obc_find_count(finder);
    return found;
}

search_result search_map(test_map *map, obc_find_request request)
{
    obcm_clear_cache(&map->map);
    return search_again(map, request);
}

static void free_records(void *memory)
{
    record_list *all = memory;
    vec_free(&all->records);
    g_free(all);
}

const record_list *all_records(test_map *map)
{
    record_list *all = keep(g_new0(record_list, 1), free_records);
    find_cursor cursor;
    find_sector_type type = FIND_RECORDS;
    require(find_open_header(&map->map, &all->header, &cursor) == OBC_OK, "no index");
    for (uint32_t sector = 1;
         find_open_sector(&map->map, sector, &type, &cursor) == OBC_OK && type == FIND_RECORDS;
         sector++) {
        for (find_record record = {.names_bytes = 0}; find_next_item(&cursor);) {
            find_take_record(&cursor, &all->header, &record);
            vec_push(&all->records, record);
        }
    }
    ck_assert_uint_eq(all->records.count, all->header.place_count);
    return all;
}

obc_point record_position(const record_list *all, const find_record *record)
{
    const obc_point origin = all->header.origin_udeg;
    return (obc_point){obc_longitude_near(origin.x + record->steps.x * FIND_STEP_UDEG, 0),
                       origin.y + record->steps.y * FIND_STEP_UDEG};
}

typedef struct {
    uint32_t score;
    const find_record *record;
    obc_found found;
} scored;

static int compare_scores(const void *a, const void *b)
{
    return COMPARE(((const scored *)a)->score, ((const scored *)b)->score);
}

static bool is_same(const obc_found *found, const scored *expected)
{
    return obc_point_equal(found->at_udeg, expected->found.at_udeg) &&
           found->kind == expected->found.kind &&
           strncmp(found->name, expected->record->names, strlen(found->name)) == 0;
}

search_result search_and_compare(test_map *map, const record_list *all, obc_find_request request)
{
    find_wish wish = {.kinds = request.kinds ? request.kinds : UINT32_MAX,
                      .has_position = request.has_position,
                      .position_udeg = request.position_udeg,
                      .corridor = {request.route,
                                   request.from_cm,
                                   request.corridor_m * 100000 / OBC_CM_PER_1000_UDEG,
                                   {0}}};
    if (request.text)
        find_query_init(&wish.query, request.text);
    VEC(scored) best = {0};
    do {
        for (size_t i = 0; i < all->records.count && (!request.text || wish.query.word_count);
             i++) {
            scored item = {.record = &all->records.items[i]};
            item.score = find_score(&wish, &all->header, item.record, &item.found);
            if (item.score != FIND_NEVER)
                vec_push(&best, item);
        }
    } while (best.count == 0 && find_query_respell(&wish.query, request.text));
    vec_sort(&best, compare_scores);

    const char *label = request.text ? request.text : "a kind";
    const search_result found = search_map(map, request);
    require(found.state == OBC_FIND_DONE, "%s: %s", label, obc_find_state_text(found.state));
    require(found.count == MIN(best.count, request.capacity ? request.capacity : 10),
            "%s: %u of %zu found", label, found.count, best.count);
    /* Places with equal scores may come in any order, but each only once. */
    for (uint32_t i = 0; i < found.count; i++) {
        size_t at = i;
        while (at < best.count && !is_same(&found.items[i], &best.items[at]))
            at++;
        require(at < best.count && best.items[at].score == best.items[i].score,
                "%s: result %u is %s, not %.30s", label, i, found.items[i].name,
                best.items[i].record->names);
        best.items[at] = best.items[i];
    }
    vec_free(&best);
    return found;
}
