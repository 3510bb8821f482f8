#include "obcm/route_blocks.h"

void obcr_writer_fail(obcr_writer *writer, obcr_writer_state state)
{
    if (writer->state == OBCR_WRITING)
        writer->state = state;
}

void obcr_write_bytes(obcr_writer *writer, uint32_t offset, const uint8_t *bytes, uint32_t size)
{
    if (writer->state == OBCR_WRITING &&
        !writer->output.write(writer->output.context, offset, bytes, size))
        obcr_writer_fail(writer, OBCR_WRITE_FAILED);
}

void obcr_write_block(obcr_writer *writer, obcr_draft *draft, uint32_t offset)
{
    uint8_t *block = obcr_draft_block(draft);
    obc_store_uint(draft->bytes, draft->size, OBCR_PREFIX_BYTES);
    obc_store_uint(block,
                   obc_checksum(block + OBCM_CHECKSUM_BYTES, draft->size - OBCM_CHECKSUM_BYTES, 0),
                   OBCM_CHECKSUM_BYTES);
    obcr_write_bytes(writer, offset, draft->bytes, OBCR_PREFIX_BYTES + draft->size);
}

void obcr_append_block(obcr_writer *writer, obcr_draft *draft)
{
    if (draft->size == 0)
        return;
    const uint32_t offset = writer->file_bytes;
    if (__builtin_add_overflow(offset, OBCR_PREFIX_BYTES + draft->size, &writer->file_bytes))
        obcr_writer_fail(writer, OBCR_TOO_LONG);
    obcr_write_block(writer, draft, offset);
    draft->size = 0;
}

/* The first longitude is padded, since the whole route may yet have to move east by a turn. */
static void begin_stretch(obcr_writer *writer, obcr_block_type type, obc_route_point first)
{
    obcr_draft *draft = &writer->stretch;
    obcr_append_block(writer, draft);
    obcr_draft_begin(draft, type);
    obcr_draft_put_padded_varint(draft, obc_zigzag(first.at.x));
    obcr_draft_put_varint(draft, obc_zigzag(first.at.y));
    obcr_draft_put_varint(draft, first.along_cm);
    writer->stretch_points = 1;
}

void obcr_append_point(obcr_writer *writer, obc_route_point point, bool starts_segment)
{
    obcr_draft *draft = &writer->stretch;
    const obc_route_point before = writer->stretch_end;
    writer->stretch_end = point;
    if (starts_segment) {
        begin_stretch(writer, OBCR_BLOCK_FIRST_STRETCH, point);
        return;
    }
    if (writer->stretch_points == OBC_MAX_STRETCH_POINTS || draft->size >= OBCR_FULL_BLOCK_BYTES)
        begin_stretch(writer, OBCR_BLOCK_STRETCH, before);
    obcr_draft_put_varint(draft, obc_zigzag(point.at.x - before.at.x));
    obcr_draft_put_varint(draft, obc_zigzag(point.at.y - before.at.y));
    obcr_draft_put_varint(draft, point.along_cm - before.along_cm);
    writer->stretch_points++;
}
