#include "places/sector.h"

#include <glib.h>

sector_draft sector_begin(find_sector_type type)
{
    sector_draft draft = {.at_bit = 8 * FIND_BODY_AT, .item_start_bit = 8 * FIND_BODY_AT};
    draft.bytes[FIND_TYPE_AT] = (uint8_t)type;
    return draft;
}

bool sector_end_item(sector_draft *draft)
{
    if (draft->at_bit <= FIND_SECTOR_BITS && draft->item_count < FIND_MAX_ITEMS) {
        draft->item_start_bit = draft->at_bit;
        draft->item_count++;
        return true;
    }
    draft->at_bit = draft->item_start_bit;
    for (uint32_t byte = draft->at_bit / 8; byte < OBCM_SECTOR_BYTES; byte++)
        draft->bytes[byte] &=
            (uint8_t)obc_low_bits(byte == draft->at_bit / 8 ? draft->at_bit % 8 : 0);
    return false;
}

void sector_flush(sector_draft *draft, byte_list *section)
{
    const size_t start = section->count;
    draft->bytes[FIND_COUNT_AT] = (uint8_t)draft->item_count;
    vec_append(section, draft->bytes, OBCM_SECTOR_BYTES);
    seal_block(section, start);
    *draft = sector_begin((find_sector_type)draft->bytes[FIND_TYPE_AT]);
}

void sector_put_bits(sector_draft *draft, uint32_t value, uint32_t count)
{
    uint64_t bits = (value & ((UINT64_C(1) << count) - 1)) << draft->at_bit % 8;
    for (uint32_t byte = draft->at_bit / 8; bits && byte < OBCM_SECTOR_BYTES; bits >>= 8)
        draft->bytes[byte++] |= (uint8_t)bits;
    draft->at_bit += count;
}

void sector_put_number(sector_draft *draft, uint32_t value)
{
    const uint32_t width = (uint32_t)obc_bit_length((value + 1) >> 1);
    sector_put_bits(draft, 1U << width, width + 1);
    sector_put_bits(draft, value + 1, width);
}

void sector_put_header(sector_draft *draft, const find_header *header)
{
    sector_put_bits(draft, FIND_VERSION, 8);
    sector_put_bits(draft, (uint32_t)header->origin_udeg.x, 32);
    sector_put_bits(draft, (uint32_t)header->origin_udeg.y, 32);
    sector_put_bits(draft, header->settlement_count, 32);
    sector_put_bits(draft, header->street_count, 32);
    sector_put_bits(draft, header->place_count, 32);
    sector_put_bits(draft, header->keys_end, FIND_LINK_BITS);
    sector_put_bits(draft, header->x_bits, 8);
    sector_put_bits(draft, header->y_bits, 8);
    sector_put_bits(draft, header->record_bits, 8);
    sector_put_bits(draft, header->signature_bits, 8);
    sector_put_bits(draft, header->depth, 8);
    for (size_t i = 0; i < FIND_COMMON_BYTES; i++)
        sector_put_bits(draft, header->common_bytes[i], 8);
}

static uint32_t shared_bytes(const void *first, const void *second, uint32_t most)
{
    const uint8_t *a = first;
    const uint8_t *b = second;
    uint32_t count = 0;
    while (count < most && a[count] == b[count])
        count++;
    return count;
}

static void put_name_byte(sector_draft *draft, const find_header *header, uint8_t byte)
{
    const uint8_t *common = memchr(header->common_bytes, byte, FIND_COMMON_BYTES);
    for (size_t i = 0; i < FIND_BYTE_GROUP_COUNT; i++) {
        const uint32_t place =
            common ? (uint32_t)(common - header->common_bytes) - FIND_BYTE_GROUPS[i].first
                   : UINT32_MAX;
        const bool is_later = place >> FIND_BYTE_GROUPS[i].bits != 0;
        sector_put_bits(draft, is_later, 1);
        if (!is_later) {
            sector_put_bits(draft, place, FIND_BYTE_GROUPS[i].bits);
            return;
        }
    }
    sector_put_bits(draft, byte, 8);
}

void sector_put_key(sector_draft *draft, const find_key *before, const find_key *key)
{
    const uint32_t kept = shared_bytes(before->bytes, key->bytes, MIN(before->size, key->size - 1));
    sector_put_number(draft, before->size - kept);
    sector_put_number(draft, key->size - kept - 1);
    for (uint32_t i = kept; i < key->size; i++)
        sector_put_bits(draft, key->bytes[i], 8);
}

void sector_put_record(sector_draft *draft, const find_header *header, const find_record *before,
                       const find_record *record)
{
    sector_put_bits(draft, record->kind, FIND_KIND_BITS);
    sector_put_number(draft, (record->kinds & ~OBC_FIND_BIT(record->kind)) >> OBC_FIND_WATER);
    sector_put_bits(draft, record->rank, FIND_RANK_BITS);
    const uint32_t east = obc_zigzag(record->steps.x - before->steps.x);
    const uint32_t north = obc_zigzag(record->steps.y - before->steps.y);
    const uint32_t width = (uint32_t)obc_bit_length(east | north);
    sector_put_bits(draft, width, FIND_WIDTH_BITS);
    sector_put_bits(draft, east, width);
    sector_put_bits(draft, north, width);
    const uint32_t kept =
        shared_bytes(before->names, record->names, MIN(before->names_bytes, record->names_bytes));
    sector_put_number(draft, kept);
    sector_put_number(draft, record->names_bytes - kept);
    for (uint32_t i = kept; i < record->names_bytes; i++)
        put_name_byte(draft, header, (uint8_t)record->names[i]);
}

static void put_cell(sector_draft *draft, const find_header *header, obc_point cell)
{
    sector_put_bits(draft, (uint32_t)cell.x, header->x_bits);
    sector_put_bits(draft, (uint32_t)cell.y, header->y_bits);
}

void sector_put_posting(sector_draft *draft, const find_header *header, const find_link *link)
{
    put_cell(draft, header, link->cells.min);
    sector_put_bits(draft, link->rank, FIND_RANK_BITS);
    sector_put_bits(draft, (uint32_t)__builtin_ctz(link->word_lengths), FIND_LETTERS_BITS);
    const bool has_more_words = link->signature != 0;
    sector_put_bits(draft, has_more_words, 1);
    if (has_more_words) {
        sector_put_bits(draft, (uint32_t)__builtin_ctz(link->name_lengths), FIND_LETTERS_BITS);
        sector_put_bits(draft, link->signature, header->signature_bits);
    }
    sector_put_bits(draft, link->sector, header->record_bits);
}

void sector_put_branch(sector_draft *draft, const find_header *header, const find_link *link)
{
    put_cell(draft, header, link->cells.min);
    put_cell(draft, header, link->cells.max);
    sector_put_bits(draft, link->rank, FIND_RANK_BITS);
    sector_put_bits(draft, link->word_lengths, 32);
    sector_put_bits(draft, link->name_lengths, 32);
    sector_put_bits(draft, link->sector, FIND_LINK_BITS);
}
