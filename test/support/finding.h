/* Searches a map's index of places, and scans it plainly to know what a search should find. */
#ifndef TEST_FINDING_H
#define TEST_FINDING_H

#include "find/format.h"
#include "support/drawing.h"

typedef struct {
    obc_find_state state;
    uint32_t count;
    uint32_t sectors;
    obc_found items[OBC_MAX_FOUND];
} search_result;

/* Searches in the device's memory, from a cold cache. A capacity of 0 stands for 10. */
search_result search_map(test_map *map, obc_find_request request);

/* The same, but with whatever earlier searches left in the cache. */
search_result search_again(test_map *map, obc_find_request request);

typedef struct {
    find_header header;
    VEC(find_record) records;
} record_list;

/* Decodes every record, without the help of any key or tree. */
const record_list *all_records(test_map *map);

obc_point record_position(const record_list *all, const find_record *record);

/* Fails unless the search finds places as good as the best of all the records. */
search_result search_and_compare(test_map *map, const record_list *all, obc_find_request request);

#endif
