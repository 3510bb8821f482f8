#include "osm/osm_data.h"

#include "base/checksum.h"
#include "host/codec/bounds.h"

#define NEW_IDS_PER_INPUT (INT64_C(1) << 44)

/* Ways are found through a small index, because a search among the ways themselves would bring them
 * all back from the disk. */
enum { WAYS_PER_INDEX_ENTRY = 64 };

osm_sink osm_sink_new(osm_data *data, tag_classifier *classifier, uint16_t input)
{
    return (osm_sink){.data = data,
                      .classifier = classifier,
                      .input = input,
                      .declared_udeg = obc_box_empty(),
                      .positions = extent_empty()};
}

void osm_sink_clear(osm_sink *sink)
{
    vec_free(&sink->tags);
    vec_free(&sink->refs);
    vec_free(&sink->inner_refs);
    road_reader_clear(&sink->roads);
}

int64_t osm_unique_id(const osm_sink *sink, int64_t id)
{
    return id < 0 && id > -NEW_IDS_PER_INPUT ? id - sink->input * NEW_IDS_PER_INPUT : id;
}

int64_t osm_given_id(const osm_object *object)
{
    return object->id < 0 ? object->id + object->input * NEW_IDS_PER_INPUT : object->id;
}

void osm_declare_bounds(osm_sink *sink, obc_point south_west, obc_point north_east)
{
    south_west.x = obc_longitude_near(south_west.x, 0);
    north_east.x = obc_longitude_near(north_east.x, 0);
    /* Some programs write zeros when they have no bounds. */
    if (south_west.y < north_east.y && south_west.x != north_east.x)
        sink->declared_udeg =
            obc_box_union(sink->declared_udeg, obc_box_from_sides(south_west, north_east));
}

static const place_note *take_note(const osm_sink *sink)
{
    return place_note_take(classifier_notebook(sink->classifier), sink->tags.items,
                           sink->tags.count);
}

static const object_class *take_class(const osm_sink *sink, source_geometry geometry,
                                      const caption **captions)
{
    return classify_with_memo(sink->classifier, sink->memo, sink->tags.items, sink->tags.count,
                              geometry, captions);
}

void osm_add_node(osm_sink *sink, int64_t id, uint32_t version, obc_point at)
{
    vec_push(&sink->data->nodes, (osm_node){osm_unique_id(sink, id), at});
    vec_push(&sink->data->node_versions, version);
    if (!obc_point_equal(at, OSM_NOWHERE))
        extent_add_point(&sink->positions, at);
    if (sink->tags.count == 0)
        return;
    osm_object place = {.id = osm_unique_id(sink, id), .version = version, .input = sink->input};
    place.class_of = take_class(sink, SOURCE_POINT, &place.captions);
    place.note = take_note(sink);
    place.road = osm_roads_add_node(&sink->data->roads, &sink->roads, &sink->tags);
    if (place.class_of || place.road || place.note)
        vec_push(&sink->data->places, place);
    sink->tags.count = 0;
}

void osm_add_node_member(osm_sink *sink, int64_t node_id, const char *role)
{
    road_reader_add_member(&sink->roads, osm_unique_id(sink, node_id), role, MEMBER_IS_NODE);
}

void osm_add_member(osm_sink *sink, int64_t way_id, const char *role)
{
    const osm_ref ref = {.id = osm_unique_id(sink, way_id)};
    road_reader_add_member(&sink->roads, ref.id, role, MEMBER_IS_WAY);
    /* A boundary relation also lists ways that are no part of its outline, so the role must be
     * checked. */
    if (g_str_equal(role, "inner") || g_str_equal(role, "enclave"))
        vec_push(&sink->inner_refs, ref);
    else if (!g_str_equal(role, "label") && !g_str_equal(role, "admin_centre") &&
             !g_str_equal(role, "subarea"))
        vec_push(&sink->refs, ref);
}

static bool is_bookkeeping(const char *key)
{
    static const char *const keys[] = {"type", "source", "created_by", "note"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (key[0] == keys[i][0] && g_str_equal(key, keys[i]))
            return true;
    }
    return false;
}

static uint32_t hash_tags(const tag_list *tags)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < tags->count; i++) {
        const tag item = tags->items[i];
        if (!is_bookkeeping(item.key))
            hash += obc_scramble(obc_scramble(g_str_hash(item.key)) + g_str_hash(item.value));
    }
    return hash;
}

static void add_object(osm_sink *sink, osm_object_list *list, osm_object object,
                       const osm_ref *refs, size_t count)
{
    osm_data *data = sink->data;
    object.id = osm_unique_id(sink, object.id);
    object.input = sink->input;
    object.first_ref = data->refs.count;
    if (object.class_of) {
        object.ref_count = (uint32_t)count;
        vec_append(&data->refs, refs, count);
    }
    for (size_t i = 0; object.has_positions && i < count; i++) {
        if (!obc_point_equal(refs[i].at, OSM_NOWHERE))
            extent_add_point(&sink->positions, refs[i].at);
    }
    vec_push(list, object);
}

void osm_add_way(osm_sink *sink, int64_t id, uint32_t version, osm_state state, bool has_positions)
{
    osm_object way = {.id = id, .version = version, .has_positions = has_positions};
    if (state == OSM_PRESENT) {
        way.note = take_note(sink);
        way.class_of = take_class(sink, SOURCE_WAY, &way.captions);
        way.tag_hash = hash_tags(&sink->tags);
        way.road = osm_roads_add_way(&sink->data->roads, &sink->roads, &sink->tags);
    }
    add_object(sink, &sink->data->ways, way, sink->refs.items, sink->refs.count);
    sink->tags.count = sink->refs.count = sink->roads.node_ids.count = 0;
}

void osm_add_inline_way(osm_sink *sink, int64_t id, const osm_ref *positions, size_t count)
{
    add_object(sink, &sink->data->ways,
               (osm_object){.id = id,
                            .class_of = classify(sink->classifier, NULL, 0, SOURCE_WAY,
                                                 &(const caption *){NULL}),
                            .has_positions = true,
                            .is_inline = true},
               positions, count);
}

static bool is_area_relation(const tag_list *tags)
{
    for (size_t i = 0; i < tags->count; i++) {
        const tag item = tags->items[i];
        if (g_str_equal(item.key, "type"))
            return g_str_equal(item.value, "multipolygon") || g_str_equal(item.value, "boundary");
    }
    return false;
}

void osm_add_relation(osm_sink *sink, int64_t id, uint32_t version, osm_state state)
{
    osm_object relation = {.id = id, .version = version, .tag_hash = hash_tags(&sink->tags)};
    if (state == OSM_PRESENT) {
        relation.is_area_relation = is_area_relation(&sink->tags);
        relation.note = relation.is_area_relation ? take_note(sink) : NULL;
        relation.class_of = take_class(
            sink, relation.is_area_relation ? SOURCE_AREA_RELATION : SOURCE_OTHER_RELATION,
            &relation.captions);
        relation.inner_count = (uint32_t)sink->inner_refs.count;
        vec_append(&sink->refs, sink->inner_refs.items, sink->inner_refs.count);
        relation.road = osm_roads_add_relation(&sink->data->roads, &sink->roads, &sink->tags);
    }
    add_object(sink, &sink->data->relations, relation, sink->refs.items, sink->refs.count);
    sink->tags.count = sink->refs.count = sink->inner_refs.count = sink->roads.members.count = 0;
}

static void take_objects(osm_object_list *list, osm_object_list *more, size_t refs_before,
                         size_t roads_before)
{
    for (size_t i = 0; i < more->count; i++) {
        more->items[i].first_ref += refs_before;
        more->items[i].road += more->items[i].road ? (uint32_t)roads_before : 0;
    }
    vec_append(list, more->items, more->count);
    more->count = 0;
}

void osm_data_take(osm_data *data, osm_data *more)
{
    take_objects(&data->places, &more->places, 0, data->roads.nodes.count);
    take_objects(&data->ways, &more->ways, data->refs.count, data->roads.ways.count);
    take_objects(&data->relations, &more->relations, data->refs.count, data->roads.relations.count);
    osm_roads_take(&data->roads, &more->roads);
    vec_append(&data->nodes, more->nodes.items, more->nodes.count);
    vec_append(&data->node_versions, more->node_versions.items, more->node_versions.count);
    vec_append(&data->refs, more->refs.items, more->refs.count);
    more->nodes.count = more->node_versions.count = more->refs.count = 0;
}

typedef struct {
    int64_t id;
    uint64_t rank;
    size_t index;
} object_version;

static int compare_versions(const void *first, const void *second)
{
    const object_version *a = first;
    const object_version *b = second;
    if (a->id != b->id)
        return COMPARE(a->id, b->id);
    return a->rank != b->rank ? COMPARE(a->rank, b->rank) : COMPARE(a->index, b->index);
}

/* Keeps the newest version of each item, in the order of their ids, and returns their number. Frees
 * the list of versions. */
static size_t keep_newest(obc_allocator *allocator, void *items, size_t item_bytes,
                          object_version *versions, size_t count)
{
    qsort(versions, count, sizeof *versions, compare_versions);
    char *winners = obc_resize(allocator, NULL, 0, count * item_bytes);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + 1 == count || versions[i + 1].id != versions[i].id)
            memcpy(winners + kept++ * item_bytes, (char *)items + versions[i].index * item_bytes,
                   item_bytes);
    }
    vec_copy(items, winners, kept * item_bytes);
    obc_resize(allocator, winners, count * item_bytes, 0);
    g_free(versions);
    return kept;
}

/* This serves nodes and other objects alike, since both start with their id. */
static bool is_sorted(const void *items, size_t item_bytes, size_t count)
{
    const char *item = items;
    for (size_t i = 1; i < count; i++, item += item_bytes) {
        if (*(const int64_t *)item >= *(const int64_t *)(item + item_bytes))
            return false;
    }
    return true;
}

static void settle_objects(osm_object_list *list)
{
    if (is_sorted(list->items, sizeof *list->items, list->count))
        return;
    object_version *versions = g_new(object_version, list->count);
    for (size_t i = 0; i < list->count; i++) {
        /* Overpass repeats an object without its tags when it is also another's member. */
        const osm_object *object = &list->items[i];
        const uint64_t rank =
            (uint64_t)object->version << 32 | (object->input + 1U) << 1 | (object->tag_hash != 0);
        versions[i] = (object_version){object->id, object->is_inline ? 0 : rank, i};
    }
    list->count =
        keep_newest(list->allocator, list->items, sizeof *list->items, versions, list->count);
}

static int compare_ids(const void *a, const void *b)
{
    return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

/* A later version of a node may have lost its tags. */
static void drop_outdated_places(osm_data *data)
{
    for (size_t i = 0; i < data->nodes.count && data->places.count > 0; i++) {
        osm_object *place = bsearch(&data->nodes.items[i].id, data->places.items,
                                    data->places.count, sizeof *place, compare_ids);
        if (place && place->version < data->node_versions.items[i])
            *place = (osm_object){.id = place->id};
    }
}

void osm_data_sort(osm_data *data)
{
    settle_objects(&data->places);
    if (!is_sorted(data->nodes.items, sizeof(osm_node), data->nodes.count)) {
        drop_outdated_places(data);
        object_version *versions = g_new(object_version, data->nodes.count);
        for (size_t i = 0; i < data->nodes.count; i++)
            versions[i] =
                (object_version){data->nodes.items[i].id, data->node_versions.items[i], i};
        data->nodes.count = keep_newest(data->nodes.allocator, data->nodes.items, sizeof(osm_node),
                                        versions, data->nodes.count);
    }
    vec_free(&data->node_versions);
    node_store_fill(&data->positions, data->nodes.items, data->nodes.count);
    vec_free(&data->nodes);
    settle_objects(&data->ways);
    for (size_t i = 0; i < data->ways.count; i += WAYS_PER_INDEX_ENTRY)
        vec_push(&data->way_index, data->ways.items[i].id);
    settle_objects(&data->relations);
}

const osm_object *osm_find_way(const osm_data *data, int64_t id)
{
    size_t low = 0;
    for (size_t count = data->way_index.count; count > 1; count -= count / 2)
        low += data->way_index.items[low + count / 2] <= id ? count / 2 : 0;
    const size_t first = low * WAYS_PER_INDEX_ENTRY;
    const size_t count = MIN(data->ways.count - first, WAYS_PER_INDEX_ENTRY);
    const osm_object *way =
        count > 0 ? bsearch(&id, data->ways.items + first, count, sizeof *way, compare_ids) : NULL;
    return way && way->class_of ? way : NULL;
}

void osm_data_spill(osm_data *data, spill_pool *pool)
{
    vec_spill(&data->nodes, pool);
    vec_spill(&data->node_versions, pool);
    vec_spill(&data->ways, pool);
    vec_spill(&data->refs, pool);
    osm_roads_spill(&data->roads, pool);
}

void osm_data_clear(osm_data *data)
{
    vec_free(&data->nodes);
    vec_free(&data->node_versions);
    vec_free(&data->places);
    vec_free(&data->ways);
    vec_free(&data->relations);
    vec_free(&data->refs);
    osm_roads_clear(&data->roads);
    node_store_clear(&data->positions);
    vec_free(&data->way_index);
}
