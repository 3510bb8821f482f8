#include "base/fit.h"

#include "base/bytes.h"
#include "base/ground.h"
#include "base/phrase.h"
#include "obc/map.h"

enum { PROTOCOL_VERSION = 0x10, PROFILE_VERSION = 2100, NO_ALTITUDE = 0xFFFF };

static uint32_t size_of(uint32_t type)
{
    if (type == OBC_FIT_STRING)
        return OBC_FIT_TEXT_BYTES;
    return type == OBC_FIT_ENUM ? 1 : type == OBC_FIT_UINT16 ? 2 : 4;
}

static uint8_t *put(uint8_t *at, uint32_t value, uint32_t size)
{
    obc_store_uint(at, value, size);
    return at + size;
}

uint8_t *obc_fit_put_definition(uint8_t *at, uint32_t slot, const obc_fit_layout *layout)
{
    at = put(at, OBC_FIT_DEFINITION | slot, 3); /* then reserved, and little-endian */
    at = put(at, layout->message, 2);
    at = put(at, layout->count, 1);
    for (uint32_t i = 0; i < layout->count; i++) {
        at = put(at, layout->fields[i].number, 1);
        at = put(at, size_of(layout->fields[i].type), 1);
        at = put(at, layout->fields[i].type, 1);
    }
    return at;
}

uint8_t *obc_fit_put_message(uint8_t *at, uint32_t slot, const obc_fit_layout *layout,
                             const uint32_t *numbers, const char *text)
{
    at = put(at, slot, 1);
    for (uint32_t i = 0; i < layout->count; i++) {
        const uint32_t size = size_of(layout->fields[i].type);
        if (layout->fields[i].type == OBC_FIT_STRING) {
            obc_phrase field = obc_phrase_in(__builtin_memset(at, 0, size), size);
            obc_phrase_add(&field, text);
        } else {
            obc_store_uint(at, numbers[i], size);
        }
        at += size;
    }
    return at;
}

void obc_fit_put_header(uint8_t *at, uint32_t message_bytes)
{
    at[0] = OBC_FIT_HEADER_BYTES;
    at[1] = PROTOCOL_VERSION;
    obc_store_uint(at + 2, PROFILE_VERSION, 2);
    obc_store_uint(at + 4, message_bytes, 4);
    __builtin_memcpy(at + 8, ".FIT", 4);
    obc_store_uint(at + 12, obc_fit_crc(0, at, 12), OBC_FIT_CRC_BYTES);
}

/* This is CRC-16/ARC. */
uint16_t obc_fit_crc(uint16_t crc, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (uint32_t bit = 0; bit < 8; bit++)
            crc = (uint16_t)(crc >> 1 ^ (crc & 1U ? 0xA001U : 0));
    }
    return crc;
}

uint32_t obc_fit_semicircles(int32_t angle_udeg)
{
    const int64_t half = angle_udeg < 0 ? -OBC_HALF_TURN_UDEG / 2 : OBC_HALF_TURN_UDEG / 2;
    return (uint32_t)((angle_udeg * (INT64_C(1) << 31) + half) / OBC_HALF_TURN_UDEG);
}

/* It counts fifths of a metre, from 500 m below the sea. */
uint32_t obc_fit_altitude(int32_t height_cm)
{
    if (height_cm == OBCM_NO_HEIGHT)
        return NO_ALTITUDE;
    return (uint32_t)obc_clamp((height_cm + 50000 + 10) / 20, 0, NO_ALTITUDE - 1);
}
