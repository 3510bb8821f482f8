/* The checksum of the map format, and the hash that identifies a frame. */
#ifndef OBC_BASE_CHECKSUM_H
#define OBC_BASE_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

/* This is XXH32. It needs no table, costs little more than one instruction a byte on a Cortex-M33,
 * and always changes when one byte does. */
uint32_t obc_checksum(const uint8_t *bytes, size_t size, uint32_t seed);

/* These three make the same checksum from pieces. Every piece but the last must have a multiple of
 * 16 bytes. The end needs to know where the last piece ended, and the size of them all. */
typedef struct {
    uint32_t lanes[4];
} obc_checksum_lanes;

obc_checksum_lanes obc_checksum_begin(uint32_t seed);
obc_checksum_lanes obc_checksum_add(obc_checksum_lanes sum, const uint8_t *bytes, size_t size);
uint32_t obc_checksum_end(obc_checksum_lanes sum, const uint8_t *end, size_t total_size);

/* Spreads the bits of `value` evenly; no two values give the same result. */
uint32_t obc_scramble(uint32_t value);

/* A frame's hash starts from its size and then takes each row, top first, as 8-bit R, G, B. */
uint64_t obc_frame_hash_start(uint32_t width_px, uint32_t height_px);
uint64_t obc_frame_hash_rows(uint64_t hash, const uint8_t *rgb, uint32_t width_px,
                             uint32_t row_count);

#endif
