/* This half of the writer reads the leaves back, one in each step, and makes the indexes, the
 * coarser levels and the header. A route is one line, so blocks that follow each other in it are
 * also neighbours on the ground. Each index block therefore just covers the next few blocks. */
#include "base/ground.h"
#include "base/phrase.h"
#include "obcm/directory.h"
#include "obcm/route_blocks.h"
#include "obcm/route_leaf.h"
#include "obcm/route_simplify.h"
#include "obcm/route_writer.h"

enum {
    LOD_STEP_BITS = 2,
    INDEX_ENTRIES = (OBCM_SECTOR_BYTES - OBCR_BLOCK_HEADER_BYTES) / OBCR_INDEX_ENTRY_BYTES,
};

#define FINEST_MPP 0.25F

typedef struct {
    obc_box box;
    uint32_t from_cm;
    uint32_t to_cm;
} extent;

static float level_mpp(uint32_t level)
{
    return FINEST_MPP * (float)(1U << LOD_STEP_BITS * level);
}

/* Returns the whole turns that bring the line's longitudes into the format's range. */
static int32_t shift_udeg(const obcr_writer *writer)
{
    return obc_longitude_near(writer->bounds.min.x, 0) - writer->bounds.min.x;
}

static obc_box stored_bounds(const obcr_writer *writer)
{
    obc_box bounds = writer->bounds;
    bounds.min.x += shift_udeg(writer);
    bounds.max.x += shift_udeg(writer);
    return bounds;
}

static void begin_pass(obcr_writer *writer, obcr_pass pass, obcr_range input)
{
    obcr_finisher *finisher = &writer->finisher;
    finisher->pass = pass;
    finisher->unread = input;
    finisher->made_from = writer->file_bytes;
    finisher->entry_count = 0;
}

static bool read_bytes(obcr_writer *writer, uint32_t offset, uint8_t *buffer, uint32_t size)
{
    if (writer->state == OBCR_WRITING &&
        !writer->output.read(writer->output.context, offset, buffer, size))
        obcr_writer_fail(writer, OBCR_WRITE_FAILED);
    return writer->state == OBCR_WRITING;
}

/* Reads the next block of the pass into `read_back`. One that does not come back as it was written
 * is a failure of the output. */
static bool read_next_block(obcr_writer *writer)
{
    obcr_range *unread = &writer->finisher.unread;
    obcr_draft *draft = &writer->read_back;
    const uint8_t *block = obcr_draft_block(draft);
    const uint32_t left = unread->to - unread->from;
    const uint32_t size = left < sizeof draft->bytes ? left : sizeof draft->bytes;
    if (!read_bytes(writer, unread->from, draft->bytes, size))
        return false;
    draft->size = obc_load_u16(draft->bytes);
    if (draft->size < OBCR_BLOCK_HEADER_BYTES || OBCR_PREFIX_BYTES + draft->size > size ||
        obc_load_u32(block) !=
            obc_checksum(block + OBCM_CHECKSUM_BYTES, draft->size - OBCM_CHECKSUM_BYTES, 0))
        obcr_writer_fail(writer, OBCR_WRITE_FAILED);
    unread->from += OBCR_PREFIX_BYTES + draft->size;
    return writer->state == OBCR_WRITING;
}

static obcr_link link_of_read_block(const obcr_writer *writer)
{
    const uint32_t size = writer->read_back.size;
    return (obcr_link){writer->finisher.unread.from - size, (uint16_t)size};
}

static bool is_leaf_of(uint32_t tree, uint32_t type)
{
    static const uint8_t types[OBCR_TREE_FINEST] = {OBCR_BLOCK_WAYPOINTS, OBCR_BLOCK_HEIGHTS,
                                                    OBCR_BLOCK_CUES};
    if (tree < OBCR_TREE_FINEST)
        return type == types[tree];
    return type == OBCR_BLOCK_FIRST_STRETCH || type == OBCR_BLOCK_STRETCH;
}

static void move_stretch(obcr_draft *draft, int32_t east_udeg)
{
    const uint8_t *block = obcr_draft_block(draft);
    obc_cursor first = {block + OBCR_BLOCK_HEADER_BYTES, block + draft->size, false};
    const int32_t lon_udeg = obc_unzigzag(obc_cursor_varint(&first)) + east_udeg;
    const uint32_t size = draft->size;
    draft->size = OBCR_BLOCK_HEADER_BYTES;
    obcr_draft_put_padded_varint(draft, obc_zigzag(lon_udeg));
    draft->size = size;
}

/* Returns whether any had to move. */
static bool move_waypoints(obcr_draft *draft, int32_t near_udeg)
{
    uint8_t *block = obcr_draft_block(draft);
    bool has_moved = false;
    for (uint32_t at = OBCR_BLOCK_HEADER_BYTES; at + OBCR_WAYPOINT_HEADER_BYTES <= draft->size;
         at += OBCR_WAYPOINT_HEADER_BYTES + block[at + 8]) {
        const int32_t lon_udeg = obc_longitude_near(obc_load_i32(block + at), near_udeg);
        has_moved |= lon_udeg != obc_load_i32(block + at);
        obc_store_uint(block + at, (uint32_t)lon_udeg, 4);
    }
    return has_moved;
}

/* Only now that the whole line is known can its longitudes be given their turn of the Earth. */
static void settle_longitudes(obcr_writer *writer)
{
    obcr_draft *draft = &writer->read_back;
    bool has_moved = false;
    if (writer->finisher.tree == OBCR_TREE_WAYPOINTS) {
        const int32_t centre_udeg = obc_box_centre(stored_bounds(writer)).x;
        has_moved = move_waypoints(draft, obc_clamp(centre_udeg, 0, OBC_TURN_UDEG));
    } else if (writer->finisher.tree == OBCR_TREE_FINEST && shift_udeg(writer) != 0) {
        move_stretch(draft, shift_udeg(writer));
        has_moved = true;
    }
    if (has_moved)
        obcr_write_block(writer, draft, link_of_read_block(writer).offset - OBCR_PREFIX_BYTES);
}

static void cover(extent *whole, extent part)
{
    whole->box = obc_box_union(whole->box, part.box);
    whole->from_cm = part.from_cm < whole->from_cm ? part.from_cm : whole->from_cm;
    whole->to_cm = part.to_cm > whole->to_cm ? part.to_cm : whole->to_cm;
}

static void cover_stretch(void *whole, obc_stretch stretch)
{
    for (uint32_t i = 0; i < stretch.count; i++) {
        const obc_route_point point = stretch.points[i];
        cover(whole, (extent){{point.at, point.at}, point.along_cm, point.along_cm});
    }
}

static void cover_waypoint(void *whole, obc_waypoint waypoint)
{
    cover(whole, (extent){{waypoint.at, waypoint.at}, 0, UINT32_MAX});
}

static void cover_heights(void *whole, obc_route_height before, obc_route_height point)
{
    cover(whole, (extent){OBC_WHOLE_EARTH, before.along_cm, point.along_cm});
}

static void cover_cue(void *whole, const obc_cue *cue)
{
    cover(whole, (extent){OBC_WHOLE_EARTH, cue->along_cm, cue->along_cm});
}

static void visit_read_leaf(obcr_writer *writer, obc_route_query query)
{
    query.scratch = &writer->finisher.scratch;
    if (obcr_visit_leaf(obcr_draft_block(&writer->read_back), writer->read_back.size, &query,
                        NULL) != OBC_OK)
        obcr_writer_fail(writer, OBCR_WRITE_FAILED);
}

static extent extent_of_read_block(obcr_writer *writer)
{
    extent whole = {obc_box_empty(), UINT32_MAX, 0};
    if (writer->finisher.pass == OBCR_PASS_LEAVES) {
        visit_read_leaf(writer, (obc_route_query){.stretch = cover_stretch,
                                                  .waypoint = cover_waypoint,
                                                  .height = cover_heights,
                                                  .cue = cover_cue,
                                                  .context = &whole});
        return whole;
    }
    for (uint32_t at = OBCR_BLOCK_HEADER_BYTES;
         at + OBCR_INDEX_ENTRY_BYTES <= writer->read_back.size; at += OBCR_INDEX_ENTRY_BYTES) {
        const uint8_t *entry = obcr_draft_block(&writer->read_back) + at;
        cover(&whole,
              (extent){obcm_load_box(entry), obc_load_u32(entry + 16), obc_load_u32(entry + 20)});
    }
    return whole;
}

/* The block counts as its tree's root, which it stays if the pass finds no other. */
static void index_read_block(obcr_writer *writer)
{
    obcr_finisher *finisher = &writer->finisher;
    obcr_draft *index = &writer->index;
    const extent whole = extent_of_read_block(writer);
    if (finisher->entry_count++ % INDEX_ENTRIES == 0) {
        obcr_append_block(writer, index);
        obcr_draft_begin(index, OBCR_BLOCK_INDEX);
    }
    finisher->roots[finisher->tree] = link_of_read_block(writer);
    obcr_draft_put_box(index, whole.box);
    obcr_draft_put(index, whole.from_cm, 4);
    obcr_draft_put(index, whole.to_cm, 4);
    obcr_draft_put_link(index, finisher->roots[finisher->tree]);
}

/* A level may be wrong by half a pixel, of which the level before has used up a quarter. The finest
 * has used none: it keeps every point, because a reader spreads the distance evenly between those
 * that are stored. */
static void simplify_stretch(void *context, obc_stretch stretch)
{
    obcr_writer *writer = context;
    const uint32_t level = writer->finisher.tree - OBCR_TREE_FINEST;
    const float spare_m = (level_mpp(level) - (level > 1 ? level_mpp(level - 1) : 0)) / 2;
    const uint64_t needed = obcr_needed_points(stretch, spare_m / OBC_METRES_PER_UDEG);
    for (uint32_t i = !stretch.starts_segment; i < stretch.count; i++) {
        if (needed >> i & 1U)
            obcr_append_point(writer, stretch.points[i], i == 0);
    }
}

static void take_block(obcr_writer *writer)
{
    const obcr_finisher *finisher = &writer->finisher;
    if (!read_next_block(writer))
        return;
    if (finisher->pass == OBCR_PASS_INDEXES) {
        index_read_block(writer);
    } else if (is_leaf_of(finisher->tree,
                          obcr_draft_block(&writer->read_back)[OBCM_CHECKSUM_BYTES])) {
        if (finisher->pass == OBCR_PASS_SIMPLIFY) {
            visit_read_leaf(writer,
                            (obc_route_query){.stretch = simplify_stretch, .context = writer});
        } else {
            settle_longitudes(writer);
            index_read_block(writer);
        }
    }
}

static void end_pass(obcr_writer *writer)
{
    obcr_finisher *finisher = &writer->finisher;
    if (finisher->pass == OBCR_PASS_SIMPLIFY) {
        obcr_append_block(writer, &writer->stretch);
        finisher->leaves = (obcr_range){finisher->made_from, writer->file_bytes};
        begin_pass(writer, OBCR_PASS_LEAVES, finisher->leaves);
    } else if (finisher->entry_count > 1) {
        obcr_append_block(writer, &writer->index);
        begin_pass(writer, OBCR_PASS_INDEXES,
                   (obcr_range){finisher->made_from, writer->file_bytes});
    } else if (++finisher->tree < OBCR_TREE_COUNT) {
        writer->index.size = 0;
        begin_pass(writer,
                   finisher->tree > OBCR_TREE_FINEST ? OBCR_PASS_SIMPLIFY : OBCR_PASS_LEAVES,
                   finisher->leaves);
    } else {
        begin_pass(writer, OBCR_PASS_CHECKSUM, (obcr_range){OBCR_TREES_AT, writer->file_bytes});
    }
}

static void end_collecting(obcr_writer *writer)
{
    if (obc_box_is_empty(writer->bounds))
        obcr_writer_fail(writer, OBCR_WRITE_FAILED);
    else if (!obc_is_on_earth(stored_bounds(writer)))
        obcr_writer_fail(writer, OBCR_TOO_LONG);
    obcr_append_block(writer, &writer->stretch);
    obcr_append_block(writer, &writer->heights);
    obcr_append_block(writer, &writer->cues);
    obcr_append_block(writer, &writer->waypoints);
    writer->finisher.leaves = (obcr_range){OBCR_TREES_AT, writer->file_bytes};
    begin_pass(writer, OBCR_PASS_LEAVES, writer->finisher.leaves);
}

/* Adds the next piece of the trees to their checksum, as obcm_section_checksum would. */
static void sum_piece(obcr_writer *writer)
{
    obcr_finisher *finisher = &writer->finisher;
    obcr_range *unread = &finisher->unread;
    const uint32_t left = unread->to - unread->from;
    const uint32_t piece_bytes = left < OBCM_MAX_BLOCK_BYTES ? left : OBCM_MAX_BLOCK_BYTES;
    uint8_t *buffer = writer->read_back.bytes;
    obc_checksum_lanes lanes = obc_checksum_begin(finisher->checksum);
    uint32_t size = 0;
    for (uint32_t done = 0; done < piece_bytes; done += size) {
        size = (uint32_t)obc_min((int32_t)(piece_bytes - done), OBCM_SECTOR_BYTES);
        if (!read_bytes(writer, unread->from + done, buffer, size))
            return;
        lanes = obc_checksum_add(lanes, buffer, size);
    }
    finisher->checksum = obc_checksum_end(lanes, buffer + size, piece_bytes);
    unread->from += piece_bytes;
}

static void put_tables(const obcr_writer *writer, obcr_draft *draft)
{
    const obcr_link *roots = writer->finisher.roots;
    obcr_draft_put(draft, 1, 2);
    obcr_draft_put(draft, OBCR_GUIDED_INFO_BYTES, 2);
    obcr_draft_put_box(draft, stored_bounds(writer));
    obcr_draft_put(draft, obcr_writer_length_cm(writer), 4);
    obcr_draft_put_link(draft, roots[OBCR_TREE_WAYPOINTS]);
    obcr_draft_put(draft, obcr_writer_ascent_m(writer), 4);
    obcr_draft_put_link(draft, roots[OBCR_TREE_HEIGHTS]);
    obcr_draft_put_link(draft, roots[OBCR_TREE_CUES]);
    char name[OBCR_MAX_NAME_BYTES + 1] = "";
    obc_phrase cut = obc_phrase_in(name, sizeof name);
    obc_phrase_add(&cut, writer->name);
    for (uint32_t i = 0; i < OBCR_MAX_NAME_BYTES; i++)
        obcr_draft_put(draft, (uint8_t)name[i], 1);

    obcr_draft_put(draft, OBCR_WRITTEN_LODS, 2);
    obcr_draft_put(draft, OBCR_LOD_BYTES, 2);
    for (uint32_t level = 0; level < OBCR_WRITTEN_LODS; level++) {
        obcr_draft_put(draft, obc_float_bits(level_mpp(level)), 4);
        obcr_draft_put_link(draft, roots[OBCR_TREE_FINEST + level]);
    }
}

static void write_header(obcr_writer *writer)
{
    static const uint32_t starts[] = {OBCR_INFO_AT, OBCR_LODS_AT, OBCR_TREES_AT};
    uint8_t *bytes = obcr_draft_block(&writer->index);
    writer->index.size = OBCR_INFO_AT;
    put_tables(writer, &writer->index);

    obcm_section sections[OBCR_SECTION_COUNT];
    for (uint32_t i = 0; i < OBCR_SECTION_COUNT; i++) {
        const bool is_table = i != OBCR_SECTION_TREES;
        const uint32_t size = (is_table ? starts[i + 1] : writer->file_bytes) - starts[i];
        sections[i] = (obcm_section){OBCR_SECTION_TAGS[i], 0, starts[i], size,
                                     is_table ? obcm_section_checksum(0, bytes + starts[i], size)
                                              : writer->finisher.checksum};
    }
    obcm_header_store(bytes, OBCR_MAGIC, sections, OBCR_SECTION_COUNT);
    obcr_write_bytes(writer, 0, bytes, OBCR_TREES_AT);
    if (writer->state == OBCR_WRITING)
        writer->state = OBCR_WRITTEN;
}

obcr_writer_state obcr_writer_finish(obcr_writer *writer)
{
    const obcr_finisher *finisher = &writer->finisher;
    const bool has_unread = finisher->unread.from < finisher->unread.to;
    if (writer->state != OBCR_WRITING)
        return writer->state;
    if (finisher->pass == OBCR_PASS_COLLECT)
        end_collecting(writer);
    else if (finisher->pass == OBCR_PASS_CHECKSUM && has_unread)
        sum_piece(writer);
    else if (finisher->pass == OBCR_PASS_CHECKSUM)
        write_header(writer);
    else if (has_unread)
        take_block(writer);
    else
        end_pass(writer);
    return writer->state;
}
