/* This half of the writer turns what it is given into leaves, which go into the file as they fill.
 * route_finish.c makes the rest from those. */
#include "obcm/route_writer.h"

#include "base/ground.h"
#include "obcm/route_blocks.h"

void obcr_writer_start(obcr_writer *writer, obc_route_output output, const char *name)
{
    __builtin_memset(writer, 0, sizeof *writer);
    writer->output = output;
    writer->name = name;
    writer->bounds = obc_box_empty();
    writer->last_height.height_cm = OBCM_NO_HEIGHT;
    /* Zeros hold the place of the header, so an unfinished file is no route. */
    obcr_write_bytes(writer, 0, writer->stretch.bytes, OBCR_TREES_AT);
    writer->file_bytes = OBCR_TREES_AT;
}

static bool is_collecting(const obcr_writer *writer)
{
    return writer->state == OBCR_WRITING && writer->finisher.pass == OBCR_PASS_COLLECT;
}

/* A recording's steps are only a few microdegrees long, so rounding each would spoil the sum. */
static uint64_t step_udeg_q16(obc_point a, obc_point b)
{
    const uint64_t aspect_q30 = (uint32_t)obc_ground_aspect_q30(a.y / 2 + b.y / 2);
    const uint64_t east_q16 = (obc_separation(a.x, b.x) * aspect_q30 + (1U << 13)) >> 14;
    const uint64_t north_q16 = (uint64_t)obc_separation(a.y, b.y) << 16;
    const int32_t shift = obc_bit_length((uint32_t)((east_q16 | north_q16) >> 30));
    const uint64_t east = east_q16 >> shift;
    const uint64_t north = north_q16 >> shift;
    /* One of Newton's steps doubles the number of bits that are right. */
    const uint64_t guess = obc_hypot((uint32_t)east, (uint32_t)north);
    return guess == 0 ? 0 : (guess + (east * east + north * north) / guess + 1) / 2 << shift;
}

static void put_height(obcr_draft *draft, obc_route_height before, obc_route_height point)
{
    const int32_t base_cm = before.height_cm == OBCM_NO_HEIGHT ? 0 : before.height_cm;
    obcr_draft_put_varint(draft, point.along_cm - before.along_cm);
    obcr_draft_put_varint(
        draft, point.height_cm == OBCM_NO_HEIGHT ? 0 : obc_zigzag(point.height_cm - base_cm) + 1);
}

static void add_height(obcr_writer *writer, obc_route_height point)
{
    obcr_draft *draft = &writer->heights;
    if (point.height_cm != OBCM_NO_HEIGHT) {
        point.height_cm = obc_clamp(point.height_cm, -OBCR_MAX_HEIGHT_CM, OBCR_MAX_HEIGHT_CM);
        obc_ascent_add(&writer->ascent, point.height_cm);
    }
    const obc_route_height before = writer->last_height;
    writer->last_height = point;
    if (draft->size == 0 && point.height_cm == OBCM_NO_HEIGHT)
        return;
    if (draft->size == 0 || draft->size >= OBCR_FULL_BLOCK_BYTES) {
        obcr_append_block(writer, draft);
        obcr_draft_begin(draft, OBCR_BLOCK_HEIGHTS);
        put_height(draft, (obc_route_height){0, 0}, before);
    }
    put_height(draft, before, point);
}

void obcr_writer_add_point(obcr_writer *writer, obc_point at_udeg, int32_t height_cm,
                           bool starts_segment)
{
    const obc_point before = writer->last_point.at;
    const obc_point at = {obc_longitude_near(at_udeg.x % OBC_TURN_UDEG, before.x),
                          obc_clamp(at_udeg.y, -OBC_POLE_UDEG, OBC_POLE_UDEG)};
    starts_segment |= obc_box_is_empty(writer->bounds);
    if (!is_collecting(writer) || (!starts_segment && obc_point_equal(at, before)))
        return;

    if (starts_segment)
        writer->ascent.extreme_cm = OBCM_NO_HEIGHT;
    else
        writer->length_udeg_q16 += step_udeg_q16(before, at);
    const uint64_t along_cm =
        (writer->length_udeg_q16 * OBC_CM_PER_1000_UDEG + (500 << 16)) / (1000 << 16);
    writer->bounds = obc_box_add(writer->bounds, at);
    if (along_cm > OBC_MAX_ROUTE_KM * UINT64_C(100000) ||
        writer->bounds.max.x - writer->bounds.min.x > 2 * OBC_TURN_UDEG) {
        obcr_writer_fail(writer, OBCR_TOO_LONG);
        return;
    }
    writer->last_point = (obc_route_point){at, (uint32_t)along_cm};
    obcr_append_point(writer, writer->last_point, starts_segment);
    add_height(writer, (obc_route_height){(uint32_t)along_cm, height_cm});
}

uint32_t obcr_writer_length_cm(const obcr_writer *writer)
{
    return writer->last_point.along_cm;
}

uint32_t obcr_writer_ascent_m(const obcr_writer *writer)
{
    return obc_ascent_m(&writer->ascent);
}

/* Makes room in the draft for one more item. */
static void begin_item(obcr_writer *writer, obcr_draft *draft, obcr_block_type type)
{
    if (draft->size >= OBCR_FULL_BLOCK_BYTES)
        obcr_append_block(writer, draft);
    if (draft->size == 0)
        obcr_draft_begin(draft, type);
}

/* Writes the size of the name and `extra_bytes`, and then the name. A long one is cut between two
 * characters. */
static void put_name(obcr_draft *draft, const char *name, uint32_t most_bytes, uint32_t extra_bytes)
{
    uint32_t size = 0;
    while (size < most_bytes && size < OBCR_MAX_NAME_BYTES && name[size] != '\0')
        size++;
    while (size > 0 && size < most_bytes && ((uint8_t)name[size] & 0xC0U) == 0x80)
        size--;
    obcr_draft_put(draft, size + extra_bytes, 1);
    for (uint32_t i = 0; i < size; i++)
        obcr_draft_put(draft, (uint8_t)name[i], 1);
}

void obcr_writer_add_cue(obcr_writer *writer, const obc_cue *cue)
{
    if (!is_collecting(writer))
        return;
    obcr_draft *draft = &writer->cues;
    if (cue->along_cm > writer->last_cue_cm)
        writer->last_cue_cm = cue->along_cm;
    begin_item(writer, draft, OBCR_BLOCK_CUES);
    obcr_draft_put(draft, writer->last_cue_cm, 4);
    obcr_draft_put(draft, cue->turn | (uint32_t)cue->travel << OBCR_TURN_BITS, 1);
    obcr_draft_put(draft, cue->exit, 1);
    put_name(draft, cue->name, sizeof cue->name, 0);
}

void obcr_writer_add_waypoint(obcr_writer *writer, obc_waypoint waypoint)
{
    if (!is_collecting(writer))
        return;
    obcr_draft *draft = &writer->waypoints;
    const uint32_t kind_bytes = waypoint.kind == OBC_WAYPOINT_PLAIN ? 0 : 2;
    begin_item(writer, draft, OBCR_BLOCK_WAYPOINTS);
    obcr_draft_put(draft, (uint32_t)(waypoint.at.x % OBC_TURN_UDEG), 4);
    obcr_draft_put(draft, (uint32_t)obc_clamp(waypoint.at.y, -OBC_POLE_UDEG, OBC_POLE_UDEG), 4);
    put_name(draft, waypoint.name, waypoint.name_bytes, kind_bytes);
    obcr_draft_put(draft, (uint32_t)waypoint.kind << 8, kind_bytes);
}
