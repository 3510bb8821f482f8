#include "style/unmatched.h"

#include <stdatomic.h>

#include "base/checksum.h"

enum { RECENT_SLOTS = 1 << 14, LONG_WORD = 9 };

struct unmatched_watch {
    const map_style *style;
    GHashTable *wanted; /* from each key that a watched layer needs to an array of its values */
    GMutex lock;
    GHashTable *seen; /* from each key that is wanted, or near one, to a set of such values */
    /* These hashes of what was noted lately spare nearly every tag the comparisons and the lock. */
    atomic_uint recent[RECENT_SLOTS];
};

static bool needs_tag(const tag_test *test)
{
    return test->kind == TEST_ONE_OF || test->kind == TEST_RANGE;
}

static void want_tags(unmatched_watch *watch, const tag_match *match)
{
    for (size_t i = 0; i < match->count; i++) {
        for (size_t j = 0; j < match->items[i].count; j++) {
            const tag_test *test = &match->items[i].items[j];
            if (!needs_tag(test))
                continue;
            if (!g_hash_table_contains(watch->wanted, test->key_name))
                g_hash_table_insert(watch->wanted, test->key_name, g_ptr_array_new());
            for (char **value = test->values; value && *value; value++)
                g_ptr_array_add(g_hash_table_lookup(watch->wanted, test->key_name), *value);
        }
    }
}

unmatched_watch *unmatched_watch_new(const map_style *style)
{
    if (layer_set_is_empty(&style->expected))
        return NULL;
    unmatched_watch *watch = g_new0(unmatched_watch, 1);
    watch->style = style;
    watch->wanted =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    watch->seen =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    for (size_t i = 0; layer_set_next(&style->expected, &i); i++) {
        want_tags(watch, &style->layers.items[i].match);
        want_tags(watch, &style->layers.items[i].relation);
    }
    return watch;
}

void unmatched_watch_free(unmatched_watch *watch)
{
    if (!watch)
        return;
    g_hash_table_unref(watch->wanted);
    g_hash_table_unref(watch->seen);
    g_free(watch);
}

/* This is strict, because many real tags are much alike: "trunk" is no slip for "track", nor
 * "grade1" for "grade2". */
static bool is_near(const char *written, const char *found)
{
    const size_t length = strlen(written);
    const size_t most_edits = length < 4 || strpbrk(written, "0123456789") ? 0
                              : length < LONG_WORD                         ? 1
                                                                           : 2;
    return strlen(found) <= length + most_edits && length <= strlen(found) + most_edits &&
           obc_edit_distance(written, found) <= most_edits;
}

static bool is_news(unmatched_watch *watch, uint32_t hash)
{
    atomic_uint *slot = &watch->recent[hash % RECENT_SLOTS];
    if (atomic_load_explicit(slot, memory_order_relaxed) == hash)
        return false;
    atomic_store_explicit(slot, hash, memory_order_relaxed);
    return true;
}

static void remember(unmatched_watch *watch, const char *key, const char *value)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&watch->lock);
    if (!g_hash_table_contains(watch->seen, key))
        g_hash_table_insert(watch->seen, g_strdup(key),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL));
    if (value)
        g_hash_table_add(g_hash_table_lookup(watch->seen, key), g_strdup(value));
}

static bool is_near_a_wanted_key(const unmatched_watch *watch, const char *key)
{
    GHashTableIter wanted;
    g_hash_table_iter_init(&wanted, watch->wanted);
    for (void *written = NULL; g_hash_table_iter_next(&wanted, &written, NULL);) {
        if (is_near(written, key))
            return true;
    }
    return false;
}

void unmatched_note_tag(unmatched_watch *watch, const char *key, const char *value)
{
    if (!watch)
        return;
    const uint32_t key_hash = obc_scramble(g_str_hash(key));
    if (is_news(watch, key_hash) && is_near_a_wanted_key(watch, key))
        remember(watch, key, NULL);
    const GPtrArray *wanted = value ? g_hash_table_lookup(watch->wanted, key) : NULL;
    if (!wanted || !is_news(watch, obc_scramble(key_hash + g_str_hash(value))))
        return;
    for (size_t i = 0; i < wanted->len; i++) {
        if (is_near(wanted->pdata[i], value))
            remember(watch, key, value);
    }
}

/* Returns what the input has in place of a word that it lacks, or NULL. Of several it takes the
 * first in the alphabet, so that the order of reading makes no difference. */
static const char *meant_by(const char *written, GHashTable *seen)
{
    if (g_hash_table_contains(seen, written))
        return NULL;
    const char *best = NULL;
    GHashTableIter words;
    g_hash_table_iter_init(&words, seen);
    for (void *word = NULL; g_hash_table_iter_next(&words, &word, NULL);) {
        if (is_near(written, word) && (!best || strcmp(word, best) < 0))
            best = word;
    }
    return best;
}

static char *slip_in_test(const unmatched_watch *watch, const tag_test *test)
{
    const char *key = meant_by(test->key_name, watch->seen);
    if (key && test->key_name[0] != '@')
        return g_strdup_printf("the input has no key \"%s\"; did you mean \"%s\"?", test->key_name,
                               key);
    GHashTable *values = g_hash_table_lookup(watch->seen, test->key_name);
    for (char **written = test->values; values && written && *written; written++) {
        const char *value = meant_by(*written, values);
        if (value)
            return g_strdup_printf("the input has no %s=%s; did you mean \"%s\"?", test->key_name,
                                   *written, value);
    }
    return NULL;
}

static char *slip_in(const unmatched_watch *watch, const tag_match *match)
{
    char *slip = NULL;
    for (size_t i = 0; i < match->count; i++) {
        for (size_t j = 0; j < match->items[i].count && !slip; j++) {
            if (needs_tag(&match->items[i].items[j]))
                slip = slip_in_test(watch, &match->items[i].items[j]);
        }
    }
    return slip;
}

void unmatched_warn(const unmatched_watch *watch, const layer_outcomes *outcomes)
{
    static const char *const kinds[] = {
        [OBC_AREA] = "area", [OBC_LINE] = "line", [OBC_POINT] = "point"};
    for (size_t i = 0; watch && layer_set_next(&watch->style->expected, &i); i++) {
        const style_layer *layer = &watch->style->layers.items[i];
        if (layer_set_has(&outcomes->filled, i))
            continue;
        g_autofree char *reason = slip_in(watch, &layer->match);
        if (!reason)
            reason = slip_in(watch, &layer->relation);
        if (!reason && layer_set_is_empty(&outcomes->filled))
            continue;
        if (!reason && outcomes->taken_by[i])
            reason = g_strdup_printf("the earlier layer \"%s\" takes its objects; give that one "
                                     "\"continue\": true, or change their order",
                                     outcomes->taken_by[i]->name);
        obc_warn("%s: layer \"%s\" matched no %s; %s", watch->style->name, layer->name,
                 kinds[layer->paint.kind],
                 reason ? reason
                        : "check its tags and \"geometry\", or say \"optional\": true if some "
                          "maps have none");
    }
}
