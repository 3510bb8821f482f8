#include "find/format.h"

#include "base/checksum.h"
#include "base/ground.h"

enum { FIRST_WIDE_LETTER = 0x2E80, SIGNATURE_LETTERS = 3 };

/* Letters of different alphabets may share a byte, which costs at most a needless read. */
find_key find_key_of(const uint16_t *letters, uint32_t count)
{
    find_key key = {.size = 0};
    for (uint32_t i = 0; i < count && key.size < FIND_MAX_KEY_BYTES; i++) {
        key.bytes[key.size++] = (uint8_t)(letters[i] < 0x80 ? letters[i] : letters[i] | 0x80U);
        if (letters[i] >= FIRST_WIDE_LETTER && key.size < FIND_MAX_KEY_BYTES)
            key.bytes[key.size++] = (uint8_t)(letters[i] >> 7 | 0x80U);
    }
    return key;
}

uint32_t find_signature_of(const uint16_t *letters, uint32_t count)
{
    const uint32_t initial = 1U << letters[0] % 8;
    if (count < SIGNATURE_LETTERS)
        return initial;
    return initial |
           0x100U << obc_scramble((letters[0] * 256U + letters[1]) * 256 + letters[2]) % 16;
}

obc_status find_open_sector(obcm_map *map, uint32_t number, find_sector_type *type,
                            find_cursor *cursor)
{
    const obcm_section *section = &map->sections[OBCM_SECTION_PLACES];
    if (number >= section->size / OBCM_SECTOR_BYTES)
        return OBC_ERR_STRUCTURE;
    const obcm_block block = {section->offset + (uint64_t)number * OBCM_SECTOR_BYTES,
                              OBCM_SECTOR_BYTES};
    const uint8_t *bytes = NULL;
    const obc_status status = obcm_cache_get(&map->cache, block, OBCM_BLOCK_CHUNK, &bytes);
    if (status != OBC_OK)
        return status;
    *type = (find_sector_type)bytes[FIND_TYPE_AT];
    *cursor = (find_cursor){bytes, 8 * FIND_BODY_AT, bytes[FIND_COUNT_AT], false};
    return OBC_OK;
}

bool find_next_item(find_cursor *cursor)
{
    if (cursor->items_left == 0 || cursor->is_damaged)
        return false;
    cursor->items_left--;
    return true;
}

uint32_t find_take_bits(find_cursor *cursor, uint32_t count)
{
    cursor->is_damaged |= count > FIND_MAX_FIELD_BITS || cursor->at_bit + count > FIND_SECTOR_BITS;
    if (cursor->is_damaged || count == 0)
        return 0;
    const uint32_t byte = (uint32_t)obc_min((int32_t)cursor->at_bit / 8, OBCM_SECTOR_BYTES - 4);
    const uint32_t bits = obc_load_u32(cursor->sector + byte) >> (cursor->at_bit - 8 * byte);
    cursor->at_bit += count;
    return bits & obc_low_bits(count);
}

/* Takes a field that may be wider than FIND_MAX_FIELD_BITS. */
static uint32_t take_wide(find_cursor *cursor, uint32_t count)
{
    const uint32_t low = find_take_bits(cursor, count / 2);
    return low | find_take_bits(cursor, count - count / 2) << count / 2;
}

/* This is the exponential Golomb code, in which 0 takes one bit, and 1 and 2 take three. */
uint32_t find_take_number(find_cursor *cursor)
{
    uint32_t width = 0;
    while (width < 31 && find_take_bits(cursor, 1) == 0)
        width++;
    return obc_low_bits(width) + take_wide(cursor, width);
}

obc_status find_open_header(obcm_map *map, find_header *header, find_cursor *cursor)
{
    if (map->sections[OBCM_SECTION_PLACES].size == 0)
        return OBC_ERR_VERSION;
    find_sector_type type = FIND_HEADER;
    const obc_status status = find_open_sector(map, 0, &type, cursor);
    if (status != OBC_OK || type != FIND_HEADER)
        return status != OBC_OK ? status : OBC_ERR_STRUCTURE;
    if (find_take_bits(cursor, 8) != FIND_VERSION)
        return OBC_ERR_VERSION;
    header->origin_udeg.x = (int32_t)take_wide(cursor, 32);
    header->origin_udeg.y = (int32_t)take_wide(cursor, 32);
    header->settlement_count = take_wide(cursor, 32);
    header->street_count = take_wide(cursor, 32);
    header->place_count = take_wide(cursor, 32);
    header->keys_end = find_take_bits(cursor, FIND_LINK_BITS);
    header->x_bits = (uint8_t)find_take_bits(cursor, 8);
    header->y_bits = (uint8_t)find_take_bits(cursor, 8);
    header->record_bits = (uint8_t)find_take_bits(cursor, 8);
    header->signature_bits = (uint8_t)find_take_bits(cursor, 8);
    header->depth = (uint8_t)find_take_bits(cursor, 8);
    for (uint32_t i = 0; i < FIND_COMMON_BYTES; i++)
        header->common_bytes[i] = (uint8_t)find_take_bits(cursor, 8);
    /* The Earth is less than 2^29 microdegrees round. */
    const bool is_sound =
        obc_is_on_earth((obc_box){header->origin_udeg, header->origin_udeg}) &&
        header->x_bits <= 29 - FIND_CELL_SHIFT && header->y_bits <= 28 - FIND_CELL_SHIFT &&
        header->signature_bits <= FIND_MAX_FIELD_BITS && header->depth <= FIND_MAX_DEPTH;
    return is_sound ? OBC_OK : OBC_ERR_STRUCTURE;
}

void find_take_key(find_cursor *cursor, find_key *key)
{
    const uint32_t dropped = find_take_number(cursor);
    const uint32_t added = find_take_number(cursor) + 1;
    cursor->is_damaged |= dropped > key->size || added > FIND_MAX_KEY_BYTES - (key->size - dropped);
    if (cursor->is_damaged)
        return;
    key->size -= dropped;
    for (uint32_t i = 0; i < added; i++)
        key->bytes[key->size++] = (uint8_t)find_take_bits(cursor, 8);
}

static uint8_t take_name_byte(find_cursor *cursor, const find_header *header)
{
    for (uint32_t i = 0; i < FIND_BYTE_GROUP_COUNT; i++) {
        if (find_take_bits(cursor, 1) == 0)
            return header->common_bytes[FIND_BYTE_GROUPS[i].first +
                                        find_take_bits(cursor, FIND_BYTE_GROUPS[i].bits)];
    }
    return (uint8_t)find_take_bits(cursor, 8);
}

void find_take_record(find_cursor *cursor, const find_header *header, find_record *record)
{
    const uint32_t kind = find_take_bits(cursor, FIND_KIND_BITS);
    /* A later release's kind is still a place with a name. */
    record->kind = kind < FIND_KIND_COUNT ? (obc_find_kind)kind : OBC_FIND_PLACE;
    record->kinds = OBC_FIND_BIT(record->kind) | find_take_number(cursor) << OBC_FIND_WATER;
    record->rank = find_take_bits(cursor, FIND_RANK_BITS);
    const uint32_t width = find_take_bits(cursor, FIND_WIDTH_BITS);
    const int32_t east = obc_unzigzag(take_wide(cursor, width));
    const int32_t north = obc_unzigzag(take_wide(cursor, width));
    const obc_box most = {
        {0, 0}, {OBC_TURN_UDEG / FIND_STEP_UDEG + 1, OBC_HALF_TURN_UDEG / FIND_STEP_UDEG + 1}};
    const obc_point steps = {record->steps.x + east, record->steps.y + north};
    cursor->is_damaged |= !obc_box_holds(most, steps);
    if (!cursor->is_damaged)
        record->steps = steps;
    const uint32_t kept = find_take_number(cursor);
    const uint32_t added = find_take_number(cursor);
    cursor->is_damaged |= kept > record->names_bytes || added > FIND_MAX_NAMES_BYTES - kept;
    record->names_bytes = cursor->is_damaged ? 0 : kept + added;
    for (uint32_t i = kept; i < record->names_bytes; i++)
        record->names[i] = (char)take_name_byte(cursor, header);
}

static obc_point take_cell(find_cursor *cursor, const find_header *header)
{
    const int32_t x = (int32_t)find_take_bits(cursor, header->x_bits);
    return (obc_point){x, (int32_t)find_take_bits(cursor, header->y_bits)};
}

find_link find_take_posting(find_cursor *cursor, const find_header *header)
{
    find_link link;
    link.cells.min = link.cells.max = take_cell(cursor, header);
    link.rank = find_take_bits(cursor, FIND_RANK_BITS);
    link.word_lengths = link.name_lengths = 1U << find_take_bits(cursor, FIND_LETTERS_BITS);
    link.signature = 0;
    if (find_take_bits(cursor, 1)) {
        link.name_lengths = 1U << find_take_bits(cursor, FIND_LETTERS_BITS);
        link.signature = find_take_bits(cursor, header->signature_bits);
    }
    link.sector = find_take_bits(cursor, header->record_bits);
    return link;
}

find_link find_take_branch(find_cursor *cursor, const find_header *header)
{
    find_link link;
    link.cells.min = take_cell(cursor, header);
    link.cells.max = take_cell(cursor, header);
    link.rank = find_take_bits(cursor, FIND_RANK_BITS);
    link.word_lengths = take_wide(cursor, 32);
    link.name_lengths = take_wide(cursor, 32);
    link.signature = UINT32_MAX;
    link.sector = find_take_bits(cursor, FIND_LINK_BITS);
    cursor->is_damaged |= obc_box_is_empty(link.cells);
    return link;
}
