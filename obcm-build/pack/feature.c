#include "pack/feature.h"

#include <glib.h>

typedef struct {
    uint8_t *at;
    uint64_t pending;
    uint32_t pending_bits;
} bit_writer;

static inline void put_bits(bit_writer *out, uint32_t value, uint32_t bits)
{
    out->pending |= (uint64_t)(value & obc_low_bits(bits)) << out->pending_bits;
    out->pending_bits += bits;
    const uint64_t bytes = GUINT64_TO_LE(out->pending);
    memcpy(out->at, &bytes, sizeof bytes);
    out->at += out->pending_bits / 8;
    out->pending >>= out->pending_bits / 8 * 8;
    out->pending_bits %= 8;
}

typedef struct {
    obc_box box;
    uint32_t delta_bits;
    uint32_t extras;
    uint32_t ring_ends; /* not counting the end of the last ring */
} survey;

static survey survey_of(obc_path piece, uint32_t along_udeg)
{
    survey found = {obc_box_empty(), 0, along_udeg > 0 ? OBCM_EXTRA_ALONG : 0, 0};
    uint32_t deltas = 1;
    for (uint32_t i = 0; i < piece.count; i++) {
        const obc_point before = piece.points[i - (i > 0)];
        const bool is_last = i + 1 == piece.count;
        found.box = obc_box_add(found.box, piece.points[i]);
        deltas |=
            obc_zigzag(piece.points[i].x - before.x) | obc_zigzag(piece.points[i].y - before.y);
        found.ring_ends += !is_last && piece.marks[i] & OBC_MARK_RING_END;
        if (piece.marks[i] & OBC_MARK_CUT && i == 0)
            found.extras |= OBCM_EXTRA_FIRST_IS_CUT;
        else if (piece.marks[i] & OBC_MARK_CUT)
            found.extras |= is_last ? OBCM_EXTRA_LAST_IS_CUT : OBCM_EXTRA_CUTS;
    }
    found.extras |= found.ring_ends > 0 ? OBCM_EXTRA_RINGS : 0;
    found.delta_bits = (uint32_t)obc_bit_length(deltas);
    return found;
}

/* Half of its range is added to each delta, so that it can be stored without a sign. */
static void put_deltas(bit_writer *out, obc_path piece, uint32_t x_bits, uint32_t y_bits)
{
    for (const obc_point *at = piece.points + 1; at < piece.points + piece.count; at++) {
        put_bits(out, (uint32_t)(at->x - at[-1].x) + (1U << x_bits >> 1), x_bits);
        put_bits(out, (uint32_t)(at->y - at[-1].y) + (1U << y_bits >> 1), y_bits);
    }
}

static void put_points(byte_list *bodies, obc_path piece, const survey *found, bool has_extras)
{
    const obc_box box = found->box;
    const uint32_t width = obc_separation(box.min.x, box.max.x);
    const uint32_t height = obc_separation(box.min.y, box.max.y);
    const uint32_t side_bits = (uint32_t)obc_bit_length(width | height);
    g_assert(side_bits <= OBCM_MAX_SIDE_BITS);
    vec_reserve(bodies, (piece.count + 3) * sizeof(obc_point));
    bit_writer out = {bodies->items + bodies->count, 0, 0};
    put_bits(&out, piece.count - 1, OBCM_POINT_COUNT_BITS);
    put_bits(&out, has_extras, 1);
    put_bits(&out, side_bits, OBCM_WIDTH_BITS);
    put_bits(&out, found->delta_bits, OBCM_WIDTH_BITS);
    put_bits(&out, width, side_bits);
    put_bits(&out, height, side_bits);
    const uint32_t x_bits = (uint32_t)obc_bit_length(width | 1U);
    const uint32_t y_bits = (uint32_t)obc_bit_length(height | 1U);
    put_bits(&out, obc_separation(box.min.x, piece.points[0].x), x_bits);
    put_bits(&out, obc_separation(box.min.y, piece.points[0].y), y_bits);
    put_deltas(&out, piece, MIN(x_bits, found->delta_bits), MIN(y_bits, found->delta_bits));
    bodies->count = (size_t)(out.at - bodies->items) + (out.pending_bits > 0);
}

static void put_extras(byte_list *out, obc_path piece, uint32_t along_udeg, const survey *found)
{
    put_varint(out, found->extras);
    if (found->extras & OBCM_EXTRA_ALONG)
        put_varint(out, along_udeg);
    if (found->extras & OBCM_EXTRA_RINGS)
        put_varint(out, found->ring_ends);
    for (uint32_t i = 0, start = 0; i + 1 < piece.count; i++) {
        if (piece.marks[i] & OBC_MARK_RING_END) {
            put_varint(out, i + 1 - start);
            start = i + 1;
        }
    }
    for (uint32_t i = 0; found->extras & OBCM_EXTRA_CUTS && i < piece.count; i++) {
        if (i % 8 == 0)
            vec_push(out, 0);
        if (piece.marks[i] & OBC_MARK_CUT)
            vec_last(out) |= (uint8_t)(1U << i % 8);
    }
}

packed_feature feature_encode(obc_path piece, uint32_t along_udeg, const byte_list *lettering,
                              byte_list *bodies)
{
    const size_t start = bodies->count;
    const survey found = survey_of(piece, along_udeg);
    const bool has_extras = found.extras != 0 || lettering;
    put_points(bodies, piece, &found, has_extras);
    if (has_extras) {
        byte_list extras = {0};
        put_extras(&extras, piece, along_udeg, &found);
        if (lettering)
            vec_append(&extras, lettering->items, lettering->count);
        put_varint(bodies, (uint32_t)extras.count);
        vec_append(bodies, extras.items, extras.count);
        vec_free(&extras);
    }
    g_assert(bodies->count - start < OBCM_MAX_BLOCK_BYTES);
    return (packed_feature){.box_steps = found.box,
                            .body_bytes = (bodies->count - start) & (OBCM_MAX_BLOCK_BYTES - 1)};
}
