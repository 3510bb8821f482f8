/* Reads as much of the Protocol Buffers wire format as PBF needs, in place and without
 * allocating. */
#ifndef OBCM_BUILD_PROTOBUF_H
#define OBCM_BUILD_PROTOBUF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A message, a string or a packed array. Damage ends it early and sets the flag that it shares with
 * the message around it. */
typedef struct {
    const uint8_t *at;
    const uint8_t *end;
    bool *is_damaged;
} pb_bytes;

typedef struct {
    uint32_t number;
    uint64_t value;
    pb_bytes bytes; /* for a single number, its own bytes, so it reads as an array of one */
} pb_field;

static inline size_t pb_size(pb_bytes bytes)
{
    return (size_t)(bytes.end - bytes.at);
}

static inline bool pb_equals(pb_bytes bytes, const char *text)
{
    return pb_size(bytes) == strlen(text) && memcmp(bytes.at, text, strlen(text)) == 0;
}

static inline bool pb_has_more(const pb_bytes *bytes)
{
    return bytes->at != bytes->end;
}

static inline void pb_give_up(pb_bytes *bytes)
{
    bytes->at = bytes->end;
    *bytes->is_damaged = true;
}

static inline uint64_t pb_varint(pb_bytes *bytes)
{
    uint64_t value = 0;
    for (uint32_t shift = 0; shift < 64 && pb_has_more(bytes); shift += 7) {
        const uint64_t byte = *bytes->at++;
        value |= (byte & 0x7FU) << shift;
        if (byte < 0x80)
            return value;
    }
    pb_give_up(bytes);
    return 0;
}

static inline int64_t pb_unzigzag(uint64_t code)
{
    return (int64_t)(code >> 1 ^ (0 - (code & 1U)));
}

/* Adds the array's next signed delta to a running sum, which wraps instead of overflowing. */
static inline int64_t pb_add_delta(pb_bytes *array, int64_t *sum)
{
    return *sum = (int64_t)((uint64_t)*sum + (uint64_t)pb_unzigzag(pb_varint(array)));
}

static inline bool pb_next(pb_bytes *message, pb_field *field)
{
    enum { VARINT = 0, FIXED64 = 1, DELIMITED = 2, FIXED32 = 5 };
    if (!pb_has_more(message))
        return false;
    const uint64_t key = pb_varint(message);
    const uint64_t type = key & 7U;
    *field = (pb_field){(uint32_t)(key >> 3), 0, *message};
    uint64_t size = type == FIXED64 ? 8 : 4;
    if (type == VARINT) {
        field->value = pb_varint(message);
        size = 0;
    } else if (type == DELIMITED) {
        size = pb_varint(message);
        field->bytes.at = message->at;
    } else if (type != FIXED64 && type != FIXED32) {
        pb_give_up(message);
    }
    if (size > pb_size(*message))
        pb_give_up(message);
    else
        message->at += size;
    field->bytes.end = message->at;
    return !*message->is_damaged;
}

/* Reads each field whose number is below `count`. An absent field is empty and 0. Only the field
 * numbered `repeated` may occur twice, because any other array that came in several pieces would
 * lose all but the last. */
static inline void pb_read_fields_but(pb_bytes message, pb_field *fields, uint32_t count,
                                      uint32_t repeated)
{
    for (uint32_t i = 0; i < count; i++)
        fields[i] = (pb_field){0, 0, {message.end, message.end, message.is_damaged}};
    for (pb_field field; pb_next(&message, &field);) {
        if (field.number >= count || field.number == repeated)
            continue;
        *message.is_damaged |= fields[field.number].number != 0;
        fields[field.number] = field;
    }
}

static inline void pb_read_fields(pb_bytes message, pb_field *fields, uint32_t count)
{
    pb_read_fields_but(message, fields, count, count);
}

#endif
