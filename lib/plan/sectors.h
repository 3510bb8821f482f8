/* Reads the sectors of the road graph through a cache, and the tables in them.
 *
 * A failure is remembered in `fault`, and from then on every field reads as 0 and every table as
 * empty. So the code above need not check each read, only once before it believes a result. */
#ifndef OBC_PLAN_SECTORS_H
#define OBC_PLAN_SECTORS_H

#include "obcm/directory.h"
#include "plan/graph_format.h"

enum { OBC_MOST_CACHED_SECTORS = 72, OBC_FEWEST_CACHED_SECTORS = 6 };

typedef struct {
    uint16_t first_bit;
    uint16_t count;
    uint8_t bits;
} obc_column;

typedef struct {
    obcm_cache *file;
    uint64_t offset;
    uint32_t count;
    obc_status fault;

    /* The cache grows down from the top of a memory whose bottom holds the search's labels. */
    uint8_t *top;
    uint32_t slot_count;
    uint32_t clock;
    uint32_t numbers[OBC_MOST_CACHED_SECTORS];
    uint32_t last_uses[OBC_MOST_CACHED_SECTORS]; /* 0 for an empty slot */

    /* The open sector is a copy, which stays whole when the cache shrinks. */
    uint32_t open_number;
    obc_column columns[OBC_MAX_COLUMNS];
    uint8_t bytes[OBCM_SECTOR_BYTES + 4];
} obc_sectors;

void obc_sectors_init(obc_sectors *sectors, obcm_cache *file, const obcm_section *section,
                      uint8_t *top);

/* Lets the cache use the memory down to here. Returns false, and changes nothing, if that is too
 * little. */
bool obc_sectors_fit(obc_sectors *sectors, const uint8_t *bottom);

/* Makes this the open sector. With an empty layout it only has its `bytes`. */
void obc_sectors_open(obc_sectors *sectors, uint32_t number, const uint8_t *layout);

/* Records the fault unless there is one already, and returns 0. */
uint32_t obc_sectors_fail(obc_sectors *sectors, obc_status fault);

/* This is for a graph that contradicts itself. */
static inline uint32_t obc_sectors_damaged(obc_sectors *sectors)
{
    return obc_sectors_fail(sectors, OBC_ERR_STRUCTURE);
}

static inline uint32_t obc_row_count(const obc_sectors *sectors, uint32_t column)
{
    return sectors->columns[column].count;
}

OBC_INLINE uint32_t obc_field(obc_sectors *sectors, uint32_t column, uint32_t row)
{
    const obc_column *own = &sectors->columns[column];
    if (row >= own->count)
        return obc_sectors_damaged(sectors);
    return obc_load_bits(sectors->bytes, own->first_bit + row * own->bits) &
           obc_low_bits(own->bits);
}

/* Returns the position that is this many steps from the open sector's origin. */
obc_point obc_sector_position(obc_sectors *sectors, uint32_t x_steps, uint32_t y_steps);

#endif
