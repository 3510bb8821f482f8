/* The builder's sort and skip list, each against a plain version. */
#include "geometry/skip_list.h"
#include "memory/sort.h"
#include "support/harness.h"

/* An item may be longer than this, and is then padded. */
typedef struct {
    int32_t major;
    int32_t minor;
    int32_t number;
} sorted_item;

static uint64_t key_of(const void *item)
{
    return sort_key(((const sorted_item *)item)->major, ((const sorted_item *)item)->minor);
}

static int compare_keys(const sorted_item *a, const sorted_item *b)
{
    return a->major != b->major ? COMPARE(a->major, b->major) : COMPARE(a->minor, b->minor);
}

static int compare_first_first(const void *a, const void *b)
{
    const int order = compare_keys(a, b);
    return order != 0 ? order
                      : COMPARE(((const sorted_item *)a)->number, ((const sorted_item *)b)->number);
}

static int compare_last_first(const void *a, const void *b)
{
    return compare_keys(a, b) != 0 ? compare_keys(a, b) : compare_first_first(b, a);
}

/* The numbers crowd round 0, so that some buckets are full and most are empty. */
static int32_t crowded_number(int32_t most_bits)
{
    const int32_t limit = (1 << random_in(0, most_bits)) - 1;
    return random_in(-limit, limit);
}

static void check_sort(size_t count, size_t item_bytes, int32_t most_bits, bool settles_ties)
{
    g_autofree uint8_t *items = g_malloc0(count * item_bytes + 1);
    for (size_t i = 0; i < count; i++) {
        const sorted_item item = {crowded_number(most_bits), crowded_number(most_bits), (int32_t)i};
        memset(items + i * item_bytes, (uint8_t)i, item_bytes);
        memcpy(items + i * item_bytes, &item, sizeof item);
    }
    g_autofree uint8_t *expected = g_memdup2(items, count * item_bytes + 1);
    qsort(expected, count, item_bytes, settles_ties ? compare_last_first : compare_first_first);
    sort_by_key(items, count, item_bytes, key_of, settles_ties ? compare_last_first : NULL);
    require(memcmp(items, expected, count * item_bytes) == 0, "%zu items of %zu bytes, %d bits",
            count, item_bytes, most_bits);
}

TEST(sorting_by_key_agrees_with_qsort)
{
    static const size_t item_bytes[] = {12, 16, 24, 40};
    static const int32_t most_bits[] = {0, 2, 9, 29};
    for (uint32_t round = 0; round < 640; round++) {
        const int32_t count = round < 32 ? random_in(33000, 40000) : abs(crowded_number(11));
        check_sort((size_t)count, item_bytes[round % 4], most_bits[round / 4 % 4], round / 16 % 2);
    }
}

typedef struct {
    const int32_t *ranks; /* by item */
    int32_t wanted;
    size_t *test_count;
} rank_search;

static bool is_up_to_wanted(const void *context, uint32_t item)
{
    const rank_search *search = context;
    ++*search->test_count;
    return search->ranks[item] <= search->wanted;
}

TEST(a_skip_list_keeps_the_order_of_an_array_and_is_searched_in_few_steps)
{
    enum { COUNT = 6000, MOST_TESTS_A_SEARCH = 40 };
    int32_t *ranks = keep(g_new(int32_t, COUNT + 1), g_free);
    uint32_t *plain = keep(g_new0(uint32_t, COUNT + 2), g_free); /* with 0 at both ends */
    size_t count = 0;
    size_t test_count = 0;
    skip_list list = skip_list_new(COUNT);
    for (uint32_t item = 1; item <= COUNT; item++) {
        ranks[item] = random_in(0, COUNT);
        size_t at = 0;
        while (at < count && ranks[plain[at + 1]] <= ranks[item])
            at++;
        const rank_search search = {ranks, ranks[item], &test_count};
        require(skip_list_search(&list, is_up_to_wanted, &search) == plain[at] &&
                    skip_list_next(&list, plain[at]) == plain[at + 1],
                "item %u", item);
        skip_list_insert(&list, plain[at], item);
        memmove(plain + at + 2, plain + at + 1, (++count - at) * sizeof *plain);
        plain[at + 1] = item;
        if (random_in(0, 2) > 0)
            continue;
        at = (size_t)random_in(1, (int32_t)count);
        require(skip_list_remove(&list, plain[at]) == plain[at - 1], "after item %u", item);
        memmove(plain + at, plain + at + 1, (count-- - at + 1) * sizeof *plain);
    }
    ck_assert_uint_lt(test_count, (size_t)COUNT * MOST_TESTS_A_SEARCH);
    skip_list_clear(&list);
}
