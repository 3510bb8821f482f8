/* A search first lists the postings of one key: its rarest word, or a kind. It then reads the
 * sectors that they lead to, the most promising first, until none can better the results. */
#include "obc/find.h"

#include "base/ground.h"
#include "base/memory.h"
#include "find/keys.h"
#include "find/score.h"

enum {
    MOST_COUNTED_WORDS = 4,
    FEW_POSTINGS = 12,    /* no other word is likely to be rarer by enough to repay its look-up */
    UNSEEN_POSTINGS = 64, /* a guess at those in the sectors of keys that were not counted */
    LEAST_LEADS = 300,
    MOST_LEADS = 8192,
};

typedef enum { STAGE_OPEN, STAGE_COUNT, STAGE_LIST, STAGE_FOLLOW } search_stage;

/* The typed words are looked up by the rarest, and again run together. */
typedef enum { BY_WORD, BY_JOINED_WORDS, FILTER_COUNT } filter_id;

/* A sector that may hold results, or lead to some. */
typedef struct {
    uint32_t bound;
    uint32_t sector : FIND_LINK_BITS;
    uint32_t filter : 1;
} lead;

struct obc_finder {
    obcm_map *map;
    obc_find_state state;
    search_stage stage;
    find_header header;
    const char *text;
    find_wish wish;

    uint32_t next; /* within the stage: the word to count, or the filter or kind to list */
    uint32_t rarest_word;
    uint32_t rarest_count;
    find_scan scan;
    find_filter filters[FILTER_COUNT];
    filter_id filter; /* of the links that are being read */

    obc_found *results;
    uint32_t result_capacity;
    uint32_t result_count;
    uint32_t scores[OBC_MAX_FOUND];

    /* The leads that have been followed stay at the front, and the rest are sorted. So their
     * capacity limits the reads, and a lead that falls off the end would not have been reached. */
    uint32_t lost_bound;
    uint32_t followed_count;
    uint32_t lead_count;
    uint32_t lead_capacity;
    lead leads[];
};

_Static_assert(sizeof(obc_finder) + 8 + LEAST_LEADS * sizeof(lead) <= OBC_FINDER_BYTES,
               "a finder outgrew its memory");

obc_finder *obc_finder_in(void *memory, size_t size_bytes)
{
    obc_finder *finder = obc_place_in(memory, size_bytes, OBC_FINDER_BYTES, sizeof *finder);
    if (!finder)
        return NULL;
    /* This does not depend on the size of a pointer, so that all machines give up alike. */
    const size_t leads = LEAST_LEADS + (size_bytes - OBC_FINDER_BYTES) / sizeof(lead);
    finder->lead_capacity = leads < MOST_LEADS ? (uint32_t)leads : MOST_LEADS;
    finder->state = OBC_FIND_BAD_REQUEST;
    return finder;
}

static uint32_t score_to_beat(const obc_finder *finder)
{
    return finder->result_count == finder->result_capacity
               ? finder->scores[finder->result_count - 1]
               : FIND_NEVER;
}

/* A new lead goes before its equals, so that a tie is settled by going deep and not wide. */
static void add_lead(obc_finder *finder, const find_link *link, bool is_branch)
{
    const lead added = {
        find_bound(&finder->wish, &finder->header, finder->filters[finder->filter], link),
        link->sector & 0xFFFFFFU, is_branch && finder->filter == BY_JOINED_WORDS};
    if (added.bound >= score_to_beat(finder))
        return;
    lead *leads = finder->leads;
    uint32_t at = 0;
    while (at < finder->lead_count &&
           (leads[at].sector != added.sector || leads[at].filter != added.filter))
        at++;
    if (at < finder->followed_count || (at < finder->lead_count && leads[at].bound <= added.bound))
        return;
    if (at == finder->lead_capacity) {
        const bool is_last = at == finder->followed_count || leads[at - 1].bound < added.bound;
        const uint32_t lost = is_last ? added.bound : leads[--at].bound;
        finder->lost_bound = lost < finder->lost_bound ? lost : finder->lost_bound;
        if (is_last)
            return;
    }
    finder->lead_count += at == finder->lead_count;
    for (; at > finder->followed_count && leads[at - 1].bound >= added.bound; at--)
        leads[at] = leads[at - 1];
    leads[at] = added;
}

static void offer_record(obc_finder *finder, const find_record *record)
{
    obc_found found = {.kind = OBC_FIND_PLACE};
    const uint32_t score = find_score(&finder->wish, &finder->header, record, &found);
    if (score >= score_to_beat(finder))
        return;
    for (uint32_t i = 0; i < record->names_bytes && i < OBC_FOUND_NAME_BYTES &&
                         record->names[i] != FIND_NAME_SEPARATOR;
         i++)
        found.name[i] = record->names[i];
    finder->result_count += finder->result_count < finder->result_capacity;
    uint32_t at = finder->result_count - 1;
    for (; at > 0 && finder->scores[at - 1] > score; at--) {
        finder->scores[at] = finder->scores[at - 1];
        finder->results[at] = finder->results[at - 1];
    }
    finder->scores[at] = score;
    finder->results[at] = found;
}

static void start_attempt(obc_finder *finder)
{
    finder->stage = finder->wish.query.word_count > 1 ? STAGE_COUNT : STAGE_LIST;
    finder->next = finder->rarest_word = finder->followed_count = finder->lead_count = 0;
    __builtin_memset(finder->filters, 0, sizeof finder->filters);
}

static void end_attempt(obc_finder *finder)
{
    if (finder->lost_bound < score_to_beat(finder))
        finder->state = OBC_FIND_PARTIAL;
    else if (finder->result_count == 0 && find_query_respell(&finder->wish.query, finder->text))
        start_attempt(finder);
    else
        finder->state = OBC_FIND_DONE;
}

static obc_status follow_lead(obc_finder *finder)
{
    if (finder->followed_count == finder->lead_count ||
        finder->leads[finder->followed_count].bound >= score_to_beat(finder)) {
        end_attempt(finder);
        return OBC_OK;
    }
    const lead next = finder->leads[finder->followed_count++];
    find_cursor cursor;
    find_sector_type type = FIND_RECORDS;
    const obc_status status = find_open_sector(finder->map, next.sector, &type, &cursor);
    if (status != OBC_OK || type < FIND_BRANCHES || type > FIND_RECORDS)
        return status != OBC_OK ? status : OBC_ERR_STRUCTURE;
    finder->filter = next.filter ? BY_JOINED_WORDS : BY_WORD;
    find_record record = {.names_bytes = 0};
    while (find_next_item(&cursor)) {
        if (type == FIND_RECORDS) {
            find_take_record(&cursor, &finder->header, &record);
            offer_record(finder, &record);
            continue;
        }
        const find_link link = type == FIND_BRANCHES ? find_take_branch(&cursor, &finder->header)
                                                     : find_take_posting(&cursor, &finder->header);
        if (!cursor.is_damaged)
            add_lead(finder, &link, type == FIND_BRANCHES);
    }
    return cursor.is_damaged ? OBC_ERR_STRUCTURE : OBC_OK;
}

static find_key key_of_word(const find_query *query, uint32_t word)
{
    const uint32_t start = query->starts[word];
    return find_key_of(query->text.letters + start, query->text.word_letters[start]);
}

static obc_status count_word(obc_finder *finder)
{
    const find_query *query = &finder->wish.query;
    find_scan scan;
    obc_status status = find_scan_start(finder->map, key_of_word(query, finder->next), &scan);
    if (status == OBC_OK)
        status = find_scan_step(finder->map, &finder->header, &scan, NULL, NULL);
    const uint32_t count = scan.posting_count + (scan.sectors_left > 0 ? UNSEEN_POSTINGS : 0);
    if (finder->next == 0 || count < finder->rarest_count) {
        finder->rarest_word = finder->next;
        finder->rarest_count = count;
    }
    finder->next++;
    if (finder->next == query->word_count || finder->next == MOST_COUNTED_WORDS ||
        finder->rarest_count <= FEW_POSTINGS) {
        finder->stage = STAGE_LIST;
        finder->next = 0;
    }
    return status;
}

/* Chooses the next key to list and its filter, or returns false if there is none. */
static bool next_key(obc_finder *finder, find_key *key)
{
    const find_query *query = &finder->wish.query;
    const obc_folded *typed = &query->text;
    if (query->word_count == 0) {
        while (finder->next < FIND_KIND_COUNT && !(finder->wish.kinds & OBC_FIND_BIT(finder->next)))
            finder->next++;
        *key = (find_key){{FIND_KIND_KEY, (uint8_t)finder->next}, 2};
        return finder->next++ < FIND_KIND_COUNT;
    }
    if (finder->next == (query->word_count > 1 ? FILTER_COUNT : 1))
        return false;
    finder->filter = (filter_id)finder->next++;
    find_filter *filter = &finder->filters[finder->filter];
    if (finder->filter == BY_JOINED_WORDS) {
        *key = find_key_of(typed->letters, typed->count);
        filter->word_letters = typed->count;
        return true;
    }
    *key = key_of_word(query, finder->rarest_word);
    for (uint32_t i = 0; i < query->word_count; i++) {
        const uint32_t start = query->starts[i];
        if (i == finder->rarest_word)
            filter->word_letters = typed->word_letters[start];
        else
            filter->signature |=
                find_signature_of(typed->letters + start, typed->word_letters[start]);
    }
    filter->signature &= obc_low_bits(finder->header.signature_bits);
    return true;
}

static void add_listed(void *context, const find_link *link, bool is_branch)
{
    obc_finder *finder = context;
    finder->filters[finder->filter].word_lengths |= link->word_lengths;
    finder->filters[finder->filter].name_lengths |= link->name_lengths;
    add_lead(finder, link, is_branch);
}

static obc_status list_postings(obc_finder *finder)
{
    if (finder->scan.sectors_left > 0)
        return find_scan_step(finder->map, &finder->header, &finder->scan, add_listed, finder);
    find_key key;
    if (next_key(finder, &key))
        return find_scan_start(finder->map, key, &finder->scan);
    finder->stage = STAGE_FOLLOW;
    return OBC_OK;
}

static obc_status open_index(obc_finder *finder)
{
    find_cursor cursor;
    obcm_cache_start_walk(&finder->map->cache);
    start_attempt(finder);
    return find_open_header(finder->map, &finder->header, &cursor);
}

static bool is_sound(const obc_find_request *request)
{
    const obc_point at = request->position_udeg;
    const bool has_place = request->has_position || request->route;
    return request->results && request->capacity >= 1 && request->capacity <= OBC_MAX_FOUND &&
           request->kinds >> FIND_KIND_COUNT == 0 &&
           (request->text ||
            (has_place && request->kinds && !(request->kinds & FIND_NAMED_ONLY_KINDS))) &&
           (!request->has_position || obc_is_on_earth((obc_box){at, at})) &&
           (!request->route ||
            (obc_route_is_open(request->route) && request->corridor_m <= OBC_MAX_CORRIDOR_M));
}

void obc_find_start(obc_finder *finder, obcm_map *map, const obc_find_request *request)
{
    if (!finder)
        return;
    const uint32_t lead_capacity = finder->lead_capacity;
    __builtin_memset(finder, 0, sizeof *finder);
    finder->lead_capacity = lead_capacity;
    if (!request || !obcm_is_open(map) || !is_sound(request)) {
        finder->state = OBC_FIND_BAD_REQUEST;
        return;
    }
    finder->map = map;
    finder->text = request->text;
    finder->results = request->results;
    finder->result_capacity = request->capacity;
    finder->lost_bound = FIND_NEVER;
    find_wish *wish = &finder->wish;
    if (request->text)
        find_query_init(&wish->query, request->text);
    wish->kinds = request->kinds ? request->kinds : UINT32_MAX;
    /* A text with no letters matches nothing. */
    if (request->text && wish->query.word_count == 0)
        wish->kinds = 0;
    wish->has_position = request->has_position;
    wish->position_udeg = request->position_udeg;
    wish->corridor.route = request->route;
    wish->corridor.from_cm = request->from_cm;
    wish->corridor.corridor_udeg = request->corridor_m * 100000 / OBC_CM_PER_1000_UDEG;
}

static obc_status take_step(obc_finder *finder)
{
    switch (finder->stage) {
    case STAGE_OPEN:
        return open_index(finder);
    case STAGE_COUNT:
        return count_word(finder);
    case STAGE_LIST:
        return list_postings(finder);
    default:
        return follow_lead(finder);
    }
}

obc_find_state obc_find_step(obc_finder *finder)
{
    if (!finder || finder->state != OBC_FIND_WORKING)
        return finder ? finder->state : OBC_FIND_BAD_REQUEST;
    const obc_status status = obcm_is_open(finder->map) ? take_step(finder) : OBC_ERR_READ;
    const obc_faults *faults = &finder->wish.corridor.faults;
    if (status == OBC_ERR_READ || faults->read_failures > 0)
        finder->state = OBC_FIND_READ_FAILED;
    else if (status == OBC_ERR_VERSION)
        finder->state = OBC_FIND_NO_INDEX;
    else if (status != OBC_OK || faults->structural_failures > 0 || faults->malformed_features > 0)
        finder->state = OBC_FIND_DAMAGED;
    return finder->state;
}

uint32_t obc_find_count(const obc_finder *finder)
{
    return finder && finder->state <= OBC_FIND_PARTIAL ? finder->result_count : 0;
}

const char *obc_find_state_text(obc_find_state state)
{
    static const char *const texts[] = {
        [OBC_FIND_WORKING] = "searching",
        [OBC_FIND_DONE] = "done",
        [OBC_FIND_PARTIAL] = "there may be better matches",
        [OBC_FIND_BAD_REQUEST] = "bad request",
        [OBC_FIND_NO_INDEX] = "the map has no index of places",
        [OBC_FIND_DAMAGED] = "damaged",
        [OBC_FIND_READ_FAILED] = "read failed",
    };
    return (uint32_t)state < sizeof texts / sizeof *texts ? texts[state] : "unknown state";
}

const char *obc_find_kind_name(obc_find_kind kind)
{
    static const char *const names[FIND_KIND_COUNT] = {
        "place", "street", "city",    "town",    "village", "hamlet", "district",
        "water", "toilet", "food",    "shop",    "shelter", "bike",   "lodging",
        "camp",  "fuel",   "station", "medical", "pass",    "summit", "stop"};
    return (uint32_t)kind < FIND_KIND_COUNT ? names[kind] : NULL;
}
