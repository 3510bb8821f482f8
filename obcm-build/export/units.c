#include "export/units.h"

#include "upstream/format.h"

void put_filler(byte_list *out, size_t count)
{
    for (; count > 0; count--)
        vec_push(out, UPSTREAM_FILLER);
}

void put_zeros(byte_list *out, size_t count)
{
    for (; count > 0; count--)
        vec_push(out, 0);
}

void put_back(byte_list *out, size_t start, byte_list *part)
{
    vec_copy(out->items + start, part->items, part->count);
    vec_free(part);
}

uint32_t put_alignment(byte_list *out)
{
    put_filler(out, (0 - out->count) % UNIT_BYTES);
    return (uint32_t)(out->count / UNIT_BYTES);
}
