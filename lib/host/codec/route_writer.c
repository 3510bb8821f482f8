/* A route is one line, so blocks that follow each other in it are also neighbours on the ground.
 * Its index therefore needs no tree of cells, and each index block just covers the next few
 * blocks. */
#include "host/codec/route_writer.h"

#include <math.h>

#include "base/ground.h"
#include "host/codec/directory_writer.h"
#include "host/codec/simplify.h"
#include "obcm/route_format.h"
#include "scene/route.h"

enum {
    LOD_COUNT = 10,
    LOD_STEP = 4,
    MOST_UNSORTED_WAYPOINTS = 32,
    INDEX_ENTRIES = (OBCM_SECTOR_BYTES - OBCR_BLOCK_HEADER_BYTES) / OBCR_INDEX_ENTRY_BYTES,
    TREES_OFFSET_BYTES = 2 * OBCM_TABLE_HEADER_BYTES + OBCR_INFO_BYTES + LOD_COUNT * OBCR_LOD_BYTES,
};

#define FINEST_MPP 0.25

typedef struct {
    obc_box box;
    uint32_t from_cm;
    uint32_t to_cm;
    obcm_block block;
} index_entry;

typedef struct {
    const obc_gpx *gpx;
    VEC(obc_point) points; /* with longitudes in the format's range */
    VEC(uint32_t) along_cm;
    VEC(bool) is_kept; /* for each point, in the level being written */
    byte_list trees;
    VEC(index_entry) entries; /* blocks that wait for an index */
} route_writer;

static void put_link(byte_list *out, obcm_block block)
{
    put_uint(out, block.offset, 4);
    put_uint(out, block.size, 2);
}

static index_entry begin_entry(route_writer *writer, obcr_block_type type)
{
    const index_entry entry = {obc_box_empty(), 0, UINT32_MAX, {begin_block(&writer->trees), 0}};
    put_uint(&writer->trees, type, 1);
    return entry;
}

static index_entry end_entry(route_writer *writer, index_entry entry)
{
    seal_block(&writer->trees, (size_t)entry.block.offset);
    entry.block.size = (uint32_t)(writer->trees.count - entry.block.offset);
    entry.block.offset += obc_container_header_bytes(OBCR_SECTION_COUNT) + TREES_OFFSET_BYTES;
    return entry;
}

/* Writes index blocks over the waiting entries, which it uses up, and returns the root. */
static obcm_block put_index(route_writer *writer)
{
    index_entry *entries = writer->entries.items;
    size_t count = writer->entries.count;
    while (count > 1) {
        size_t made = 0;
        for (size_t first = 0; first < count; first += INDEX_ENTRIES) {
            index_entry index = begin_entry(writer, OBCR_BLOCK_INDEX);
            index.from_cm = entries[first].from_cm;
            for (size_t i = first; i < first + INDEX_ENTRIES && i < count; i++) {
                put_box(&writer->trees, entries[i].box);
                put_uint(&writer->trees, entries[i].from_cm, 4);
                put_uint(&writer->trees, entries[i].to_cm, 4);
                put_link(&writer->trees, entries[i].block);
                index.box = obc_box_union(index.box, entries[i].box);
                index.to_cm = entries[i].to_cm;
            }
            entries[made++] = end_entry(writer, index);
        }
        count = made;
    }
    writer->entries.count = 0;
    return count > 0 ? entries[0].block : (obcm_block){0, 0};
}

static void put_segment(route_writer *writer, const bool *is_kept, size_t start, size_t end)
{
    size_t at = start;
    do {
        index_entry entry =
            begin_entry(writer, at == start ? OBCR_BLOCK_FIRST_STRETCH : OBCR_BLOCK_STRETCH);
        obc_route_point before = {{0, 0}, 0};
        entry.from_cm = writer->along_cm.items[at];
        for (size_t i = at, count = 0; i < end && count < OBC_MAX_STRETCH_POINTS; i++) {
            if (!is_kept[i])
                continue;
            const obc_route_point point = {writer->points.items[i], writer->along_cm.items[i]};
            put_varint(&writer->trees, obc_zigzag(point.at.x - before.at.x));
            put_varint(&writer->trees, obc_zigzag(point.at.y - before.at.y));
            put_varint(&writer->trees, point.along_cm - before.along_cm);
            entry.box = obc_box_add(entry.box, point.at);
            before = point;
            at = i;
            count++;
        }
        entry.to_cm = before.along_cm;
        vec_push(&writer->entries, end_entry(writer, entry));
    } while (at + 1 < end);
}

static obcm_block put_level(route_writer *writer, double mpp)
{
    const obc_gpx *gpx = writer->gpx;
    bool *is_kept = writer->is_kept.items;
    for (size_t start = 0, end = 0; start < gpx->points.count; start = end) {
        while (++end < gpx->points.count && !gpx->points.items[end].starts_segment) {
        }
        obc_simplify_line(writer->points.items + start, end - start,
                          mpp / 2 / (double)OBC_METRES_PER_UDEG, is_kept + start);
        /* A reader spreads the distance evenly between stored points. That is exact only if no
         * point was dropped, so the finest level keeps them all. */
        if (mpp == FINEST_MPP)
            memset(is_kept + start, true, end - start);
        put_segment(writer, is_kept, start, end);
    }
    return put_index(writer);
}

typedef struct {
    uint64_t key;
    size_t index;
} waypoint_rank;

static int compare_ranks(const void *first, const void *second)
{
    const waypoint_rank *a = first;
    const waypoint_rank *b = second;
    return a->key != b->key ? COMPARE(a->key, b->key) : COMPARE(a->index, b->index);
}

/* Returns the place of a position on a Z-order curve. */
static uint64_t z_order(obc_point position_udeg)
{
    const uint64_t x = (uint32_t)(position_udeg.x + OBC_HALF_TURN_UDEG);
    const uint64_t y = (uint32_t)(position_udeg.y + OBC_POLE_UDEG);
    uint64_t key = 0;
    for (uint32_t bit = 0; bit < 32; bit++)
        key |= (x >> bit & 1U) << 2 * bit | (y >> bit & 1U) << (2 * bit + 1);
    return key;
}

/* A frame asks for the waypoints near each label. So if there are many, those that lie together
 * are stored together, and a frame needs few enough blocks for the smallest cache. */
static obcm_block put_waypoints(route_writer *writer, int32_t near_lon_udeg)
{
    const obc_gpx *gpx = writer->gpx;
    VEC(waypoint_rank) order = {0};
    for (size_t i = 0; i < gpx->waypoints.count; i++) {
        const bool are_many = gpx->waypoints.count > MOST_UNSORTED_WAYPOINTS;
        vec_push(&order,
                 (waypoint_rank){are_many ? z_order(gpx->waypoints.items[i].position_udeg) : 0, i});
    }
    vec_sort(&order, compare_ranks);
    for (size_t i = 0; i < gpx->waypoints.count;) {
        index_entry entry = begin_entry(writer, OBCR_BLOCK_WAYPOINTS);

        for (; i < gpx->waypoints.count &&
               writer->trees.count - entry.block.offset < OBCM_SECTOR_BYTES;
             i++) {
            const obc_gpx_waypoint *waypoint = &gpx->waypoints.items[order.items[i].index];
            obc_point at = waypoint->position_udeg;
            at.x = obc_longitude_near(at.x, obc_clamp(near_lon_udeg, 0, OBC_TURN_UDEG));
            size_t name_bytes = strnlen(waypoint->name, OBCR_MAX_NAME_BYTES);
            while (name_bytes > 0 && ((uint8_t)waypoint->name[name_bytes] & 0xC0U) == 0x80)
                name_bytes--;
            put_i32(&writer->trees, at.x);
            put_i32(&writer->trees, at.y);
            const uint8_t kind[] = {0, (uint8_t)waypoint->kind};
            const size_t kind_bytes = waypoint->kind == OBC_WAYPOINT_PLAIN ? 0 : sizeof kind;
            put_uint(&writer->trees, name_bytes + kind_bytes, 1);
            vec_append(&writer->trees, waypoint->name, name_bytes);
            vec_append(&writer->trees, kind, kind_bytes);
            entry.box = obc_box_add(entry.box, at);
        }
        vec_push(&writer->entries, end_entry(writer, entry));
    }
    vec_free(&order);
    return put_index(writer);
}

static byte_list write_route(route_writer *writer, obc_box bounds)
{
    byte_list info = {0};
    byte_list levels = {0};
    begin_table(&levels, LOD_COUNT, OBCR_LOD_BYTES);
    double mpp = FINEST_MPP;
    for (size_t i = 0; i < LOD_COUNT; i++) {
        put_f32(&levels, (float)mpp);
        put_link(&levels, put_level(writer, mpp));
        mpp *= LOD_STEP;
    }
    begin_table(&info, 1, OBCR_INFO_BYTES);
    put_box(&info, bounds);
    put_uint(&info, writer->along_cm.items[writer->gpx->points.count - 1], 4);
    put_link(&info, put_waypoints(writer, obc_box_centre(bounds).x));

    const obc_container_section sections[OBCR_SECTION_COUNT] = {
        {OBCR_SECTION_TAGS[OBCR_SECTION_INFO], false, &info},
        {OBCR_SECTION_TAGS[OBCR_SECTION_LODS], false, &levels},
        {OBCR_SECTION_TAGS[OBCR_SECTION_TREES], false, &writer->trees},
    };
    byte_list file = obc_container_header(OBCR_MAGIC, sections, OBCR_SECTION_COUNT);
    for (size_t i = 0; i < OBCR_SECTION_COUNT; i++) {
        vec_append(&file, sections[i].bytes->items, sections[i].bytes->count);
        vec_free(sections[i].bytes);
    }
    return file;
}

/* The length is a double, because a recording's steps are only a few microdegrees long, and
 * rounding each would spoil the sum. */
static double step_cm(obc_point a, obc_point b)
{
    const double east =
        ((double)b.x - a.x) * obc_ground_aspect_q30(a.y / 2 + b.y / 2) / OBC_ONE_Q30;
    const double north = (double)b.y - a.y;
    return sqrt(east * east + north * north) * OBC_CM_PER_1000_UDEG / 1000;
}

void obc_gpx_add_point(obc_gpx_line *line, obc_point position_udeg, bool starts_segment)
{
    if (line->count > 0) {
        const obc_point before = vec_last(line).position_udeg;
        position_udeg.x = obc_longitude_near(
            position_udeg.x, obc_clamp(before.x, -2 * OBC_TURN_UDEG, 2 * OBC_TURN_UDEG));
        if (!starts_segment && obc_point_equal(before, position_udeg))
            return;
    }
    const obc_gpx_point point = {position_udeg, starts_segment || line->count == 0};
    vec_push(line, point);
}

/* No receiver is wrong by more than this unless it has no true position at all. */
enum { FALSE_JUMP_KM = 50 };

static bool is_null_island(obc_point position_udeg)
{
    return position_udeg.y == 0 && position_udeg.x % OBC_TURN_UDEG == 0;
}

static double distance_km(obc_point a, obc_point b)
{
    a.x %= OBC_TURN_UDEG;
    return step_cm(a, (obc_point){obc_longitude_near(b.x % OBC_TURN_UDEG, a.x), b.y}) / 1e5;
}

/* A line may truly pass through 0, 0. It does not if the place is far from the rest of the line,
 * both in kilometres and in the line's own steps. */
static bool is_far_from_null_island(const obc_gpx_line *line)
{
    double nearest_km = INFINITY;
    double length_km = 0;
    size_t step_count = 0;
    const obc_gpx_point *before = NULL;
    for (const obc_gpx_point *at = line->items; at < line->items + line->count; at++) {
        if (is_null_island(at->position_udeg))
            continue;
        nearest_km = fmin(nearest_km, distance_km((obc_point){0, 0}, at->position_udeg));
        if (before && !at->starts_segment) {
            length_km += distance_km(before->position_udeg, at->position_udeg);
            step_count++;
        }
        before = at;
    }
    return step_count > 0 && nearest_km > FALSE_JUMP_KM &&
           nearest_km > 10 * length_km / (double)step_count;
}

/* A spike is one point far away from two neighbours that are close together. A planned trip there
 * and back is none, because it returns to the very same point. */
static bool is_spike(const obc_gpx_line *line, size_t index)
{
    const obc_gpx_point *at = &line->items[index];
    if (at->starts_segment || index + 1 == line->count || at[1].starts_segment)
        return false;
    const double jump_km = distance_km(at[-1].position_udeg, at->position_udeg);
    const double across_km = distance_km(at[-1].position_udeg, at[1].position_udeg);
    return jump_km > FALSE_JUMP_KM && across_km > 0 && 1000 * across_km < jump_km;
}

size_t obc_gpx_drop_false_points(obc_gpx *gpx, void (*free_name)(void *name))
{
    const bool drops_nulls = gpx->points.count > 0 && is_far_from_null_island(&gpx->points);
    size_t dropped = 0;
    obc_gpx_line line = {0};
    bool starts_segment = false;
    for (size_t i = 0; i < gpx->points.count; i++) {
        const obc_gpx_point point = gpx->points.items[i];
        starts_segment |= point.starts_segment;
        /* A true point between two false ones looks like a spike too. */
        const bool follows_kept =
            i > 0 && line.count > 0 &&
            vec_last(&line).position_udeg.y == gpx->points.items[i - 1].position_udeg.y;
        if ((drops_nulls && is_null_island(point.position_udeg)) ||
            (follows_kept && is_spike(&gpx->points, i))) {
            dropped++;
        } else {
            obc_gpx_add_point(&line, point.position_udeg, starts_segment);
            starts_segment = false;
        }
    }
    vec_free(&gpx->points);
    gpx->points = line;

    size_t kept = 0;
    for (size_t i = 0; i < gpx->waypoints.count; i++) {
        const obc_gpx_waypoint waypoint = gpx->waypoints.items[i];
        if (!drops_nulls || !is_null_island(waypoint.position_udeg))
            gpx->waypoints.items[kept++] = waypoint;
        else if (free_name)
            free_name(waypoint.name);
    }
    dropped += gpx->waypoints.count - kept;
    gpx->waypoints.count = kept;
    return dropped;
}

byte_list obc_route_write(const obc_gpx *gpx)
{
    const size_t count = gpx->points.count;
    obc_box bounds = obc_box_empty();
    for (size_t i = 0; i < count; i++)
        bounds = obc_box_add(bounds, gpx->points.items[i].position_udeg);
    const int32_t east_udeg = obc_longitude_near(bounds.min.x, 0) - bounds.min.x;
    bounds.min.x += east_udeg;
    bounds.max.x += east_udeg;

    route_writer writer = {.gpx = gpx};
    double total_cm = 0;
    for (size_t i = 0; i < count && total_cm <= OBC_MAX_ROUTE_KM * 1e5; i++) {
        const obc_gpx_point point = gpx->points.items[i];
        const obc_point at = {point.position_udeg.x + east_udeg, point.position_udeg.y};
        total_cm += i == 0 || point.starts_segment ? 0 : step_cm(vec_last(&writer.points), at);
        vec_push(&writer.points, at);
        vec_push(&writer.along_cm, (uint32_t)fmin(total_cm + 0.5, UINT32_MAX));
    }
    vec_resize(&writer.is_kept, count);
    const bool is_possible =
        count > 0 && total_cm <= OBC_MAX_ROUTE_KM * 1e5 && obc_is_on_earth(bounds);
    const byte_list file = is_possible ? write_route(&writer, bounds) : (byte_list){0};
    vec_free(&writer.points);
    vec_free(&writer.along_cm);
    vec_free(&writer.is_kept);
    vec_free(&writer.entries);
    return file;
}
