/* A block of a route while it is being filled. */
#ifndef OBCM_ROUTE_DRAFT_H
#define OBCM_ROUTE_DRAFT_H

#include "base/bytes.h"
#include "obcm/route_format.h"
#include "scene/route.h"

enum {
    /* The writer puts each block's size before it, so that it can find its blocks again. */
    OBCR_PREFIX_BYTES = 2,
    /* A block takes no more items once it has this size. */
    OBCR_FULL_BLOCK_BYTES = 512,
    OBCR_MAX_DRAFT_BYTES =
        OBCR_FULL_BLOCK_BYTES + OBCR_WAYPOINT_HEADER_BYTES + OBCR_MAX_NAME_BYTES + 2,
};

typedef struct {
    uint32_t offset;
    uint16_t size;
} obcr_link;

typedef struct {
    uint32_t size; /* of the block, without its prefix; 0 if none has been begun */
    uint8_t bytes[OBCR_PREFIX_BYTES + OBCR_MAX_DRAFT_BYTES];
} obcr_draft;

static inline uint8_t *obcr_draft_block(obcr_draft *draft)
{
    return draft->bytes + OBCR_PREFIX_BYTES;
}

static inline void obcr_draft_put(obcr_draft *draft, uint32_t value, uint32_t size)
{
    obc_store_uint(obcr_draft_block(draft) + draft->size, value, size);
    draft->size += size;
}

static inline void obcr_draft_begin(obcr_draft *draft, obcr_block_type type)
{
    draft->size = OBCM_CHECKSUM_BYTES;
    obcr_draft_put(draft, type, 1);
}

static inline void obcr_draft_put_varint(obcr_draft *draft, uint32_t value)
{
    for (; value >= 0x80; value >>= 7)
        obcr_draft_put(draft, value | 0x80U, 1);
    obcr_draft_put(draft, value, 1);
}

/* This takes five bytes whatever the value, so that another can take its place. */
static inline void obcr_draft_put_padded_varint(obcr_draft *draft, uint32_t value)
{
    for (uint32_t i = 0; i < 4; i++, value >>= 7)
        obcr_draft_put(draft, value | 0x80U, 1);
    obcr_draft_put(draft, value, 1);
}

static inline void obcr_draft_put_box(obcr_draft *draft, obc_box box)
{
    obcr_draft_put(draft, (uint32_t)box.min.x, 4);
    obcr_draft_put(draft, (uint32_t)box.min.y, 4);
    obcr_draft_put(draft, (uint32_t)box.max.x, 4);
    obcr_draft_put(draft, (uint32_t)box.max.y, 4);
}

static inline void obcr_draft_put_link(obcr_draft *draft, obcr_link link)
{
    obcr_draft_put(draft, link.offset, 4);
    obcr_draft_put(draft, link.size, 2);
}

#endif
