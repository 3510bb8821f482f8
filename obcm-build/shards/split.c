#include "shards/split.h"

#include "geometry/box_tree.h"
#include "input/assembly.h"
#include "input/bounds.h"
#include "osm/osm_routes.h"
#include "shards/slices.h"

/* After these come a section for each shard, and then one for each step that follows. */
enum {
    SECTION_FACTS,
    SECTION_GROUPS,
    SECTION_OFFSETS,
    SECTION_POSITIONS,
    SECTION_SHORE,
    SECTION_TOWN,
    SECTION_AREAS,
    SECTION_SHARDS
};

enum {
    COPY_MARGIN_UDEG = 3000,
    /* Of a larger input, only some buildings and streets are kept to check the coast by. */
    MOST_TOWN_NODES = 20000000,
    TOWN_SAMPLES = 500,
};

typedef struct {
    extent positions;
    size_t count;
} node_facts;

static size_t section_for_step(const build_plan *plan, uint32_t number)
{
    return SECTION_SHARDS + plan->shards.count + number;
}

/* Shapes. */

static void put_paths(byte_list *out, paths geometry)
{
    put_items(out, geometry.ends, geometry.count);
    put_items(out, geometry.points, paths_points(geometry).count);
}

static bool is_in_levels(const layer_choice *choice, const plan_shard *shard)
{
    bool is_in = false;
    for (uint32_t lod = shard->first_lod; lod < shard->end_lod && !is_in; lod++)
        is_in = !layer_set_is_empty(&choice->by_level[lod]);
    return is_in;
}

static void send_shapes(step_work *work)
{
    const build_plan *plan = work->plan;
    const shape_list *shapes = &work->input->shapes;
    g_auto(box_tree) tree = {0};
    for (size_t i = 0; i < plan->shards.count; i++)
        box_tree_add(&tree, plan->shards.items[i].box_udeg, i);
    box_tree_build(&tree);
    for (size_t i = 0; i < shapes->count; i++) {
        const shape *item = shapes->items[i];
        const obc_box box =
            obc_box_near(item->box, (obc_box){plan->centre_udeg, plan->centre_udeg});
        for (size_t left = box_tree_find(&tree, obc_box_grow(box, COPY_MARGIN_UDEG)); left > 0;
             left--) {
            const uint32_t number = tree.found.items[left - 1];
            const plan_shard *shard = &plan->shards.items[number];
            const bool is_own = obc_box_holds(plan_shard_ground(shard), obc_box_centre(box));
            if (!is_in_levels(item->choice, shard) || (!is_own && item->choice->kind == OBC_POINT))
                continue;
            byte_list *out = part_section(&work->part, SECTION_SHARDS + number);
            put_value(out, is_own);
            put_shared(&work->part, out, item->choice, sizeof *item->choice);
            put_captions(out, item->captions);
            put_paths(out, shape_paths(item));
        }
    }
}

static paths take_paths(part_reader *in)
{
    paths geometry = {0};
    geometry.ends = take_items(in, sizeof *geometry.ends, &geometry.count);
    geometry.points = take_items(in, sizeof *geometry.points, &(size_t){0});
    return geometry;
}

/* A whole build has its shapes in this order too. */
static const step_kind SHAPE_MAKERS[] = {STEP_NODES, STEP_AREAS, STEP_WAYS};

bool split_take_shapes(step_work *work, shape_list *copies, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SHAPE_MAKERS); i++) {
        for (step_id from = {SHAPE_MAKERS[i], 0};
             from.number < plan_step_count(work->plan, from.kind); from.number++) {
            g_auto(part_reader) in =
                part_open(work->store, from, SECTION_SHARDS + work->step.number, error);
            while (part_has_more(&in)) {
                bool is_own = false;
                take_value(&in, is_own);
                const layer_choice *choice = take_shared(&in);
                const caption *captions = take_captions(&in);
                shape_list_add_named(is_own ? &work->input->shapes : copies, choice, captions,
                                     take_paths(&in));
            }
        }
    }
    return !*error;
}

/* The shore. */

static void send_shore(step_work *work)
{
    const shore_evidence *shore = &work->input->shore;
    byte_list *out = part_section(&work->part, SECTION_SHORE);
    put_paths(out, path_list_view(&shore->coastlines));
    put_paths(out, path_list_view(&shore->islets));
    for (size_t i = 0; i < shore->town.count; i += work->plan->node_count / MOST_TOWN_NODES + 1)
        put_value(out, shore->town.items[i]);
    const size_t stride =
        shore->town.count * plan_step_count(work->plan, STEP_WAYS) / TOWN_SAMPLES + 1;
    for (size_t i = 0; i < shore->town.count; i += stride)
        put_value(part_section(&work->part, SECTION_TOWN), shore->town.items[i].middle);
}

bool split_take_shore(step_work *work, GError **error)
{
    shore_evidence *shore = &work->input->shore;
    for (size_t i = 1; i < G_N_ELEMENTS(SHAPE_MAKERS); i++) {
        for (step_id from = {SHAPE_MAKERS[i], 0};
             from.number < plan_step_count(work->plan, from.kind) && !*error; from.number++) {
            g_auto(part_reader) in = part_open(work->store, from, SECTION_SHORE, error);
            if (!*error) {
                path_list_add_all(&shore->coastlines, take_paths(&in));
                path_list_add_all(&shore->islets, take_paths(&in));
            }
            for (town_object town; part_has_more(&in); vec_push(&shore->town, town))
                take_value(&in, town);
        }
    }
    return !*error;
}

/* Nodes. */

static bool read_slice(step_work *work, extent *positions, GError **error)
{
    map_input *input = work->input;
    osm_sink sink = osm_sink_new(&input->osm, input->settings.classifier, 0);
    slice_read(work->plan, work->step, &sink, input->settings.jobs, error);
    *positions = sink.positions;
    osm_sink_clear(&sink);
    osm_data_sort(&input->osm);
    return !*error;
}

bool split_nodes(step_work *work, GError **error)
{
    const node_store *nodes = &work->input->osm.positions;
    node_facts facts;
    if (!read_slice(work, &facts.positions, error))
        return false;
    facts.count = nodes->count;
    put_value(part_section(&work->part, SECTION_FACTS), facts);
    byte_list *out[] = {part_section(&work->part, SECTION_GROUPS),
                        part_section(&work->part, SECTION_OFFSETS),
                        part_section(&work->part, SECTION_POSITIONS)};
    vec_append(out[0], nodes->groups.items, nodes->groups.count * sizeof *nodes->groups.items);
    vec_append(out[1], nodes->id_offsets, nodes->count * sizeof *nodes->id_offsets);
    vec_append(out[2], nodes->positions, nodes->count * sizeof *nodes->positions);
    osm_make_places(&work->input->osm, &work->input->shapes);
    send_shapes(work);
    return true;
}

bool split_take_region(step_work *work, GError **error)
{
    osm_sink file = {.declared_udeg = work->plan->declared_udeg, .positions = extent_empty()};
    for (step_id from = {STEP_NODES, 0}; from.number < plan_step_count(work->plan, from.kind);
         from.number++) {
        g_auto(part_reader) in = part_open(work->store, from, SECTION_FACTS, error);
        node_facts facts;
        if (*error)
            return false;
        take_value(&in, facts);
        extent_add(&file.positions, &facts.positions);
        work->input->node_count += facts.count;
    }
    bounds_add_osm_file(work->input, &file);
    work->input->has_openstreetmap = true;
    return true;
}

/* The nodes stay on the disk, since a slice of ways may ask for any of them. */
static void map_nodes(step_work *work, GError **error)
{
    node_store *all = &work->input->osm.positions;
    for (step_id from = {STEP_NODES, 0}; from.number < plan_step_count(work->plan, from.kind);
         from.number++) {
        node_store own = {0};
        own.groups.items =
            (node_group *)part_map(work->store, from, SECTION_GROUPS, &own.groups.count, error);
        own.groups.count /= sizeof(node_group);
        own.id_offsets =
            (uint16_t *)part_map(work->store, from, SECTION_OFFSETS, &own.count, error);
        own.positions =
            (obc_point *)part_map(work->store, from, SECTION_POSITIONS, &own.count, error);
        own.count /= sizeof(obc_point);
        own.first_id = work->plan->slices[STEP_NODES].items[from.number].first_id;
        vec_push(&all->parts, own);
    }
}

/* Ways and relations. */

static void put_object(step_work *work, byte_list *out, osm_object object, const osm_ref *refs)
{
    put_value(out, object);
    put_shared(&work->part, out, object.class_of, sizeof *object.class_of);
    put_captions(out, object.captions);
    put_items(out, refs, object.ref_count);
}

static osm_object take_object(part_reader *in, osm_data *data)
{
    osm_object object;
    take_value(in, object);
    object.class_of = take_shared(in);
    object.captions = take_captions(in);
    object.first_ref = data->refs.count;
    const osm_ref *refs = take_items(in, sizeof *refs, &(size_t){0});
    vec_append(&data->refs, refs, object.ref_count);
    return object;
}

static uint32_t slice_of_way(const build_plan *plan, int64_t id)
{
    size_t low = 0;
    for (size_t count = plan->slices[STEP_WAYS].count; count > 1; count -= count / 2)
        low += plan->slices[STEP_WAYS].items[low + count / 2].first_id <= id ? count / 2 : 0;
    return (uint32_t)low;
}

static int compare_refs(const void *a, const void *b)
{
    return COMPARE(((const osm_ref *)a)->id, ((const osm_ref *)b)->id);
}

/* Each slice of ways gets the relation with just those members that it has. */
static void send_memberships(step_work *work, osm_object relation, osm_ref *refs)
{
    const size_t count = relation.ref_count;
    qsort(refs, count, sizeof *refs, compare_refs);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const uint32_t slice = slice_of_way(work->plan, refs[first].id);
        while (end < count && slice_of_way(work->plan, refs[end].id) == slice)
            end++;
        relation.ref_count = (uint32_t)(end - first);
        put_object(work, part_section(&work->part, section_for_step(work->plan, slice)), relation,
                   refs + first);
    }
}

bool split_relations(step_work *work, GError **error)
{
    const osm_data *data = &work->input->osm;
    if (!read_slice(work, &(extent){0}, error))
        return false;
    for (size_t i = 0; i < data->relations.count; i++) {
        const osm_object *relation = &data->relations.items[i];
        if (!relation->class_of || relation->ref_count == 0)
            continue;
        osm_ref *refs = data->refs.items + relation->first_ref;
        if (relation->is_area_relation)
            put_object(work, part_section(&work->part, SECTION_AREAS), *relation, refs);
        send_memberships(work, *relation, refs);
    }
    return true;
}

/* The first step that needs a way for an area also makes the way's own shapes, since that area
 * decides whether the way is one too. */
static void send_members(step_work *work, size_t first_relation, size_t end_relation, uint32_t to,
                         uint32_t *last_sent_to)
{
    osm_data *data = &work->input->osm;
    for (const osm_object *relation = data->relations.items + first_relation;
         relation < data->relations.items + end_relation; relation++) {
        for (size_t i = 0; relation->is_area_relation && i < relation->ref_count; i++) {
            osm_object *way =
                (osm_object *)osm_find_way(data, data->refs.items[relation->first_ref + i].id);
            if (!way || last_sent_to[way - data->ways.items] == to + 1)
                continue;
            put_object(work, part_section(&work->part, section_for_step(work->plan, to)), *way,
                       data->refs.items + way->first_ref);
            last_sent_to[way - data->ways.items] = to + 1;
            way->is_only_member = true;
        }
    }
}

bool split_ways(step_work *work, GError **error)
{
    osm_data *data = &work->input->osm;
    const uint32_t count = plan_step_count(work->plan, STEP_RELATIONS);
    g_autofree size_t *ends = g_new0(size_t, count + 1);
    read_slice(work, &(extent){0}, error);
    map_nodes(work, error);
    vec_reserve(&data->relations, 1);
    for (uint32_t i = 0; i < count; i++) {
        g_auto(part_reader) in = part_open(work->store, (step_id){STEP_RELATIONS, i},
                                           section_for_step(work->plan, work->step.number), error);
        while (part_has_more(&in)) {
            const osm_object relation = take_object(&in, data);
            vec_push(&data->relations, relation);
        }
        ends[i + 1] = data->relations.count;
    }
    if (*error)
        return false;
    osm_apply_routes(data, work->input->settings.classifier);
    g_autofree uint32_t *last_sent_to = g_new0(uint32_t, data->ways.count + 1);
    for (uint32_t i = 0; i < count; i++)
        send_members(work, ends[i], ends[i + 1], i, last_sent_to);
    data->relations.count = 0;
    assemble_slice(work->input, (path){NULL, 0});
    send_shapes(work);
    send_shore(work);
    return true;
}

bool split_areas(step_work *work, GError **error)
{
    osm_data *data = &work->input->osm;
    point_list town = {0};
    g_auto(part_reader) relations =
        part_open(work->store, (step_id){STEP_RELATIONS, work->step.number}, SECTION_AREAS, error);
    while (part_has_more(&relations)) {
        const osm_object relation = take_object(&relations, data);
        vec_push(&data->relations, relation);
    }
    for (step_id from = {STEP_WAYS, 0}; from.number < plan_step_count(work->plan, from.kind);
         from.number++) {
        g_auto(part_reader) ways =
            part_open(work->store, from, section_for_step(work->plan, work->step.number), error);
        g_auto(part_reader) sample = part_open(work->store, from, SECTION_TOWN, error);
        while (part_has_more(&ways)) {
            const osm_object way = take_object(&ways, data);
            vec_push(&data->ways, way);
        }
        for (obc_point at; part_has_more(&sample); vec_push(&town, at))
            take_value(&sample, at);
    }
    osm_data_sort(data);
    map_nodes(work, error);
    if (!*error)
        assemble_slice(work->input, (path){town.items, town.count});
    vec_free(&town);
    send_shapes(work);
    send_shore(work);
    return !*error;
}
