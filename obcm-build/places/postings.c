#include "places/postings.h"

typedef VEC(find_link) link_list;

static void add_words(const char *text, size_t size, uint32_t place, posting_list *postings)
{
    obc_folded name;
    obc_fold(text, (uint32_t)size, OBC_FOLD_NAME, &name);
    /* A word's own bits stay out of its signature, unless another word has them too. */
    uint32_t signatures[OBC_MAX_FOLDED_LETTERS] = {0};
    uint32_t once = 0;
    uint32_t twice = 0;
    for (uint32_t i = 0; i < name.count; i++) {
        if (name.word_letters[i] > 0)
            signatures[i] = find_signature_of(name.letters + i, name.count - i);
        twice |= once & signatures[i];
        once |= signatures[i];
    }
    for (uint32_t i = 0; i < name.count; i++) {
        if (name.word_letters[i] == 0)
            continue;
        const find_key key = find_key_of(name.letters + i, name.count - i);
        posting item = {.place = place,
                        .signature = (once & ~signatures[i]) | twice,
                        .word_letters = name.word_letters[i],
                        .name_letters = (uint8_t)name.count};
        memcpy(item.key, key.bytes, key.size);
        vec_push(postings, item);
    }
}

static int compare_postings(const void *first, const void *second)
{
    const posting *a = first;
    const posting *b = second;
    const int order = memcmp(a->key, b->key, sizeof a->key);
    if (order != 0 || a->place != b->place)
        return order != 0 ? order : COMPARE(a->place, b->place);
    return memcmp(&a->signature, &b->signature, sizeof a->signature + 2);
}

void postings_make(const place_list *places, posting_list *postings)
{
    for (uint32_t i = 0; i < places->count; i++) {
        const gathered_place *place = &places->items[i];
        for (const char *name = place->note->names; *name;) {
            const char *end = strchrnul(name, FIND_NAME_SEPARATOR);
            add_words(name, (size_t)(end - name), i, postings);
            name = *end ? end + 1 : end;
        }
        const uint32_t kinds =
            (OBC_FIND_BIT(place->note->kind) | place->also_kinds) & ~FIND_NAMED_ONLY_KINDS;
        for (uint32_t kind = 0; kinds >> kind; kind++) {
            if (kinds & OBC_FIND_BIT(kind))
                vec_push(postings, (posting){.key = {FIND_KIND_KEY, (uint8_t)kind}, .place = i});
        }
    }
    vec_sort(postings, compare_postings);
}

find_link posting_link(const place_index *index, const posting *item)
{
    const gathered_place *place = &index->places.items[item->place];
    const obc_point origin = index->header.origin_udeg;
    const obc_point cell = {(place->at.x - origin.x) >> FIND_CELL_SHIFT,
                            (place->at.y - origin.y) >> FIND_CELL_SHIFT};
    return (find_link){{cell, cell},
                       place->note->rank,
                       find_length_bit(item->word_letters),
                       find_length_bit(item->name_letters),
                       item->signature,
                       place->sector};
}

/* Packs the links into sectors, and replaces them with a branch to each of those. */
static void put_level(const place_index *index, find_sector_type type, link_list *links)
{
    sector_draft draft = sector_begin(type);
    size_t made = 0;
    for (size_t i = 0; i < links->count;) {
        find_link branch = {.cells = obc_box_empty(), .sector = sector_count(index->section)};
        for (; i < links->count; i++) {
            const find_link *link = &links->items[i];
            (type == FIND_POSTINGS ? sector_put_posting : sector_put_branch)(&draft, &index->header,
                                                                             link);
            if (!sector_end_item(&draft))
                break;
            branch.cells = obc_box_union(branch.cells, link->cells);
            branch.rank = MAX(branch.rank, link->rank);
            branch.word_lengths |= link->word_lengths;
            branch.name_lengths |= link->name_lengths;
        }
        sector_flush(&draft, index->section);
        links->items[made++] = branch;
    }
    links->count = made;
}

static int compare_numbers(const void *a, const void *b)
{
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

find_link postings_put_tree(const place_index *index, const posting *postings, size_t count)
{
    g_autofree uint64_t *order = g_new(uint64_t, count);
    for (size_t i = 0; i < count; i++)
        order[i] = (uint64_t)postings[i].place << 32 | i;
    qsort(order, count, sizeof *order, compare_numbers);
    link_list links = {0};
    vec_reserve(&links, count);
    for (size_t i = 0; i < count; i++)
        vec_push(&links, posting_link(index, &postings[(uint32_t)order[i]]));
    put_level(index, FIND_POSTINGS, &links);
    while (links.count > 1)
        put_level(index, FIND_BRANCHES, &links);
    const find_link root = links.items[0];
    vec_free(&links);
    return root;
}
