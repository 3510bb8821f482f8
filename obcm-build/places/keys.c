#include "places/keys.h"

enum {
    CUT_POSTINGS = 3,     /* a key ends once no more than these share it */
    INLINE_POSTINGS = 32, /* a key with more has a tree */
    /* A prefix with more postings gets a shortcut, so that a search need not list them all. */
    SCANNED_POSTINGS = 640,
    /* A shortcut uses the tree of a shorter prefix, unless that is this many times too large. */
    SHARED_TREE_RATIO = 3,
};

typedef VEC(find_key) key_list;

typedef struct {
    const posting *first;
    size_t count;
} posting_run;

typedef struct {
    find_link root;
    size_t count;
} posting_tree;

typedef struct {
    place_index *index;
    byte_list sectors; /* these follow the trees, which are written meanwhile */
    key_list first_keys;
    sector_draft draft;
    find_key last_key;
} key_writer;

static void put_links(key_writer *writer, posting_run run, const posting_tree *tree,
                      bool is_shortcut)
{
    sector_draft *draft = &writer->draft;
    const find_header *header = &writer->index->header;
    sector_put_bits(draft, tree != NULL, 1);
    if (tree) {
        sector_put_bits(draft, is_shortcut, 1);
        sector_put_number(draft, (uint32_t)run.count);
        find_link root = tree->root;
        root.word_lengths = root.name_lengths = 0;
        for (size_t i = 0; i < run.count; i++) {
            root.word_lengths |= find_length_bit(run.first[i].word_letters);
            root.name_lengths |= find_length_bit(run.first[i].name_letters);
        }
        sector_put_branch(draft, header, &root);
        return;
    }
    sector_put_number(draft, (uint32_t)run.count - 1);
    for (size_t i = 0; i < run.count; i++) {
        const find_link link = posting_link(writer->index, &run.first[i]);
        sector_put_posting(draft, header, &link);
    }
}

static void put_item(key_writer *writer, posting_run run, uint32_t size, const posting_tree *tree,
                     bool is_shortcut)
{
    find_key key = {.size = size};
    memcpy(key.bytes, run.first->key, size);
    for (;;) {
        if (writer->draft.item_count == 0)
            vec_push(&writer->first_keys, key);
        sector_put_key(&writer->draft, &writer->last_key, &key);
        put_links(writer, run, tree, is_shortcut);
        if (sector_end_item(&writer->draft))
            break;
        sector_flush(&writer->draft, &writer->sectors);
        writer->last_key.size = 0;
    }
    writer->last_key = key;
}

/* Writes the postings whose keys share their first `size` bytes. `tree` is that of the nearest
 * shortcut above them. */
static void put_prefix(key_writer *writer, posting_run run, uint32_t size, posting_tree tree)
{
    const uint8_t *key = run.first->key;
    const bool is_kind = size == 2 && key[0] == FIND_KIND_KEY;
    if (size == FIND_MAX_KEY_BYTES || is_kind ||
        (size > 0 && (key[size - 1] == 0 || run.count <= CUT_POSTINGS))) {
        const bool has_tree = run.count > INLINE_POSTINGS;
        if (has_tree && run.count != tree.count)
            tree.root = postings_put_tree(writer->index, run.first, run.count);
        put_item(writer, run, size, has_tree ? &tree : NULL, false);
        return;
    }
    const bool is_one_key = memcmp(key, run.first[run.count - 1].key, FIND_MAX_KEY_BYTES) == 0;
    if (size > 0 && run.count > SCANNED_POSTINGS && !is_one_key && key[0] != FIND_KIND_KEY) {
        if (tree.count / SHARED_TREE_RATIO >= run.count)
            tree =
                (posting_tree){postings_put_tree(writer->index, run.first, run.count), run.count};
        put_item(writer, run, size, &tree, true);
    }
    for (size_t first = 0, end = 0; first < run.count; first = end) {
        while (end < run.count && run.first[end].key[size] == run.first[first].key[size])
            end++;
        put_prefix(writer, (posting_run){run.first + first, end - first}, size + 1, tree);
    }
}

/* Returns how many of the children, from the first on, the directory could take. */
static size_t put_children(sector_draft *draft, uint32_t sector, const find_key *keys, size_t count)
{
    sector_put_bits(draft, sector, FIND_LINK_BITS);
    draft->item_start_bit = draft->at_bit;
    size_t taken = 1;
    for (; taken < count; taken++) {
        sector_put_key(draft, taken > 1 ? &keys[taken - 1] : &(find_key){.size = 0}, &keys[taken]);
        if (!sector_end_item(draft))
            break;
    }
    return taken;
}

static sector_draft put_directory(place_index *index, key_list *keys)
{
    for (;; index->header.depth++) {
        const uint32_t first_child = sector_count(index->section) - (uint32_t)keys->count;
        sector_draft draft = sector_begin(FIND_HEADER);
        sector_put_header(&draft, &index->header);
        if (put_children(&draft, first_child, keys->items, keys->count) == keys->count)
            return draft;
        draft = sector_begin(FIND_DIRECTORY);
        size_t made = 0;
        for (size_t i = 0; i < keys->count;) {
            const find_key first = keys->items[i];
            i += put_children(&draft, first_child + (uint32_t)i, keys->items + i, keys->count - i);
            sector_flush(&draft, index->section);
            keys->items[made++] = first;
        }
        keys->count = made;
    }
}

sector_draft keys_put(place_index *index, const posting_list *postings)
{
    key_writer writer = {.index = index, .draft = sector_begin(FIND_KEYS)};
    if (postings->count > 0)
        put_prefix(&writer, (posting_run){postings->items, postings->count}, 0,
                   (posting_tree){.count = SIZE_MAX});
    else
        vec_push(&writer.first_keys, (find_key){.size = 0});
    sector_flush(&writer.draft, &writer.sectors);
    vec_append(index->section, writer.sectors.items, writer.sectors.count);
    vec_free(&writer.sectors);
    index->header.keys_end = sector_count(index->section);
    const sector_draft header = put_directory(index, &writer.first_keys);
    vec_free(&writer.first_keys);
    return header;
}
