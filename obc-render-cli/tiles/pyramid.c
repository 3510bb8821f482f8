#include "tiles/pyramid.h"

#include <math.h>

#include "base/bytes.h"
#include "base/ground.h"
#include "base/mercator.h"
#include "host/frames/frame_spec.h"

static void add_cells(pyramid *tiles, const uint8_t *run, uint32_t shift)
{
    const obc_box bounds = tiles->bounds_udeg;
    const int64_t sides[] = {bounds.min.x + ((int64_t)obc_load_u16(run + 2) << shift),
                             bounds.min.y + ((int64_t)obc_load_u16(run) << shift),
                             bounds.min.x + (((int64_t)obc_load_u16(run + 4) + 1) << shift),
                             bounds.min.y + (((int64_t)obc_load_u16(run) + 1) << shift)};
    if (sides[0] <= bounds.max.x && sides[1] <= bounds.max.y)
        vec_push(&tiles->ground_udeg, (obc_box){{(int32_t)sides[0], (int32_t)sides[1]},
                                                {(int32_t)MIN(sides[2], bounds.max.x),
                                                 (int32_t)MIN(sides[3], bounds.max.y)}});
}

/* These give a place in tiles of a zoom, from the world's top left corner. */
static double column_at(uint32_t zoom, int32_t lon_udeg)
{
    return ldexp((double)lon_udeg / OBC_TURN_UDEG + 0.5, (int)zoom);
}

static double row_at(uint32_t zoom, int32_t lat_udeg)
{
    return ldexp(0.5 - ldexp((double)obc_northing(lat_udeg), -OBC_PLANE_BITS), (int)zoom);
}

static int32_t latitude_udeg_at(uint32_t zoom, double row)
{
    return obc_latitude_at(llround(ldexp(0.5 - ldexp(row, -(int)zoom), OBC_PLANE_BITS)));
}

/* A box that ends on a tile's edge, give or take its rounding, does not reach into that tile. */
static void cover(double from, double to, double rounding, int64_t covered[2])
{
    covered[0] = (int64_t)floor(fmin(from + rounding, (from + to) / 2));
    covered[1] = (int64_t)floor(fmax(to - rounding, (from + to) / 2));
}

static void add_columns(tile_spans *spans, uint32_t zoom, obc_box box_udeg, double margin)
{
    const int64_t count = INT64_C(1) << zoom;
    int64_t columns[2];
    cover(column_at(zoom, box_udeg.min.x) - margin, column_at(zoom, box_udeg.max.x) + margin,
          (double)count / OBC_TURN_UDEG, columns);
    const int64_t first = (columns[0] % count + count) % count;
    const int64_t last = first + MIN(columns[1] - columns[0], count - 1);
    vec_push(spans, (tile_span){(uint32_t)first, (uint32_t)MIN(last, count - 1)});
    if (last >= count)
        vec_push(spans, (tile_span){0, (uint32_t)(last - count)});
}

static int compare_spans(const void *first, const void *second)
{
    const tile_span *a = first;
    const tile_span *b = second;
    return (a->first > b->first) - (a->first < b->first);
}

static double margin_of(const pyramid *tiles)
{
    return (double)tiles->plan.margin_px / OBC_TILE_PX;
}

static size_t first_ground_beyond(const pyramid *tiles, int32_t south_udeg)
{
    size_t low = 0;
    for (size_t high = tiles->ground_udeg.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (tiles->ground_udeg.items[middle].max.y < south_udeg)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void find_spans(pyramid *tiles)
{
    const tile_id row = tiles->row;
    const double margin = margin_of(tiles);
    const int32_t north_udeg = latitude_udeg_at(row.zoom, row.y - margin);
    tile_spans found = {0};
    tile_spans wanted = {0};
    for (size_t i = first_ground_beyond(tiles, latitude_udeg_at(row.zoom, row.y + 1 + margin));
         i < tiles->ground_udeg.count && tiles->ground_udeg.items[i].min.y <= north_udeg; i++)
        add_columns(&found, row.zoom, tiles->ground_udeg.items[i], margin);
    add_columns(&wanted, row.zoom, tiles->plan.limit_udeg, 0);
    vec_sort(&found, compare_spans);
    vec_sort(&wanted, compare_spans);

    tiles->spans.count = tiles->span = 0;
    uint32_t next = 0;
    for (size_t j = 0; j < wanted.count; j++) {
        for (size_t i = 0; i < found.count; i++) {
            const tile_span span = {MAX(MAX(found.items[i].first, wanted.items[j].first), next),
                                    MIN(found.items[i].last, wanted.items[j].last)};
            if (span.first <= span.last) {
                vec_push(&tiles->spans, span);
                next = span.last + 1;
            }
        }
    }
    vec_free(&found);
    vec_free(&wanted);
}

static void start_zoom(pyramid *tiles, uint32_t zoom)
{
    const obc_box limit = tiles->plan.limit_udeg;
    const double margin = margin_of(tiles);
    const double rounding =
        row_at(zoom, 80 * OBC_UDEG_PER_DEGREE) - row_at(zoom, 80 * OBC_UDEG_PER_DEGREE + 1);
    int64_t wanted[2];
    int64_t found[2];
    cover(row_at(zoom, limit.max.y), row_at(zoom, limit.min.y), rounding, wanted);
    cover(row_at(zoom, tiles->bounds_udeg.max.y) - margin,
          row_at(zoom, tiles->bounds_udeg.min.y) + margin, rounding, found);
    const int64_t last = (INT64_C(1) << zoom) - 1;
    tiles->row = (tile_id){zoom, 0, (uint32_t)CLAMP(MAX(wanted[0], found[0]), 0, last)};
    tiles->last_y = (uint32_t)CLAMP(MIN(wanted[1], found[1]), 0, last);
    tiles->spans.count = tiles->span = 0;
}

static bool next_row(pyramid *tiles)
{
    while (tiles->row.y > tiles->last_y) {
        if (tiles->row.zoom == tiles->plan.last_zoom)
            return false;
        start_zoom(tiles, tiles->row.zoom + 1);
    }
    find_spans(tiles);
    tiles->row.y++;
    return true;
}

static void rewind_tiles(pyramid *tiles)
{
    start_zoom(tiles, tiles->plan.first_zoom);
    tiles->to_pass = tiles->plan.part.index;
}

bool pyramid_open(pyramid *tiles, obc_map_file *map, pyramid_plan plan, GError **error)
{
    plan.part.count = MAX(plan.part.count, 1);
    *tiles = (pyramid){.plan = plan, .bounds_udeg = map->scene->bounds};
    const obcm_section mask = map->map.sections[OBCM_SECTION_MASK];
    for (uint64_t start = 0; start < mask.size; start += OBCM_MASK_BLOCK_BYTES) {
        const obcm_block block = {mask.offset + start,
                                  (uint32_t)MIN(mask.size - start, OBCM_MASK_BLOCK_BYTES)};
        const uint8_t *bytes = NULL;
        obc_faults faults = {0};
        obc_faults_count(&faults, obcm_cache_get(map->cache, block, OBCM_BLOCK_CHUNK, &bytes));
        if (!obc_blame_damage(map->path, &faults, error))
            return false;
        for (uint32_t at = OBCM_CHECKSUM_BYTES; at + OBCM_MASK_RUN_BYTES <= block.size;
             at += OBCM_MASK_RUN_BYTES)
            add_cells(tiles, bytes + at, map->map.mask_shift);
    }
    if (mask.size == 0)
        vec_push(&tiles->ground_udeg, tiles->bounds_udeg);
    rewind_tiles(tiles);
    return true;
}

void pyramid_clear(pyramid *tiles)
{
    vec_free(&tiles->ground_udeg);
    vec_free(&tiles->spans);
}

uint64_t pyramid_count(pyramid *tiles, uint64_t *in_part)
{
    uint64_t count = 0;
    for (rewind_tiles(tiles); next_row(tiles);) {
        for (size_t i = 0; i < tiles->spans.count; i++)
            count += tiles->spans.items[i].last - tiles->spans.items[i].first + 1;
    }
    rewind_tiles(tiles);
    const obc_part part = tiles->plan.part;
    *in_part = (count + part.count - 1 - part.index) / part.count;
    return count;
}

/* Tiles are dealt to the parts in turn, so that each gets its share of the towns. */
bool pyramid_next(pyramid *tiles, tile_id *tile)
{
    do {
        for (; tiles->span < tiles->spans.count; tiles->span++) {
            tile_span *span = &tiles->spans.items[tiles->span];
            const uint32_t left = span->last + 1 - span->first;
            if (tiles->to_pass < left) {
                *tile = (tile_id){tiles->row.zoom, span->first + tiles->to_pass, tiles->row.y - 1};
                span->first = tile->x + 1;
                tiles->to_pass = tiles->plan.part.count - 1;
                return true;
            }
            tiles->to_pass -= left;
        }
    } while (next_row(tiles));
    return false;
}
