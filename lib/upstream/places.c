#include "base/bytes.h"
#include "upstream/adapter.h"
#include "upstream/tree.h"

enum { MOST_PLACE_CHUNK_BYTES = 4096, SOURCE_ID_BITS = 62 };

const upstream_subtype UPSTREAM_SUBTYPES[UPSTREAM_SUBTYPE_COUNT] = {
    {1, "amenity", "drinking_water"},
    {1, "natural", "spring"},
    {1, "man_made", "water_tap"},
    {1, "amenity", "water_point"},
    {2, "tourism", "camp_site"},
    {2, "tourism", "caravan_site"},
    {3, "tourism", "hotel"},
    {3, "tourism", "hostel"},
    {3, "tourism", "guest_house"},
    {3, "tourism", "motel"},
    {3, "tourism", "wilderness_hut"},
    {3, "tourism", "alpine_hut"},
    {4, "shop", "supermarket"},
    {4, "shop", "convenience"},
    {4, "shop", "bakery"},
    {4, "amenity", "marketplace"},
    {5, "amenity", "pharmacy"},
    {6, "shop", "bicycle"},
    {7, "natural", "peak"},
    {8, "railway", "station"},
    {9, "place", "city"},
    {9, "place", "town"},
    {9, "place", "village"},
    {9, "place", "hamlet"},
    {10, "amenity", "restaurant"},
    {11, "amenity", "cafe"},
    {12, "amenity", "fuel"},
};

typedef struct {
    uint32_t count;
    upstream_tree trees[UPSTREAM_CATEGORIES];
} place_directory;

/* Unlike a level, a tree of places has no table of offsets. */
static uint64_t records_offset(const upstream_map *map, const upstream_tree *tree)
{
    return upstream_align(map, tree->offset + UINT64_C(4) * tree->node_count);
}

static bool read_directory(upstream_map *map, place_directory *directory)
{
    uint64_t at = upstream_offset(map, map->header + UPSTREAM_AT_PLACES);
    uint8_t bytes[UPSTREAM_CATEGORY_BYTES];
    if (!upstream_read_within(map, at, bytes, 3) || bytes[0] > UPSTREAM_CATEGORIES ||
        obc_load_u16(bytes + 1) > MOST_PLACE_CHUNK_BYTES)
        return false;
    const uint32_t chunk_bytes = obc_load_u16(bytes + 1);
    directory->count = bytes[0];
    at += 3;
    for (upstream_tree *tree = directory->trees; tree < directory->trees + directory->count;
         tree++, at += sizeof bytes) {
        if (!upstream_read_within(map, at, bytes, sizeof bytes))
            return false;
        *tree = (upstream_tree){upstream_offset(map, bytes + 1), obc_load_u32(bytes + 5),
                                obc_load_u32(bytes + 9), chunk_bytes};
        const uint64_t end = records_offset(map, tree) + (uint64_t)tree->chunk_count * chunk_bytes;
        if (tree->node_count == 0 ? tree->offset > map->cache.storage.size_bytes
                                  : !upstream_holds(map, tree->offset, end - tree->offset))
            return false;
    }
    return upstream_read_within(map, at, bytes, 6) &&
           upstream_holds(map, upstream_offset(map, bytes),
                          2 + (uint64_t)UPSTREAM_HOURS_BYTES * obc_load_u16(bytes + 4));
}

typedef struct {
    upstream_map *map;
    const upstream_tree *tree;
    upstream_place_visitor found;
    void *context;
    obc_faults *faults;
} place_reader;

/* A record's number is a peak's height in metres, or a settlement's people in hundreds. */
static obc_place place_of(const uint8_t *record)
{
    const upstream_subtype kind = record[8] - 1U < UPSTREAM_SUBTYPE_COUNT
                                      ? UPSTREAM_SUBTYPES[record[8] - 1]
                                      : (upstream_subtype){0, NULL, "place"};
    const obc_point at = {obc_load_i32(record + 4), obc_load_i32(record)};
    const char *name = (const char *)record + 10;
    const uint16_t number = obc_load_u16(record + 34);
    if (kind.category == UPSTREAM_CATEGORY_PEAKS && number != UPSTREAM_NO_HEIGHT)
        return (obc_place){at, kind.value, name, "ele", (int16_t)number};
    const bool is_counted =
        kind.category == UPSTREAM_CATEGORY_SETTLEMENTS && number != UPSTREAM_NO_NUMBER;
    return (obc_place){at, kind.value, name, is_counted ? "population" : NULL, number * 100};
}

static void read_places(void *context, const upstream_leaf *leaf)
{
    const place_reader *work = context;
    const uint32_t chunk_bytes = work->tree->chunk_bytes;
    const uint64_t start =
        records_offset(work->map, work->tree) + (uint64_t)leaf->chunk * chunk_bytes;
    uint8_t record[UPSTREAM_PLACE_BYTES];
    for (uint32_t at = 0; at + sizeof record <= chunk_bytes; at += sizeof record) {
        const obc_status status = upstream_read(work->map, start + at, record, sizeof record);
        obc_faults_count(work->faults, status);
        if (status != OBC_OK || record[8] == UPSTREAM_FILLER)
            return;
        const obc_place place = place_of(record);
        const uint64_t source = obc_load_u64(record + 36);
        if (record[9] > UPSTREAM_NAME_BYTES ||
            !obc_box_holds(work->map->root_udeg, place.at_udeg)) {
            work->faults->malformed_features++;
        } else if (work->found && source >> SOURCE_ID_BITS != 0 &&
                   source << (64 - SOURCE_ID_BITS) != 0) {
            record[10 + record[9]] = '\0';
            work->found(work->context, &place);
        }
    }
}

void upstream_visit_places(upstream_map *map, upstream_place_visitor found, void *context,
                           obc_faults *faults)
{
    place_directory directory;
    if (map->version < UPSTREAM_THEMES_VERSION)
        return;
    if (!read_directory(map, &directory)) {
        faults->structural_failures++;
        return;
    }
    const obc_region all = obc_region_from_box(map->root_udeg);
    for (const upstream_tree *tree = directory.trees; tree < directory.trees + directory.count;
         tree++)
        upstream_walk(map, tree,
                      &(upstream_search){&all, 0, read_places,
                                         &(place_reader){map, tree, found, context, faults}},
                      faults);
}
