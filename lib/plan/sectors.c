#include "plan/sectors.h"

#include "base/checksum.h"
#include "base/ground.h"

void obc_sectors_init(obc_sectors *sectors, obcm_cache *file, const obcm_section *section,
                      uint8_t *top)
{
    const uint64_t count = section->size / OBCM_SECTOR_BYTES;
    __builtin_memset(sectors, 0, sizeof *sectors);
    sectors->file = file;
    sectors->offset = section->offset;
    sectors->count = count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
    sectors->top = top;
    sectors->slot_count = OBC_FEWEST_CACHED_SECTORS;
    sectors->open_number = UINT32_MAX;
}

static uint8_t *slot_bytes(const obc_sectors *sectors, uint32_t slot)
{
    return sectors->top - (size_t)(slot + 1) * OBCM_SECTOR_BYTES;
}

static uint32_t least_used(const obc_sectors *sectors)
{
    uint32_t least = 0;
    for (uint32_t i = 1; i < sectors->slot_count; i++)
        least = sectors->last_uses[i] < sectors->last_uses[least] ? i : least;
    return least;
}

bool obc_sectors_fit(obc_sectors *sectors, const uint8_t *bottom)
{
    const ptrdiff_t room = (sectors->top - bottom) / OBCM_SECTOR_BYTES;
    if (room < OBC_FEWEST_CACHED_SECTORS)
        return false;
    while (sectors->slot_count < OBC_MOST_CACHED_SECTORS && (ptrdiff_t)sectors->slot_count < room)
        sectors->last_uses[sectors->slot_count++] = 0;
    while ((ptrdiff_t)sectors->slot_count > room) {
        const uint32_t victim = least_used(sectors);
        const uint32_t last = --sectors->slot_count;
        __builtin_memmove(slot_bytes(sectors, victim), slot_bytes(sectors, last),
                          OBCM_SECTOR_BYTES);
        sectors->numbers[victim] = sectors->numbers[last];
        sectors->last_uses[victim] = sectors->last_uses[last];
    }
    return true;
}

uint32_t obc_sectors_fail(obc_sectors *sectors, obc_status fault)
{
    if (sectors->fault == OBC_OK)
        sectors->fault = fault;
    __builtin_memset(sectors->columns, 0, sizeof sectors->columns);
    __builtin_memset(sectors->bytes, 0, sizeof sectors->bytes);
    return 0;
}

/* The checksum is seeded with the sector's number, so a sound sector in the wrong place fails. */
static obc_status load(obc_sectors *sectors, uint32_t number, uint8_t *bytes)
{
    if (number >= sectors->count)
        return OBC_ERR_STRUCTURE;
    const obcm_block range = {sectors->offset + (uint64_t)number * OBCM_SECTOR_BYTES,
                              OBCM_SECTOR_BYTES};
    const obc_status status = obcm_cache_read(sectors->file, range, bytes);
    if (status != OBC_OK)
        return status;
    const uint32_t checksum =
        obc_checksum(bytes + OBCM_CHECKSUM_BYTES, OBCM_SECTOR_BYTES - OBCM_CHECKSUM_BYTES, number);
    return obc_load_u32(bytes) == checksum ? OBC_OK : OBC_ERR_STRUCTURE;
}

static obc_status fetch(obc_sectors *sectors, uint32_t number)
{
    uint32_t slot = 0;
    while (slot < sectors->slot_count &&
           (sectors->numbers[slot] != number || sectors->last_uses[slot] == 0))
        slot++;
    obc_status status = OBC_OK;
    if (slot == sectors->slot_count) {
        slot = least_used(sectors);
        sectors->numbers[slot] = number;
        status = load(sectors, number, slot_bytes(sectors, slot));
    }
    sectors->last_uses[slot] = ++sectors->clock;
    __builtin_memcpy(sectors->bytes, slot_bytes(sectors, slot), OBCM_SECTOR_BYTES);
    return status;
}

/* Each table has its number of rows, and then each column has its width and its fields. */
static obc_status find_columns(obc_sectors *sectors, const uint8_t *layout)
{
    obc_column *column = sectors->columns;
    uint32_t at = OBC_TABLES_FIRST_BIT;
    for (; *layout != 0; layout++) {
        const uint32_t count = obc_load_bits(sectors->bytes, at) & obc_low_bits(OBC_ROW_COUNT_BITS);
        at += OBC_ROW_COUNT_BITS;
        for (uint32_t i = 0; i < *layout; i++) {
            if (at > OBC_SECTOR_BITS)
                return OBC_ERR_STRUCTURE;
            const uint32_t bits = obc_load_bits(sectors->bytes, at) & obc_low_bits(OBCM_WIDTH_BITS);
            at += OBCM_WIDTH_BITS;
            *column++ = (obc_column){(uint16_t)at, (uint16_t)count, (uint8_t)bits};
            at += count * bits;
            if (bits > OBC_MAX_FIELD_BITS || at > OBC_SECTOR_BITS)
                return OBC_ERR_STRUCTURE;
        }
    }
    return OBC_OK;
}

void obc_sectors_open(obc_sectors *sectors, uint32_t number, const uint8_t *layout)
{
    if (sectors->fault != OBC_OK || number == sectors->open_number)
        return;
    sectors->open_number = number;
    obc_status status = fetch(sectors, number);
    if (status == OBC_OK)
        status = find_columns(sectors, layout);
    if (status != OBC_OK)
        obc_sectors_fail(sectors, status);
}

obc_point obc_sector_position(obc_sectors *sectors, uint32_t x_steps, uint32_t y_steps)
{
    const obc_point at = {
        (int32_t)(obc_load_u32(sectors->bytes + 4) + x_steps * OBC_GRAPH_STEP_UDEG),
        (int32_t)(obc_load_u32(sectors->bytes + 8) + y_steps * OBC_GRAPH_STEP_UDEG)};
    if (obc_is_on_earth((obc_box){at, at}))
        return at;
    obc_sectors_damaged(sectors);
    return (obc_point){0, 0};
}
