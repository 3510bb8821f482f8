#include "osm/osm_shapes.h"

#include <stdatomic.h>

#include "base/ground.h"
#include "geometry/middle.h"
#include "host/os/parallel.h"
#include "host/os/progress.h"

enum { RELATION_BATCH = 16, WAY_BATCH = 1024, TOWN_SAMPLES = 500 };

/* These flags record how multipolygons use a way. */
enum { WAY_IS_MEMBER = 1, WAY_AREA_IS_TAKEN = 2 };

typedef struct {
    shape_list shapes;
    shore_evidence shore;
} batch;

typedef struct {
    const osm_conversion *source;
    atomic_uchar *way_flags;
    bool has_coast;
    point_list town_sample;
    batch *batches;
} converter;

typedef VEC(osm_ref) ref_list;

static bool add_stretches(const osm_conversion *source, const osm_ref *positions, size_t count,
                          path_list *out)
{
    int32_t near_lon = obc_box_centre(source->bounds_udeg).x;
    bool has_gaps = false;
    vec_reserve(&out->points, count);
    for (size_t i = 0; i < count; i++) {
        obc_point at = positions[i].at;
        if (obc_point_equal(at, OSM_NOWHERE)) {
            path_list_end_line(out);
            has_gaps = true;
            continue;
        }
        /* A step across the 180th meridian is a short one. */
        at.x = obc_longitude_near(at.x, near_lon);
        near_lon = obc_clamp(at.x, -OBC_TURN_UDEG, 2 * OBC_TURN_UDEG);
        path_list_add_point(out, at);
    }
    path_list_end_line(out);
    return has_gaps;
}

bool osm_way_stretches(const osm_conversion *source, const osm_object *way, path_list *out)
{
    ref_list refs = {0};
    vec_append(&refs, source->data->refs.items + way->first_ref, way->ref_count);
    if (!way->has_positions)
        node_store_resolve(&source->data->positions, refs.items, refs.count);
    const bool has_gaps = add_stretches(source, refs.items, refs.count, out);
    vec_free(&refs);
    return has_gaps;
}

static obc_box parts_box(const area_parts *parts)
{
    return obc_box_union(path_box(paths_points(path_list_view(&parts->outer))),
                         path_box(paths_points(path_list_view(&parts->inner))));
}

/* Returns whether an area was added. One that lies wholly outside the bounds is skipped. */
static bool add_area(const converter *work, area_parts *parts, bool has_absent_nodes,
                     const osm_object *tag_source, batch *out, finding *result)
{
    const object_class *class_of = tag_source->class_of;
    const osm_conversion *source = work->source;
    const obc_box box = parts_box(parts);
    if (obc_box_is_empty(box) ||
        !obc_box_touches(obc_box_near(box, source->bounds_udeg), source->bounds_udeg))
        return false;
    extract_region region = {0};
    for (size_t i = 0; i < source->regions->count && !parts->region; i++) {
        region = source->regions->items[i];
        region.lacks_outside_nodes &= has_absent_nodes || region.fills_box;
        if (obc_box_touches(box, region.box_udeg))
            parts->region = &region;
    }
    g_auto(path_list) rings = {0};
    parts->cover = class_of->traits.cover;
    parts->town = (path){work->town_sample.items, work->town_sample.count};
    *result = assemble_area(parts, &rings);
    parts->region = NULL;
    shape_list_add_named(&out->shapes, &class_of->areas, tag_source->captions,
                         path_list_view(&rings));
    if (class_of->traits.is_islet && work->has_coast)
        path_list_add_all(&out->shore.islets, path_list_view(&rings));
    obc_point middle;
    if (class_of->points.is_anywhere && rings.ends.count > 0 &&
        area_middle(path_list_view(&rings), source->bounds_udeg, &middle, &(double){0}))
        shape_list_add_point(
            &out->shapes, &class_of->points, tag_source->captions, middle,
            SHAPE_SOURCE(tag_source->is_area_relation ? SHAPE_OF_RELATION : SHAPE_OF_WAY,
                         tag_source->id));
    return rings.ends.count > 0;
}

static const osm_object *member_way(const osm_data *data, const osm_object *relation, size_t index)
{
    return osm_find_way(data, data->refs.items[relation->first_ref + index].id);
}

/* Until 2017 a multipolygon's tags could stand on its outer ways. Returns one of those if they
 * agree, and otherwise the relation. */
static const osm_object *find_tag_source(const osm_data *data, const osm_object *relation)
{
    const object_class *own = relation->class_of;
    if (own->areas.is_anywhere || own->outlines.is_anywhere || own->points.is_anywhere ||
        own->traits.names_a_feature)
        return relation;
    const osm_object *tag_source = NULL;
    for (size_t i = 0; i < relation->ref_count - relation->inner_count; i++) {
        const osm_object *way = member_way(data, relation, i);
        if (!way || way->tag_hash == 0)
            continue;
        if (tag_source && tag_source->class_of != way->class_of)
            return relation;
        tag_source = way;
    }
    return tag_source ? tag_source : relation;
}

/* A member that only repeats the relation's tags must not become an area of its own. An outer one
 * would fill the holes, and an inner one is itself a hole. */
static void flag_members(const converter *work, const osm_object *relation,
                         const osm_object *tag_source, bool has_area)
{
    const osm_data *data = work->source->data;
    const layer_choice *areas = &tag_source->class_of->areas;
    for (size_t i = 0; i < relation->ref_count; i++) {
        const osm_object *way = member_way(data, relation, i);
        if (!way)
            continue;
        const bool repeats =
            i < relation->ref_count - relation->inner_count
                ? areas->is_anywhere && layer_choices_agree(&way->class_of->areas, areas)
                : way->tag_hash == tag_source->tag_hash;
        atomic_fetch_or(&work->way_flags[way - data->ways.items],
                        WAY_IS_MEMBER | (has_area && repeats ? WAY_AREA_IS_TAKEN : 0));
    }
}

static bool wants_area(const object_class *class_of)
{
    return class_of->areas.is_anywhere || class_of->points.is_anywhere || class_of->traits.is_islet;
}

static void convert_relation(const converter *work, const osm_object *relation, batch *out)
{
    const osm_conversion *source = work->source;
    const osm_object *tag_source = find_tag_source(source->data, relation);
    const bool needs_area = wants_area(tag_source->class_of);
    const layer_choice *outlines = &relation->class_of->outlines;
    if (!needs_area && !outlines->is_anywhere)
        return;

    g_auto(area_parts) parts = {0};
    bool has_absent_nodes = false;
    for (size_t i = 0; i < relation->ref_count; i++) {
        const osm_object *way = member_way(source->data, relation, i);
        const bool is_outer = i < relation->ref_count - relation->inner_count;
        has_absent_nodes |=
            way && osm_way_stretches(source, way, is_outer ? &parts.outer : &parts.inner);
        parts.is_incomplete |= !way || has_absent_nodes;
    }
    /* A border is worth drawing even where the extract has only a part of it. */
    shape_list_add_named(&out->shapes, outlines, relation->captions, path_list_view(&parts.outer));
    shape_list_add_named(&out->shapes, outlines, relation->captions, path_list_view(&parts.inner));
    if (!needs_area)
        return;

    finding result = {0};
    flag_members(work, relation, tag_source,
                 add_area(work, &parts, has_absent_nodes, tag_source, out, &result));
    repair_log_add(source->repairs, "relation", osm_given_id(relation), result);
}

static bool is_closed(const osm_data *data, const osm_object *way, paths stretches, bool has_gaps)
{
    const osm_ref *refs = data->refs.items + way->first_ref;
    if (has_gaps)
        return memcmp(&refs[0], &refs[way->ref_count - 1], sizeof *refs) == 0;
    return obc_point_equal(stretches.points[0], path_last(paths_points(stretches)));
}

/* An open way is taken for an area only if its tags allow nothing else. Some extracts drop the
 * references to absent nodes, which leaves their cut areas open like this. */
static bool was_meant_to_close(const object_class *class_of, uint8_t flags)
{
    return class_of->traits.is_always_area && !class_of->lines.is_anywhere &&
           !(flags & WAY_IS_MEMBER);
}

static bool is_evidence(const converter *work, const class_traits *traits)
{
    return work->has_coast && (traits->is_coastline || traits->is_town);
}

static bool is_wanted(const converter *work, const osm_object *way)
{
    const object_class *class_of = way->class_of;
    return class_of && !way->is_only_member &&
           (class_of->lines.is_anywhere || wants_area(class_of) ||
            is_evidence(work, &class_of->traits));
}

static void convert_way(const converter *work, const osm_object *way, const osm_ref *positions,
                        area_parts *parts, batch *out)
{
    const osm_conversion *source = work->source;
    const object_class *class_of = way->class_of;
    const class_traits *traits = &class_of->traits;
    path_list_reset(&parts->outer);
    const bool has_gaps = add_stretches(source, positions, way->ref_count, &parts->outer);
    const paths stretches = path_list_view(&parts->outer);
    if (stretches.count == 0)
        return;
    if (traits->is_coastline)
        path_list_add_all(&out->shore.coastlines, stretches);
    else if (is_evidence(work, traits))
        shore_evidence_add_town(&out->shore, paths_at(stretches, 0),
                                path_box(paths_points(stretches)));

    const bool closes = is_closed(source->data, way, stretches, has_gaps);
    const layer_choice *lines =
        closes && traits->form == FORM_AREA ? &class_of->outlines : &class_of->lines;
    shape_list_add_named(&out->shapes, lines, way->captions, stretches);
    finding result = {0};
    if (lines->is_anywhere && stretches.count > 1)
        result = (finding){OUTCOME_REPAIRED, "split where nodes are absent",
                           path_last(paths_at(stretches, 0))};

    const uint8_t flags = work->way_flags[way - source->data->ways.items];
    parts->is_incomplete = has_gaps;
    if (wants_area(class_of) && !(flags & WAY_AREA_IS_TAKEN) &&
        (closes || (!has_gaps && was_meant_to_close(class_of, flags))))
        add_area(work, parts, has_gaps, way, out, &result);
    repair_log_add(source->repairs, "way", osm_given_id(way), result);
}

static void convert_relations(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    const converter *work = context;
    const osm_object_list *relations = &work->source->data->relations;
    const size_t end = MIN((index + 1) * RELATION_BATCH, relations->count);
    for (size_t i = index * RELATION_BATCH; i < end; i++) {
        if (relations->items[i].is_area_relation)
            convert_relation(work, &relations->items[i], &work->batches[index]);
    }
    obc_progress_set(0.3 * (double)end / (double)relations->count);
}

static void convert_ways(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    const converter *work = context;
    const osm_data *data = work->source->data;
    const osm_object_list *ways = &data->ways;
    const size_t end = MIN((index + 1) * WAY_BATCH, ways->count);
    const osm_object *first = ways->items + index * WAY_BATCH;
    ref_list refs = {0};
    for (const osm_object *way = first; way < ways->items + end; way++) {
        if (is_wanted(work, way) && !way->has_positions)
            vec_append(&refs, data->refs.items + way->first_ref, way->ref_count);
    }
    node_store_resolve(&data->positions, refs.items, refs.count);

    g_auto(area_parts) parts = {0};
    size_t used = 0;
    for (const osm_object *way = first; way < ways->items + end; way++) {
        if (!is_wanted(work, way))
            continue;
        convert_way(work, way,
                    way->has_positions ? data->refs.items + way->first_ref : refs.items + used,
                    &parts, &work->batches[index]);
        used += way->has_positions ? 0 : way->ref_count;
    }
    vec_free(&refs);
    obc_progress_set(0.3 + 0.7 * (double)end / (double)ways->count);
}

static void run_batches(converter *work, size_t count, obc_task task, shape_list *shapes,
                        shore_evidence *shore)
{
    g_autofree batch *batches = g_new0(batch, count);
    work->batches = batches;
    for (size_t i = 0; i < count; i++)
        vec_spill(&batches[i].shapes, vec_spill_pool(shapes));
    obc_parallel_for(work->source->jobs, count, task, work);
    for (size_t i = 0; i < count; i++) {
        batch *part = &batches[i];
        shape_list_take(shapes, &part->shapes);
        path_list_add_all(&shore->coastlines, path_list_view(&part->shore.coastlines));
        path_list_add_all(&shore->islets, path_list_view(&part->shore.islets));
        vec_append(&shore->town, part->shore.town.items, part->shore.town.count);
        shore_evidence_clear(&part->shore);
    }
}

static void sample_ways(converter *work)
{
    const osm_object_list *ways = &work->source->data->ways;
    size_t town_count = 0;
    for (size_t i = 0; i < ways->count; i++) {
        const osm_object *way = &ways->items[i];
        work->has_coast |= way->class_of && way->class_of->traits.is_coastline;
        town_count += way->class_of && way->class_of->traits.is_town;
    }

    g_auto(path_list) line = {0};
    for (size_t i = 0, seen = 0; i < ways->count; i++) {
        const osm_object *way = &ways->items[i];
        if (!way->class_of || !way->class_of->traits.is_town ||
            seen++ % (town_count / TOWN_SAMPLES + 1) != 0)
            continue;
        path_list_reset(&line);
        osm_way_stretches(work->source, way, &line);
        if (line.points.count > 0)
            vec_push(&work->town_sample, line.points.items[line.points.count / 2]);
    }
}

void osm_make_places(const osm_data *data, shape_list *shapes)
{
    size_t hint = 0;
    for (size_t i = 0; i < data->places.count; i++) {
        const osm_object *place = &data->places.items[i];
        const obc_point at = node_store_find(&data->positions, place->id, &hint);
        if (place->class_of && !obc_point_equal(at, OSM_NOWHERE))
            shape_list_add_point(shapes, &place->class_of->points, place->captions, at,
                                 SHAPE_SOURCE(SHAPE_OF_NODE, place->id));
    }
}

void osm_make_shapes(const osm_conversion *source, shape_list *shapes, shore_evidence *shore)
{
    const osm_data *data = source->data;
    g_autofree atomic_uchar *way_flags = g_new0(atomic_uchar, data->ways.count);
    converter work = {.source = source, .way_flags = way_flags, .has_coast = source->is_slice};
    vec_append(&work.town_sample, source->town_sample.points, source->town_sample.count);
    if (work.town_sample.count == 0)
        sample_ways(&work);
    osm_make_places(data, shapes);

    /* Relations go first, since they decide which ways are areas of their own. */
    run_batches(&work, (data->relations.count + RELATION_BATCH - 1) / RELATION_BATCH,
                convert_relations, shapes, shore);
    run_batches(&work, (data->ways.count + WAY_BATCH - 1) / WAY_BATCH, convert_ways, shapes, shore);
    vec_free(&work.town_sample);
}
