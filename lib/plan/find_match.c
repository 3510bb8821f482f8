#include "plan/find_match.h"

#include "plan/find_format.h"

enum { LEAST_WHOLE_KEY_BYTES = 3 };

void find_query_init(find_query *query, const char *text)
{
    const obc_folded *typed = &query->text;
    obc_fold(text, UINT32_MAX, OBC_FOLD_TYPED, &query->text);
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
