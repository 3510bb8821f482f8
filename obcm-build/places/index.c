#include "places/index.h"

#include "places/keys.h"

enum {
    /* Within a block of neighbours the records are sorted by name, so that those which a search
     * finds often share a sector, and the start of their names. */
    BLOCK_PLACES = 8192,
    /* A large index needs the whole signature to tell its many postings apart. */
    SHORT_SIGNATURE_BITS = 8,
    SHORT_SIGNATURE_PLACES = 30000,
    HILBERT_BITS = 26,
};

static uint64_t hilbert_index(uint32_t x, uint32_t y)
{
    uint64_t index = 0;
    for (uint32_t bit = 1U << (HILBERT_BITS - 1); bit > 0; bit >>= 1) {
        const uint32_t east = (x & bit) != 0;
        const uint32_t north = (y & bit) != 0;
        index = index << 2 | ((3 * east) ^ north);
        if (!north) {
            const uint32_t old_x = x;
            x = east ? ~y : y;
            y = east ? ~old_x : old_x;
        }
    }
    return index;
}

static obc_point steps_of(const find_header *header, obc_point at)
{
    return (obc_point){(at.x - header->origin_udeg.x) / FIND_STEP_UDEG,
                       (at.y - header->origin_udeg.y) / FIND_STEP_UDEG};
}

static int32_t nearest_step(int32_t udeg)
{
    return (udeg + (udeg < 0 ? -FIND_STEP_UDEG : FIND_STEP_UDEG) / 2) / FIND_STEP_UDEG *
           FIND_STEP_UDEG;
}

static void measure_places(place_index *index)
{
    find_header *header = &index->header;
    obc_box box = obc_box_empty();
    for (size_t i = 0; i < index->places.count; i++) {
        gathered_place *place = &index->places.items[i];
        place->at = (obc_point){nearest_step(place->at.x), nearest_step(place->at.y)};
        box = obc_box_add(box, place->at);
        header->settlement_count += place_is_settlement((obc_find_kind)place->note->kind);
        header->street_count += place->note->kind == OBC_FIND_STREET;
    }
    header->place_count = (uint32_t)index->places.count;
    header->signature_bits =
        header->place_count < SHORT_SIGNATURE_PLACES ? SHORT_SIGNATURE_BITS : FIND_MAX_FIELD_BITS;
    if (header->place_count == 0)
        return;
    header->origin_udeg = box.min;
    header->x_bits = (uint8_t)obc_bit_length((uint32_t)(box.max.x - box.min.x) >> FIND_CELL_SHIFT);
    header->y_bits = (uint8_t)obc_bit_length((uint32_t)(box.max.y - box.min.y) >> FIND_CELL_SHIFT);
}

static void choose_common_bytes(place_index *index)
{
    int64_t counts[256] = {0};
    for (size_t i = 0; i < index->places.count; i++) {
        for (const char *at = index->places.items[i].note->names; *at; at++)
            counts[(uint8_t)*at]++;
    }
    for (size_t i = 0; i < FIND_COMMON_BYTES; i++) {
        size_t commonest = 0;
        for (size_t byte = 1; byte < G_N_ELEMENTS(counts); byte++)
            commonest = counts[byte] > counts[commonest] ? byte : commonest;
        index->header.common_bytes[i] = (uint8_t)commonest;
        counts[commonest] = -1;
    }
}

static int compare_names(const gathered_place *a, const gathered_place *b)
{
    const int order = strcmp(a->note->names, b->note->names);
    return order != 0 ? order : COMPARE(a->note->kind, b->note->kind);
}

static int compare_orders(const void *first, const void *second)
{
    const gathered_place *a = first;
    const gathered_place *b = second;
    return a->order != b->order ? COMPARE(a->order, b->order) : compare_names(a, b);
}

/* Towns, villages and the rest are kept apart, since a branch is only as far away as its most
 * important place makes it seem. */
static void sort_places(place_index *index)
{
    for (size_t i = 0; i < index->places.count; i++) {
        gathered_place *place = &index->places.items[i];
        const obc_point steps = steps_of(&index->header, place->at);
        const uint64_t tier = (place->note->rank < 8) + 0U + (place->note->rank < 4);
        place->order =
            tier << 2 * HILBERT_BITS | hilbert_index((uint32_t)steps.x, (uint32_t)steps.y);
    }
    vec_sort(&index->places, compare_orders);
}

static int compare_in_block(const void *first, const void *second)
{
    const gathered_place *a = *(gathered_place *const *)first;
    const gathered_place *b = *(gathered_place *const *)second;
    const int order = compare_names(a, b);
    return order != 0 ? order : COMPARE(a, b);
}

static void put_records(place_index *index)
{
    const size_t count = index->places.count;
    g_autofree gathered_place **sorted = g_new(gathered_place *, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &index->places.items[i];
    for (size_t first = 0; first < count; first += BLOCK_PLACES)
        qsort(sorted + first, MIN(count - first, BLOCK_PLACES), sizeof *sorted, compare_in_block);

    sector_draft draft = sector_begin(FIND_RECORDS);
    for (size_t i = 0; i < count; sector_flush(&draft, index->section)) {
        for (find_record before = {.names_bytes = 0}; i < count; i++) {
            const place_note *note = sorted[i]->note;
            find_record record = {.steps = steps_of(&index->header, sorted[i]->at),
                                  .kind = (obc_find_kind)note->kind,
                                  .kinds = sorted[i]->also_kinds,
                                  .rank = note->rank,
                                  .names_bytes = (uint32_t)strlen(note->names)};
            memcpy(record.names, note->names, record.names_bytes);
            sector_put_record(&draft, &index->header, &before, &record);
            if (!sector_end_item(&draft))
                break;
            sorted[i]->sector = sector_count(index->section);
            before = record;
        }
    }
    index->header.record_bits = (uint8_t)obc_bit_length(sector_count(index->section) - 1);
}

void place_index_make(map_input *input, byte_list *section)
{
    place_index index = {.section = section};
    places_gather(input, &index.places);
    measure_places(&index);
    choose_common_bytes(&index);
    sort_places(&index);
    vec_resize(section, OBCM_SECTOR_BYTES);
    put_records(&index);

    posting_list postings = {0};
    vec_spill(&postings, vec_spill_pool(&input->sites));
    postings_make(&index.places, &postings);
    sector_draft header = keys_put(&index, &postings);
    vec_free(&postings);
    vec_free(&index.places);

    /* The header comes first, but is known last. */
    const size_t size = section->count;
    section->count = 0;
    sector_flush(&header, section);
    section->count = size;
}
