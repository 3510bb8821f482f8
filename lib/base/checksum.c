#include "base/checksum.h"

#include "base/bytes.h"
#include "base/intmath.h"
#include "base/lanes.h"

#define PRIME_1 UINT32_C(2654435761)
#define PRIME_2 UINT32_C(2246822519)
#define PRIME_3 UINT32_C(3266489917)
#define PRIME_4 UINT32_C(668265263)
#define PRIME_5 UINT32_C(374761393)
#define GOLDEN_RATIO_64 UINT64_C(0x9E3779B97F4A7C15)

static uint32_t rotate_left(uint32_t value, uint32_t bits)
{
    return value << bits | value >> (32 - bits);
}

static uint32_t absorb(uint32_t lane, const uint8_t *word)
{
    lane = rotate_left(lane + obc_load_u32(word) * PRIME_2, 13) * PRIME_1;
#ifdef __SSE2__
    /* This stops the compiler from vectorising the lanes, as SSE2 multiplies at half the speed. */
    __asm__("" : "+r"(lane));
#endif
    return lane;
}

uint32_t obc_scramble(uint32_t value)
{
    value = (value ^ value >> 15) * PRIME_2;
    value = (value ^ value >> 13) * PRIME_3;
    return value ^ value >> 16;
}

obc_checksum_lanes obc_checksum_begin(uint32_t seed)
{
    return (obc_checksum_lanes){{seed + PRIME_1 + PRIME_2, seed + PRIME_2, seed, seed - PRIME_1}};
}

OBC_INLINE obc_checksum_lanes absorb_all(obc_checksum_lanes sum, const uint8_t *bytes, size_t size)
{
    for (; size >= 16; size -= 16, bytes += 16) {
        sum.lanes[0] = absorb(sum.lanes[0], bytes);
        sum.lanes[1] = absorb(sum.lanes[1], bytes + 4);
        sum.lanes[2] = absorb(sum.lanes[2], bytes + 8);
        sum.lanes[3] = absorb(sum.lanes[3], bytes + 12);
    }
    return sum;
}

/* Until 16 bytes have come, the third lane still holds the seed. */
OBC_INLINE uint32_t merge(obc_checksum_lanes all, const uint8_t *end, size_t size)
{
    const uint32_t *lanes = all.lanes;
    uint32_t sum = size < 16 ? lanes[2] + PRIME_5
                             : rotate_left(lanes[0], 1) + rotate_left(lanes[1], 7) +
                                   rotate_left(lanes[2], 12) + rotate_left(lanes[3], 18);
    sum += (uint32_t)size;
    size_t left = size % 16;
    for (; left >= 4; left -= 4)
        sum = rotate_left(sum + obc_load_u32(end - left) * PRIME_3, 17) * PRIME_4;
    for (; left > 0; left--)
        sum = rotate_left(sum + *(end - left) * PRIME_5, 11) * PRIME_1;
    return obc_scramble(sum);
}

obc_checksum_lanes obc_checksum_add(obc_checksum_lanes sum, const uint8_t *bytes, size_t size)
{
    return absorb_all(sum, bytes, size);
}

uint32_t obc_checksum_end(obc_checksum_lanes sum, const uint8_t *end, size_t total_size)
{
    return merge(sum, end, total_size);
}

uint32_t obc_checksum(const uint8_t *bytes, size_t size, uint32_t seed)
{
    return merge(absorb_all(obc_checksum_begin(seed), bytes, size), size > 0 ? bytes + size : bytes,
                 size);
}

static uint64_t fold(uint64_t hash, uint32_t value)
{
    hash = (hash ^ value) * GOLDEN_RATIO_64;
    return hash ^ hash >> 32;
}

uint64_t obc_frame_hash_start(uint32_t width_px, uint32_t height_px)
{
    return fold(fold(0, width_px), height_px);
}

#ifdef OBC_AVX2
/* A vector holds the lanes of two rows. Four vectors keep the multiplier busy. */
enum { ROW_PAIRS = 4, ROWS_AT_ONCE = 2 * ROW_PAIRS };

OBC_AVX2 static uint64_t hash_rows_avx2(uint64_t hash, const uint8_t *rgb, size_t row_bytes)
{
    obc_checksum_lanes sums[ROWS_AT_ONCE];
    for (size_t row = 0; row < ROWS_AT_ONCE; row++)
        sums[row] = obc_checksum_begin(0);
    obc_wrapping_lanes pairs[ROW_PAIRS];
    __builtin_memcpy(pairs, sums, sizeof pairs);
    for (size_t done = 0; done + 16 <= row_bytes; done += 16) {
#pragma GCC unroll 4
        for (size_t i = 0; i < ROW_PAIRS; i++) {
            const uint8_t *at = rgb + 2 * i * row_bytes + done;
            const obc_wrapping_lanes words = (obc_wrapping_lanes)_mm256_loadu2_m128i(
                (const void *)(at + row_bytes), (const void *)at);
            const obc_wrapping_lanes mixed = pairs[i] + words * PRIME_2;
            pairs[i] = (mixed << 13 | mixed >> 19) * PRIME_1;
        }
    }
    __builtin_memcpy(sums, pairs, sizeof sums);
    for (size_t row = 0; row < ROWS_AT_ONCE; row++)
        hash = fold(hash, merge(sums[row], rgb + (row + 1) * row_bytes, row_bytes));
    return hash;
}
#endif

uint64_t obc_frame_hash_rows(uint64_t hash, const uint8_t *rgb, uint32_t width_px,
                             uint32_t row_count)
{
    const size_t row_bytes = (size_t)width_px * 3;
    uint32_t row = 0;
#ifdef OBC_AVX2
    for (; obc_has_avx2() && row + ROWS_AT_ONCE <= row_count; row += ROWS_AT_ONCE)
        hash = hash_rows_avx2(hash, rgb + row * row_bytes, row_bytes);
#endif
    for (; row < row_count; row++)
        hash = fold(hash, obc_checksum(rgb + row * row_bytes, row_bytes, 0));
    return hash;
}
