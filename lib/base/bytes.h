/* Little-endian fields and variable-length integers, read without regard to alignment. */
#ifndef OBC_BASE_BYTES_H
#define OBC_BASE_BYTES_H

#include <stdbool.h>
#include <stdint.h>

static inline uint16_t obc_load_u16(const uint8_t *at)
{
    return (uint16_t)(at[0] | at[1] << 8);
}

static inline uint32_t obc_load_u32(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline int32_t obc_load_i32(const uint8_t *at)
{
    return (int32_t)obc_load_u32(at);
}

static inline uint64_t obc_load_u64(const uint8_t *at)
{
    return obc_load_u32(at) | (uint64_t)obc_load_u32(at + 4) << 32;
}

/* Stores the value's lowest `size` bytes. */
static inline void obc_store_uint(uint8_t *at, uint64_t value, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++, value >>= 8)
        at[i] = (uint8_t)value;
}

/* Returns at least 25 bits, starting with this one in the lowest place. It always reads four
 * bytes. */
static inline uint32_t obc_load_bits(const uint8_t *bytes, uint32_t first_bit)
{
    return obc_load_u32(bytes + first_bit / 8) >> first_bit % 8;
}

/* Returns a mask of the lowest `count` bits. The count must be below 32. */
static inline uint32_t obc_low_bits(uint32_t count)
{
    return (1U << count) - 1;
}

typedef union {
    float value;
    uint32_t bits;
} obc_float_pun;

static inline uint32_t obc_float_bits(float value)
{
    return (obc_float_pun){.value = value}.bits;
}

static inline float obc_load_f32(const uint8_t *at)
{
    return (obc_float_pun){.bits = obc_load_u32(at)}.value;
}

/* Reads that run past the end give 0 and set `overrun`, so one check can follow many reads. */
typedef struct {
    const uint8_t *at;
    const uint8_t *end;
    bool overrun;
} obc_cursor;

/* Reads a number that has seven bits in each byte, lowest first, and at most five bytes. */
static inline uint32_t obc_cursor_varint(obc_cursor *cursor)
{
    if (cursor->at < cursor->end && *cursor->at < 0x80)
        return *cursor->at++;

    uint32_t value = 0;
    for (uint32_t shift = 0; shift < 35 && cursor->at < cursor->end; shift += 7) {
        const uint32_t byte = *cursor->at++;
        value |= (byte & 0x7FU) << shift;
        if (byte < 0x80)
            return value;
    }
    cursor->overrun = true;
    return 0;
}

/* Zigzag coding counts 0, -1, 1, -2, ..., so that small numbers of either sign stay short. */
static inline uint32_t obc_zigzag(int32_t value)
{
    return (uint32_t)value << 1 ^ (uint32_t)(value >> 31);
}

static inline int32_t obc_unzigzag(uint32_t code)
{
    return (int32_t)(code >> 1 ^ (0U - (code & 1U)));
}

#endif
