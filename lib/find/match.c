#include "find/match.h"

#include "find/format.h"

enum { LEAST_WHOLE_KEY_BYTES = 3 };

/* Each of the first pairs of letters has a bit among the respellings, and the numbers share one. */
enum { MOST_PAIRS = 3, WITHOUT_NUMBERS = 1 << MOST_PAIRS };

/* Whether these two may stand for one of ä, ö, ø, ü and å. */
static bool is_pair(const uint16_t *letters)
{
    return letters[1] == 'e' ? letters[0] == 'a' || letters[0] == 'o' || letters[0] == 'u'
                             : letters[1] == 'a' && letters[0] == 'a';
}

/* Such as 12 and 12a, but not 3rd. */
static bool is_house_number(const uint16_t *letters, uint32_t count)
{
    uint32_t digits = 0;
    while (digits < count && letters[digits] >= '0' && letters[digits] <= '9')
        digits++;
    return digits > 0 && digits + 1 >= count;
}

/* Makes the changes that are wanted, and returns all that could be made. */
static uint32_t respell(obc_folded *text, uint32_t wanted)
{
    uint32_t possible = 0;
    uint32_t pair = 1;
    uint32_t kept = 0;
    bool has_words = false;
    for (uint32_t start = 0, end = 0; start < text->count; start = end) {
        end = start + text->word_letters[start];
        const bool is_number = is_house_number(text->letters + start, end - start);
        possible |= is_number ? WITHOUT_NUMBERS : 0;
        has_words |= !is_number;
        if (is_number && wanted & WITHOUT_NUMBERS)
            continue;
        const uint32_t first = kept;
        for (uint32_t i = start; i < end; i++) {
            text->word_letters[kept] = 0;
            text->letters[kept++] = text->letters[i];
            if (i + 1 < end && pair < WITHOUT_NUMBERS && is_pair(text->letters + i)) {
                possible |= pair;
                i += (wanted & pair) != 0;
                pair <<= 1;
            }
        }
        text->word_letters[first] = (uint8_t)(kept - first);
    }
    text->count = kept;
    return has_words ? possible : 0;
}

static void read_text(find_query *query, const char *text)
{
    const obc_folded *typed = &query->text;
    obc_fold(text, UINT32_MAX, OBC_FOLD_TYPED, &query->text);
    query->respellings = respell(&query->text, query->respelt);
    query->word_count = 0;
    for (uint32_t start = 0; start < typed->count; start += typed->word_letters[start]) {
        const uint32_t letters = typed->word_letters[start];
        query->may_be_whole =
            find_key_of(typed->letters + start, letters).size >= LEAST_WHOLE_KEY_BYTES;
        uint32_t at = query->word_count;
        query->word_count += at < FIND_MAX_WORDS;
        for (; at > 0 && typed->word_letters[query->starts[at - 1]] < letters; at--) {
            if (at < FIND_MAX_WORDS)
                query->starts[at] = query->starts[at - 1];
        }
        if (at < FIND_MAX_WORDS)
            query->starts[at] = (uint8_t)start;
    }
}

void find_query_init(find_query *query, const char *text)
{
    query->respelt = 0;
    read_text(query, text);
}

bool find_query_respell(find_query *query, const char *text)
{
    if (query->respelt == query->respellings)
        return false;
    /* This counts through the subsets of the bits. */
    query->respelt = (query->respelt - query->respellings) & query->respellings;
    read_text(query, text);
    return true;
}

/* Matches the letters at a word that is not yet taken, a whole one if it can, and takes that. */
static find_match take_word(const uint16_t *letters, uint32_t count, const obc_folded *name,
                            bool *is_taken)
{
    find_match best = MATCH_NONE;
    uint32_t best_start = 0;
    for (uint32_t start = 0; start + count <= name->count; start++) {
        if (name->word_letters[start] == 0 || is_taken[start])
            continue;
        uint32_t same = 0;
        while (same < count && name->letters[start + same] == letters[same])
            same++;
        const find_match match =
            name->word_letters[start] == count ? MATCH_WHOLE_WORDS : MATCH_START;
        if (same == count && match > best) {
            best = match;
            best_start = start;
        }
    }
    is_taken[best_start] |= best != MATCH_NONE;
    return best;
}

find_match find_match_name(const find_query *query, const obc_folded *name)
{
    const obc_folded *typed = &query->text;
    if (typed->count > name->count)
        return MATCH_NONE;
    bool is_taken[OBC_MAX_FOLDED_LETTERS] = {false};
    /* The longest word chooses first, since a shorter one fits wherever it would compete. */
    find_match match = MATCH_WHOLE_WORDS;
    for (uint32_t i = 0; i < query->word_count && match != MATCH_NONE; i++) {
        const uint32_t start = query->starts[i];
        const find_match word =
            take_word(typed->letters + start, typed->word_letters[start], name, is_taken);
        match = word < match ? word : match;
    }
    if (query->word_count > 1 && match != MATCH_WHOLE_WORDS) {
        __builtin_memset(is_taken, 0, sizeof is_taken);
        const find_match joined = take_word(typed->letters, typed->count, name, is_taken);
        match = joined > match ? joined : match;
    }
    if (match != MATCH_NONE && typed->count == name->count)
        return MATCH_WHOLE_NAME;
    return match == MATCH_WHOLE_WORDS && !query->may_be_whole ? MATCH_START : match;
}
