/* Writes the fields of the index of places, as lib/find/format.c reads them. */
#ifndef OBCM_BUILD_PLACES_SECTOR_H
#define OBCM_BUILD_PLACES_SECTOR_H

#include "find/format.h"
#include "host/codec/bytes.h"

/* A sector that is being filled. Bits beyond its end are counted but not stored. */
typedef struct {
    uint8_t bytes[OBCM_SECTOR_BYTES];
    uint32_t at_bit;
    uint32_t item_start_bit;
    uint32_t item_count;
} sector_draft;

sector_draft sector_begin(find_sector_type type);

/* Keeps what was put since the last item and returns true, or takes it back if it did not fit. */
bool sector_end_item(sector_draft *draft);

/* Seals the sector, appends it, and starts another of its type. */
void sector_flush(sector_draft *draft, byte_list *section);

static inline uint32_t sector_count(const byte_list *section)
{
    return (uint32_t)(section->count / OBCM_SECTOR_BYTES);
}

void sector_put_bits(sector_draft *draft, uint32_t value, uint32_t count);
void sector_put_number(sector_draft *draft, uint32_t value);
void sector_put_header(sector_draft *draft, const find_header *header);
void sector_put_key(sector_draft *draft, const find_key *before, const find_key *key);
void sector_put_record(sector_draft *draft, const find_header *header, const find_record *before,
                       const find_record *record);
void sector_put_posting(sector_draft *draft, const find_header *header, const find_link *link);
void sector_put_branch(sector_draft *draft, const find_header *header, const find_link *link);

#endif
