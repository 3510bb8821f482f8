/* Writes the sectors of the road graph, which hold tables whose columns are as narrow as their
 * largest field allows. lib/plan/sectors.h reads them. */
#ifndef OBCM_BUILD_GRAPH_TABLES_H
#define OBCM_BUILD_GRAPH_TABLES_H

#include "host/codec/bytes.h"
#include "plan/graph_format.h"

/* It counts the bits that do not fit, too. */
typedef struct {
    uint8_t bytes[OBCM_SECTOR_BYTES + 8];
    uint32_t count;
} sector_bits;

void sector_put(sector_bits *out, uint32_t value, uint32_t bits);
void sector_put_code(sector_bits *out, uint32_t value, uint32_t low_bits);
void sector_put_all(sector_bits *out, const sector_bits *more);

typedef struct {
    uint32_t fields[1U << OBC_ROW_COUNT_BITS];
    uint32_t count;
    uint32_t any_bits; /* the union of its fields */
} table_column;

typedef struct {
    const uint8_t *layout;
    obc_point origin_udeg;
    table_column columns[OBC_MAX_COLUMNS];
} sector_tables;

void tables_reset(sector_tables *tables, const uint8_t *layout);

static inline void tables_add(sector_tables *tables, uint32_t column, uint32_t field)
{
    table_column *own = &tables->columns[column];
    own->fields[own->count++ % (1U << OBC_ROW_COUNT_BITS)] = field;
    own->any_bits |= field;
}

/* Returns how many bits they take, or more than a sector has if a table cannot be stored. */
uint32_t tables_bits(const sector_tables *tables);

/* Appends a sector, without its checksum. `rest` follows the tables, and may be NULL. */
void tables_write(const sector_tables *tables, const sector_bits *rest, byte_list *out);

/* Gives each sector of a section its checksum. */
void seal_sectors(byte_list *section);

#endif
