#include "base/checksum.h"

#include "base/bytes.h"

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

uint32_t obc_checksum(const uint8_t *bytes, size_t size, uint32_t seed)
{
    size_t left = size;
    uint32_t sum = seed + PRIME_5;
    if (left >= 16) {
        uint32_t a = seed + PRIME_1 + PRIME_2;
        uint32_t b = seed + PRIME_2;
        uint32_t c = seed;
        uint32_t d = seed - PRIME_1;
        for (; left >= 16; left -= 16, bytes += 16) {
            a = absorb(a, bytes);
            b = absorb(b, bytes + 4);
            c = absorb(c, bytes + 8);
            d = absorb(d, bytes + 12);
        }
        sum = rotate_left(a, 1) + rotate_left(b, 7) + rotate_left(c, 12) + rotate_left(d, 18);
    }
    sum += (uint32_t)size;
    for (; left >= 4; left -= 4, bytes += 4)
        sum = rotate_left(sum + obc_load_u32(bytes) * PRIME_3, 17) * PRIME_4;
    for (; left > 0; left--, bytes++)
        sum = rotate_left(sum + *bytes * PRIME_5, 11) * PRIME_1;
    return obc_scramble(sum);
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

uint64_t obc_frame_hash_row(uint64_t hash, const uint8_t *rgb, uint32_t width_px)
{
    return fold(hash, obc_checksum(rgb, (size_t)width_px * 3, 0));
}
