/* Field numbers are those of osmformat.proto. */
#include "osm/pbf_block.h"

#include "host/codec/position.h"
#include "osm/osm_read.h"
#include "osm/protobuf.h"

enum { HEADER_BBOX = 1, HEADER_REQUIRED_FEATURE = 4 };
enum { BBOX_LEFT = 1, BBOX_RIGHT, BBOX_TOP, BBOX_BOTTOM, BBOX_FIELDS };
enum {
    BLOCK_STRINGS = 1,
    BLOCK_GROUP,
    BLOCK_GRANULARITY = 17,
    BLOCK_LAT_OFFSET = 19,
    BLOCK_LON_OFFSET,
    BLOCK_FIELDS
};
enum { GROUP_NODE = 1, GROUP_DENSE, GROUP_WAY, GROUP_RELATION };
enum { OBJECT_ID = 1, OBJECT_KEYS, OBJECT_VALUES, OBJECT_INFO, OBJECT_FIELDS = 11 };
enum { DENSE_INFO = 5, NODE_LAT = 8, NODE_LON, DENSE_TAGS };
enum { WAY_REFS = 8, WAY_LATS, WAY_LONS };
enum { RELATION_ROLES = 8, RELATION_MEMBERS, RELATION_TYPES };
enum { INFO_VERSION = 1, INFO_VISIBLE = 6, INFO_FIELDS };
enum { MEMBER_NODE, MEMBER_WAY, DEFAULT_GRANULARITY_NDEG = 100 };

typedef struct {
    osm_sink *sink;
    VEC(const char *) strings;
    double granularity_ndeg;
    double lat_offset_ndeg;
    double lon_offset_ndeg;
    bool is_damaged;
} block_reader;

static double degrees_of(const pb_field *field)
{
    return (double)pb_unzigzag(field->value) / 1e9;
}

const char *pbf_read_header(const uint8_t *bytes, size_t size, osm_sink *sink)
{
    bool is_damaged = false;
    pb_bytes message = {bytes, bytes + size, &is_damaged};
    for (pb_field field; pb_next(&message, &field);) {
        if (field.number == HEADER_BBOX) {
            pb_field sides[BBOX_FIELDS];
            pb_read_fields(field.bytes, sides, BBOX_FIELDS);
            osm_declare_bounds(sink,
                               obc_position_from_degrees(degrees_of(&sides[BBOX_LEFT]),
                                                         degrees_of(&sides[BBOX_BOTTOM])),
                               obc_position_from_degrees(degrees_of(&sides[BBOX_RIGHT]),
                                                         degrees_of(&sides[BBOX_TOP])));
        } else if (field.number != HEADER_REQUIRED_FEATURE) {
            continue;
        } else if (pb_equals(field.bytes, "HistoricalInformation")) {
            return OSM_HISTORY_ADVICE;
        } else if (!pb_equals(field.bytes, "OsmSchema-V0.6") &&
                   !pb_equals(field.bytes, "DenseNodes") &&
                   !pb_equals(field.bytes, "LocationsOnWays")) {
            return "it requires an unknown feature of PBF; export it again as plain PBF or XML";
        }
    }
    return is_damaged ? PBF_DAMAGED : NULL;
}

static const char *next_string(block_reader *reader, pb_bytes *indices)
{
    const uint64_t index = pb_varint(indices);
    reader->is_damaged |= index >= reader->strings.count;
    return index < reader->strings.count ? reader->strings.items[index] : "";
}

/* Writers mark a position that they do not have with one that is off the Earth. */
static obc_point position_of(const block_reader *reader, int64_t lon, int64_t lat)
{
    const double lon_e7 = (reader->lon_offset_ndeg + reader->granularity_ndeg * (double)lon) / 100;
    const double lat_e7 = (reader->lat_offset_ndeg + reader->granularity_ndeg * (double)lat) / 100;
    if (fabs(lon_e7) > 180e7 || fabs(lat_e7) > 90e7)
        return OSM_NOWHERE;
    return obc_position_from_e7((int64_t)lon_e7, (int64_t)lat_e7);
}

static uint32_t version_of(uint64_t value)
{
    return value > INT32_MAX ? 0 : (uint32_t)value; /* -1 stands for none */
}

/* Each node's keys and values end with a 0. */
static void read_dense_tags(block_reader *reader, pb_bytes *indices)
{
    while (pb_has_more(indices) && *indices->at != 0) {
        const char *key = next_string(reader, indices);
        vec_push(&reader->sink->tags, (tag){key, next_string(reader, indices)});
    }
    indices->at += pb_has_more(indices);
}

static void read_dense_nodes(block_reader *reader, pb_field *fields)
{
    pb_field info[INFO_FIELDS];
    pb_read_fields(fields[DENSE_INFO].bytes, info, INFO_FIELDS);
    pb_bytes *versions = &info[INFO_VERSION].bytes;
    pb_bytes *visible = &info[INFO_VISIBLE].bytes;
    int64_t id = 0;
    int64_t lat = 0;
    int64_t lon = 0;
    while (pb_has_more(&fields[OBJECT_ID].bytes) && !reader->is_damaged) {
        pb_add_delta(&fields[OBJECT_ID].bytes, &id);
        pb_add_delta(&fields[NODE_LAT].bytes, &lat);
        pb_add_delta(&fields[NODE_LON].bytes, &lon);
        read_dense_tags(reader, &fields[DENSE_TAGS].bytes);
        const bool is_deleted = pb_has_more(visible) && pb_varint(visible) == 0;
        osm_add_node(reader->sink, id, pb_has_more(versions) ? version_of(pb_varint(versions)) : 0,
                     is_deleted ? OSM_NOWHERE : position_of(reader, lon, lat));
    }
}

static void read_tags(block_reader *reader, pb_field *fields)
{
    while (pb_has_more(&fields[OBJECT_KEYS].bytes) && !reader->is_damaged) {
        const char *key = next_string(reader, &fields[OBJECT_KEYS].bytes);
        vec_push(&reader->sink->tags,
                 (tag){key, next_string(reader, &fields[OBJECT_VALUES].bytes)});
    }
}

/* Returns whether the way carries its own positions. */
static bool read_way_nodes(block_reader *reader, pb_field *fields)
{
    osm_sink *sink = reader->sink;
    int64_t lat = 0;
    int64_t lon = 0;
    while (pb_has_more(&fields[WAY_LATS].bytes) && !reader->is_damaged) {
        pb_add_delta(&fields[WAY_LATS].bytes, &lat);
        pb_add_delta(&fields[WAY_LONS].bytes, &lon);
        vec_push(&sink->refs, (osm_ref){.at = position_of(reader, lon, lat)});
    }
    const bool has_positions = sink->refs.count > 0;
    for (int64_t id = 0; pb_has_more(&fields[WAY_REFS].bytes);) {
        const int64_t unique_id = osm_unique_id(sink, pb_add_delta(&fields[WAY_REFS].bytes, &id));
        if (has_positions)
            vec_push(&sink->roads.node_ids, unique_id);
        else
            vec_push(&sink->refs, (osm_ref){.id = unique_id});
    }
    return has_positions;
}

static void read_members(block_reader *reader, pb_field *fields)
{
    for (int64_t id = 0; pb_has_more(&fields[RELATION_MEMBERS].bytes) && !reader->is_damaged;) {
        pb_add_delta(&fields[RELATION_MEMBERS].bytes, &id);
        const char *role = next_string(reader, &fields[RELATION_ROLES].bytes);
        const uint64_t type = pb_varint(&fields[RELATION_TYPES].bytes);
        if (type == MEMBER_WAY)
            osm_add_member(reader->sink, id, role);
        else if (type == MEMBER_NODE)
            osm_add_node_member(reader->sink, id, role);
    }
}

static void read_object(block_reader *reader, const pb_field *object)
{
    pb_field fields[OBJECT_FIELDS];
    pb_field info[INFO_FIELDS];
    pb_read_fields(object->bytes, fields, OBJECT_FIELDS);
    if (object->number == GROUP_DENSE) {
        read_dense_nodes(reader, fields);
        return;
    }
    pb_read_fields(fields[OBJECT_INFO].bytes, info, INFO_FIELDS);
    const uint32_t version = version_of(info[INFO_VERSION].value);
    const bool is_deleted = info[INFO_VISIBLE].number != 0 && info[INFO_VISIBLE].value == 0;
    const osm_state state = is_deleted ? OSM_DELETED : OSM_PRESENT;
    const uint64_t id = fields[OBJECT_ID].value;
    read_tags(reader, fields);
    if (object->number == GROUP_NODE) {
        const obc_point at = position_of(reader, pb_unzigzag(fields[NODE_LON].value),
                                         pb_unzigzag(fields[NODE_LAT].value));
        osm_add_node(reader->sink, pb_unzigzag(id), version, is_deleted ? OSM_NOWHERE : at);
        return;
    }
    if (object->number == GROUP_WAY) {
        osm_add_way(reader->sink, (int64_t)id, version, state, read_way_nodes(reader, fields));
    } else {
        read_members(reader, fields);
        osm_add_relation(reader->sink, (int64_t)id, version, state);
    }
}

const char *pbf_read_objects(const uint8_t *bytes, size_t size, osm_sink *sink)
{
    g_autoptr(GStringChunk) text = g_string_chunk_new(1 << 16);
    block_reader reader = {.sink = sink};
    pb_bytes block = {bytes, bytes + size, &reader.is_damaged};

    /* The groups may come before the fields that say how to read them. */
    pb_field fields[BLOCK_FIELDS];
    pb_read_fields_but(block, fields, BLOCK_FIELDS, BLOCK_GROUP);
    const pb_field *granularity = &fields[BLOCK_GRANULARITY];
    reader.granularity_ndeg =
        granularity->number ? (double)granularity->value : DEFAULT_GRANULARITY_NDEG;
    reader.lat_offset_ndeg = (double)(int64_t)fields[BLOCK_LAT_OFFSET].value;
    reader.lon_offset_ndeg = (double)(int64_t)fields[BLOCK_LON_OFFSET].value;
    for (pb_field string; pb_next(&fields[BLOCK_STRINGS].bytes, &string);)
        vec_push(&reader.strings, g_string_chunk_insert_len(text, (const char *)string.bytes.at,
                                                            (gssize)pb_size(string.bytes)));

    for (pb_field group; pb_next(&block, &group);) {
        for (pb_field object; group.number == BLOCK_GROUP && pb_next(&group.bytes, &object);) {
            if (object.number >= GROUP_NODE && object.number <= GROUP_RELATION)
                read_object(&reader, &object);
        }
    }
    vec_free(&reader.strings);
    return reader.is_damaged ? PBF_DAMAGED : NULL;
}
