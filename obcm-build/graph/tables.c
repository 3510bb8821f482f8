#include "graph/tables.h"

#include <glib.h>

void sector_put(sector_bits *out, uint32_t value, uint32_t bits)
{
    if (out->count + bits <= OBC_SECTOR_BITS) {
        uint8_t *at = out->bytes + out->count / 8;
        const uint64_t field = value & ((UINT64_C(1) << bits) - 1);
        const uint64_t joined =
            GUINT64_TO_LE((*at & obc_low_bits(out->count % 8)) | field << out->count % 8);
        memcpy(at, &joined, sizeof joined);
    }
    out->count += bits;
}

void sector_put_code(sector_bits *out, uint32_t value, uint32_t low_bits)
{
    const uint32_t high = (value >> low_bits) + 1;
    const uint32_t zeros = (uint32_t)obc_bit_length(high >> 1);
    sector_put(out, 1U << zeros, zeros + 1);
    sector_put(out, high, zeros);
    sector_put(out, value, low_bits);
}

void sector_put_all(sector_bits *out, const sector_bits *more)
{
    for (uint32_t at = 0; at < more->count; at += 8)
        sector_put(out, more->bytes[MIN(at / 8, OBCM_SECTOR_BYTES)], MIN(more->count - at, 8));
}

void tables_reset(sector_tables *tables, const uint8_t *layout)
{
    tables->layout = layout;
    tables->origin_udeg = (obc_point){0, 0};
    for (size_t i = 0; i < OBC_MAX_COLUMNS; i++)
        tables->columns[i].count = tables->columns[i].any_bits = 0;
}

uint32_t tables_bits(const sector_tables *tables)
{
    uint32_t total = OBC_TABLES_FIRST_BIT;
    const table_column *column = tables->columns;
    for (const uint8_t *size = tables->layout; *size != 0; size++) {
        total += OBC_ROW_COUNT_BITS;
        for (uint32_t i = 0; i < *size; i++, column++) {
            if (column->count >> OBC_ROW_COUNT_BITS || column->any_bits >> OBC_MAX_FIELD_BITS)
                return OBC_SECTOR_BITS + 1;
            total += OBCM_WIDTH_BITS + column->count * (uint32_t)obc_bit_length(column->any_bits);
        }
    }
    return total;
}

void tables_write(const sector_tables *tables, const sector_bits *rest, byte_list *out)
{
    g_assert(tables_bits(tables) + (rest ? rest->count : 0) <= OBC_SECTOR_BITS);
    sector_bits sector = {.count = 8 * OBCM_CHECKSUM_BYTES};
    sector_put(&sector, (uint32_t)tables->origin_udeg.x, 32);
    sector_put(&sector, (uint32_t)tables->origin_udeg.y, 32);
    const table_column *column = tables->columns;
    for (const uint8_t *size = tables->layout; *size != 0; size++) {
        sector_put(&sector, column->count, OBC_ROW_COUNT_BITS);
        for (uint32_t i = 0; i < *size; i++, column++) {
            const uint32_t bits = (uint32_t)obc_bit_length(column->any_bits);
            sector_put(&sector, bits, OBCM_WIDTH_BITS);
            for (uint32_t row = 0; row < column->count; row++)
                sector_put(&sector, column->fields[row], bits);
        }
    }
    if (rest)
        sector_put_all(&sector, rest);
    vec_append(out, sector.bytes, OBCM_SECTOR_BYTES);
}

void seal_sectors(byte_list *section)
{
    for (size_t i = 0; i < section->count / OBCM_SECTOR_BYTES; i++) {
        uint8_t *sector = section->items + i * OBCM_SECTOR_BYTES;
        const uint32_t checksum = GUINT32_TO_LE(obc_checksum(
            sector + OBCM_CHECKSUM_BYTES, OBCM_SECTOR_BYTES - OBCM_CHECKSUM_BYTES, (uint32_t)i));
        memcpy(sector, &checksum, sizeof checksum);
    }
}
