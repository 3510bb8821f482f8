#include "upstream/feature.h"

#include "base/bytes.h"

typedef struct {
    obc_cursor bytes;
    uint32_t delta_bytes;
    upstream_feature *feature;
    obc_geometry *geometry;
    bool is_malformed;
} decoder;

static uint32_t take(obc_cursor *bytes, uint32_t size)
{
    uint32_t value = 0;
    bytes->overrun |= bytes->end - bytes->at < (ptrdiff_t)size;
    for (uint32_t i = 0; i < size && !bytes->overrun; i++)
        value |= (uint32_t)*bytes->at++ << 8 * i;
    return value;
}

static int32_t take_signed(obc_cursor *bytes, uint32_t size)
{
    return (int32_t)(take(bytes, size) << (32 - 8 * size)) >> (32 - 8 * size);
}

static int32_t moved(decoder *work, int32_t from, int64_t by)
{
    const int64_t to = obc_clamp64(from + by, -OBCM_MAX_COORDINATE_UDEG, OBCM_MAX_COORDINATE_UDEG);
    work->is_malformed |= to != from + by;
    return (int32_t)to;
}

static obc_point take_step(decoder *work, obc_point from)
{
    const int32_t x = moved(work, from.x, take_signed(&work->bytes, work->delta_bytes));
    return (obc_point){x, moved(work, from.y, take_signed(&work->bytes, work->delta_bytes))};
}

static void add_point(const decoder *work, obc_point point, uint8_t marks)
{
    upstream_feature *feature = work->feature;
    if (work->geometry && feature->point_count < work->geometry->capacity) {
        work->geometry->points[feature->point_count] = point;
        work->geometry->marks[feature->point_count] = marks;
    }
    feature->point_count++;
    feature->box_udeg = obc_box_add(feature->box_udeg, point);
}

/* The format does not say which edges clipping made, so any along the leaf's border counts. */
static uint8_t cut_mark(obc_box leaf, obc_point a, obc_point b)
{
    const bool is_on_border = (a.x == b.x && (a.x == leaf.min.x || a.x == leaf.max.x)) ||
                              (a.y == b.y && (a.y == leaf.min.y || a.y == leaf.max.y));
    return is_on_border ? OBC_MARK_CUT : 0;
}

static void take_path(decoder *work, obc_box leaf, obc_point first, uint32_t count)
{
    const bool is_area = work->feature->is_area;
    obc_point at = first;
    work->feature->ring_count++;
    work->is_malformed |= count == 0;
    for (uint32_t i = 1; i < count && !work->bytes.overrun; i++) {
        const obc_point next = take_step(work, at);
        if (is_area && i + 1 == count && obc_point_equal(next, first))
            break;
        add_point(work, at, is_area || i == 1 ? cut_mark(leaf, at, is_area ? next : at) : 0);
        at = next;
    }
    add_point(work, at,
              is_area ? OBC_MARK_RING_END | cut_mark(leaf, at, first) : cut_mark(leaf, at, at));
}

/* From version 11 on, only the filler ends a chunk, and running out of bytes is malformed. */
bool upstream_chunk_has_more(const upstream_map *map)
{
    const upstream_chunk *chunk = &map->chunk;
    return chunk->next < chunk->size ? chunk->bytes[chunk->next] != UPSTREAM_FILLER
                                     : map->version >= UPSTREAM_TABLES_VERSION;
}

bool upstream_feature_read(const upstream_map *map, upstream_feature *feature,
                           obc_geometry *geometry)
{
    const upstream_chunk *chunk = &map->chunk;
    const bool is_oldest = map->version < UPSTREAM_TABLES_VERSION;
    decoder work = {{chunk->bytes + chunk->next, chunk->bytes + chunk->size, false},
                    1,
                    feature,
                    geometry,
                    false};
    obc_cursor *bytes = &work.bytes;
    *feature = (upstream_feature){.style_id = (uint8_t)take(bytes, 1), .box_udeg = obc_box_empty()};

    uint32_t flags = is_oldest ? UPSTREAM_FEATURE_WIDE : take(bytes, 1);
    const bool is_wide = flags & UPSTREAM_FEATURE_WIDE;
    const uint32_t count = take(bytes, is_wide ? 2 : 1);
    obc_point anchor = chunk->box_udeg.min;
    anchor.x = moved(&work, anchor.x, (int32_t)take(bytes, is_wide ? 4 : 2));
    anchor.y = moved(&work, anchor.y, (int32_t)take(bytes, is_wide ? 4 : 2));
    flags = is_oldest ? take(bytes, 1) : flags;
    feature->is_area = flags & UPSTREAM_FEATURE_POLYGON;
    work.delta_bytes = flags & UPSTREAM_FEATURE_LONG_DELTAS ? 2 : 1;
    if (flags & UPSTREAM_FEATURE_RESERVED ||
        (flags & UPSTREAM_FEATURE_HAS_HOLES && !feature->is_area))
        return false;

    take_path(&work, chunk->box_udeg, anchor, count);
    for (uint32_t holes = flags & UPSTREAM_FEATURE_HAS_HOLES ? take(bytes, 1) : 0; holes > 0;
         holes--) {
        const uint32_t hole_count = take(bytes, 2);
        take_path(&work, chunk->box_udeg, take_step(&work, anchor), hole_count);
    }
    feature->stored_bytes = (uint32_t)(bytes->at - chunk->bytes) - chunk->next;
    return !bytes->overrun && !work.is_malformed;
}
