#include "pack/feature.h"

#include "base/bytes.h"

static void put_extras(obc_path piece, uint32_t along_udeg, uint32_t extras, uint32_t ring_ends,
                       byte_list *out)
{
    put_varint(out, extras);
    if (extras & OBCM_EXTRA_ALONG)
        put_varint(out, along_udeg);
    if (extras & OBCM_EXTRA_RINGS)
        put_varint(out, ring_ends);
    for (uint32_t i = 0, start = 0; i + 1 < piece.count; i++) {
        if (piece.marks[i] & OBC_MARK_RING_END) {
            put_varint(out, i + 1 - start);
            start = i + 1;
        }
    }
    for (uint32_t i = 0; extras & OBCM_EXTRA_CUTS && i < piece.count; i++) {
        if (i % 8 == 0)
            vec_push(out, 0);
        if (piece.marks[i] & OBC_MARK_CUT)
            vec_last(out) |= (uint8_t)(1U << i % 8);
    }
}

packed_feature feature_encode(obc_path piece, uint32_t along_udeg, byte_list *bodies)
{
    const size_t start = bodies->count;
    obc_box box = obc_box_empty();
    uint32_t ring_ends = 0; /* but for the last */
    uint32_t extras = along_udeg > 0 ? OBCM_EXTRA_ALONG : 0;
    for (uint32_t i = 0; i < piece.count; i++) {
        box = obc_box_add(box, piece.points[i]);
        ring_ends += i + 1 < piece.count && piece.marks[i] & OBC_MARK_RING_END;
        extras |= piece.marks[i] & OBC_MARK_CUT ? OBCM_EXTRA_CUTS : 0;
    }
    extras |= ring_ends > 0 ? OBCM_EXTRA_RINGS : 0;

    put_varint(bodies, obc_separation(box.min.x, box.max.x));
    put_varint(bodies, obc_separation(box.min.y, box.max.y));
    put_varint(bodies, piece.count << 1 | (extras != 0));
    if (extras != 0)
        put_extras(piece, along_udeg, extras, ring_ends, bodies);
    put_varint(bodies, obc_separation(box.min.x, piece.points[0].x));
    put_varint(bodies, obc_separation(box.min.y, piece.points[0].y));
    for (uint32_t i = 1; i < piece.count; i++) {
        put_varint(bodies, obc_zigzag(piece.points[i].x - piece.points[i - 1].x));
        put_varint(bodies, obc_zigzag(piece.points[i].y - piece.points[i - 1].y));
    }
    return (packed_feature){.box_steps = box, .body_bytes = (uint16_t)(bodies->count - start)};
}

static int compare_runs(const packed_feature *a, const packed_feature *b)
{
    return a->layer != b->layer ? COMPARE(a->layer, b->layer)
                                : COMPARE(a->bridge_level, b->bridge_level);
}

static int compare_in_chunk(const void *first, const void *second)
{
    const packed_feature *a = first;
    const packed_feature *b = second;
    const int order = compare_runs(a, b);
    return order != 0 ? order : COMPARE(a->number, b->number);
}

obc_box chunk_encode(packed_feature *features, size_t count, byte_list *out)
{
    qsort(features, count, sizeof *features, compare_in_chunk);
    obc_box box = obc_box_empty();
    for (size_t i = 0; i < count; i++)
        box = obc_box_union(box, features[i].box_steps);

    const size_t start = begin_block(out);
    put_i32(out, box.min.x);
    put_i32(out, box.min.y);
    size_t run_count_at = 0;
    for (const packed_feature *feature = features; feature < features + count; feature++) {
        if (feature == features || compare_runs(feature - 1, feature) != 0 ||
            out->items[run_count_at] == UINT8_MAX) {
            put_uint(out, feature->layer, 2);
            put_uint(out, (uint8_t)feature->bridge_level, 1);
            run_count_at = out->count;
            put_uint(out, 0, 1);
        }
        out->items[run_count_at]++;
        const uint32_t left = obc_separation(box.min.x, feature->box_steps.min.x);
        const uint32_t bottom = obc_separation(box.min.y, feature->box_steps.min.y);
        put_varint(out, varint_bytes(left) + varint_bytes(bottom) + feature->body_bytes);
        put_varint(out, left);
        put_varint(out, bottom);
        vec_append(out, feature->body, feature->body_bytes);
    }
    seal_block(out, start);
    return box;
}
