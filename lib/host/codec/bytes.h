/* Appends the fields of our file formats to a buffer. */
#ifndef OBC_HOST_CODEC_BYTES_H
#define OBC_HOST_CODEC_BYTES_H

#include "base/bytes.h"
#include "base/checksum.h"
#include "base/geometry.h"
#include "host/os/vec.h"
#include "obcm/format.h"

typedef VEC(uint8_t) byte_list;

/* Appends the value's lowest `size` bytes, the least significant first. */
static inline void put_uint(byte_list *out, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        vec_push(out, (uint8_t)(value >> 8 * i));
}

static inline void put_i32(byte_list *out, int32_t value)
{
    put_uint(out, (uint32_t)value, 4);
}

static inline void put_f32(byte_list *out, float value)
{
    put_uint(out, obc_float_bits(value), 4);
}

static inline void put_box(byte_list *out, obc_box box)
{
    put_i32(out, box.min.x);
    put_i32(out, box.min.y);
    put_i32(out, box.max.x);
    put_i32(out, box.max.y);
}

static inline void begin_table(byte_list *section, size_t count, size_t record_bytes)
{
    put_uint(section, count, 2);
    put_uint(section, record_bytes, 2);
}

static inline void put_varint(byte_list *out, uint32_t value)
{
    for (; value >= 0x80; value >>= 7)
        vec_push(out, (uint8_t)(value | 0x80U));
    vec_push(out, (uint8_t)value);
}

/* Leaves room for a block's checksum, and returns where the block starts. */
static inline size_t begin_block(byte_list *out)
{
    put_uint(out, 0, OBCM_CHECKSUM_BYTES);
    return out->count - OBCM_CHECKSUM_BYTES;
}

static inline void seal_block(byte_list *out, size_t start)
{
    const size_t body = start + OBCM_CHECKSUM_BYTES;
    const uint32_t checksum = obc_checksum(out->items + body, out->count - body, 0);
    for (size_t i = 0; i < OBCM_CHECKSUM_BYTES; i++)
        out->items[start + i] = (uint8_t)(checksum >> 8 * i);
}

#endif
